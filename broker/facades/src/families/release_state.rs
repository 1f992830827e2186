//! A release's state as replies give it.

use screening::findings::ReleaseState;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::schema::words::schema_of_words;

/// A state that keeps the agency from being asked is written as the `reason` that it gives a
/// result, so that an assistant meets one word for both.
#[derive(Clone, Copy)]
pub(super) struct ReportedState(pub ReleaseState);

impl Serialize for ReportedState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.reason() {
            Some(reason) => reason.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

const STATES: [ReleaseState; 11] = [
    ReleaseState::NotRequested,
    ReleaseState::Checking,
    ReleaseState::Awaiting,
    ReleaseState::Granted,
    ReleaseState::Declined,
    ReleaseState::NoRecord,
    ReleaseState::Withdrawn,
    ReleaseState::WithdrawnHere,
    ReleaseState::Expired,
    ReleaseState::Unreachable,
    ReleaseState::Invalid,
];

schema_of_words!(ReportedState, STATES.map(|state| json!(ReportedState(state))));
