//! Keeps out of the first download what is not needed to unlock and list the cases.
//!
//! A feature names a part of its own with [`lazy_view`], or with `#[wasm_split(part, fallible)]` on
//! a function that gives a [`ui::later::Job`]. Whatever only that part reaches is downloaded when
//! it is first called. Code that two parts share becomes a file of its own, so a few large parts
//! load faster than many small ones: each further part can double the number of files.
//!
//! | Part | Has |
//! |---|---|
//! | `case` | Opening, screening and withdrawing |
//! | `paperwork` | A new case, the interview, the details, the papers and signing |
//! | `records` | The ledger, the history, receipts, backups, the checks, the team, reviews and the story's guide |
//! | `documents` | Documents, the brief and the packet |
//! | `assistant` | The tools, and the self-test |
//! | `household` | The household's own page |

use std::rc::Rc;

use ui::later::{Drawing, Later, Part};
use yew::prelude::*;

/// Defines a function that draws `body` once the code of `part` has arrived. Until then it draws
/// the progress, and a way to try again if the download fails.
macro_rules! lazy_view {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $type:ty),*) in $part:ident $body:block) => {
        $(#[$doc])*
        $vis fn $name($($arg: $type),*) -> yew::Html {
            #[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
            #[wasm_split_helpers::wasm_split($part, fallible)]
            fn $name($($arg: $type),*) -> Result<yew::Html, ui::later::NotLoaded> {
                let html = $body;
                Ok(html)
            }
            $crate::lazy::view(move || Box::pin($name($(Clone::clone(&$arg)),*)))
        }
    };
}

pub(crate) use lazy_view;

/// One type for every view, so that the page carries one copy of [`Later`].
#[derive(Clone)]
struct View(Rc<dyn Fn() -> Drawing>);

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Part for View {
    fn draw(self) -> Drawing {
        self.0()
    }
}

pub(crate) fn view(draw: impl Fn() -> Drawing + 'static) -> Html {
    html!(<Later<View> part={View(Rc::new(draw))} />)
}
