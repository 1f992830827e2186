//! Answers one question from one record.

use super::{Column, Predicate, RecordCheck, Schema, gathered, range};
use crate::{
    calendar::Day,
    expression::{Fault, ROWS, Scope},
    question::{Argument, Question},
    record::{Record, Value},
};

/// Why a record gives neither yes nor no. The reason stays at the desk.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unanswerable {
    #[error("This agency does not answer that question.")]
    UnknownQuestion,
    #[error("The cell {0} is empty or unreadable.")]
    MissingCell(String),
    #[error("{0}")]
    Unfit(String),
    #[error("The record's cells leave the answer open.")]
    Open,
    #[error("The schema has a mistake: {0}.")]
    Fault(#[from] Fault),
}

impl Schema {
    /// Ages are reckoned on `screening_date`. Someone born after it has no age, which leaves open
    /// any answer that turns on them.
    pub fn answer(
        &self,
        question: &Question,
        record: &Record,
        screening_date: Day,
    ) -> Result<bool, Unanswerable> {
        let (predicate, expression) = self.rule(question).ok_or(Unanswerable::UnknownQuestion)?;
        let rows = self.row_count(record)?;
        let fields = self.fields(question);
        if let Some(column) = fields.iter().find(|column| !record.contains_key(&column.name)) {
            return Err(Unanswerable::MissingCell(column.name.clone()));
        }
        let touches =
            |check: &&RecordCheck| fields.iter().any(|column| check.distrusts(&column.name));
        // The rows of a gathered record were checked one by one.
        let row = Row { record, rows: None, screening_date, asked: None };
        if rows.is_none()
            && let Some(check) = self.checks.iter().filter(touches).find(|it| it.fails(&row))
        {
            return Err(Unanswerable::Unfit(check.otherwise.clone()));
        }
        let unborn = self.births_after(screening_date, record);
        let without_unborn = (!unborn.is_empty()).then(|| blanked(record, &unborn, screening_date));
        let record = without_unborn.as_ref().unwrap_or(record);
        let asked = Some((predicate, &question.arguments[..]));
        let scope = Row { record, rows, screening_date, asked };
        if let Some(check) = &predicate.only_if
            && check.holds.holds(&scope)? != Some(true)
        {
            return Err(Unanswerable::Unfit(check.otherwise.clone()));
        }
        expression.holds(&scope)?.ok_or_else(|| {
            match unborn.iter().find(|column| fields.contains(column)) {
                Some(Column { label, .. }) => Unanswerable::Unfit(format!(
                    "\"{label}\" has a date after the screening date, {screening_date}."
                )),
                None => Unanswerable::Open,
            }
        })
    }

    /// The `only_if` of `question`'s predicate, if `record` has the cells for it and fails it.
    pub fn unmet_condition(
        &self,
        question: &Question,
        record: &Record,
        screening_date: Day,
    ) -> Option<&RecordCheck> {
        let predicate = self.predicate(question)?;
        let asked = Some((predicate, &question.arguments[..]));
        let scope = Row { record, rows: self.row_count(record).ok()?, screening_date, asked };
        predicate.only_if.as_ref().filter(|check| check.fails(&scope))
    }

    /// How many rows `record` has, if this schema gathers rows.
    fn row_count(&self, record: &Record) -> Result<Option<usize>, Unanswerable> {
        let gathers = self.checks.iter().any(RecordCheck::declares_records);
        gathers.then(|| gathered::row_count(record)).transpose()
    }

    /// The columns in which `record` has a birth date after `day`.
    pub fn births_after(&self, day: Day, record: &Record) -> Vec<&Column> {
        // Few records have any later date, and finding the birth dates takes far longer.
        if !record.values().any(|value| is_after(value, day)) {
            return Vec::new();
        }
        let mut columns = self.birth_date_columns();
        columns.retain(|column| record.get(&column.name).is_some_and(|it| is_after(it, day)));
        columns
    }

    /// The checks that `record` contradicts. A check that reads a missing cell is passed over.
    pub fn failed_checks<'a>(
        &'a self,
        record: &'a Record,
        screening_date: Day,
    ) -> impl Iterator<Item = &'a RecordCheck> {
        let scope = Row { record, rows: None, screening_date, asked: None };
        self.checks.iter().filter(move |check| check.fails(&scope))
    }
}

