//! Finds a phrase whatever its letter case, accents and line breaks. `34200` finds `$34,200.00`.

use std::ops::Range;

use pagetext::Page;
use redaction::detect::fold;

/// A document prepared for the caseworker's own search, which has every word.
#[derive(Debug)]
pub struct Searchable(Vec<SearchablePage>);

/// Where a phrase was found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Counted from 1.
    pub page: usize,
    /// Indexes into that page's words.
    pub words: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct SearchablePage {
    /// The page's words in their plain form, each followed by a space.
    text: String,
    /// Where each word starts in `text`.
    starts: Vec<usize>,
}

impl Searchable {
    /// Prepares a document's pages.
    pub fn new(pages: &[Page]) -> Self {
        Self(pages.iter().map(SearchablePage::new).collect())
    }

    /// Every match in reading order. The phrase may start or end inside a word.
    pub fn find(&self, phrase: &str) -> Vec<Match> {
        let phrase = plain_phrase(phrase);
        let mut matches = Vec::new();
        for (searchable, page) in self.0.iter().zip(1..) {
            let found = searchable.bytes_of(&phrase);
            matches.extend(found.map(|bytes| Match { page, words: searchable.words_at(&bytes) }));
        }
        matches.dedup();
        matches
    }
}

impl SearchablePage {
    pub(crate) fn new(page: &Page) -> Self {
        let mut text = String::with_capacity(page.text.len());
        let mut starts = Vec::with_capacity(page.words.len());
        for word in &page.words {
            starts.push(text.len());
            text.push_str(&plain(page.text_of(word)));
            text.push(' ');
        }
        Self { text, starts }
    }

    /// The words of the first match that neither starts nor ends inside a word or a number.
    pub(crate) fn find_whole(&self, phrase: &str) -> Option<Range<usize>> {
        let phrase = plain_phrase(phrase);
        let is_whole = |bytes: &Range<usize>| {
            let before = self.text[..bytes.start].chars().next_back();
            let after = self.text[bytes.end..].chars().next();
            !before.into_iter().chain(after).any(char::is_alphanumeric)
        };
        self.bytes_of(&phrase).find(is_whole).map(|bytes| self.words_at(&bytes))
    }

    fn bytes_of(&self, phrase: &str) -> impl Iterator<Item = Range<usize>> {
        let found = self.text.match_indices(phrase).take_while(|(_, found)| !found.is_empty());
        found.map(|(start, found)| start..start + found.len())
    }

    fn words_at(&self, bytes: &Range<usize>) -> Range<usize> {
        let first = self.starts.partition_point(|&start| start <= bytes.start) - 1;
        first..self.starts.partition_point(|&start| start < bytes.end)
    }
}

fn plain_phrase(phrase: &str) -> String {
    phrase.split_whitespace().map(plain).collect::<Vec<_>>().join(" ")
}

/// A word without what people leave out when they type it.
fn plain(word: &str) -> String {
    let mut plain = fold(word);
    if plain.contains(|letter: char| letter.is_ascii_digit()) {
        plain.retain(|letter| letter != ',');
    }
    if plain.is_ascii() {
        plain
    } else {
        plain.replace(['‘', '’'], "'").replace(['“', '”'], "\"")
    }
}
