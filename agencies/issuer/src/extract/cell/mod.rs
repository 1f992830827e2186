//! Reads one cell. Text that could mean two things is a fault, never a guess.

mod conventions;
mod date;
mod day_count;
mod number;
mod quarter;
mod time;
mod word;

use std::borrow::Cow;

use attest::{
    calendar::Day,
    record::Value,
    schema::{Column, ColumnType},
};

use super::marks::Mark;
pub(super) use conventions::Conventions;
pub use day_count::{DayCount, DayNumbers};
pub(super) use quarter::is_quarter_notation;

/// The most items in a cell that holds a list. Questions compare one list with another, item by
/// item, so their work grows with the square of this.
pub const MOST_ITEMS: usize = 100;

/// What SAS, Oracle and other databases write where a value is missing.
const MISSING: [&str; 5] = [".", "(null)", "<null>", "[null]", "\\N"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Fault {
    Empty,
    /// It holds a database's sign for a missing value.
    Missing,
    /// It is not the column's kind of value.
    Unreadable,
    /// What else is wrong, as the rest of a sentence that starts with the cell, and the remedy.
    Because(&'static str),
    /// Likewise, for a value that is well written and cannot be true.
    Impossible(String),
    Marked(Mark),
}

impl Fault {
    /// Whether the cell has something in it that may belong in another column.
    pub(super) fn may_be_misplaced(&self) -> bool {
        !matches!(self, Self::Empty | Self::Missing)
    }

    pub(super) fn explain(self, column: &Column, text: &str) -> String {
        let shown: String = text.chars().take(60).collect();
        match self {
            Self::Empty if column.kind == ColumnType::Text => {
                "The cell is empty. Fill it in.".into()
            }
            Self::Empty => {
                format!("The cell is empty. Fill in {} if it is known.", example(column))
            }
            Self::Missing => format!(
                "\"{shown}\" marks a missing value, and cannot be read. Fill in {} if it is known.",
                example(column)
            ),
            Self::Unreadable => format!(
                "\"{shown}\" cannot be read. Type {}, or leave the cell empty if {}.",
                example(column),
                if column.optional { "there is none" } else { "it is unknown" }
            ),
            Self::Because(reason) => format!("\"{shown}\" {reason}"),
            Self::Impossible(reason) => format!("\"{shown}\" {reason}"),
            Self::Marked(mark) => mark.explain().into(),
        }
    }
}

/// What a column holds, in words for staff.
pub fn example(column: &Column) -> String {
    let words = match column.kind {
        ColumnType::Text => "text",
        ColumnType::Amount => "an amount such as 30000 or $34,200.50",
        ColumnType::Number => "a number such as 20 or 37.5",
        ColumnType::Whole => "a whole number",
        ColumnType::Flag => "yes or no",
        ColumnType::Date => "a date such as 1990-05-17",
        ColumnType::UsState => "a state such as MA",
        ColumnType::Dates => "dates such as 1990-05-17; 2021-03-15",
        ColumnType::Wholes => "whole numbers such as 1; 3",
        ColumnType::Choice => {
            let choices: Vec<_> = column.choices.keys().map(String::as_str).collect();
            return format!("one of {}", choices.join(", "));
        }
    };
    words.to_owned()
}

/// Reads a date that staff typed, month first where that matters. The error is for them to read.
pub fn read_date(text: &str) -> Result<Day, String> {
    let text = clean(text.into(), ColumnType::Date);
    Conventions::default().date(&text, None).map_err(|fault| match fault {
        Fault::Because(reason) => format!("\"{text}\" {reason}"),
        _ => format!("\"{text}\" is not a date. Type one such as 1990-05-17 or 5/17/1990."),
    })
}

/// Whether the text is a date or a day number, and so not a heading.
pub(super) fn is_date(text: &str) -> bool {
    match date::read(text) {
        Ok(date::Written::DayNumber(number)) => DayCount::Spreadsheet.day(number).is_some(),
        other => other.is_ok(),
    }
}

/// What a column's dates stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dates {
    Any,
    /// The births of people who are alive on this day.
    BirthsBy(Day),
    /// Calendar quarters that have begun by this day.
    QuartersBy(Day),
}

impl Dates {
    pub(super) fn born_by(self) -> Option<Day> {
        if let Self::BirthsBy(today) = self { Some(today) } else { None }
    }
}

/// Reads a cleaned cell.
pub(super) fn read(
    column: &Column,
    text: &str,
    conventions: &Conventions,
    dates: Dates,
) -> Result<Value, Fault> {
    if text.is_empty() {
        return nothing(column).ok_or(Fault::Empty);
    }
    if !text.as_bytes()[0].is_ascii_alphanumeric()
        && let Some(read) = read_sign(column, text)
    {
        return read;
    }
    let born_by = dates.born_by();
    let value = match column.kind {
        ColumnType::Text => word::text(text),
        ColumnType::Amount | ColumnType::Number | ColumnType::Whole => {
            number::read(text, column.kind, conventions.decimal_comma()).map(Value::Number)
        }
        ColumnType::Flag => word::flag(text),
        ColumnType::Choice => word::choice(text, column),
        ColumnType::UsState => word::us_state(text),
        ColumnType::Date => match dates {
            Dates::QuartersBy(today) => quarter::read_quarter(text, conventions, today),
            _ => conventions.date(text, born_by),
        }
        .map(Value::Day),
        ColumnType::Dates => {
            list(date::items(text).map(|item| conventions.date(item, born_by).map(Value::Day)))
        }
        ColumnType::Wholes => wholes(text),
    };
    let says_none = || ["none", "null"].iter().any(|word| text.eq_ignore_ascii_case(word));
    value.or_else(|fault| nothing(column).filter(|_| says_none()).ok_or(fault))
}

/// Reads what a program puts in a cell in place of a value, if the text is such a sign.
fn read_sign(column: &Column, text: &str) -> Option<Result<Value, Fault>> {
    if let Some(mark) = Mark::of(text.as_bytes()) {
        Some(Err(Fault::Marked(mark)))
    } else if is_error(text) {
        Some(Err(Fault::Because(
            "is a spreadsheet's error, and cannot be read. Mend the formula, or type the value.",
        )))
    } else if is_missing(text) {
        Some(nothing(column).ok_or(Fault::Missing))
    } else {
        // SAS's special missing values stand for such things as "refused", and never for "none".
        matches!(text.as_bytes(), [b'.', b'A'..=b'Z' | b'a'..=b'z' | b'_'])
            .then_some(Err(Fault::Missing))
    }
}

fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|sign| text.eq_ignore_ascii_case(sign))
}

