//! A case's documents as its history keeps them: which there are, what they are evidence for, what
//! an assistant has proposed from them, and what it was told.
//!
//! A document's name and words are in a blob, which deleting erases. No field here holds them.
#![warn(missing_docs)]

mod disclosure;
mod locker;
mod records;
mod support;
mod writing;

pub use disclosure::{Disclosed, Disclosure, DisclosureCounts};
pub use locker::Locker;
pub(crate) use records::{
    CHALLENGE, DOCUMENT, EVIDENCE, PAY_EVIDENCE, PROPOSED_ANSWER, StoredDocument,
};
pub use records::{Challenge, CitedAnswer, CitedPay, Document, Kind};
pub use support::Support;
pub use writing::Contents;
