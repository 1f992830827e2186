//! Open cases that may be about one person, as when two colleagues each started one.

use std::collections::BTreeMap;

use attest::{calendar::Day, identity::name_words, request::CaseId};

use super::Summary;

/// The open cases whose applicant has the birth date and part of the name of another's. A name
/// alone is not enough here: a large office has many namesakes, and this warning stays until one of
/// the cases is closed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Duplicates(BTreeMap<CaseId, CaseId>);

impl Duplicates {
    /// Another case that may be about the same person.
    pub fn of(&self, id: &CaseId) -> Option<&CaseId> {
        self.0.get(id)
    }
}

/// Finds [`Duplicates`] without comparing each case with every other.
#[derive(Default)]
pub(crate) struct DuplicateFinder {
    /// The first case with each birth date and word of a name.
    firsts: BTreeMap<(Day, String), CaseId>,
    found: Duplicates,
}

impl DuplicateFinder {
    pub(crate) fn add(&mut self, case: &Summary) {
        if case.closed.is_some() {
            return;
        }
        for word in name_words(&case.name) {
            let first = self.firsts.entry((case.birth_date, word)).or_insert(case.id.clone());
            if *first != case.id {
                self.found.0.insert(case.id.clone(), first.clone());
                self.found.0.insert(first.clone(), case.id.clone());
            }
        }
    }

    pub(crate) fn finish(self) -> Duplicates {
        self.found
    }
}
