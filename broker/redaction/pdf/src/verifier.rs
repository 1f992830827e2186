//! Reopens a finished file, and looks in it for everything that was removed.

use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;
use documents::{Document, Ocr};
use pagetext::{Area, Page, Unreadable, Word};
use redaction::{
    mentions::{Values, plain},
    proof::{Expectations, Fault, Layer, PageExpectations, Report},
};

use crate::pixels::is_black;

/// The longer side of a page, for OCR and for only looking at its boxes.
const PIXELS_FOR_OCR: u32 = 2000;
const PIXELS_FOR_BOXES: u32 = 1100;

/// A check that is under way.
pub struct Verifier {
    file: Document,
    values: Values<()>,
    pages: Vec<PageExpectations>,
    report: Report,
    /// The layers in which a kept word must be found.
    searched: BTreeSet<Layer>,
    pages_checked: usize,
    pages_read_by_ocr: usize,
}

impl Verifier {
    /// Opens the file, and searches its bytes and its streams.
    pub fn open(bytes: Vec<u8>, expected: Expectations) -> Result<Self, Unreadable> {
        let mut report = Report::on(&bytes);
        let controls = expected.pages.iter().flat_map(|page| &page.controls);
        // The text layer has codes of its own for other characters. The check of the text covers those.
        let controls = Literals::new(controls.filter(|word| word.is_ascii()));
        let removed = Literals::new(expected.literals.iter());
        let mut leaks = removed.found_in(&bytes);
        let file = Document::open(bytes, None)?;
        file.each_stream(&mut |stream| {
            leaks.extend(removed.found_in(stream));
            if !controls.found_in(stream).is_empty() {
                report.checked.insert(Layer::Streams);
            }
        })?;
        let leak = |value: &str| Fault::Leak {
            page: None,
            layer: Layer::Streams,
            value: value.to_owned(),
        };
        report.faults.extend(leaks.into_iter().map(leak));

        let mut searched = BTreeSet::from([Layer::Text]);
        searched.extend((!controls.words.is_empty()).then_some(Layer::Streams));
        let values = expected.values.into_iter().map(|value| (value, ())).collect();
        Ok(Self {
            file,
            values,
            pages: expected.pages,
            report,
            searched,
            pages_checked: 0,
            pages_read_by_ocr: 0,
        })
    }

    /// Checks the next page's text and boxes, and with `ocr` what can be read in its picture.
    pub fn check_page(&mut self, ocr: Option<&Ocr>) -> Result<(), Unreadable> {
        let index = self.pages_checked;
        self.pages_checked += 1;
        if index >= self.pages.len().min(self.file.page_count()) {
            return Ok(());
        }
        // Without OCR, the reader gives the whole text layer, even where the picture is black.
        let text = self.file.read(index, None)?;
        self.search(index, &text, Layer::Text);
        if text.covered_words > 0 {
            self.report.faults.insert(Fault::OpenBox(index + 1));
        }
        if self.pages[index].boxes.is_empty() && ocr.is_none() {
            return Ok(());
        }
        let pixels = if ocr.is_some() { PIXELS_FOR_OCR } else { PIXELS_FOR_BOXES };
        let picture = self.file.draw(index, pixels)?;
        let picture = picture.ok_or_else(|| Unreadable::Damaged("it is not a PDF".into()))?;
        if !self.pages[index].boxes.iter().all(|&area| is_black(&picture, area)) {
            self.report.faults.insert(Fault::OpenBox(index + 1));
        }
        if let Some(ocr) = ocr {
            self.search(index, &ocr.read_picture(&picture)?, Layer::Pixels);
            self.pages_read_by_ocr += 1;
        }
        Ok(())
    }

    /// What was found. It is a failure unless every page has been checked.
    pub fn finish(self) -> Report {
        let Self { mut report, mut searched, pages, .. } = self;
        if self.pages_checked != pages.len() || self.file.page_count() != pages.len() {
            report.faults.insert(Fault::WrongPages);
        }
        if self.pages_read_by_ocr == pages.len() {
            searched.insert(Layer::Pixels);
        } else {
            report.checked.remove(&Layer::Pixels);
        }
        report.faults.extend(searched.difference(&report.checked).copied().map(Fault::NothingKept));
        report
    }

    fn search(&mut self, index: usize, page: &Page, layer: Layer) {
        let expected = &self.pages[index];
        let is_at = |word: &Word, area: &Area| word.area.coincides(*area);
        let is_kept = |word: &Word| expected.kept.iter().any(|area| is_at(word, area));
        let mentions = self.values.find(&page.text).into_iter().map(|(bytes, ())| bytes);
        let anywhere =
            mentions.filter(|bytes| !page.words[page.words_in(bytes)].iter().any(is_kept));
        // A short or common value means other things elsewhere, so it is looked for where it was.
        let is_still_there = |word: &&Word| {
            let mut here = expected.removed.iter().filter(|(_, area)| is_at(word, area));
            here.any(|(removed, _)| *removed == plain(page.text_of(word)))
        };
        let in_place = page.words.iter().filter(is_still_there).map(|word| word.bytes.clone());
        for bytes in anywhere.chain(in_place) {
            let value = page.text[bytes].split_whitespace().collect::<Vec<_>>().join(" ");
            self.report.faults.insert(Fault::Leak { page: Some(index + 1), layer, value });
        }

        let controls: Values<()> = expected.controls.iter().map(|word| (plain(word), ())).collect();
        if !controls.find(&page.text).is_empty() {
            self.report.checked.insert(layer);
        }
    }
}

/// Words to find among bytes, in either letter case, as UTF-8 or as a PDF's UTF-16.
struct Literals<'a> {
    words: Vec<&'a str>,
    /// It has two patterns for each word.
    finder: AhoCorasick,
}

impl<'a> Literals<'a> {
    fn new(words: impl Iterator<Item = &'a String>) -> Self {
        let words: Vec<_> = words.map(String::as_str).collect();
        let spellings = |word: &&str| {
            [word.as_bytes().to_vec(), word.encode_utf16().flat_map(u16::to_be_bytes).collect()]
        };
        let finder = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .build(words.iter().flat_map(spellings))
            .expect("a file's words are far below the finder's limits");
        Self { words, finder }
    }

    /// Those that stand in `bytes` by themselves, and not inside a longer word or number.
    fn found_in(&self, bytes: &[u8]) -> BTreeSet<&'a str> {
        let matches = self.finder.find_overlapping_iter(bytes).filter(|found| {
            let neighbours = [bytes[..found.start()].last(), bytes.get(found.end())];
            !neighbours.into_iter().flatten().any(u8::is_ascii_alphanumeric)
        });
        matches.map(|found| self.words[found.pattern().as_usize() / 2]).collect()
    }
}
