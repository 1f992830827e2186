//! The families of tools: those that every case has, and those of its documents, packet, plan
//! and review.

mod case;
pub(crate) mod case_review;
mod common;
mod documents;
mod handover;
mod packet;
pub(crate) mod plan;
mod release_state;
mod releases;
mod screening;

use std::rc::Rc;

use ::screening::rules::Rulebook;

pub use self::{documents::DocumentTools, packet::PacketTools};
use crate::{Facade, Family, approval::Approvals};

/// In the order that their tools are listed.
pub(crate) fn built_in(approvals: Rc<Approvals>) -> [Rc<dyn Family>; 4] {
    [
        Rc::new(screening::ScreeningTools),
        Rc::new(case::CaseTools),
        Rc::new(releases::ReleaseTools { approvals }),
        Rc::new(handover::HandoverTools),
    ]
}

impl Facade {
    /// Every built-in tool of a case that is not in review.
    pub fn all(book: &Rulebook) -> Vec<Self> {
        let families = built_in(Rc::new(Approvals::new(|| ())));
        families.into_iter().flat_map(|family| Self::of_family(family, book)).collect()
    }
}
