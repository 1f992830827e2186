//! The layout of a page: runs of text between wide gaps, and which stands above which.

use std::ops::Range;

use pagetext::Page;

use super::tokens::{Gap, Token};

/// A run of tokens on one line with no wide gap in it.
pub(super) struct Cell {
    pub tokens: Range<usize>,
    /// The index of the cell that stands over it, one or two lines up.
    pub above: Option<usize>,
    left: u16,
    right: u16,
}

pub(super) fn cells(page: &Page, tokens: &[Token]) -> Vec<Cell> {
    let area_of = |token: &Token| page.words.get(page.words_in(&token.bytes).start).map(|w| w.area);
    let mut cells: Vec<Cell> = Vec::new();
    // The index of the first cell of this line, and of each of the two lines before it.
    let (mut line, mut one_up, mut two_up) = (0, 0, 0);
    let mut start = 0;
    for run in tokens.chunk_by(|_, next| next.is_near()) {
        if run[0].gap >= Gap::Line {
            (line, one_up, two_up) = (cells.len(), line, one_up);
        }
        let left = area_of(&run[0]).map_or(0, |area| area.left);
        let right = run.last().and_then(area_of).map_or(0, |area| area.right);
        let over = |line: Range<usize>| {
            let first = line.start + cells[line.clone()].partition_point(|cell| cell.right <= left);
            (first < line.end && cells[first].left < right).then_some(first)
        };
        let above = over(one_up..line).or_else(|| over(two_up..one_up));
        cells.push(Cell { tokens: start..start + run.len(), above, left, right });
        start += run.len();
    }
    cells
}
