//! The tools for a case's documents: finding a page, asking for it, reading it once a person has
//! released it, and proposing what it shows.

mod finding;
mod proposing;
mod reading;
mod references;

use std::rc::Rc;

use casework::documents::DisclosureCounts;
use locker::AssistantView;

pub(super) use self::references::NOT_RELEASED;
use crate::{Family, Toolbox};

/// The family of tools that exist while a case has a document.
pub struct DocumentTools(Rc<AssistantView>);

impl DocumentTools {
    /// They can do only what `view` can.
    pub fn new(view: AssistantView) -> Rc<Self> {
        Rc::new(Self(Rc::new(view)))
    }
}

impl Family for DocumentTools {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(finding::ListDocuments(self.0.clone()));
        tools.add(finding::LocateEvidence(self.0.clone()));
        tools.add(reading::RequestDisclosure(self.0.clone()));
        tools.add(proposing::FlagInconsistency(self.0.clone()));
        tools.add(reading::ReadSnippet(self.0.clone()));
        tools.add(proposing::ProposeAnswer(self.0.clone()));
    }

    fn stand_down(&self) {
        self.0.stand_down();
    }

    fn dismiss_cancelled(&self) {
        self.0.dismiss_cancelled();
    }

    fn document_disclosures(&self) -> Option<DisclosureCounts> {
        self.0.disclosures()
    }
}
