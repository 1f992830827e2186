//! Turns what a caseworker points at into a passage.

use std::ops::Range;

use casework::place::{Passage, Place};
use pagetext::{Area, Page};

/// A pointer that moves less than this, in ten-thousandths of the page, has clicked.
const CLICK: u16 = 50;

/// Whether a drag over `area` was only a click.
pub fn is_click(area: Area) -> bool {
    area.width() < CLICK && area.height() < CLICK
}

/// What a drag over `area` selects: the words that it touches, or where there are none the area
/// itself. A click selects the run of words around it, up to a wide gap, and elsewhere nothing.
pub fn pointed_at(place: Place, page: &Page, area: Area) -> Option<Passage> {
    let touched: Vec<_> =
        (0..page.words.len()).filter(|&it| page.words[it].area.overlaps(area)).collect();
    let is_click = is_click(area);
    match touched.first() {
        None if is_click => None,
        None => Some(Passage::new(place, vec![area])),
        Some(word) if is_click => {
            let run = runs(page, |gap| gap != " ").into_iter().find(|run| run.contains(word))?;
            Some(Passage::of_words(place, page, run))
        }
        Some(_) => Some(Passage::of_words(place, page, touched)),
    }
}

/// The indexes of the words on each line.
pub fn lines(page: &Page) -> Vec<Range<usize>> {
    runs(page, |gap| gap.contains('\n'))
}

/// The text of the words at these indexes, on one line.
pub fn text_of(page: &Page, words: Range<usize>) -> String {
    let words = page.words.iter().take(words.end).skip(words.start);
    words.map(|word| page.text_of(word)).collect::<Vec<_>>().join(" ")
}

fn runs(page: &Page, ends_run: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = page.words.chunk_by(|one, next| {
        !ends_run(page.text.get(one.bytes.end..next.bytes.start).unwrap_or_default())
    });
    let indexes = runs.map(|run| {
        start += run.len();
        start - run.len()..start
    });
    indexes.collect()
}
