//! Splits delimited text into rows of cells, a chunk at a time.
//!
//! The `csv` crate does not serve here: it passes over empty lines, which would put row numbers
//! out of step with a spreadsheet's, and it takes a quote after a space for part of the cell.

use super::ExtractError;

/// No real row is this long, so a longer one has swallowed the rows after it.
const LONGEST_ROW: usize = 1 << 18;

#[derive(Debug, Clone, Default)]
pub(super) struct RawRow {
    /// As a spreadsheet shows it.
    pub number: u32,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// A line ends inside one of its quoted cells.
    pub spans_lines: bool,
    /// The file ends without ending this row.
    pub unterminated: bool,
}

impl RawRow {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn cell(&self, index: usize) -> &[u8] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// The number of cells up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        let has_text = |&index: &usize| self.cell(index).iter().any(|&byte| byte > b' ');
        (0..self.len()).rfind(has_text).map_or(0, |last| last + 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SplitterState {
    CellStart,
    Plain,
    Quoted,
    AfterQuote,
    AfterReturn,
}

pub(super) struct Splitter {
    separator: u8,
    state: SplitterState,
    row: RawRow,
}

type Sink<'a> = dyn FnMut(&RawRow) -> Result<(), ExtractError> + 'a;

impl Splitter {
    pub(super) fn new(separator: u8) -> Self {
        Self {
            separator,
            state: SplitterState::CellStart,
            row: RawRow { number: 1, ..RawRow::default() },
        }
    }

    pub(super) fn push(&mut self, chunk: &[u8], sink: &mut Sink) -> Result<(), ExtractError> {
        for &byte in chunk {
            self.state = match (self.state, byte) {
                (SplitterState::Quoted, b'"') => SplitterState::AfterQuote,
                (SplitterState::Quoted, _) | (SplitterState::AfterQuote, b'"') => {
                    self.row.spans_lines |= matches!(byte, b'\r' | b'\n');
                    self.row.bytes.push(byte);
                    SplitterState::Quoted
                }
                (SplitterState::AfterReturn, b'\n')
                | (SplitterState::CellStart | SplitterState::AfterReturn, b' ') => {
                    SplitterState::CellStart
                }
                (SplitterState::CellStart | SplitterState::AfterReturn, b'"') => {
                    SplitterState::Quoted
                }
                (_, b'\r' | b'\n') => {
                    self.end_row(sink)?;
                    if byte == b'\r' {
                        SplitterState::AfterReturn
                    } else {
                        SplitterState::CellStart
                    }
                }
                _ if byte == self.separator => {
                    self.row.ends.push(self.row.bytes.len());
                    SplitterState::CellStart
                }
                _ => {
                    self.row.bytes.push(byte);
                    SplitterState::Plain
                }
            };
            if self.row.bytes.len() + self.row.ends.len() > LONGEST_ROW {
                return Err(match self.state {
                    SplitterState::Quoted => ExtractError::UnclosedQuote(self.row.number),
                    _ => ExtractError::EndlessRow(self.row.number),
                });
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, sink: &mut Sink) -> Result<(), ExtractError> {
        if self.state == SplitterState::Quoted {
            return Err(ExtractError::UnclosedQuote(self.row.number));
        }
        self.row.unterminated = true;
        self.end_row(sink)
    }

    fn end_row(&mut self, sink: &mut Sink) -> Result<(), ExtractError> {
        let row = &mut self.row;
        row.ends.push(row.bytes.len());
        if row.filled() > 0 {
            sink(row)?;
        }
        row.number = row.number.saturating_add(1);
        row.spans_lines = false;
        row.bytes.clear();
        row.ends.clear();
        Ok(())
    }
}
