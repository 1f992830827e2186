//! The words of a document's pages, and where each one stands.
//!
//! These types are what reading a file gives, and what searching, citing and redacting take. They
//! are apart from the `documents` crate so that a page can use them without its PDF reader.

#![warn(missing_docs)]

mod area;
mod format;
mod page;
mod worker;

pub use crate::{
    area::Area,
    format::{Format, MOST_BYTES, MOST_PAGES, MOST_PIXELS, Unreadable},
    page::{Page, PageBuilder, Pictures, Word},
    worker::ReaderRequest,
};
