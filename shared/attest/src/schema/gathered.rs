//! A [`Record`] that is gathered from several rows.
//!
//! Each column holds a list with one value for each row, and has no entry unless every row has
//! one. So a cell that is missing from one row blocks each question that reads its column.

use super::{ColumnType, Schema, Unanswerable};
use crate::{
    calendar::Day,
    expression::ROWS,
    record::{Record, Value},
};

/// Holds why the record answers nothing. No column can have this name.
const FLAW: &str = "#flaw";

/// Builds one record from the rows of one or more people.
#[derive(Debug, Clone)]
pub struct Gathered<'a> {
    schema: &'a Schema,
    record: Record,
}

impl<'a> Gathered<'a> {
    /// A record with no rows yet.
    pub fn new(schema: &'a Schema) -> Self {
        let mut record = Record::new();
        record.insert(ROWS.to_owned(), Value::List(Vec::new()));
        for column in &schema.columns {
            record.insert(column.name.clone(), Value::List(Vec::new()));
        }
        let mut gathered = Self { schema, record };
        for column in schema.columns.iter().filter(|column| column.kind == ColumnType::Date) {
            gathered.set_span(&column.name, None);
        }
        gathered
    }

    /// Adds a row. Its cells that fail one of the schema's checks on `today` count as missing.
    pub fn add_row(&mut self, row: &Record, today: Day) {
        let failed: Vec<_> = self.schema.failed_checks(row, today).collect();
        self.push(ROWS, Value::Blank);
        for column in &self.schema.columns {
            let is_doubted = failed.iter().any(|check| check.distrusts(&column.name));
            match row.get(&column.name).filter(|_| !is_doubted) {
                Some(value) => self.push(&column.name, value.clone()),
                None => drop(self.record.remove(&column.name)),
            }
        }
    }

    pub(super) fn push(&mut self, name: &str, value: Value) {
        if let Some(Value::List(values)) = self.record.get_mut(name) {
            values.push(value);
        }
    }

    /// Gives the first and last date that a column has in the whole extract, if it has any, for
    /// `earliest(column)` and `latest(column)`.
    pub fn set_span(&mut self, column: &str, span: Option<(Day, Day)>) {
        let (earliest, latest) = span.unzip();
        for (function, day) in [("earliest", earliest), ("latest", latest)] {
            let value = day.map_or(Value::Blank, Value::Day);
            self.record.insert(format!("{function}({column})"), value);
        }
    }

    /// Has the record answer nothing, as when a row may be missing or counted twice. Staff are
    /// shown the first `reason` given.
    pub fn refuse(&mut self, reason: String) {
        self.record.get_or_insert_with(FLAW.to_owned(), |_| Value::Word(reason));
    }

    /// The record, for [`Schema::answer`].
    pub fn finish(self) -> Record {
        self.record
    }
}

/// How many rows a gathered record has, unless it answers nothing.
pub(super) fn row_count(record: &Record) -> Result<usize, Unanswerable> {
    match (record.get(FLAW), record.get(ROWS)) {
        (Some(Value::Word(reason)), _) => Err(Unanswerable::Unfit(reason.clone())),
        (_, Some(Value::List(rows))) => Ok(rows.len()),
        _ => Err(Unanswerable::Unfit("One row is not a whole record of this agency.".into())),
    }
}
