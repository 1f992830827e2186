//! What a draft comes to: every page of the packet, with its marks.

use std::rc::Rc;

use attest::{calendar::Timestamp, encoding::Hash};
use casework::{
    applicant::Applicant,
    documents::Document,
    history::ExportedPacket,
    income,
    place::{Passage, Place},
};
use locker::detector_for;
use pagetext::{Page, Word};
use redaction::{
    detect::Kind,
    marks::{Mark, MarkedPage, Marker, ScannedPage},
    proof::{Expectations, VerifiedPacket},
    typeset,
};
use screening::receipt::Receipt;

use crate::{Basis, CaseFacts, Draft, front};

/// The name that choices about the cover and the brief go by.
pub const FRONT: &str = "front";

/// Something that the detector found in a document, as an assistant may be told of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Listed {
    /// Its document's number.
    pub document: usize,
    /// Its page.
    pub place: Place,
    /// Its type.
    pub kind: Kind,
    /// The words around it that can identify nobody.
    pub preview: String,
    pub(crate) mark: Mark,
}

/// The packet's pages in order: the cover, the brief, and then the documents.
#[non_exhaustive]
pub struct Contents {
    /// What it was made from.
    pub basis: Basis,
    /// With their marks.
    pub pages: Vec<MarkedPage>,
    /// The name and the text of the receipt, if it is attached.
    pub attachment: Option<(String, String)>,
    /// What the verifier is to look for.
    pub expectations: Expectations,
    /// The place of each page that is a document's.
    places: Vec<Place>,
}

impl Contents {
    /// `scanned` has the pages of all the documents of `basis`, in order.
    pub fn new(basis: Basis, scanned: &[Rc<ScannedPage>], case: CaseFacts, now: Timestamp) -> Self {
        let pages_of =
            |it: &Document| (1..=it.pages).filter_map(|page| it.place(page)).collect::<Vec<_>>();
        let places: Vec<Place> = basis.documents.iter().flat_map(pages_of).collect();
        let Applicant { name, other_surnames, .. } = case.applicant;
        let names = format!("{name} {other_surnames}");
        let marker = Marker::new(&basis.draft.choices, &names, scanned.iter().map(Rc::as_ref));
        let mark = |(place, page): (&Place, &Rc<ScannedPage>)| {
            marker.mark(&Draft::page_name(*place), page.clone())
        };
        let documents: Vec<_> = places.iter().zip(scanned).map(mark).collect();

        // The brief quotes only what the packet's own pages show.
        let quote = |passage: &Passage| {
            let page = places.iter().position(|place| *place == passage.place);
            page.map(|index| kept_words(&documents[index], passage)).unwrap_or_default()
        };
        let paragraphs = front::paragraphs(name, &basis, &case.brief(&quote));
        let mut pages = marker.mark_summary(FRONT, scan_front(&paragraphs, case), &documents);
        pages.extend(documents);

        let id = &case.findings.case().id;
        let receipt = || (format!("receipt-{id}.json"), Receipt::new(case.findings, now).to_json());
        let attachment = basis.draft.with_receipt.then(receipt);
        Self { expectations: Expectations::new(&marker, &pages), basis, pages, attachment, places }
    }

    /// Where the page at `index` comes from, unless it is of the cover or the brief.
    pub fn source(&self, index: usize) -> Option<(&Document, Place)> {
        let place = *self.places.get((index + self.places.len()).checked_sub(self.pages.len())?)?;
        Some((self.basis.documents.iter().find(|it| it.file == place.document)?, place))
    }

    /// The index of a document's page. It moves as the brief before it grows or shrinks.
    pub fn index_of(&self, place: Place) -> Option<usize> {
        let position = self.places.iter().position(|it| *it == place)?;
        Some(self.pages.len() - self.places.len() + position)
    }

