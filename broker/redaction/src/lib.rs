//! Finds personal data in a document's text. No browser.

#![warn(missing_docs)]

pub mod detect;
