//! A caseworker's side of a case, with no browser: who it is about, how it is listed, exported and
//! worded.
//!
//! An [`intake::Draft`] becomes a [`folder::Folder`], which is stored with its ledger and listed
//! by its [`summary::Summary`]. An [`archive::Archive`] takes folders to another computer.

pub mod applicant;
pub mod archive;
pub mod check;
pub mod folder;
pub mod intake;
pub mod interview;
pub mod journal;
pub mod phrase;
pub mod qr;
mod search;
pub mod settings;
pub mod summary;
pub mod verdict;
