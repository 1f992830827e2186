//! The tools for a case's review: reading it, proposing, amending and voting. No tool opens a review
//! or ratifies, and no act of one counts toward a quorum.

mod acting;
mod proposing;
mod reading;
mod references;
mod source;
mod voting;

use std::rc::Rc;

use locker::AssistantView;

use self::acting::Participant;
pub use self::source::ReviewSource;
use crate::{Family, Toolbox};

/// The tools that exist once a person has opened a review. They can cite only the pages that
/// `pages` may read.
pub fn review_tools(source: impl ReviewSource, pages: AssistantView) -> Rc<dyn Family> {
    Rc::new(Participant::new(source, pages))
}

impl<S: ReviewSource> Family for Participant<S> {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(reading::GetReview(self.clone()));
        tools.add(proposing::Propose(self.clone()));
        tools.add(proposing::Amend(self.clone()));
        tools.add(voting::Second(self.clone()));
        tools.add(voting::Object(self));
    }
}
