//! How a sheet's CSV says that a cell holds no value of its own.
//!
//! Each mark is a control character at the start of the cell. Cleaning turns control characters
//! into spaces, so a heading that is marked still reads as its text, and a cell of an extract that
//! starts with one was put there by [`Mark::text`].

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// A formula that was saved without its result.
    Uncalculated,
    /// Part of a merged cell that spans several rows.
    MergedRows,
    /// Covered by a merged cell that starts further left in the same row.
    MergedColumns,
}

impl Mark {
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Uncalculated => "\u{1}",
            Self::MergedRows => "\u{2}",
            Self::MergedColumns => "\u{3}",
        }
    }

    pub(super) fn of(cell: &[u8]) -> Option<Self> {
        match cell.first()? {
            1 => Some(Self::Uncalculated),
            2 => Some(Self::MergedRows),
            3 => Some(Self::MergedColumns),
            _ => None,
        }
    }

    /// The cause and the remedy.
    pub(super) fn explain(self) -> &'static str {
        match self {
            Self::Uncalculated => {
                "The cell is a formula that was never calculated. Open the workbook in a \
                 spreadsheet, recalculate it and save it, or export the values."
            }
            Self::MergedRows | Self::MergedColumns => {
                "The cell is merged with others, so it has no value of its own. Unmerge the \
                 cells, and fill in each one."
            }
        }
    }
}
