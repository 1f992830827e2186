//! A page as it may be published.

use pagetext::{Area, Page};
use serde::{Deserialize, Serialize};

/// Stands in a page's text where something was removed, so that a screen reader's user knows too.
pub const REMOVED: char = '█';

/// How far a black box reaches beyond its words, as a share of their height. A word in a picture
/// has only a rough place, and needs more to cover all its ink.
const MARGIN: f32 = 0.06;
const MARGIN_IN_PICTURES: f32 = 0.3;

/// All that the PDF's writer is told of a page. It holds no removed word.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RedactedPage {
    /// As in [`Page::width`].
    pub width: f32,
    /// As in [`Page::height`].
    pub height: f32,
    /// How its words are set, if it has no picture of its own.
    pub face: Face,
    /// The kept words in reading order, with one [`REMOVED`] for each run of the others.
    pub words: Vec<(String, Area)>,
    /// What to paint black.
    pub boxes: Vec<Area>,
}

/// The typeface of a page that is only text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Face {
    /// For [`Page::typed`].
    Courier,
    /// For [`typeset`](crate::typeset).
    Helvetica,
}

impl RedactedPage {
    /// `is_removed` has an entry for each word. `drawn` are further boxes.
    pub(crate) fn new(page: &Page, face: Face, is_removed: &[bool], drawn: &[Area]) -> Self {
        let (mut words, mut boxes) = (Vec::new(), Vec::<Area>::new());
        let mut end_of_removed = None;
        for (word, &is_removed) in page.words.iter().zip(is_removed) {
            let gap = end_of_removed.and_then(|end| page.text.get(end..word.bytes.start));
            end_of_removed = is_removed.then_some(word.bytes.end);
            match (boxes.last_mut(), words.last_mut()) {
                _ if !is_removed => words.push((page.text_of(word).to_owned(), word.area)),
                // One box for a whole name, since the lengths of its words would help to guess it.
                (Some(run), Some((_, area))) if gap == Some(" ") && is_level(*area, word.area) => {
                    *run = run.union(with_margin(page, word.area));
                    *area = area.union(word.area);
                }
                _ => {
                    boxes.push(with_margin(page, word.area));
                    words.push((REMOVED.to_string(), word.area));
                }
            }
        }
        boxes.extend(drawn);
        Self { width: page.width, height: page.height, face, words, boxes }
    }
}

/// Whether one box round both would cover little else. On a tilted photo it soon would.
fn is_level(run: Area, next: Area) -> bool {
    u32::from(run.union(next).height()) * 3 <= u32::from(next.height()) * 4
}

fn with_margin(page: &Page, area: Area) -> Area {
    let [left, top, right, bottom] = area.fractions();
    let (width, height) = ((right - left) * page.width, (bottom - top) * page.height);
    let is_in_picture = page.picture_areas.iter().any(|picture| picture.overlaps(area));
    // The height of a word that runs up the page is its width. A narrow letter is not such a word.
    let size = if height > 3.0 * width { width.max(height / 10.0) } else { height };
    let margin = size * if is_in_picture { MARGIN_IN_PICTURES } else { MARGIN };
    let (across, down) = (margin / page.width, margin / page.height);
    Area::from_fractions([left - across, top - down, right + across, bottom + down])
}
