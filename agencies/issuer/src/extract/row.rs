//! One row of an extract: who it is about, its record, and what is wrong with it.

use attest::{
    calendar::Day,
    record::{Record, Value},
    schema::{Column, Range},
};

use super::{
    Extract, Limits, Problem,
    cell::{self, Fault},
    marks::Mark,
    table::Shape,
};

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) extract: &'a Extract,
    index: usize,
}

/// A cell of a column that the file has.
struct Cell<'a> {
    column: &'a Column,
    heading: &'a str,
    text: &'a str,
    value: Result<Value, Fault>,
}

impl<'a> Row<'a> {
    pub(super) fn new(extract: &'a Extract, index: usize) -> Self {
        Self { extract, index }
    }

    /// Its place for [`Extract::get`].
    pub fn index(self) -> usize {
        self.index
    }

    /// Its number as a spreadsheet shows it.
    pub fn number(self) -> u32 {
        self.extract.table.number(self.index)
    }

    pub fn id(self) -> &'a str {
        self.text(&self.extract.schema.identity.id)
    }

    pub fn name(self) -> String {
        let columns = self.extract.schema.identity.name.iter();
        columns.map(|column| self.text(column)).collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    pub fn birth_date(self) -> Option<Day> {
        let Extract { schema, conventions, today, .. } = self.extract;
        conventions.date(self.text(&schema.identity.birth_date), Some(*today)).ok()
    }

    /// A cell as it is written. One that is merged or was never calculated has no text.
    pub fn text(self, column: &str) -> &'a str {
        let stored = self.stored(column).map_or("", |(_, text)| text);
        if Mark::of(stored.as_bytes()).is_some() { "" } else { stored }
    }

    /// A column's position in the schema, and what the table holds for it.
    fn stored(self, column: &str) -> Option<(usize, &'a str)> {
        let position = self.extract.schema.columns.iter().position(|other| other.name == column)?;
        Some((position, self.extract.table.cells(self.index).nth(position)?))
    }

    /// The record that this row is, or is part of where the schema gathers rows. It has the cells
    /// that can be read and can be true.
    pub fn record(self) -> Record {
        if self.extract.gathering.is_some() {
            self.extract.gather(&self.record_rows()).finish()
        } else {
            self.own_cells()
        }
    }

    /// The cells that can be read and can be true. A row whose cells have slipped out of their
    /// columns has none.
    pub(super) fn own_cells(self) -> Record {
        if self.misalignment().is_some() {
            return Record::new();
        }
        let Extract { schema, limits, today, .. } = self.extract;
        let mut record = self.record_as_read();
        let is_exceeded = |range: &&Range| {
            let value = record.get(range.column());
            let cell = |name: &str| record.get(name).cloned();
            value.is_some_and(|value| range.exceeded_by(value, &cell, *today).is_some())
        };
        let ranges = limits.iter().flat_map(|limits| &limits.ranges);
        let mut doubted: Vec<_> = ranges.filter(is_exceeded).map(Range::column).collect();
        // A check is passed over once one of its cells is left out. Leaving out an impossible
        // cell must not clear the cells that it contradicts.
        if !doubted.is_empty() {
            let checks: Vec<_> = schema.failed_checks(&record, *today).cloned().collect();
            doubted.extend(checks.iter().flat_map(|check| check.holds.names()));
            record.retain(|name, _| !doubted.contains(&name.as_str()));
        }
        record
    }

    /// The cells that can be read, whatever their ranges say.
    fn record_as_read(self) -> Record {
        let Extract { schema, limits, header, table, conventions, .. } = self.extract;
        let cells = schema.columns.iter().zip(table.cells(self.index)).enumerate();
        let present = cells.filter(|(at, _)| header.columns[*at].is_some());
        let read = present.filter_map(|(at, (column, text))| {
            let value = cell::read(column, text, conventions, limits[at].dates).ok()?;
            Some((column.name.clone(), value))
        });
        read.collect()
    }

    pub fn problems(self) -> Vec<Problem> {
        let problem = |column: Option<&str>, message: String| Problem {
            row: self.number(),
            column: column.map(str::to_owned),
            message,
        };
        if let Some(problem) = self.no_record() {
            return vec![problem];
        }
        let twin = self.clash().map(|message| problem(None, message));
        if let Some(message) = self.misalignment() {
            return twin.into_iter().chain([problem(None, message.to_owned())]).collect();
        }
        let cells = self.cells().filter_map(|cell| {
            Some(problem(Some(cell.heading), cell.value.err()?.explain(cell.column, cell.text)))
        });
        let record = self.record_as_read();
        let checks = self.extract.schema.failed_checks(&record, self.extract.today);
        let checks = checks.map(|check| problem(None, check.otherwise.clone()));
        twin.into_iter().chain(cells).chain(checks).collect()
    }

    /// What is wrong between this row and another with its ID.
    fn clash(self) -> Option<String> {
        if self.extract.gathering.is_some() {
            return self.conflict();
        }
        let twin = self.extract.twin(self.index)?.number();
        let id = self.id();
        Some(format!("The ID \"{id}\" is also in row {twin}. Remove or correct one of the two."))
    }

    /// Whether [`Self::problems`] has any but a repeated ID. It runs for every row of a file, so
    /// it words nothing and builds a record only for a schema with checks.
    pub(super) fn has_faults(self) -> bool {
        let Extract { schema, today, table, header, .. } = self.extract;
        if matches!(table.shape(self.index), Shape::TooLong | Shape::TooShort) {
            return true;
        }
        if schema.checks.is_empty() {
            return self.cells().any(|cell| cell.value.is_err());
        }
        let record = self.own_cells();
        record.len() < header.columns.iter().flatten().count()
            || schema.failed_checks(&record, *today).next().is_some()
    }

    /// One problem in place of many, for the totals, units and notes that reports put among rows.
    fn no_record(self) -> Option<Problem> {
        let id = self.cells().find(|cell| cell.column.name == self.extract.schema.identity.id)?;
        let is_total =
            ["total", "totals", "subtotal", "grandtotal"].contains(&&*cell::key(id.text));
        let filled = self.cells().filter(|cell| !self.text(&cell.column.name).is_empty()).count();
        let is_merged = id.value == Err(Fault::Marked(Mark::MergedColumns));
        let (column, message) = if id.text.is_empty() {
            (
                Some(id.heading),
                "There is no ID. Fill it in, unless the row holds only units, totals or a note.",
            )
        } else if is_total && self.has_faults() {
            (None, "The row looks like totals and not a record. It can be ignored or deleted.")
        } else if filled == 1 && self.extract.table.shape(self.index) == Shape::TooShort {
            (None, "The row is a single cell: a note, or a record that is cut short.")
        } else if filled == 0 && is_merged {
            (None, "The row is one merged cell: a note, which can be ignored or deleted.")
        } else {
            return None;
        };
        Some(Problem {
            row: self.number(),
            column: column.map(str::to_owned),
            message: message.into(),
        })
    }

    fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        let Extract { schema, limits, header, table, .. } = self.extract;
        let columns = schema.columns.iter().zip(limits).zip(&header.columns);
        columns.zip(table.cells(self.index)).filter_map(
            move |(((column, limits), heading), text)| {
                let (heading, _) = heading.as_ref()?;
                Some(Cell { column, heading, text, value: self.plausible(column, limits, text) })
            },
        )
    }

    /// The value in the schema's column at `position`, if it can be read and can be true.
    pub(super) fn value(self, position: usize) -> Option<Value> {
        let Extract { schema, limits, header, table, .. } = self.extract;
        header.columns[position].as_ref()?;
        let text = table.cells(self.index).nth(position)?;
        self.plausible(&schema.columns[position], &limits[position], text).ok()
    }

    /// A cell's value, if it can be read and lies within its column's ranges.
    fn plausible(self, column: &Column, limits: &Limits, text: &str) -> Result<Value, Fault> {
        let Extract { conventions, today, .. } = self.extract;
        let value = cell::read(column, text, conventions, limits.dates)?;
        for range in &limits.ranges {
            if let Some(exceeded) = range.exceeded_by(&value, &|name| self.as_read(name), *today) {
                let verb =
                    if matches!(value, Value::List(_)) { "has an item that is" } else { "is" };
                let reason = range.reason();
                return Err(Fault::Impossible(format!("{verb} {exceeded}. {reason} Correct it.")));
            }
        }
        Ok(value)
    }

    /// A cell's value whatever its own ranges say, since two ranges may each read the other's cell.
    fn as_read(self, name: &str) -> Option<Value> {
        let Extract { schema, header, limits, conventions, .. } = self.extract;
        let (at, text) = self.stored(name).filter(|(at, _)| header.columns[*at].is_some())?;
        cell::read(&schema.columns[at], text, conventions, limits[at].dates).ok()
    }

    pub(super) fn misalignment(self) -> Option<&'static str> {
        let unreadable = |cell: Cell| cell.value.is_err_and(|fault| fault.may_be_misplaced());
        match self.extract.table.shape(self.index) {
            Shape::TooLong => Some(
                "The row has more cells than the header, so nothing is answered from it. \
                 Put quotes around any cell that holds the separator, such as \"34,200\".",
            ),
            Shape::TooShort => Some(
                "The row has fewer cells than the header, so nothing is answered from it. \
                 Check that no cell is left out and that the file is not cut short.",
            ),
            Shape::Uneven if self.cells().any(unreadable) => Some(
                "The row's cells do not line up with the header, so nothing is answered from it. \
                 Put quotes around any cell that holds the separator, such as \"34,200\".",
            ),
            Shape::Regular | Shape::Uneven => None,
        }
    }
}
