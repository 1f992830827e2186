//! What the history keeps of a packet that left.

use attest::{encoding::Hash, text::counted};
use serde::{Deserialize, Serialize};

/// What left in a packet, and for whom. It holds none of the packet's words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExportedPacket {
    /// As the caseworker typed it.
    pub recipient: String,
    /// Of the PDF.
    pub sha256: Hash,
    /// How many pages it has.
    pub pages: usize,
    /// Each of its parts, such as "Brief" or "Document 2 (pay stub)".
    pub parts: Vec<String>,
    /// How many marks and boxes were removed.
    pub removed: usize,
    /// The types of which something was kept, such as `amount`.
    pub kept: Vec<String>,
    /// Whether the verifier had OCR.
    pub pixels_checked: bool,
}

impl ExportedPacket {
    /// A file of this hash for `recipient`. The caller fills in the rest.
    pub fn new(recipient: String, sha256: Hash) -> Self {
        Self {
            recipient,
            sha256,
            pages: 0,
            parts: Vec::new(),
            removed: 0,
            kept: Vec::new(),
            pixels_checked: false,
        }
    }

    /// "Cover, Brief. 3 pages, with 12 removals. Kept: amount. Pixels not checked."
    pub fn summary(&self) -> String {
        let kept =
            if self.kept.is_empty() { "no marked value".into() } else { self.kept.join(", ") };
        format!(
            "{}. {}, with {}. Kept: {}. Pixels {}.",
            self.parts.join(", "),
            counted(self.pages, "page"),
            counted(self.removed, "removal"),
            kept.replace('_', " "),
            if self.pixels_checked { "checked" } else { "not checked" }
        )
    }
}
