//! Places in a case's documents. They hold no text, so deleting a document leaves none of its words
//! in the history.
#![warn(missing_docs)]

use attest::encoding::Hash;
use pagetext::{Area, Page};
use serde::{Deserialize, Serialize};

/// One page of one document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The SHA-256 of the document's file.
    pub document: Hash,
    /// Counted from 1.
    pub page: usize,
}

/// Part of a page. It goes by position, so it survives the page being read again with OCR.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passage {
    /// The page.
    pub place: Place,
    /// Its parts of the page. With none, it is the page as a whole.
    pub areas: Vec<Area>,
}

impl Place {
    /// `page` is counted from 1.
    pub fn new(document: Hash, page: usize) -> Self {
        Self { document, page }
    }
}

impl Passage {
    /// These parts of a page, or with none the page as a whole.
    pub fn new(place: Place, areas: Vec<Area>) -> Self {
        Self { place, areas }
    }

    /// The words of `page` at these indexes, with one area for each run of them on a line.
    pub fn of_words(place: Place, page: &Page, words: impl IntoIterator<Item = usize>) -> Self {
        let mut areas: Vec<Area> = Vec::new();
        let mut end_of_last = 0;
        for word in words.into_iter().filter_map(|index| page.words.get(index)) {
            let between = page.text.get(end_of_last..word.bytes.start);
            match areas.last_mut() {
                Some(run) if between == Some(" ") => *run = run.union(word.area),
                _ => areas.push(word.area),
            }
            end_of_last = word.bytes.end;
        }
        Self { place, areas }
    }

    /// The indexes of its words on `page`. A page as a whole has none.
    pub fn words(&self, page: &Page) -> impl Iterator<Item = usize> {
        let is_inside = |word: Area| {
            let (x, y) = (word.left.midpoint(word.right), word.top.midpoint(word.bottom));
            let holds =
                |it: &Area| (it.left..=it.right).contains(&x) && (it.top..=it.bottom).contains(&y);
            self.areas.iter().any(holds)
        };
        (0..page.words.len()).filter(move |&index| is_inside(page.words[index].area))
    }

    /// Its words on `page`, on one line.
    pub fn quote(&self, page: &Page) -> String {
        self.words(page).map(|index| page.text_of(&page.words[index])).collect::<Vec<_>>().join(" ")
    }
}
