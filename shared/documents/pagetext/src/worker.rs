//! What a page asks of the worker that reads documents.
//!
//! A message either way is an array: JSON first, then any buffers or picture. The worker sends
//! `null` once it has started, and then one reply to each request.

use serde::{Deserialize, Serialize};

/// One piece of work. The page and its worker are built together, so this has no version.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReaderRequest {
    /// Comes with the file's bytes. The reply is a `Result<(Format, usize), Unreadable>`, with the
    /// number of pages.
    Open {
        /// For an encrypted PDF.
        password: Option<String>,
    },
    /// Comes with the three files of the OCR models. The reply is a `Result<(), String>`.
    LoadModels,
    /// The reply is a `Result<Page, Unreadable>`. It uses OCR once the models are loaded.
    Read {
        /// The page, counted from 0.
        index: usize,
    },
    /// The reply is a `Result<(), Unreadable>`, and then an `ImageData` unless the file is text.
    Draw {
        /// The page, counted from 0.
        index: usize,
        /// In pixels.
        longest_side: u32,
    },
}
