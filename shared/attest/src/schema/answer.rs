//! Answers one question from one record.

use super::{Column, Predicate, RecordCheck, Schema, range};
use crate::{
    calendar::Day,
    expression::{Fault, Scope},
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
        let fields = self.fields(question);
        if let Some(column) = fields.iter().find(|column| !record.contains_key(&column.name)) {
            return Err(Unanswerable::MissingCell(column.name.clone()));
        }
        let touches =
            |check: &&RecordCheck| fields.iter().any(|column| check.distrusts(&column.name));
        if let Some(check) = self.failed_checks(record, screening_date).find(touches) {
            return Err(Unanswerable::Unfit(check.otherwise.clone()));
        }
        let unborn = self.births_after(screening_date, record);
        let without_unborn = (!unborn.is_empty()).then(|| blanked(record, &unborn, screening_date));
        let record = without_unborn.as_ref().unwrap_or(record);
        let scope = Row { record, screening_date, asked: Some((predicate, &question.arguments)) };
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
        let scope = Row { record, screening_date, asked: None };
        self.checks.iter().filter(move |check| check.holds.holds(&scope) == Ok(Some(false)))
    }
}

impl RecordCheck {
    fn distrusts(&self, column: &str) -> bool {
        self.holds.names().contains(column)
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
pub(super) struct Row<'a> {
    pub record: &'a Record,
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
            _ => self.record.get(name).cloned(),
        };
        value.ok_or_else(|| Fault::UnknownName(name.to_owned()))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        call(name, arguments, self.screening_date)
    }
}

/// The functions that only a schema has: `age(date)` and `within(value, least, most)`.
pub(super) fn call(name: &str, arguments: &[Value], today: Day) -> Result<Value, Fault> {
    match (name, arguments) {
        ("age", [Value::Day(born)]) => Ok(Value::Number(i64::from(born.age_on(today)).into())),
        ("age", [Value::Blank]) | (range::WITHIN, [Value::Blank, _, _]) => Ok(Value::Blank),
        (range::WITHIN, [value, least, most]) => {
            Ok(Value::Flag(range::exceeded(value, least, most, today)?.is_none()))
        }
        _ => Err(Fault::UnknownCall(name.to_owned())),
    }
}
