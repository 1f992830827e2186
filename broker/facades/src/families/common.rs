//! What several families have in common: documents' ids, waiting for a person, and paging.

use casework::history::Ending;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Call, ErrorCode, Failure, schema::words::schema_of_words};

pub(super) const BUSY: ErrorCode = ErrorCode::new("busy");

/// Of the reason that an assistant gives a person, in characters.
pub(super) const LONGEST_REASON: usize = 300;

const ID_PREFIX: &str = "doc-";

/// A document's number, written as `doc-2`.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub(super) struct DocumentId(String);

impl DocumentId {
    pub(super) fn new(number: usize) -> Self {
        Self(format!("{ID_PREFIX}{number}"))
    }

    pub(super) fn number(&self) -> Option<usize> {
        self.0.strip_prefix(ID_PREFIX).unwrap_or(&self.0).parse().ok()
    }
}

pub(super) enum EndingWord {}
schema_of_words!(
    EndingWord,
    [Ending::Approved, Ending::Refused, Ending::Cancelled, Ending::TimedOut].map(|it| json!(it))
);

/// Tells a wait for the caseworker when to give up.
pub(super) fn cancellation(call: &Call<'_>) -> impl Fn() -> bool + use<> {
    let cancellation = call.cancellation().clone();
    move || cancellation.is_cancelled()
}

pub(super) fn bad_cursor() -> Failure {
    Failure::bad_arguments("cursor: use the next_cursor of the reply before, or leave it out.")
}

/// How many characters `value` takes in a reply.
pub(super) fn length_in_reply(value: &impl Serialize) -> usize {
    json!(value).to_string().chars().count()
}

/// As many of `items` as fit in `room` characters. The first is always taken, so that paging ends.
pub(super) fn fitting<T: Serialize>(items: impl Iterator<Item = T>, mut room: usize) -> Vec<T> {
    let mut taken = Vec::new();
    for item in items {
        let length = length_in_reply(&item) + ",".len();
        if length > room && !taken.is_empty() {
            break;
        }
        room = room.saturating_sub(length);
        taken.push(item);
    }
    taken
}
