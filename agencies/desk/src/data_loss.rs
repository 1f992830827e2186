//! Warnings about what would be lost with this browser's storage, whether the browser clears it or
//! staff erase it.

use attest::text::counted_as;
use gloo_events::{EventListener, EventListenerOptions};
use ui::{Notice, Tone};
use web_sys::Storage;
use yew::prelude::*;

use crate::{colleagues::SharedBy, desk::DeskState};

pub(crate) const SAFARI_DELETES: &str = "Safari deletes a site's storage after seven days without use, and this desk's key and register with it.";

/// The key of a count in `localStorage`, where a locked desk can read it. It names nobody.
const UNPUBLISHED: &str = "unpublished-withdrawals";

/// A warning, if the browser has refused to keep the desk's storage and no host has a copy.
pub(crate) fn storage_warning(desk: &DeskState) -> Option<Html> {
    (desk.persistence_refused.get() && SharedBy::of(desk) != SharedBy::Host).then(|| {
        html! {
            <Notice tone={Tone::Warning} title="This browser may clear this desk">
                <p>{"It has not agreed to keep the desk's storage when the disk runs low. Bookmark this page, which helps, and save a backup every day."}</p>
                <p>{SAFARI_DELETES}</p>
            </Notice>
        }
    })
}

/// Stores how many withdrawals are unpublished, and has the browser ask before the page is closed
/// while there are any.
#[hook]
pub(crate) fn use_unpublished_count(desk: &DeskState) {
    let count = desk.office.unpublished_withdrawals().len();
    use_effect_with(count, |&count| {
        local_storage().map(|storage| storage.set_item(UNPUBLISHED, &count.to_string()));
        let options = EventListenerOptions::enable_prevent_default();
        let ask = Event::prevent_default;
        let guard = (count > 0)
            .then(|| EventListener::new_with_options(&web::window(), "beforeunload", options, ask));
        move || drop(guard)
    });
}

#[component]
pub(crate) fn WhileLocked() -> Html {
    html! {
        if let Some(count) = stored_count() {
            <Notice tone={Tone::Bad} title={not_published(count)}>
                <p>{"A locked desk publishes nothing. Unlock it, and it tries again."}</p>
            </Notice>
        }
    }
}

/// Shown in the confirmation before a locked desk is erased.
#[component]
pub(crate) fn BeforeErasing() -> Html {
    html! {
        if let Some(count) = stored_count() {
            <Notice tone={Tone::Bad} title={not_published(count)}>
                <p>{"Erasing loses any withdrawal that no backup or colleague holds, and the broker can go on getting that household's answers. If you must erase, find out who withdrew lately, and record it again."}</p>
            </Notice>
        }
    }
}

pub(crate) fn not_published(withdrawals: usize) -> String {
    format!("{} not published yet", counted_as(withdrawals, "withdrawal is", "withdrawals are"))
}

/// How many withdrawals were unpublished when the desk was last unlocked, if any were.
fn stored_count() -> Option<usize> {
    let count = local_storage()?.get_item(UNPUBLISHED).ok()??.parse().ok()?;
    (count > 0).then_some(count)
}

fn local_storage() -> Option<Storage> {
    web::window().local_storage().ok()?
}