/// Whether a record can be found by this ID. What stands in for a lost ID is the same for everyone.
pub(super) fn is_id(text: &str) -> bool {
    let is_lost = is_missing(text) || is_error(text) || text.eq_ignore_ascii_case("null");
    !(text.is_empty() || is_lost || word::is_rounded(text))
}

/// Whether the text is a spreadsheet's error value, such as `#N/A`, `#REF!` or `#NAME?`.
pub(super) fn is_error(text: &str) -> bool {
    text == "#N/A" || matches!(text.as_bytes(), [b'#', b'A'..=b'Z', .., b'!' | b'?'])
}

/// The value of an empty cell, in a column where that means "there is none".
fn nothing(column: &Column) -> Option<Value> {
    column
        .optional
        .then(|| if is_list(column.kind) { Value::List(Vec::new()) } else { Value::Blank })
}

fn is_list(kind: ColumnType) -> bool {
    matches!(kind, ColumnType::Dates | ColumnType::Wholes)
}

fn list(items: impl Iterator<Item = Result<Value, Fault>>) -> Result<Value, Fault> {
    let values: Vec<_> = items.take(MOST_ITEMS + 1).collect::<Result<_, _>>()?;
    match values.len() {
        0 => Err(Fault::Unreadable),
        1..=MOST_ITEMS => Ok(Value::List(values)),
        _ => Err(Fault::Impossible(format!(
            "starts a list of more than {MOST_ITEMS} items, which is the most that a cell may \
             hold. Check that it is one household's."
        ))),
    }
}

fn wholes(text: &str) -> Result<Value, Fault> {
    let items = text.split([';', ',', '|', ' ']).filter(|item| !item.is_empty());
    match list(items.map(|item| number::read(item, ColumnType::Whole, false).map(Value::Number)))? {
        Value::List(values) if values == [Value::Number(0.into())] => Err(Fault::Because(
            "could mean none, or a list that holds 0. Leave the cell empty if there is none.",
        )),
        values => Ok(values),
    }
}

/// Takes off what word processors, web pages and spreadsheets add to a cell: spaces, invisible
/// characters, typographic dashes, full-width forms, and the `="007"` that guards leading zeros.
pub(super) fn clean(text: Cow<'_, str>, kind: ColumnType) -> Cow<'_, str> {
    let plain = |c: char| match c {
        '\n' | '\r' if is_list(kind) => Some(';'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => {
            None
        }
        _ if c.is_control() => Some(' '),
        _ => Some(c),
    };
    match text {
        Cow::Borrowed(text) if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => {
            unguard(text).into()
        }
        other => unguard(&unicode::nfkc(&other).chars().filter_map(plain).collect::<String>())
            .to_owned()
            .into(),
    }
}

fn unguard(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        [b'=', b'"', .., b'"'] => text[2..text.len() - 1].trim_ascii(),
        [b'\'', b'0'..=b'9' | b'-', ..] => &text[1..],
        _ => text,
    }
}

/// Letters and digits in lower case, so that `In Rent`, `in_rent` and `in-rent.` are one word.
pub(super) fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
