//! Sets headings and lists on letter paper, as pages that are marked and redacted like any other.

use pagetext::{Area, Page, PageBuilder, Pictures};

use crate::detect::fold;

/// In points.
const WIDTH: f32 = 612.0;
const HEIGHT: f32 = 792.0;
const MARGIN: f32 = 64.0;
const INDENT: f32 = 14.0;
/// A word's area is this many times as high as its type, as in [`Page::typed`].
pub const LINE_HEIGHT: f32 = 1.2;
const LEADING: f32 = 1.4;
/// In characters. A longer word is cut, so that it fits on a line.
const LONGEST_WORD: usize = 40;

/// The widths of the ASCII characters from the space on, in thousandths of Helvetica's size.
#[rustfmt::skip]
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
    556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
    1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
    667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
    333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
    556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

/// What a paragraph is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// It starts a new page.
    Title,
    /// It is never the last thing on a page.
    Heading,
    /// Ordinary text.
    Body,
    /// An entry of a list.
    Item,
    /// Smaller text under an entry.
    Detail,
}

impl Style {
    /// The size of the type, the space above it and its indent.
    fn measures(self) -> (f32, f32, f32) {
        match self {
            Self::Title => (22.0, 0.0, 0.0),
            Self::Heading => (14.0, 16.0, 0.0),
            Self::Body => (10.5, 6.0, 0.0),
            Self::Item => (10.5, 4.0, INDENT),
            Self::Detail => (9.5, 0.0, 2.0 * INDENT),
        }
    }
}

struct Typesetter {
    pages: Vec<PageBuilder>,
    /// Where the next line starts, from the top of the last page.
    top: f32,
}

/// The pages that these paragraphs fill.
pub fn pages(paragraphs: &[(Style, String)]) -> Vec<Page> {
    let mut typesetter = Typesetter { pages: Vec::new(), top: HEIGHT };
    for (style, text) in paragraphs {
        typesetter.paragraph(*style, text);
    }
    typesetter.pages.into_iter().map(|page| page.finish(Pictures::None, 0)).collect()
}

impl Typesetter {
    fn paragraph(&mut self, style: Style, text: &str) {
        let (size, space_above, indent) = style.measures();
        self.top += space_above;
        self.make_room(match style {
            Style::Title => HEIGHT,
            Style::Heading => 4.0 * size,
            _ => size,
        });
        if style == Style::Item {
            self.put("•", MARGIN + indent - size, size);
        }
        let mut left = MARGIN + indent;
        for word in text.split_whitespace().flat_map(pieces) {
            if left + size * ems(&word) > WIDTH - MARGIN {
                self.end_line(size);
                self.make_room(size);
                left = MARGIN + indent;
            }
            self.put(&word, left, size);
            left += size * (ems(&word) + ems(" "));
        }
        self.end_line(size);
    }

    fn make_room(&mut self, height: f32) {
        if self.top + height > HEIGHT - MARGIN {
            self.pages.push(PageBuilder::new(WIDTH, HEIGHT));
            self.top = MARGIN;
        }
    }

    fn put(&mut self, word: &str, left: f32, size: f32) {
        let (right, bottom) = (left + size * ems(word), self.top + size * LINE_HEIGHT);
        let area =
            Area::from_fractions([left / WIDTH, self.top / HEIGHT, right / WIDTH, bottom / HEIGHT]);
        self.page().word(word, area);
    }

    fn end_line(&mut self, size: f32) {
        self.page().end_line();
        self.top += size * LEADING;
    }

    fn page(&mut self) -> &mut PageBuilder {
        self.pages.last_mut().expect("making room starts the first page")
    }
}

fn pieces(word: &str) -> Vec<String> {
    word.chars().collect::<Vec<_>>().chunks(LONGEST_WORD).map(String::from_iter).collect()
}

/// The width of `text` in Helvetica. An accent adds nothing to a letter's.
fn ems(text: &str) -> f32 {
    let width = |letter: char| {
        let bare = match fold(letter.encode_utf8(&mut [0; 4])).chars().next() {
            Some(bare) if letter.is_uppercase() => bare.to_ascii_uppercase(),
            _ if "“”‘’·•".contains(letter) => '-',
            bare => bare.unwrap_or(letter),
        };
        (bare as usize).checked_sub(32).and_then(|index| WIDTHS.get(index)).map_or(556, |it| *it)
    };
    text.chars().map(|letter| f32::from(width(letter)) / 1000.0).sum()
}
