//! The kinds of file that are read, their limits, and why one is refused.

use serde::{Deserialize, Serialize};

/// The largest file, in bytes.
pub const MOST_BYTES: u64 = 100_000_000;
/// The most pages in one file.
pub const MOST_PAGES: usize = 1_000;
/// The most pixels in one picture.
pub const MOST_PIXELS: u64 = 64_000_000;

/// A kind of file that can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// A PDF, of text or of scans.
    Pdf,
    /// A JPEG picture.
    Jpeg,
    /// A PNG picture.
    Png,
    /// A TIFF of one page or many.
    Tiff,
    /// Plain text.
    Text,
}

/// Why a file was refused. Each message follows the file's name and a colon.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unreadable {
    /// It has no bytes.
    #[error("the file is empty. Save or scan it again.")]
    Empty,
    /// It is past [`MOST_BYTES`].
    #[error(
        "the file is larger than {} MB. Split it, or scan it at a lower resolution.",
        MOST_BYTES / 1_000_000
    )]
    TooLarge,
    /// It is past [`MOST_PAGES`].
    #[error("it has {0} pages, and the most is {MOST_PAGES}. Split it into smaller files.")]
    TooManyPages(usize),
    /// A picture of this many pixels is past [`MOST_PIXELS`].
    #[error(
        "the picture has {} megapixels, and the most is {}. Save it at a lower resolution.",
        .0.div_ceil(1_000_000),
        MOST_PIXELS / 1_000_000
    )]
    TooManyPixels(u64),
    /// It is another kind of file.
    #[error("this is {kind}, which cannot be read. {remedy}")]
    Unsupported {
        /// Such as "a HEIC photo".
        kind: String,
        /// A sentence that says how to get a file that can be read.
        remedy: String,
    },
    /// It is encrypted, and no password was given.
    #[error("it needs a password.")]
    NeedsPassword,
    /// It is encrypted with another password.
    #[error("that password does not open it.")]
    WrongPassword,
    /// It is not what it says it is. The text says what is wrong.
    #[error("the file is damaged ({0}). Ask for another copy.")]
    Damaged(String),
}
