//! One page with its marks.

use std::{ops::Range, rc::Rc};

use pagetext::{Area, Page, Pictures};

use super::{Cause, MarkId};
use crate::{
    Face, RedactedPage,
    detect::{Confidence, Detector, Finding, Kind},
};

/// A page and what the detector found on it. Finding is the slow part, so keep this.
#[derive(Debug)]
#[non_exhaustive]
pub struct ScannedPage {
    /// As it was read.
    pub page: Page,
    /// In order.
    pub findings: Vec<Finding>,
}

impl ScannedPage {
    /// Runs the detector on `page`.
    pub fn new(detector: &Detector, page: Page) -> Self {
        Self { findings: detector.find(&page), page }
    }
}

/// A value on a page. If it is removed, so is the whole of each word that it touches.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Which it is, and why it is marked.
    pub id: MarkId,
    /// As the page has it, on one line.
    pub text: String,
    /// Indexes into the page's words.
    pub words: Range<usize>,
    /// How strong the evidence is.
    pub confidence: Confidence,
    /// Whether it is the applicant's name, or a part of that.
    pub is_applicant: bool,
    /// What the choices come to.
    pub is_removed: bool,
}

impl Mark {
    /// What it was found as. A term has no type.
    pub fn kind(&self) -> Option<Kind> {
        match self.id.cause {
            Cause::Found(kind) => Some(kind),
            Cause::Term => None,
        }
    }
}

/// What a [`Marker`](super::Marker) gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct MarkedPage {
    /// In reading order. They may overlap, and then removal wins.
    pub marks: Vec<Mark>,
    /// What a person has drawn over.
    pub boxes: Vec<Area>,
    face: Face,
    scanned: Rc<ScannedPage>,
    /// For each word.
    is_removed: Vec<bool>,
}

impl MarkedPage {
    pub(super) fn new(
        scanned: Rc<ScannedPage>,
        face: Face,
        marks: Vec<Mark>,
        boxes: Vec<Area>,
    ) -> Self {
        let is_boxed = |area| boxes.iter().any(|drawn: &Area| drawn.overlaps(area));
        let mut is_removed: Vec<_> =
            scanned.page.words.iter().map(|it| is_boxed(it.area)).collect();
        for mark in marks.iter().filter(|mark| mark.is_removed) {
            is_removed[mark.words.clone()].fill(true);
        }
        Self { marks, boxes, face, scanned, is_removed }
    }

    /// As it was read, with every word.
    pub fn page(&self) -> &Page {
        &self.scanned.page
    }

    /// Whether it has a picture whose words, if any, nothing has marked.
    pub fn has_unread_picture(&self) -> bool {
        self.page().pictures == Pictures::Unread
    }

    /// Whether the word at this index is left out.
    pub fn removes_word(&self, index: usize) -> bool {
        self.is_removed[index]
    }

    /// The page without what is removed.
    pub fn redacted(&self) -> RedactedPage {
        RedactedPage::new(self.page(), self.face, &self.is_removed, &self.boxes)
    }

    /// The text and place of each word that is removed, or else of each that is kept.
    pub(crate) fn words(&self, removed: bool) -> impl Iterator<Item = (&str, Area)> {
        let words = self.page().words.iter().zip(&self.is_removed);
        let words = words.filter(move |(_, is_removed)| **is_removed == removed);
        words.map(|(word, _)| (self.page().text_of(word), word.area))
    }
}
