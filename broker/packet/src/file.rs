//! A packet's PDF, before and after it is verified.

use std::rc::Rc;

use redaction::proof::VerifiedPacket;

use crate::Contents;

/// A PDF that has not been verified, and so cannot leave.
#[non_exhaustive]
pub struct Made {
    /// What it was made from.
    pub contents: Rc<Contents>,
    /// The PDF.
    pub bytes: Vec<u8>,
    /// How many words were left out because they cannot be seen on their page.
    pub unseen_words: usize,
}

impl Made {
    /// See the fields.
    pub fn new(contents: Rc<Contents>, bytes: Vec<u8>, unseen_words: usize) -> Self {
        Self { contents, bytes, unseen_words }
    }
}

/// A packet that may be exported.
#[non_exhaustive]
pub struct Verified {
    /// What it was made from.
    pub contents: Rc<Contents>,
    /// The PDF.
    pub file: VerifiedPacket,
    /// As in [`Made`].
    pub unseen_words: usize,
}
