//! What the documents' tools and the packet's have in common.

use casework::history::Ending;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{ErrorCode, Failure, schema::words::schema_of_words};

pub(super) const BUSY: ErrorCode = ErrorCode::new("busy");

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

pub(super) fn bad_cursor() -> Failure {
    Failure::bad_arguments("cursor: use the next_cursor of the reply before, or leave it out.")
}

/// How many characters `value` takes in a reply.
pub(super) fn length_in_reply(value: &impl Serialize) -> usize {
    json!(value).to_string().chars().count()
}
