//! Searching and citing a case's documents, and the pages that are released to an assistant. No
//! browser.
//!
//! A stored [`Reading`] is searched in two ways. The caseworker's [`Searchable`] has every word.
//! For an assistant it is first made a [`ScreenedDocument`], whose index has no number and no
//! personal data. Tools hold only an [`AssistantView`], which gives text only from a
//! [`ReleasedPage`], and only the page's [`PageGate`] makes one of those.

#![warn(missing_docs)]

pub mod brief;
mod gate;
mod index;
mod kind;
mod reading;
mod released;
pub mod review_words;
mod screened;
mod search;
pub mod selection;
mod view;

pub use crate::{
    gate::{CaseAccess, Denied, PageGate, PageRequest},
    index::Hit,
    reading::Reading,
    released::ReleasedPage,
    screened::{Screen, ScreenedDocument, detector_for},
    search::{Match, Searchable},
    view::AssistantView,
};
