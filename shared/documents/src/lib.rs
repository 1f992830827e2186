//! Turns PDFs, pictures and text files into words and pixels. No browser.
//!
//! [`Document::open`] tells a file's format from its contents and checks the limits. Each page is
//! then read or drawn on its own, so a caller can show progress and stop between pages. Words that
//! are only pixels need an [`Ocr`].
//!
//! The decoders beneath this crate can panic, or run for very long, on a crafted file. Run it where
//! that costs only the one file, such as a worker or a process of its own.

#![warn(missing_docs)]

mod cast;
mod document;
mod format;
mod layout;
mod ocr;
mod pdf;
mod picture;
mod plain;
mod raster;

pub use crate::{
    document::Document,
    ocr::{BadModel, ModelFiles, Ocr},
    picture::Picture,
};
