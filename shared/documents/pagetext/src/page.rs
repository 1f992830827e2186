//! One page's text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Area;

/// What was read on one page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Page {
    /// The upright page's width, in points for a PDF or text, and in pixels for a picture.
    pub width: f32,
    /// Its height, in the same unit.
    pub height: f32,
    /// The text in reading order. A line feed ends each line, and a tab stands for a wide gap,
    /// such as the one between two columns. A text file's page is its own text, unchanged.
    pub text: String,
    /// Each run of `text` that has no white space, in order.
    pub words: Vec<Word>,
    /// Whether words that are only pixels were looked for.
    pub pictures: Pictures,
    /// Where its pictures are. A word that lies on one has only a rough place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picture_areas: Vec<Area>,
    /// How many words lie under a box that someone drew over them. They are not in `text`.
    pub covered_words: u32,
}

/// A word, and where it stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(usize, usize, Area)", into = "(usize, usize, Area)")]
#[non_exhaustive]
pub struct Word {
    /// Its bytes in [`Page::text`].
    pub bytes: Range<usize>,
    /// Its place on the page.
    pub area: Area,
}

/// What became of the words that a page may hold as pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pictures {
    /// The page has no picture large enough to be worth reading.
    None,
    /// It is a scan or a photo, or holds one, and OCR has not read it.
    Unread,
    /// OCR has read it.
    Recognised,
}

impl Page {
    /// The text of one of this page's words.
    pub fn text_of(&self, word: &Word) -> &str {
        self.text.get(word.bytes.clone()).unwrap_or_default()
    }

    /// The indexes of the words that have any of `bytes`.
    pub fn words_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let first = self.words.partition_point(|word| word.bytes.end <= bytes.start);
        let end = self.words.partition_point(|word| word.bytes.start < bytes.end);
        first..end.max(first)
    }

    /// A page of plain text, as a typewriter would set it on a sheet that it fits.
    pub fn typed(text: &str) -> Self {
        const MARGIN: usize = 4;
        const TAB: usize = 8;
        /// A word that would start beyond this column starts a new row, so that a paragraph stays legible.
        const LAST_COLUMN: usize = 110;
        // Each word's bytes, line, first column and last column.
        let mut cells: Vec<(Range<usize>, usize, Range<usize>)> = Vec::new();
        let (mut line, mut column) = (0, 0);
        for (at, letter) in text.char_indices() {
            let end = at + letter.len_utf8();
            match cells.last_mut() {
                _ if letter == '\n' => (line, column) = (line + 1, 0),
                _ if letter == '\t' => column += TAB - column % TAB,
                _ if letter.is_whitespace() => column += 1,
                Some((bytes, _, columns)) if bytes.end == at => {
                    column += 1;
                    (bytes.end, columns.end) = (end, column);
                }
                _ => {
                    if column > LAST_COLUMN {
                        (line, column) = (line + 1, 0);
                    }
                    cells.push((at..end, line, column..column + 1));
                    column += 1;
                }
            }
        }
        let longest = cells.iter().map(|(_, _, columns)| columns.end).max().unwrap_or(0);
        #[expect(clippy::cast_precision_loss, reason = "a place on a page need not be exact")]
        let float = |count: usize| count as f32;
        let across = float(longest.max(94) + 2 * MARGIN);
        let down = float(line.max(58) + 2 * MARGIN);
        let words = cells.into_iter().map(|(bytes, line, columns)| {
            let edges = [
                float(MARGIN + columns.start) / across,
                float(MARGIN + line) / down,
                float(MARGIN + columns.end) / across,
                float(MARGIN + line + 1) / down,
            ];
            Word { bytes, area: Area::from_fractions(edges) }
        });
        Self {
            // A letter of 10-point Courier is 6 points wide, on a line of 12.
            width: across * 6.0,
            height: down * 12.0,
            text: text.to_owned(),
            words: words.collect(),
            pictures: Pictures::None,
            picture_areas: Vec::new(),
            covered_words: 0,
        }
    }
}

/// Makes a [`Page`] from words that come in reading order.
#[derive(Debug)]
pub struct PageBuilder {
    page: Page,
}

impl PageBuilder {
    /// An empty page of this size.
    pub fn new(width: f32, height: f32) -> Self {
        let page = Page {
            width,
            height,
            text: String::new(),
            words: Vec::new(),
            pictures: Pictures::None,
            picture_areas: Vec::new(),
            covered_words: 0,
        };
        Self { page }
    }

    /// Adds a word, which holds no white space, to the current line.
    pub fn word(&mut self, text: &str, area: Area) {
        if self.ends_in_word() {
            self.page.text.push(' ');
        }
        let start = self.page.text.len();
        self.page.text.push_str(text);
        self.page.words.push(Word { bytes: start..self.page.text.len(), area });
    }

    /// Notes a wide gap before the line's next word.
    pub fn gap(&mut self) {
        if self.ends_in_word() {
            self.page.text.push('\t');
        }
    }

    /// Ends the current line, if it has a word.
    pub fn end_line(&mut self) {
        if self.ends_in_word() {
            self.page.text.push('\n');
        }
    }

    /// The finished page.
    pub fn finish(mut self, pictures: Pictures, covered_words: u32) -> Page {
        self.end_line();
        Page { pictures, covered_words, ..self.page }
    }

    fn ends_in_word(&self) -> bool {
        self.page.words.last().is_some_and(|word| word.bytes.end == self.page.text.len())
    }
}

impl From<(usize, usize, Area)> for Word {
    fn from((start, end, area): (usize, usize, Area)) -> Self {
        Self { bytes: start..end, area }
    }
}

impl From<Word> for (usize, usize, Area) {
    fn from(word: Word) -> Self {
        (word.bytes.start, word.bytes.end, word.area)
    }
}
