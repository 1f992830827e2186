//! One row of an extract: who it is about, its record, and what is wrong with it.

use attest::{
    calendar::Day,
    record::{Record, Value},
    schema::Column,
};

use super::{
    Extract, Problem,
    cell::{self, Fault},
    table::Shape,
};

#[derive(Clone, Copy)]
pub struct Row<'a> {
    extract: &'a Extract,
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
        self.extract.conventions.date(self.text(&self.extract.schema.identity.birth_date)).ok()
    }

    /// A cell as it is written.
    pub fn text(self, column: &str) -> &'a str {
        let position = self.extract.schema.columns.iter().position(|other| other.name == column);
        position.and_then(|at| self.extract.table.cells(self.index).nth(at)).unwrap_or("")
    }

    /// The cells that can be read. A row whose cells have slipped out of their columns has none.
    pub fn record(self) -> Record {
        if self.misalignment().is_some() {
            return Record::new();
        }
        self.cells().filter_map(|cell| Some((cell.column.name.clone(), cell.value.ok()?))).collect()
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
        let twin = self.extract.twin(self.index).map(|twin| {
            let message = format!(
                "The ID \"{}\" is also in row {}. Remove or correct one of the two.",
                self.id(),
                twin.number()
            );
            problem(None, message)
        });
        if let Some(message) = self.misalignment() {
            return twin.into_iter().chain([problem(None, message.to_owned())]).collect();
        }
        let cells = self.cells().filter_map(|cell| {
            Some(problem(Some(cell.heading), cell.value.err()?.explain(cell.column, cell.text)))
        });
        let record = self.record();
        let checks = self.extract.schema.failed_checks(&record, self.extract.today);
        let checks = checks.map(|check| problem(None, check.otherwise.clone()));
        twin.into_iter().chain(cells).chain(checks).collect()
    }

    /// Whether [`Self::problems`] has any but a repeated ID. It runs for every row of a file, so
    /// it words nothing and builds a record only for a schema with checks.
    pub(super) fn has_faults(self) -> bool {
        let Extract { schema, today, table, headings, .. } = self.extract;
        if matches!(table.shape(self.index), Shape::TooLong | Shape::TooShort) {
            return true;
        }
        if schema.checks.is_empty() {
            return self.cells().any(|cell| cell.value.is_err());
        }
        let record = self.record();
        record.len() < headings.iter().flatten().count()
            || schema.failed_checks(&record, *today).next().is_some()
    }

    /// One problem in place of many, for the totals, units and notes that reports put among rows.
    fn no_record(self) -> Option<Problem> {
        let id = self.cells().find(|cell| cell.column.name == self.extract.schema.identity.id)?;
        let is_total =
            ["total", "totals", "subtotal", "grandtotal"].contains(&&*cell::key(id.text));
        let filled = self.cells().filter(|cell| !cell.text.is_empty()).count();
        let (column, message) = if id.text.is_empty() {
            (
                Some(id.heading),
                "There is no ID. Fill it in, unless the row holds only units, totals or a note.",
            )
        } else if is_total && self.has_faults() {
            (None, "The row looks like totals and not a record. It can be ignored or deleted.")
        } else if filled == 1 && self.extract.table.shape(self.index) == Shape::TooShort {
            (None, "The row is a single cell: a note, or a record that is cut short.")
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
        let Extract { schema, headings, table, conventions, .. } = self.extract;
        let columns = schema.columns.iter().zip(headings).zip(table.cells(self.index));
        columns.filter_map(|((column, heading), text)| {
            let heading = heading.as_deref()?;
            Some(Cell { column, heading, text, value: cell::read(column, text, conventions) })
        })
    }

    fn misalignment(self) -> Option<&'static str> {
        let unreadable = |cell: Cell| cell.value.is_err_and(|fault| fault != Fault::Empty);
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
