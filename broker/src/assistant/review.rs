//! Gives the review's tools the open case.

use std::rc::{Rc, Weak};

use casework::documents::Locker;
use facades::{Family, ReviewSource, review_tools};
use locker::{
    AssistantView, Denied,
    review_words::{self, ScreenedWords},
};
use review::{Review, SignedAct};
use screening::ledger::Actor;
use sync::{Identity, MemberId};
use ui::later::NotLoaded;
use wasm_split_helpers::wasm_split;

use crate::state::OpenCase;

/// Weak, because the case owns the assistant's access, which owns the tools.
struct OpenReview(Weak<OpenCase>);

pub(super) fn tools(case: &Rc<OpenCase>, pages: AssistantView) -> Rc<dyn Family> {
    review_tools(OpenReview(Rc::downgrade(case)), pages)
}

impl ReviewSource for OpenReview {
    fn review(&self) -> Option<Rc<Review>> {
        self.0.upgrade()?.review()
    }

    fn locker(&self) -> Rc<Locker> {
        self.0.upgrade().map(|case| case.locker()).unwrap_or_default()
    }

    async fn words(&self, review: Rc<Review>) -> Result<Vec<ScreenedWords>, Denied> {
        let case = self.0.upgrade().ok_or(Denied::Unreadable)?;
        let computer = case.team.overview.get().ok_or(Denied::Unreadable)?.me;
        screen_review(case, review, computer).await.map_err(|_| Denied::Unreadable)
    }

    async fn identity(&self) -> Result<Identity, Denied> {
        let case = self.0.upgrade().ok_or(Denied::NotSaved)?;
        case.team.identity().await.map_err(|_| Denied::NotSaved)
    }

    async fn store(&self, act: SignedAct) -> Result<(), Denied> {
        let case = self.0.upgrade().ok_or(Denied::NotSaved)?;
        let stored = case.writer().set_fields(Actor::Assistant, act.fields).await;
        case.report(stored.clone());
        stored.map_err(|_| Denied::NotSaved)
    }
}

/// The detector and its word lists load only once an assistant reads the review.
#[allow(
    clippy::unnecessary_wraps,
    clippy::needless_pass_by_value,
    reason = "`wasm_split` needs both"
)]
#[wasm_split(documents, fallible)]
fn screen_review(
    case: Rc<OpenCase>,
    review: Rc<Review>,
    computer: MemberId,
) -> Result<Vec<ScreenedWords>, NotLoaded> {
    Ok(review_words::screen(&review, computer, &case.applicant, &case.writer().history()))
}
