//! The buttons that choose the household's language.

use std::rc::Rc;

use casework::language;
use wording::LanguageTag;
use yew::prelude::*;

use crate::{papers::language_of, setup::setup, state::OpenCase};

/// Switches the language of everything that the household reads.
pub(super) fn languages(case: &Rc<OpenCase>) -> Html {
    let (setup, chosen) = (setup(), language_of(case));
    let button = |tag: LanguageTag| {
        let pressed = if tag == chosen { "true" } else { "false" };
        let title = setup.wording.translation(&tag).map(|it| it.name_in_english.clone());
        let (lang, name) = (tag.to_string(), setup.wording.name(&tag));
        let case = case.clone();
        let onclick = move |_| web::spawn(choose(case.clone(), tag.clone()));
        html!(<button {lang} {title} aria-pressed={pressed} {onclick}>{name}</button>)
    };
    let buttons = language::offered(&case.book).into_iter().map(button);
    html!(<div class="switch" role="group" aria-label="Language">{for buttons}</div>)
}

async fn choose(case: Rc<OpenCase>, tag: LanguageTag) {
    let edited = case.screener.edit(|stored| {
        stored.language = language::of_case(&tag);
        Ok(())
    });
    match edited.await {
        Ok(()) => {
            case.report(language::record(case.writer(), &tag, setup().wording.name(&tag)).await);
        }
        failed => case.report(failed),
    }
}
