//! The demonstration's story: one household, from a signature to a redacted packet.
//!
//! Its case is an ordinary one. The guide keeps no state, and reads from the case how far the
//! visitor has come.

mod guide;
mod start;

use std::rc::Rc;

use attest::request::CaseId;
use casework::steps::Situation;
use yew::prelude::*;

pub(crate) use start::Invitation;

use crate::{lazy::lazy_view, route::Tab, setup::setup, state::OpenCase};

/// The sample that lends the story its household and its pay stub.
const SAMPLE: &str = "open-0018";
/// Starts the id of each case that tells the story.
const PREFIX: &str = "story-";

/// Whether this demonstration has the story's household.
pub(crate) fn is_offered() -> bool {
    let setup = setup();
    let mut featured = setup.site.demo.iter().flat_map(|demo| &demo.featured);
    featured.any(|it| it.case_id.as_str() == SAMPLE)
}

/// Whether this case tells the story.
pub(crate) fn is_about(id: &CaseId) -> bool {
    id.as_str().starts_with(PREFIX) && is_offered()
}

lazy_view!(
    /// Says what to do next in the story. `tab` is the page that is shown.
    pub(crate) fn guide(case: Rc<OpenCase>, situation: Rc<Situation>, tab: Tab) in records {
        html!(<guide::Guide {case} {situation} {tab} />)
    }
);