impl RecordCheck {
    pub(super) fn distrusts(&self, column: &str) -> bool {
        self.holds.reads(column)
    }

    fn fails(&self, row: &Row) -> bool {
        self.holds.holds(row) == Ok(Some(false))
    }
}

fn is_after(value: &Value, day: Day) -> bool {
    match value {
        Value::Day(other) => *other > day,
        Value::List(items) => items.iter().any(|item| is_after(item, day)),
        _ => false,
    }
}

/// A copy of `record` in which the dates after `day` in `columns` are blank.
fn blanked(record: &Record, columns: &[&Column], day: Day) -> Record {
    let blank = |value: &Value| if is_after(value, day) { Value::Blank } else { value.clone() };
    let cell = |(name, value): (&String, &Value)| {
        let value = match value {
            _ if columns.iter().all(|column| column.name != *name) => value.clone(),
            Value::List(items) => Value::List(items.iter().map(blank).collect()),
            one => blank(one),
        };
        (name.clone(), value)
    };
    record.iter().map(cell).collect()
}

/// The scope of a schema's expressions: a record's cells, `$parameters` and [`call`].
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub record: &'a Record,
    /// How many rows the record is gathered from, if it is.
    pub rows: Option<usize>,
    pub screening_date: Day,
    pub asked: Option<(&'a Predicate, &'a [Argument])>,
}

impl Scope for Row<'_> {
    fn value(&self, name: &str) -> Result<Value, Fault> {
        let value = match (name.strip_prefix('$'), self.asked) {
            (Some(name), Some((predicate, arguments))) => {
                let mut given = predicate.parameters.iter().zip(arguments);
                given
                    .find(|(parameter, _)| parameter.name == name)
                    .map(|(_, argument)| argument.into())
            }
            _ if self.column_of_rows(name).is_some() => {
                return Err(Fault::Misuse(
                    "a record has several rows, so a column can be read only inside sum(…), \
                     count(rows where …) or any(rows where …)",
                ));
            }
            _ => self.record.get(name).cloned(),
        };
        value.ok_or_else(|| Fault::UnknownName(name.to_owned()))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        call(name, arguments, self.screening_date)
    }

    fn row_count(&self) -> Option<usize> {
        self.rows
    }

    fn value_in_row(&self, name: &str, row: usize) -> Result<Value, Fault> {
        let cell = self.column_of_rows(name).and_then(|cells| cells.get(row));
        cell.cloned().map_or_else(|| self.value(name), Ok)
    }
}

impl Row<'_> {
    /// Each row's cell, if `name` is a column of a gathered record.
    fn column_of_rows(&self, name: &str) -> Option<&[Value]> {
        match self.record.get(name) {
            Some(Value::List(cells)) if self.rows.is_some() && name != ROWS => Some(cells),
            _ => None,
        }
    }
}

/// The functions that only a schema has: `age(date)`, `days_since(date)`, `quarters_since(date)`,
/// `quarters_since(date, lag)`, which counts up to `lag` days ago, and `within(value, least, most)`.
pub(super) fn call(name: &str, arguments: &[Value], today: Day) -> Result<Value, Fault> {
    let number = |count: i32| Ok(Value::Number(i64::from(count).into()));
    match (name, arguments) {
        ("age", [Value::Day(born)]) => number(born.age_on(today)),
        ("days_since", [Value::Day(day)]) => number(day.days_until(today)),
        ("quarters_since", [Value::Day(day)]) => number(day.quarters_until(today)),
        ("quarters_since", [date, Value::Number(lag)]) => {
            let earlier =
                lag.whole().and_then(|days| today.plus_days(days.checked_neg()?.try_into().ok()?));
            let earlier = earlier.ok_or(Fault::Misuse("the lag must be a whole number of days"))?;
            call(name, std::slice::from_ref(date), earlier)
        }
        ("age" | "days_since" | "quarters_since", [Value::Blank])
        | (range::WITHIN, [Value::Blank, _, _]) => Ok(Value::Blank),
        (range::WITHIN, [value, least, most]) => {
            Ok(Value::Flag(range::exceeded(value, least, most, today)?.is_none()))
        }
        _ => Err(Fault::UnknownCall(name.to_owned())),
    }
}
