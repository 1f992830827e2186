//! A case's redacted packet: what goes in it, and the steps from marking to export. No browser.
//!
//! A [`Draft`] is all that the caseworker has chosen. With the case as it stands, it comes to the
//! [`Contents`]. A [`Packet`] has those written and verified by its [`Workshop`], and forgets the
//! file as soon as the draft or the case changes. Tools hold only an [`AssistantView`], which must
//! put a [`Question`] to a person before it reads a value, applies a plan or exports.

#![warn(missing_docs)]

mod basis;
mod contents;
mod draft;
mod file;
mod front;
mod question;
mod steps;
mod view;
mod workshop;

pub use crate::{
    basis::{Basis, CaseFacts},
    contents::{Contents, FRONT, Listed},
    draft::{Draft, Preset},
    file::{Made, Verified},
    question::Question,
    steps::{Packet, Step},
    view::{AssistantView, Plan, Tally},
    workshop::{MOST_PAGES, Stopped, Work, Workshop},
};
