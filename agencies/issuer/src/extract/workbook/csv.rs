//! Writes a sheet's cells as CSV, with a [`Mark`] on each that holds no value of its own.
//!
//! The `csv` crate does not serve here: it cannot write the empty lines that keep row numbers in
//! step with the sheet's, nor quote text cells alone.

use std::{cmp::Reverse, collections::BTreeMap, fmt::Write};

use calamine::{DataRef, Dimensions};

use super::{ExtractError, unreadable};
use crate::extract::marks::Mark;

const LAST_ROW: u32 = 1 << 20;
const LAST_COLUMN: u32 = 1 << 14;

pub(super) struct Csv {
    pub text: String,
    pub row: u32,
    /// How many cells of the row have been written.
    written: u32,
    /// The merged cells that start below this row, the next one last.
    merged_below: Vec<Dimensions>,
    /// The merged cells that this row crosses, by their first column.
    merged_here: BTreeMap<u32, Dimensions>,
}

impl Csv {
    pub(super) fn new(mut merged: Vec<Dimensions>) -> Self {
        merged.retain(|range| range.start != range.end && range.end.1 < LAST_COLUMN);
        merged.sort_by_key(|range| Reverse(range.start));
        let (text, merged_here) = (String::new(), BTreeMap::new());
        let mut csv = Self { text, row: 0, written: 0, merged_below: merged, merged_here };
        csv.start_row(0);
        csv
    }

    /// Adds a cell that comes after all those added so far.
    pub(super) fn put(
        &mut self,
        (row, column): (u32, u32),
        value: &DataRef,
        is_uncalculated: bool,
    ) -> Result<(), ExtractError> {
        if *value == DataRef::Empty && !is_uncalculated {
            return Ok(());
        }
        if (row, column) < (self.row, self.written) || row >= LAST_ROW || column >= LAST_COLUMN {
            return Err(ExtractError::Workbook("its cells are out of order".into()));
        }
        if row > self.row {
            self.end_row();
            self.text.extend((self.row..row).map(|_| '\n'));
            self.start_row(row);
        }
        self.skip_to(column);
        let mark = self.start_cell();
        if is_uncalculated {
            // The equals sign keeps a row of such cells from being passed over as empty.
            self.text.extend([Mark::Uncalculated.text(), "="]);
            return Ok(());
        }
        self.write(mark.map_or("", Mark::text), value).map_err(unreadable)
    }

    pub(super) fn finish(mut self) -> String {
        self.end_row();
        self.text
    }

    fn start_row(&mut self, row: u32) {
        self.row = row;
        self.written = 0;
        self.merged_here.retain(|_, range| range.end.0 >= row);
        while let Some(range) = self.merged_below.pop_if(|range| range.start.0 <= row) {
            if range.end.0 >= row {
                self.merged_here.insert(range.start.1, range);
            }
        }
    }

    /// A workbook need not list the empty cells that a merged cell covers.
    fn end_row(&mut self) {
        if let Some((_, last)) = self.merged_here.last_key_value() {
            self.skip_to(last.end.1 + 1);
        }
    }

    fn skip_to(&mut self, column: u32) {
        while self.written < column {
            let mark = self.start_cell();
            self.text.extend(mark.map(Mark::text));
        }
    }

    /// Moves on to the row's next cell, and says how it is merged.
    fn start_cell(&mut self) -> Option<Mark> {
        let column = self.written;
        self.written += 1;
        if column > 0 {
            self.text.push(',');
        }
        let (_, range) = self.merged_here.range(..=column).next_back()?;
        if column > range.end.1 {
            None
        } else if range.start.0 < range.end.0 {
            Some(Mark::MergedRows)
        } else {
            (column > range.start.1).then_some(Mark::MergedColumns)
        }
    }

    fn write(&mut self, mark: &str, value: &DataRef) -> std::fmt::Result {
        let out = &mut self.text;
        let mut quoted = |text: &str| write!(out, "\"{mark}{}\"", text.replace('"', "\"\""));
        match value {
            DataRef::SharedString(text) => quoted(text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                quoted(text)
            }
            DataRef::Int(number) => write!(out, "{mark}{number}"),
            DataRef::Float(number) if number.fract() == 0.0 => write!(out, "{mark}{number}"),
            // Six places drop a float's noise, and keep 1.125 from looking like thousands.
            DataRef::Float(number) => write!(out, "{mark}{number:.6}"),
            DataRef::Bool(yes) => write!(out, "{mark}{yes}"),
            DataRef::DateTime(time)
                if time.is_datetime() && (1.0..2_958_466.0).contains(&time.as_f64()) =>
            {
                let (year, month, day, ..) = time.to_ymd_hms_milli();
                write!(out, "{mark}{year:04}-{month:02}-{day:02}")
            }
            DataRef::DateTime(_) => quoted("a time of day or a duration"),
            // Whatever it is called, an error must not read as a value.
            DataRef::Error(error) => match error.to_string() {
                name if crate::extract::cell::is_error(&name) => quoted(&name),
                _ => quoted("#ERROR!"),
            },
            DataRef::Empty => Ok(()),
        }
    }
}
