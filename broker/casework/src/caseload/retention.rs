//! How long a closed case is kept.

use attest::calendar::Timestamp;
use serde::Deserialize;

use crate::{
    fields::values::{REVIEW, StoredReview},
    history::History,
};

/// An office's rule that closed cases are deleted after some days.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Retention {
    days: i32,
}

impl Retention {
    /// Zero is no rule: it would erase a case for good on one mistaken click.
    pub(super) fn days(days: u32) -> Option<Self> {
        Some(Self { days: days.try_into().ok().filter(|days| *days > 0)? })
    }

    /// When a case that was closed at `closed` is deleted.
    pub fn end(self, closed: Timestamp) -> Timestamp {
        closed.plus_days(self.days)
    }

    /// Whether the case's time is up. Where colleagues closed or reopened it without knowing of
    /// each other, it must be up by every one of them.
    pub(crate) fn has_ended(self, history: &History, now: Timestamp) -> bool {
        history.fields().get(REVIEW).is_some_and(|candidates| {
            candidates.iter().all(|candidate| {
                let stage = StoredReview::deserialize(candidate.value).unwrap_or_default();
                stage.closed.is_some_and(|closed| self.end(closed) <= now)
            })
        })
    }
}
