//! Why an outcome is indeterminate, and what to do about it.

use attest::text::Text;
use serde::{Deserialize, Serialize};

use crate::{
    rules::Rulebook,
    sentences::{self, Sentence},
};

/// Where several apply, a result leads with the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    InvalidAnswer,
    Withdrawn,
    Expired,
    Unreachable,
    NotRequested,
    AwaitingRelease,
    Declined,
    NoRecord,
    NotReleased,
    NotOnRecord,
    SizeMismatch,
    NeedsFullReview,
}

/// Something that keeps a program from being settled.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Obstacle {
    pub reason: Reason,
    /// The agency concerned. A full review concerns none.
    pub agency: Option<String>,
}

impl Obstacle {
    /// What has happened, in a sentence.
    pub fn explanation(&self, book: &Rulebook) -> Text {
        self.word(book, self.reason.explanation())
    }

    /// The one thing to do next.
    pub fn action(&self, book: &Rulebook) -> Text {
        self.word(book, self.reason.action())
    }

    fn word(&self, book: &Rulebook, sentence: Sentence) -> Text {
        Text::from_fn(|language| {
            let agency = book.agency_title(self.agency.as_deref().unwrap_or_default(), language);
            sentence.fill(book.guidance(), language, &[("agency", agency)])
        })
    }
}

impl Reason {
    /// The standard sentence on what has happened.
    pub fn explanation(self) -> Sentence {
        match self {
            Self::InvalidAnswer => sentences::INVALID_ANSWER,
            Self::Withdrawn => sentences::WITHDRAWN,
            Self::Expired => sentences::EXPIRED,
            Self::Unreachable => sentences::UNREACHABLE,
            Self::NotRequested => sentences::NOT_REQUESTED,
            Self::AwaitingRelease => sentences::AWAITING_RELEASE,
            Self::Declined => sentences::DECLINED,
            Self::NoRecord => sentences::NO_RECORD,
            Self::NotReleased => sentences::NOT_RELEASED,
            Self::NotOnRecord => sentences::NOT_ON_RECORD,
            Self::SizeMismatch => sentences::SIZE_MISMATCH,
            Self::NeedsFullReview => sentences::NEEDS_FULL_REVIEW,
        }
    }

    /// The standard sentence on what to do next.
    pub fn action(self) -> Sentence {
        match self {
            Self::InvalidAnswer => sentences::REPORT_FAULT,
            Self::Withdrawn => sentences::ASK_AGAIN,
            Self::Expired => sentences::SIGN_AGAIN,
            Self::Unreachable => sentences::SCREEN_AGAIN,
            Self::NotRequested => sentences::SIGN_FORM,
            Self::AwaitingRelease => sentences::WAIT_FOR_AGENCY,
            Self::NoRecord => sentences::CHECK_IDENTITY,
            Self::Declined | Self::NotReleased | Self::NotOnRecord => sentences::TAKE_DOCUMENTS,
            Self::SizeMismatch => sentences::CHECK_SIZE,
            Self::NeedsFullReview => sentences::ASK_FOR_REVIEW,
        }
    }
}
