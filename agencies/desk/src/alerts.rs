//! What staff must see on every page, above all a withdrawal that has not taken effect.

use attest::text::counted_as;
use gloo_events::{EventListener, EventListenerOptions};
use issuer::{keyring::StaleKeys, register::Publication};
use ui::{Notice, Tone, route::use_route};
use web_sys::Storage;
use yew::prelude::*;

use crate::desk::use_desk;

/// A bare number, outside the encrypted store so that the locked page can warn too.
const UNPUBLISHED: &str = "unpublished-withdrawals";

fn local_storage() -> Option<Storage> {
    web::window().local_storage().ok()?
}

#[component]
pub(crate) fn Alerts() -> Html {
    let (desk, route) = (use_desk(), use_route());
    let is_withdrawal = |locator| {
        desk.office.register().get(locator).is_some_and(|it| it.standing().is_withdrawal())
    };
    let unsettled = desk.office.unsettled();
    let (withdrawals, others): (Vec<_>, Vec<_>) = unsettled
        .iter()
        .partition(|(locator, state)| *state == Publication::Prepared && is_withdrawal(locator));
    use_effect_with(withdrawals.len(), |&waiting| {
        local_storage().map(|storage| storage.set_item(UNPUBLISHED, &waiting.to_string()));
        let options = EventListenerOptions::enable_prevent_default();
        let ask = Event::prevent_default;
        let guard = (waiting > 0)
            .then(|| EventListener::new_with_options(&web::window(), "beforeunload", options, ask));
        move || drop(guard)
    });
    let [withdrawals, others] = [withdrawals, others].map(|releases| {
        releases.iter().filter(|(locator, _)| !desk.sending.borrow().contains(locator)).count()
    });
    let replaced = unsettled
        .iter()
        .filter(|(locator, state)| *state == Publication::Superseded && is_withdrawal(locator))
        .count();
    let others = others.saturating_sub(replaced);
    let stale_keys = desk.office.served().and_then(|keys| desk.office.keyring().staleness(&keys));
    let keys_wait =
        desk.office.served().is_some_and(|keys| !desk.office.keyring().is_served(&keys));
    html! {
        <>
            if withdrawals > 0 {
                <Notice tone={Tone::Bad} title={not_published(withdrawals)}>
                    <p>
                        {"The broker can still get answers that a household has withdrawn. "}
                        <a href="#/publishing">{"See what is waiting"}</a>
                    </p>
                </Notice>
            }
            if replaced > 0 {
                <Notice tone={Tone::Bad} title={format!("{} been replaced by a colleague", counted_as(replaced, "withdrawal has", "withdrawals have"))}>
                    <p>
                        {"The broker may be getting answers again. Merge their backup, or withdraw again. "}
                        <a href="#/publishing">{"See which"}</a>
                    </p>
                </Notice>
            }
            {for stale_keys.map(merge_for_keys)}
            if others > 0 && route != "publishing" {
                <Notice tone={Tone::Warning}>
                    {format!("{} not live. ", counted_as(others, "decision is", "decisions are"))}
                    <a href="#/publishing">{"See why"}</a>
                </Notice>
            }
            if keys_wait && route != "keys" {
                <Notice tone={Tone::Warning}>
                    {"The agency's site does not serve this desk's current keys. "}
                    <a href="#/keys">{"Publish the public key"}</a>
                </Notice>
            }
        </>
    }
}

fn merge_for_keys(stale: StaleKeys) -> Html {
    let (tone, title, effect) = if stale == StaleKeys::Compromised {
        (
            Tone::Bad,
            "This desk's key has been marked compromised",
            "You can record withdrawals, but nothing from this desk is published until it has the new key. ",
        )
    } else {
        (
            Tone::Warning,
            "The site has a newer key than this desk",
            "This desk still signs with the old key, and cannot replace what the new one has signed. ",
        )
    };
    html! {
        <Notice {tone} {title}>
            <p>{effect}<a href="#/backup">{"Merge the latest backup"}</a>{" of the colleague who made it."}</p>
        </Notice>
    }
}

#[component]
pub(crate) fn WhileLocked() -> Html {
    let waiting =
        local_storage().and_then(|storage| storage.get_item(UNPUBLISHED).ok()??.parse().ok());
    html! {
        if let Some(waiting @ 1..) = waiting {
            <Notice tone={Tone::Bad} title={not_published(waiting)}>
                <p>{"A locked desk publishes nothing. Unlock it, and it tries again."}</p>
            </Notice>
        }
    }
}

fn not_published(withdrawals: usize) -> String {
    format!("{} not published yet", counted_as(withdrawals, "withdrawal is", "withdrawals are"))
}
