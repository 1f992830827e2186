//! What staff must see on every page, above all a withdrawal that has not taken effect.

use attest::text::counted_as;
use issuer::{keyring::StaleKeys, register::Publication};
use ui::{Notice, Tone, route::use_route};
use yew::prelude::*;

use crate::{data_loss::not_published, desk::use_desk};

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