    /// Every mark, in order.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.pages.iter().flat_map(|page| &page.marks)
    }

    /// How many marks and boxes are removed.
    pub fn removals(&self) -> usize {
        let boxes: usize = self.pages.iter().map(|page| page.boxes.len()).sum();
        boxes + self.marks().filter(|mark| mark.is_removed).count()
    }

    /// The indexes of the pages with a picture that neither OCR nor the caseworker has checked.
    pub fn unchecked_pictures(&self) -> Vec<usize> {
        let is_unchecked = |index: &usize| {
            let is_looked_at = |(_, place)| self.basis.draft.looked_at.contains(&place);
            self.pages[*index].has_unread_picture()
                && !self.source(*index).is_some_and(is_looked_at)
        };
        (0..self.pages.len()).filter(is_unchecked).collect()
    }

    /// The marks that stay because an assistant's plan said so.
    pub fn kept_by_assistant(&self) -> Vec<Mark> {
        let chosen = &self.basis.draft.kept_by_assistant;
        self.marks().filter(|mark| !mark.is_removed && chosen.contains(&mark.id)).cloned().collect()
    }

    /// What the detector found in the documents. The caseworker's own terms are not among them.
    pub fn findings(&self) -> Vec<Listed> {
        let mut listed = Vec::new();
        for (index, page) in self.pages.iter().enumerate() {
            let Some((document, place)) = self.source(index) else { continue };
            listed.extend(page.marks.iter().filter_map(|mark| {
                let (kind, preview) = (mark.kind()?, page.masked_preview(mark));
                Some(Listed { document: document.number, place, kind, preview, mark: mark.clone() })
            }));
        }
        listed
    }

    /// The ledger's record of `file`, which was made from these contents.
    pub(crate) fn ledger_entry(&self, file: &VerifiedPacket) -> ExportedPacket {
        let draft = &self.basis.draft;
        let mut entry = ExportedPacket::new(draft.recipient.clone(), Hash::of(file.bytes()));
        let own = [("Cover", true), ("Brief", draft.with_brief), ("Receipt", draft.with_receipt)];
        entry.parts.extend(own.into_iter().filter(|it| it.1).map(|it| it.0.to_owned()));
        entry.parts.extend(self.basis.documents.iter().map(Document::title));
        let is_kept =
            |kind: &Kind| self.marks().any(|it| !it.is_removed && it.kind() == Some(*kind));
        entry.kept.extend(Kind::ALL.into_iter().filter(is_kept).map(|kind| kind.name().to_owned()));
        entry.pages = self.pages.len();
        entry.removed = self.removals();
        entry.pixels_checked = file.has_checked_pixels();
        entry
    }
}

fn scan_front(paragraphs: &[(typeset::Style, String)], case: CaseFacts) -> Vec<ScannedPage> {
    let mut detector = detector_for(case.applicant);
    for pay in income::pays(case.history) {
        detector = detector.with_known(Kind::Person, &pay.earner);
    }
    let id = case.findings.case().id.as_str();
    let scan = |page: Page| {
        // The case's id names nobody, and ties the packet to its receipt. The detector, which
        // could take it for a name or an account, is shown dashes in its place.
        let mut without_id = page.clone();
        let is_id = |word: &&Word| page.text_of(word).trim_matches(['.', ',', '(', ')']) == id;
        for Word { bytes, .. } in page.words.iter().filter(is_id) {
            without_id.text.replace_range(bytes.clone(), &"-".repeat(bytes.len()));
        }
        let mut scanned = ScannedPage::new(&detector, without_id);
        scanned.page = page;
        scanned
    };
    typeset::pages(paragraphs).into_iter().map(scan).collect()
}

/// The words of `passage`, with a note in place of each run that is removed.
fn kept_words(page: &MarkedPage, passage: &Passage) -> String {
    const NOTE: &str = "[removed]";
    let word = |index| match page.page().text_of(&page.page().words[index]) {
        _ if page.removes_word(index) => NOTE,
        word => word,
    };
    let mut words: Vec<_> = passage.words(page.page()).map(word).collect();
    words.dedup_by(|word, previous| *word == NOTE && *previous == NOTE);
    words.join(" ")
}
