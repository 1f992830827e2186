//! Writes redacted pages as a new PDF, and verifies the finished file. No browser.
//!
//! The [`Writer`] draws each page as a picture, paints its boxes, and lays the kept words over it
//! as invisible text. It copies no object of the original, so no metadata, field, annotation or
//! attachment can survive. The [`Verifier`] shares nothing with it but the finished bytes. Both go a
//! page at a time, so that a caller can show progress and only one page's pixels are in memory.

#![warn(missing_docs)]

mod encoding;
mod pixels;
mod text_layer;
mod typed;
mod verifier;
mod writer;

pub use crate::{verifier::Verifier, writer::Writer};
