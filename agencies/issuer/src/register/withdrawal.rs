//! A household's withdrawal of everything on its record. The register keeps it apart from any one
//! release, so that it also covers the releases that a colleague's backup brings later.

use attest::{calendar::Timestamp, encoding::Hash, identity::name_words};
use serde::{Deserialize, Serialize};

use super::{Release, Subject};
use crate::format::Format;

/// A household's withdrawal of everything that has been released on its record so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordWithdrawal {
    pub(crate) id: Hash,
    /// When the clerk recorded it.
    pub at: Timestamp,
    /// Who recorded it.
    pub clerk: String,
    /// Whose record it is. A name and birth date serve where the record's ID is not known.
    pub subject: Subject,
}

/// Withdrawals are only ever added, so two desks' sets merge by union.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordWithdrawals {
    format: Format,
    /// Oldest first.
    withdrawals: Vec<RecordWithdrawal>,
}

impl RecordWithdrawals {
    pub(crate) fn of(withdrawal: RecordWithdrawal) -> Self {
        Self { format: Format, withdrawals: vec![withdrawal] }
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &RecordWithdrawal> {
        self.withdrawals.iter()
    }

    /// Takes in another desk's withdrawals.
    pub fn merge(&mut self, other: &Self) {
        self.withdrawals.extend(other.iter().cloned());
        self.withdrawals.sort_by_key(|withdrawal| (withdrawal.at, withdrawal.id));
        self.withdrawals.dedup_by_key(|withdrawal| withdrawal.id);
    }

    /// The last time that this person withdrew everything.
    pub fn latest_by(&self, subject: &Subject) -> Option<&RecordWithdrawal> {
        self.iter().rfind(|withdrawal| withdrawal.subject.is_same_as(subject))
    }

    /// A withdrawal that ends `release`: one made since the request was first decided, and which
    /// no decision on it has taken into account.
    pub(crate) fn covering(&self, release: &Release) -> Option<&RecordWithdrawal> {
        self.unknown_to(release).find(|withdrawal| release.was_decided_by(withdrawal.at))
    }

    /// A withdrawal from before `release` was granted, of which the granting clerk did not know.
    /// Only the date on the signed form can tell whether the household has asked again since.
    pub fn overlooked_by(&self, release: &Release) -> Option<&RecordWithdrawal> {
        release.standing().grant()?;
        self.unknown_to(release).find(|withdrawal| !release.was_decided_by(withdrawal.at))
    }

    fn unknown_to(&self, release: &Release) -> impl Iterator<Item = &RecordWithdrawal> {
        self.about(release).filter(|withdrawal| {
            release.entries.iter().all(|entry| !entry.known_withdrawals.contains(&withdrawal.id))
        })
    }

    fn about(&self, release: &Release) -> impl Iterator<Item = &RecordWithdrawal> {
        self.iter().filter(|withdrawal| release.is_about(&withdrawal.subject))
    }
}

impl Subject {
    /// Whether both are one record. IDs that differ in letter case may be two people's, so they
    /// count as one only if the name and birth date agree, as they must where an ID is missing.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let lacks_id = self.record_id.is_empty() || other.record_id.is_empty();
        if !lacks_id && self.record_id == other.record_id {
            return true;
        }
        (lacks_id || self.record_id.eq_ignore_ascii_case(&other.record_id))
            && self.birth_date.is_some()
            && self.birth_date == other.birth_date
            && name_words(&self.name) == name_words(&other.name)
    }
}

impl Release {
    /// Whether it is now decided on this person's record, alone or with others. If the register
    /// has no name and birth date for it, the request's own check of them decides.
    pub fn is_about(&self, person: &Subject) -> bool {
        let request = self.request();
        // Nobody looks at the match, so no other spelling is tried: each could fit a stranger.
        let was_made_for = |born| request.key.identity_check(&person.name, born) == request.check;
        self.subjects().any(|subject| subject.is_same_as(person))
            || (!self.is_identified() && person.birth_date.is_some_and(was_made_for))
    }

    /// Whether the register has both a name and a birth date for it.
    pub(super) fn is_identified(&self) -> bool {
        self.subject().is_some_and(|it| !it.name.is_empty() && it.birth_date.is_some())
    }

    /// Marks the entry just recorded as made in knowledge of the household's withdrawals, so that
    /// they do not end it. Clocks cannot show this, since two desks' clocks may disagree.
    pub(crate) fn note_known_withdrawals(&mut self, withdrawals: &RecordWithdrawals) {
        let known = withdrawals.about(self).map(|withdrawal| withdrawal.id).collect();
        self.entries.last_mut().expect("a release has an entry").known_withdrawals = known;
    }

    fn was_decided_by(&self, time: Timestamp) -> bool {
        self.entries.iter().any(|entry| entry.at <= time)
    }
}
