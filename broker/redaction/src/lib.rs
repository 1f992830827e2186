//! Finds personal data in a document's text, and decides what a redacted copy leaves out. No
//! browser.
//!
//! [`detect`] finds values, and [`marks`] applies a person's choices to them. A marked page gives a
//! [`RedactedPage`], which holds no removed word and is all that the PDF's writer is told. It also
//! gives the expectations of [`proof`], against which the finished file is checked. The
//! `redacted_pdf` crate does the writing and the checking.

#![warn(missing_docs)]

pub mod detect;
pub mod marks;
pub mod mentions;
pub mod proof;
mod redacted;
pub mod typeset;
pub mod worker;

pub use crate::redacted::{Face, REMOVED, RedactedPage};
