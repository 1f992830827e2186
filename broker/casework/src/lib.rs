//! A caseworker's side of a case, with no browser: who it is about, and how it is stored, merged,
//! listed, exported and worded.
//!
//! An [`intake::Draft`] becomes a [`folder::Folder`], which is a case as it stands. What is stored
//! is the [`history::History`] of its changes, beside its ledger, in a [`store::CaseStore`].
//! [`transfer`] takes cases to another device, where each [`copy::CaseCopy`] merges with the one
//! that is there.

pub mod applicant;
pub mod caseload;
pub mod check;
pub mod copy;
mod deprecated;
pub mod documents;
mod error;
mod facts;
mod fields;
pub mod folder;
pub mod handout;
pub mod history;
pub mod income;
pub mod intake;
pub mod interview;
pub mod journal;
pub mod language;
pub mod narrative;
pub mod paperless;
pub mod phrase;
pub mod place;
pub mod plan;
pub mod qr;
pub mod settings;
pub mod steps;
pub mod store;
pub mod summary;
pub mod transfer;
pub mod verdict;

#[expect(deprecated, reason = "this keeps the released path")]
pub use deprecated::archive;
pub use error::StorageError;
