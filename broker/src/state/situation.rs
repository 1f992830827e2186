//! Follows how far the open case has come, without slowing a screening.

use std::rc::Rc;

use casework::steps::{ReviewStage, Situation};
use review::{Proposal, State};
use serde::de::IgnoredAny;
use ui::later::NotLoaded;
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use super::{OpenCase, repeat_on};

/// The name that a packet's draft is stored under.
pub(crate) const PACKET_DRAFT: &str = "packet";
/// How long after a change the case is read again. The results are drawn first.
const PAUSE_MS: u32 = 100;

/// `None` until the case has first been read. It is read again after changes, but never while
/// questions are being asked.
#[hook]
pub(crate) fn use_situation(case: &Rc<OpenCase>) -> Option<Rc<Situation>> {
    let situation = use_state_eq(|| None);
    let setter = situation.setter();
    use_effect_with(case.clone(), move |case| {
        let (signal, case) = (case.changed.clone(), case.clone());
        repeat_on(&signal, async move || {
            web::Sleep::new(PAUSE_MS).await;
            while case.screener.is_asking() {
                web::Sleep::new(PAUSE_MS).await;
            }
            setter.set(Some(Rc::new(read(&case).await)));
        })
    });
    (*situation).clone()
}

async fn read(case: &Rc<OpenCase>) -> Situation {
    // If either cannot be read, its own page says so.
    let draft = case.writer().local::<IgnoredAny>(PACKET_DRAFT).await;
    let has_review = review::has_acts(&case.writer().history());
    let review = if has_review { review_stage(case.clone()).await.ok() } else { None };

    let history = case.writer().history();
    let mut situation = Situation::of(&case.findings(), &case.folder(), &history, web::now());
    situation.has_packet_draft = matches!(draft, Ok(Some(_)));
    situation.review = review.unwrap_or_default();
    situation
}

#[allow(
    clippy::unnecessary_wraps,
    clippy::needless_pass_by_value,
    reason = "`wasm_split` needs both"
)]
#[wasm_split(records, fallible)]
fn review_stage(case: Rc<OpenCase>) -> Result<ReviewStage, NotLoaded> {
    let Some(review) = case.review().filter(|review| review.is_open()) else {
        return Ok(ReviewStage::NotOpened);
    };
    let has = |state| review.in_state(state).next().is_some();
    Ok(if review.proposals.iter().any(Proposal::is_ready) {
        ReviewStage::ReadyToRatify
    } else if has(State::Ratified) && !has(State::Open) {
        ReviewStage::Ratified
    } else {
        ReviewStage::Open
    })
}
