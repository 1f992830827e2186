//! The log of an assistant's latest calls, which the caseworker can read.

use std::{cell::RefCell, collections::VecDeque};

use attest::calendar::Timestamp;

const MOST_CALLS: usize = 100;

/// One call, with exactly what it returned.
#[derive(Debug, Clone, PartialEq)]
pub struct Activity {
    /// When the call ended.
    pub at: Timestamp,
    /// The name that was called, whether or not such a tool exists.
    pub tool: String,
    /// The input as it was sent, cut to [`LONGEST_REPLY`](crate::LONGEST_REPLY) characters.
    pub input: String,
    /// The reply.
    pub output: String,
}

#[derive(Default)]
pub(crate) struct ActivityLog(RefCell<VecDeque<Activity>>);

impl ActivityLog {
    pub(crate) fn record(&self, call: Activity) {
        let mut calls = self.0.borrow_mut();
        calls.truncate(MOST_CALLS - 1);
        calls.push_front(call);
    }

    pub(crate) fn newest_first(&self) -> Vec<Activity> {
        self.0.borrow().iter().cloned().collect()
    }
}
