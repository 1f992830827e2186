//! What a packet is made from: a draft, and the case as it stands.

use attest::calendar::Day;
use casework::{
    applicant::Applicant,
    documents::{Document, Locker},
    history::History,
    place::Passage,
};
use locker::brief::Brief;
use review::Review;
use screening::findings::Findings;

use crate::Draft;

/// The open case.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct CaseFacts<'a> {
    pub(crate) applicant: &'a Applicant,
    pub(crate) findings: &'a Findings,
    pub(crate) history: &'a History,
    today: Day,
    review: Option<&'a Review>,
}

impl<'a> CaseFacts<'a> {
    /// `today` is by the caseworker's calendar.
    pub fn new(
        applicant: &'a Applicant,
        findings: &'a Findings,
        history: &'a History,
        today: Day,
    ) -> Self {
        Self { applicant, findings, history, today, review: None }
    }

    /// Puts the conclusions of the case's review in the brief.
    #[must_use]
    pub fn with_review(self, review: Option<&'a Review>) -> Self {
        Self { review, ..self }
    }

    pub(crate) fn brief(&self, quote: &dyn Fn(&Passage) -> String) -> Brief {
        let Self { applicant, findings, history, today, review } = *self;
        let brief = Brief::new(&applicant.name, findings, history, today, quote);
        match review {
            Some(review) => brief.with_review(review, findings, history),
            None => brief,
        }
    }
}

/// All that a packet is made from. It is quick to work out, and while it is equal so is the packet.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Basis {
    /// What the caseworker chose.
    pub draft: Draft,
    /// The chosen documents that the case still has.
    pub documents: Vec<Document>,
    /// With no quotations. It changes with each answer that is given or withdrawn.
    pub(crate) brief: Brief,
}

impl Basis {
    /// Of `draft`, in `case` as it stands.
    pub fn new(draft: Draft, case: CaseFacts) -> Self {
        let mut documents = Locker::of(case.history).documents;
        documents.retain(|document| draft.documents.contains(&document.file));
        Self { draft, documents, brief: case.brief(&|_| String::new()) }
    }
}
