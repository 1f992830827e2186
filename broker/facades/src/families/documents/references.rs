//! How the documents' tools name a page, and say why they did nothing.

use casework::place::Place;
use locker::{AssistantView, Denied};

use crate::{
    ErrorCode, Failure,
    families::common::{BUSY, DocumentId},
};

pub(super) const ALREADY_PROPOSED: ErrorCode = ErrorCode::new("already_proposed");
pub(in crate::families) const NOT_RELEASED: ErrorCode = ErrorCode::new("not_released");
pub(super) const QUOTE_NOT_FOUND: ErrorCode = ErrorCode::new("quote_not_found");

impl DocumentId {
    pub(in crate::families) fn page(
        &self,
        page: usize,
        view: &AssistantView,
    ) -> Result<Place, Denied> {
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
