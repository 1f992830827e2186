//! What a release keeps of the household's own acts: the form that it signed on screen, and a
//! withdrawal that it made by itself.

use attest::{
    calendar::Timestamp,
    encoding::{Hash, to_json},
    release::Decision,
    submission::Submission,
};

use super::{Act, Release, Subject};

/// Stands in the register for the clerk of a withdrawal that no clerk took.
const HOUSEHOLD: &str = "the household";

impl Release {
    /// Who signed and what they signed, unless the form is on paper.
    pub fn submission(&self) -> Option<&Submission> {
        self.submission.as_deref()
    }

    /// When the household withdrew it at the agency's host. It can then never be granted.
    pub fn household_withdrawal(&self) -> Option<Timestamp> {
        self.household_withdrawal
    }

    /// Whether it stands withdrawn by a clerk's decision alone, which takes effect only once the
    /// host serves it.
    pub fn is_withdrawn_at_desk(&self) -> bool {
        self.household_withdrawal.is_none() && self.standing().is_withdrawal()
    }

    /// The first form that came is the one that was decided on, so a later one never replaces it.
    pub(crate) fn keep_submission(&mut self, submission: &Submission) {
        self.submission.get_or_insert_with(|| Box::new(submission.clone()));
    }

    /// The applicant as the signed form names them.
    pub(crate) fn applicant(&self) -> Option<Subject> {
        let identity = &self.submission()?.identity;
        let (name, birth_date) = (identity.name.clone(), Some(identity.birth_date));
        Some(Subject { record_id: String::new(), name, birth_date })
    }

    pub(crate) fn note_household_withdrawal(&mut self, at: Timestamp) {
        self.household_withdrawal =
            Some(self.household_withdrawal.map_or(at, |known| known.min(at)));
    }

    /// Makes the standing decision a withdrawal if the household has withdrawn, and says whether
    /// that changed it. The file is signed when it is sent.
    pub(crate) fn honour_household_withdrawal(&mut self) -> bool {
        let Some(at) = self.household_withdrawal else { return false };
        let subject = match self.entries[..] {
            [] => self.applicant(),
            _ if self.standing().is_withdrawal() => return false,
            _ => self.subject().cloned(),
        };
        // Every desk makes the same entry, so that a merged history lists it once.
        let earlier: Vec<_> = self.entries.iter().map(|entry| entry.id).collect();
        let id = Hash::of(to_json(&(HOUSEHOLD, self.request().locator(), earlier)));
        let act =
            Act { decision: Decision::Withdrawn, subject, clerk: HOUSEHOLD.into(), over: None };
        self.enter(id, act, Vec::new(), at);
        true
    }
}
