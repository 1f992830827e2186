//! What a single cell can plausibly hold: the ranges that a schema states, and which of its
//! columns are birth dates.

use std::fmt;

use super::{Column, ColumnType, RecordCheck, Schema, answer};
use crate::{
    calendar::{Day, Timestamp},
    decimal::Decimal,
    expression::{Fault, Node, Scope},
    record::Value,
};

/// The function with which a check states a range: `within(column, least, most)`.
pub(super) const WITHIN: &str = "within";
const TODAY: &str = "today";
const MISUSE: Fault = Fault::Misuse(
    "within(column, least, most) needs numbers for a column of numbers, and dates such as \
     '1990-05-17' or 'today' for a column of dates",
);

/// The values that one column can plausibly hold. Both ends are included.
#[derive(Debug, Clone, PartialEq)]
pub struct Range {
    column: String,
    ends: [Node; 2],
    reason: String,
}

/// One end of a range, or a value to compare with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Point {
    Number(Decimal),
    Day(Day),
}

/// The end of a range that a value lies beyond. It reads "more than 168" or "before 1950-01-01".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Exceeded {
    end: Point,
    is_upper: bool,
}

impl Schema {
    /// The date columns that hold birth dates: that of the record's person, and any that a
    /// question takes an `age` from, unless the schema states a range for it.
    pub fn birth_date_columns(&self) -> Vec<&Column> {
        let aged = self.names_given_to("age");
        let is_birth_date = |column: &&Column| {
            column.name == self.identity.birth_date
                || (matches!(column.kind, ColumnType::Date | ColumnType::Dates)
                    && aged.contains(&column.name.as_str())
                    && !self.has_range(&column.name))
        };
        self.columns.iter().filter(is_birth_date).collect()
    }

    /// Whether a check states a range for this column.
    pub fn has_range(&self, column: &str) -> bool {
        self.checks.iter().filter_map(RecordCheck::range).any(|range| range.column == column)
    }
}

impl RecordCheck {
    /// The range that this check states, if it has the form `within(column, least, most)`.
    pub fn range(&self) -> Option<Range> {
        let Node::Call(function, arguments) = self.holds.root() else { return None };
        let [Node::Name(column), least, most] = &arguments[..] else { return None };
        (function == WITHIN).then(|| Range {
            column: column.clone(),
            ends: [least.clone(), most.clone()],
            reason: self.otherwise.clone(),
        })
    }
}

impl Range {
    /// The name of the column that it limits.
    pub fn column(&self) -> &str {
        &self.column
    }

    /// Why the range holds, in words for staff.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The end that `value`, or an item of it, lies beyond. `cell` gives the row's other cells by
    /// column name. An end that reads a cell which has no value does not apply.
    pub fn exceeded_by(
        &self,
        value: &Value,
        cell: &dyn Fn(&str) -> Option<Value>,
        today: Day,
    ) -> Option<Exceeded> {
        if items(value).is_empty() {
            return None;
        }
        // Most ranges are two plain numbers, and this runs for each of a million rows.
        if let [Node::Literal(Value::Number(least)), Node::Literal(Value::Number(most))] =
            &self.ends
            && matches!(value, Value::Number(number) if (least..=most).contains(&number))
        {
            return None;
        }
        let scope = Cells { cell, today };
        let [least, most] =
            self.ends.each_ref().map(|end| end.evaluate(&scope).unwrap_or(Value::Blank));
        exceeded(value, &least, &most, today).ok()?
    }

    /// Whether no value can lie in the range, because its ends are the wrong way round.
    pub(super) fn is_reversed(&self) -> bool {
        let scope = Cells { cell: &|_| None, today: Timestamp::from_unix(0).day() };
        let fixed = |end: &Node| point(&end.evaluate(&scope).ok()?, None).ok()?;
        matches!(self.ends.each_ref().map(fixed), [Some(least), Some(most)] if least > most)
    }
}

/// The end that `value`, or an item of it, lies beyond. A blank end does not apply.
pub(super) fn exceeded(
    value: &Value,
    least: &Value,
    most: &Value,
    today: Day,
) -> Result<Option<Exceeded>, Fault> {
    let ends = [(point(least, Some(today))?, false), (point(most, Some(today))?, true)];
    let mut found = None;
    for item in items(value) {
        let Some(item) = point(item, None)? else { continue };
        for (end, is_upper) in ends {
            let Some(end) = end else { continue };
            if std::mem::discriminant(&end) != std::mem::discriminant(&item) {
                return Err(MISUSE);
            }
            let is_beyond = if is_upper { item > end } else { item < end };
            if is_beyond {
                found = found.or(Some(Exceeded { end, is_upper }));
            }
        }
    }
    Ok(found)
}

fn items(value: &Value) -> &[Value] {
    match value {
        Value::List(items) => items,
        Value::Blank => &[],
        one => std::slice::from_ref(one),
    }
}

fn point(value: &Value, today: Option<Day>) -> Result<Option<Point>, Fault> {
    match value {
        Value::Blank => Ok(None),
        Value::Number(number) => Ok(Some(Point::Number(*number))),
        Value::Day(day) => Ok(Some(Point::Day(*day))),
        Value::Word(word) if word == TODAY => Ok(today.map(Point::Day)),
        Value::Word(word) => word.parse().map(|day| Some(Point::Day(day))).map_err(|_| MISUSE),
        Value::Flag(_) | Value::List(_) => Err(MISUSE),
    }
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.end, self.is_upper) {
            (Point::Number(most), true) => write!(f, "more than {most}"),
            (Point::Number(least), false) => write!(f, "less than {least}"),
            (Point::Day(last), true) => write!(f, "after {last}"),
            (Point::Day(first), false) => write!(f, "before {first}"),
        }
    }
}

/// The scope of a range's ends, which reads only the cells that they name.
struct Cells<'a> {
    cell: &'a dyn Fn(&str) -> Option<Value>,
    today: Day,
}

impl Scope for Cells<'_> {
    fn value(&self, name: &str) -> Result<Value, Fault> {
        (self.cell)(name).ok_or_else(|| Fault::UnknownName(name.to_owned()))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        answer::call(name, arguments, self.today)
    }
}
