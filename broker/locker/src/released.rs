//! The only way from a document to text that an assistant is given.

use attest::encoding::Hash;
use casework::place::{Passage, Place};
use pagetext::{Page, Pictures};

use crate::search::SearchablePage;

/// A page that a person has released to the assistant, with its personal data blocked out. Only
/// [`PageGate`](crate::PageGate) makes one, after the release is in the ledger.
#[derive(Debug)]
pub struct ReleasedPage {
    place: Place,
    /// The reading that the person released. If OCR finds more words, those need a new release.
    pub(crate) reading: Hash,
    blocked: Page,
}

impl ReleasedPage {
    pub(crate) fn new(place: Place, reading: Hash, blocked: Page) -> Self {
        Self { place, reading, blocked }
    }

    /// Which page it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Its text, with a marker such as `[blocked:ssn]` in place of each piece of personal data.
    pub fn text(&self) -> &str {
        &self.blocked.text
    }

    /// Whether it has a picture that OCR has not read, so that [`Self::text`] may not be all of it.
    pub fn has_unread_picture(&self) -> bool {
        self.blocked.pictures == Pictures::Unread
    }

    /// Where `quote` stands in [`Self::text`]. The original is not looked at, since a check against
    /// it would confirm a guess at what was blocked out.
    pub(crate) fn find(&self, quote: &str) -> Option<Passage> {
        let words = SearchablePage::new(&self.blocked).find_whole(quote)?;
        Some(Passage::of_words(self.place, &self.blocked, words))
    }
}
