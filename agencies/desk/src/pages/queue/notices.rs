//! What staff should know beside the queue: why requests may not be coming, and who has withdrawn.

use std::cmp::Reverse;

use attest::text::counted_as;
use ui::{Notice, Tone};
use yew::prelude::*;

use crate::{
    alerts::inbox_key_notice,
    controls::{release_link, statuses, table},
    desk::use_desk,
    wording::{names, time},
};

const WITHDRAWALS_SHOWN_DAYS: i32 = 14;

#[component]
pub(super) fn Notices() -> Html {
    let desk = use_desk();
    let (offer, disowned) = (desk.inbox.offer.borrow(), desk.inbox.disowned.get());
    html! {
        <>
            if let Some(failure) = &*desk.inbox.failure.borrow() {
                <Notice tone={Tone::Warning} title="The inbox cannot be checked">
                    <p>{failure}{" New requests and withdrawals are not shown. The desk keeps trying."}</p>
                </Notice>
            }
            {for inbox_key_notice(&desk)}
            if offer.as_ref().is_some_and(|offer| offer.broker_keys.keys.is_empty()) {
                <Notice title="This site takes only paper forms so far">
                    <p>{"Ask the broker's office for its public keys. Whoever runs this site adds them with "}<code>{"attestry publish --broker-keys"}</code>{"."}</p>
                </Notice>
            }
            if disowned > 0 {
                <Notice tone={Tone::Warning}>
                    {format!("{} taken out of the queue, because the office has marked its key compromised.", counted_as(disowned, "request was", "requests were"))}
                </Notice>
            }
        </>
    }
}

#[component]
pub(super) fn Withdrawn() -> Html {
    let desk = use_desk();
    let (register, since) = (desk.office.register(), web::now().plus_days(-WITHDRAWALS_SHOWN_DAYS));
    let dated = register.releases().filter_map(|it| Some((it.household_withdrawal()?, it)));
    let mut recent: Vec<_> = dated.filter(|(at, _)| *at >= since).collect();
    recent.sort_by_key(|(at, _)| Reverse(*at));
    let rows = recent.iter().map(|(at, release)| {
        let who = names(release.subjects());
        vec![html!({ time(*at) }), release_link(release), html!({ who }), statuses(&desk, release)]
    });
    html! {
        if !recent.is_empty() {
            <section class="card" aria-labelledby="withdrawn">
                <h2 id="withdrawn">{"Withdrawn by households"}</h2>
                <p>{"These took effect at once, and you need do nothing. Those of the last two weeks are shown."}</p>
                {table("", &["Withdrawn", "Case", "Name", "State"], rows.collect())}
            </section>
        }
    }
}
