//! The second pass: with the file's conventions known, index every row and note the flawed ones.

use super::{Extract, Row, search::IdIndex};

/// An extract whose rows are being checked, some at a time.
pub struct Checker {
    extract: Extract,
}

impl Checker {
    pub(super) fn new(mut extract: Extract) -> Self {
        extract.ids = IdIndex::with_capacity(extract.len());
        extract.birth_dates.reserve_exact(extract.len());
        let rows = extract.len();
        if let Some(gathering) = &mut extract.gathering {
            gathering.begin(rows);
        }
        Self { extract }
    }

    /// How many rows have been checked, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.extract.birth_dates.len(), self.extract.len())
    }

    /// Checks up to `rows` more rows, and says whether any are left.
    pub fn step(&mut self, rows: usize) -> bool {
        let (done, all) = self.progress();
        let end = done.saturating_add(rows).min(all);
        for index in done..end {
            let extract = &mut self.extract;
            extract.birth_dates.push(Row::new(extract, index).birth_date());
            let first = extract.index_id(index);
            let clashes = if extract.gathering.is_some() {
                extract.place(index, first)
            } else {
                first.is_some_and(|first| first != index)
            };
            if clashes || Row::new(extract, index).has_faults() {
                extract.flawed.push(index);
            }
        }
        end < all
    }

    /// Checks all the rows that are left.
    pub fn finish(mut self) -> Extract {
        self.step(usize::MAX);
        if let Some(gathering) = &mut self.extract.gathering {
            gathering.end();
        }
        self.extract
    }
}
