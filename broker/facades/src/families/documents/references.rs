//! How the documents' tools name a page, and say why they did nothing.

use casework::place::Place;
use locker::{AssistantView, Denied};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ErrorCode, Failure};

pub(super) const ALREADY_PROPOSED: ErrorCode = ErrorCode::new("already_proposed");
pub(super) const BUSY: ErrorCode = ErrorCode::new("busy");
pub(super) const NOT_RELEASED: ErrorCode = ErrorCode::new("not_released");
pub(super) const QUOTE_NOT_FOUND: ErrorCode = ErrorCode::new("quote_not_found");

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

    pub(super) fn page(&self, page: usize, view: &AssistantView) -> Result<Place, Denied> {
        view.place(self.number().ok_or(Denied::NoSuchDocument)?, page)
    }
}

impl From<Denied> for Failure {
    fn from(denied: Denied) -> Self {
        match denied {
            Denied::NoSuchDocument => {
                Self::bad_arguments(format!("document: {denied} Use an id from list_documents."))
            }
            Denied::NoSuchPage(_) => Self::bad_arguments(format!("page: {denied}")),
            Denied::NotReleased => {
                Self::new(NOT_RELEASED, format!("{denied} Ask for it with request_disclosure."))
            }
            Denied::Busy => Self::new(BUSY, denied.to_string()),
            Denied::NotQuoted => Self::new(QUOTE_NOT_FOUND, denied.to_string()),
            Denied::AlreadyProposed => Self::new(ALREADY_PROPOSED, denied.to_string()),
            Denied::TooManyChallenges => {
                Self::new(ErrorCode::TOO_MANY_FLAGS, format!("{denied} Use request_review."))
            }
            Denied::NotSaved => {
                Self::new(ErrorCode::NOT_SAVED, format!("{denied} Tell the caseworker."))
            }
            _ => Self::new(ErrorCode::UNAVAILABLE, format!("{denied} Tell the caseworker.")),
        }
    }
}

pub(super) fn bad_cursor() -> Failure {
    Failure::bad_arguments("cursor: use the next_cursor of the reply before, or leave it out.")
}

/// How many characters `value` takes in a reply.
pub(super) fn length_in_reply(value: &impl Serialize) -> usize {
    serde_json::json!(value).to_string().chars().count()
}
