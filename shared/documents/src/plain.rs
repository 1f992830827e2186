//! Text files, cut into pages that join up to the whole text again.

use std::{iter, ops::Range};

use pagetext::{MOST_PAGES, Page, Unreadable};

use crate::format::unsupported;

const LINES_ON_A_PAGE: usize = 60;
/// A page may run this long to reach its form feed or the file's end. Printers use 66 lines.
const MOST_LINES_ON_A_PAGE: usize = 72;
/// Bounds a page whose lines are very long.
const MOST_BYTES_ON_A_PAGE: usize = 50_000;

pub(crate) struct Plain {
    text: String,
    pages: Vec<Range<usize>>,
}

impl Plain {
    pub(crate) fn open(bytes: &[u8]) -> Result<Self, Unreadable> {
        // A byte order mark overrides UTF-8.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed || text.contains('\0') {
            return Err(unsupported(
                "an unknown kind of file",
                "Use a PDF, JPEG, PNG or TIFF. If it is text, save it as UTF-8.",
            ));
        }
        if text.is_empty() {
            return Err(Unreadable::Empty);
        }
        // Counted first, since a file of nothing but form feeds would fill the memory with pages.
        let count = pages(&text).count();
        if count > MOST_PAGES {
            return Err(Unreadable::TooManyPages(count));
        }
        let pages = pages(&text).collect();
        Ok(Self { text: text.into_owned(), pages })
    }

    pub(crate) fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub(crate) fn read(&self, index: usize) -> Page {
        Page::typed(&self.text[self.pages[index].clone()])
    }
}

fn pages(text: &str) -> impl Iterator<Item = Range<usize>> {
    let page_from =
        move |start| (start < text.len()).then(|| start..start + first_page_length(&text[start..]));
    iter::successors(page_from(0), move |page| page_from(page.end))
}

/// How many bytes of `text` go on one page. A form feed is the last character of its page.
fn first_page_length(text: &str) -> usize {
    let room = &text[..text.floor_char_boundary(MOST_BYTES_ON_A_PAGE)];
    let mut line_ends = Vec::new();
    for (at, mark) in room.match_indices(['\n', '\x0C']) {
        if mark == "\x0C" {
            return at + 1;
        }
        line_ends.push(at + 1);
        if line_ends.len() > MOST_LINES_ON_A_PAGE {
            return line_ends[LINES_ON_A_PAGE - 1];
        }
    }
    if room.len() == text.len() {
        return text.len();
    }
    line_ends.pop().or_else(|| Some(room.rfind(' ')? + 1)).unwrap_or(room.len())
}
