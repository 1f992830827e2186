//! What staff must see on every page, above all a withdrawal that has not taken effect.

use attest::text::{counted, counted_as};
use issuer::{
    keyring::StaleKeys,
    register::{Publication, Release},
};
use ui::{Notice, Tone, route::use_route};
use yew::prelude::*;

use crate::{
    colleagues::SharedBy,
    controls::release_link,
    data_loss::not_published,
    desk::{Desk, use_desk},
};

/// How many disputed releases the banner links to.
const MOST_LINKED: usize = 10;

#[component]
pub(crate) fn Alerts() -> Html {
    let (desk, route) = (use_desk(), use_route());
    let mut stuck = desk.office.unsettled();
    stuck.retain(|(locator, _)| !desk.sending.borrow().contains(locator));
    let unpublished = desk.office.unpublished_withdrawals();
    let withdrawals = stuck.iter().filter(|(locator, _)| unpublished.contains(locator)).count();
    let is_replaced = |(locator, state): &&(_, Publication)| {
        *state == Publication::Superseded
            && desk.office.register().get(locator).is_some_and(Release::is_withdrawn_at_desk)
    };
    let replaced = stuck.iter().filter(is_replaced).count();
    let others = stuck.len() - withdrawals - replaced;
    let stale_keys = desk.office.served().and_then(|keys| desk.office.keyring().staleness(&keys));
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
                        {"The broker may be getting answers again. Ask your colleague why, or withdraw again. "}
                        <a href="#/publishing">{"See which"}</a>
                    </p>
                </Notice>
            }
            {for disputes(&desk)}
            {for notices_waiting(&desk).filter(|_| route != "queue")}
            {for stale_keys.map(|stale| stale_keys_notice(stale, SharedBy::of(&desk)))}
            if others > 0 && route != "publishing" {
                <Notice tone={Tone::Warning}>
                    {format!("{} not live. ", counted_as(others, "decision is", "decisions are"))}
                    <a href="#/publishing">{"See why"}</a>
                </Notice>
            }
            // The home page has this as its next step.
            if desk.keys_wait() && !matches!(&*route, "" | "keys") {
                <Notice tone={Tone::Warning}>
                    {"The agency's site does not serve this desk's current keys. "}
                    <a href="#/keys">{"Publish the public key"}</a>
                </Notice>
            }
        </>
    }
}

fn disputes(desk: &Desk) -> Option<Html> {
    let (register, now) = (desk.office.register(), web::now());
    let disputed = register.releases().filter(|it| it.history().len() > 1 && !it.has_expired(now));
    let disputed: Vec<_> = disputed.filter(|release| release.is_disputed()).collect();
    let title = format!("Two clerks decided {} differently", counted(disputed.len(), "request"));
    (!disputed.is_empty()).then(|| {
        html! {
            <Notice tone={Tone::Warning} {title}>
                <p>{"Agree which decision is right: "}for release in disputed.iter().take(MOST_LINKED) { {release_link(release)}{" "} }</p>
            </Notice>
        }
    })
}

fn notices_waiting(desk: &Desk) -> Option<Html> {
    let (register, queue) = (desk.office.register(), desk.office.queue());
    let count =
        queue.iter().filter(|(_, it)| it.is_notice && !it.is_answered_in(&register)).count();
    (count > 0).then(|| {
        html! {
            <Notice tone={Tone::Bad}>
                {format!("{} not recorded yet. ", counted_as(count, "withdrawal notice is", "withdrawal notices are"))}
                <a href="#/queue">{"See the queue"}</a>
            </Notice>
        }
    })
}

/// For a site whose key file was saved before desks had an inbox key.
pub(crate) fn inbox_key_notice(desk: &Desk) -> Option<Html> {
    desk.office.lacks_inbox_key().then(|| {
        html! {
            <Notice title="Publish the key file again, to take requests without paper">
                <p>
                    {"This desk now has an inbox key, which the site does not serve. It is made from the signing key, so your backups hold it already. "}
                    <a href="#/keys">{"Download the key file"}</a>{" and give it to whoever runs the site."}
                </p>
            </Notice>
        }
    })
}

fn stale_keys_notice(stale: StaleKeys, shared_by: SharedBy) -> Html {
    let (tone, title, effect) = if stale == StaleKeys::Compromised {
        (
            Tone::Bad,
            "This desk's key has been marked compromised",
            "You can record withdrawals, but nothing from this desk is published for now. ",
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
            <p>{effect}{"A colleague has the new key. "}{shared_by.how_to_get_it()}</p>
            if shared_by == SharedBy::Backup { <a href="#/backup">{"Merge the latest backup"}</a> }
        </Notice>
    }
}
