//! Takes out of a document what an assistant must not find or read.

use casework::applicant::Applicant;
use pagetext::{Page, PageBuilder, Word};
use redaction::detect::{Detector, Finding, Kind, fold, is_common_word, is_number_word};

/// Screens the documents of one case.
pub struct Screen(Detector);

/// A document as it is kept for an assistant. It gives no text by itself.
#[derive(Debug, Default)]
pub struct ScreenedDocument {
    pub(crate) pages: Vec<ScreenedPage>,
}

#[derive(Debug)]
pub(crate) struct ScreenedPage {
    /// The words that can be searched for, separated by spaces. Whoever can search for a value can
    /// guess it, so these are never numbers, personal data or what may be a name.
    pub terms: String,
    /// What a release gives: the page with its personal data blocked out.
    pub blocked: Page,
}

/// A detector that knows the case's own people and address, however a document spells them.
pub fn detector_for(applicant: &Applicant) -> Detector {
    let Applicant { name, birth_date, other_surnames, address, other_adult } = applicant;
    let mut known = vec![
        (Kind::Person, name.clone()),
        (Kind::Person, other_surnames.clone()),
        (Kind::BirthDate, birth_date.to_string()),
        (Kind::Address, address.clone()),
    ];
    if let Some(adult) = other_adult {
        known.push((Kind::Person, adult.name.clone()));
        known.push((Kind::BirthDate, adult.birth_date.to_string()));
    }
    let given = known.iter().filter(|(_, value)| !value.is_empty());
    given.fold(Detector::new(), |detector, (kind, value)| detector.with_known(*kind, value))
}

impl Screen {
    /// It uses [`detector_for`] this applicant.
    pub fn new(applicant: &Applicant) -> Self {
        Self(detector_for(applicant))
    }

    /// Adds the next page to `document`. It takes one at a time, so that a caller can pause.
    pub fn add_page(&self, document: &mut ScreenedDocument, page: &Page) {
        let findings = self.0.find(page);
        let kinds: Vec<_> = page.words.iter().map(|word| found_in(word, &findings)).collect();
        let clear = page.words.iter().zip(&kinds).filter(|(_, kind)| kind.is_none());
        let terms: Vec<_> = clear.flat_map(|(word, _)| terms_of(page.text_of(word))).collect();
        document.pages.push(ScreenedPage { terms: terms.join(" "), blocked: block(page, &kinds) });
    }
}

/// What was found in any part of `word`, personal data before amounts and dates.
fn found_in(word: &Word, findings: &[Finding]) -> Option<Kind> {
    let first = findings.partition_point(|finding| finding.bytes.end <= word.bytes.start);
    let within = findings[first..].iter().take_while(|it| it.bytes.start < word.bytes.end);
    within.map(|finding| finding.kind).max_by_key(|kind| kind.is_personal())
}

/// The detector can miss a name, so a word with a capital is kept only if it is a common one.
fn terms_of(word: &str) -> Vec<String> {
    if word.contains(char::is_numeric) {
        return Vec::new();
    }
    let term = |part: &str| {
        let term = fold(part);
        let is_safe = is_common_word(&term) || part.chars().all(char::is_lowercase);
        // A single letter may be an initial.
        (is_safe && term.chars().count() > 1 && !is_number_word(&term)).then_some(term)
    };
    word.split(|letter: char| !letter.is_alphabetic()).filter_map(term).collect()
}

/// `page` with one marker in place of each run of personal data, however many words that has.
fn block(page: &Page, kinds: &[Option<Kind>]) -> Page {
    let mut blocked = PageBuilder::new(page.width, page.height);
    let mut previous: Option<(&Word, Option<Kind>)> = None;
    for (word, kind) in page.words.iter().zip(kinds) {
        let personal = kind.filter(|kind| kind.is_personal());
        let between = previous.and_then(|(it, _)| page.text.get(it.bytes.end..word.bytes.start));
        let continues_run = personal.is_some() && previous.is_some_and(|(_, it)| it == personal);
        previous = Some((word, personal));
        match between.unwrap_or(" ") {
            gap if gap.contains('\n') => blocked.end_line(),
            _ if continues_run => continue,
            " " => {}
            _ => blocked.gap(),
        }
        match personal {
            Some(kind) => blocked.word(&format!("[blocked:{}]", kind.name()), word.area),
            None => blocked.word(page.text_of(word), word.area),
        }
    }
    blocked.finish(page.pictures, page.covered_words)
}
