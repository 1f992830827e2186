//! How one file writes dates and decimals, judged from all its cells.

use attest::{calendar::Day, schema::ColumnType};

use super::{
    Fault,
    date::{self, Written},
    number::{self, Mark},
};

/// A way of writing prevails if it is this many times commoner than the other, whose cells are
/// then taken for slips and reported.
const MAJORITY: u64 = 20;

#[derive(Debug, Default)]
pub(in crate::extract) struct Conventions {
    month_first: u64,
    day_first: u64,
    either_order: u64,
    serial_dates: u64,
    decimal_point: u64,
    decimal_comma: u64,
    /// Numbers such as `34.200`, which lean towards a decimal comma but do not prove it.
    thousands_point: u64,
}

impl Conventions {
    pub(in crate::extract) fn observe(&mut self, kind: ColumnType, text: &str) {
        match kind {
            ColumnType::Date => self.observe_date(text),
            ColumnType::Dates => date::items(text).for_each(|item| self.observe_date(item)),
            ColumnType::Amount | ColumnType::Number => match number::mark(text) {
                Some(Mark::Point | Mark::ThousandsComma) => self.decimal_point += 1,
                Some(Mark::Comma) => self.decimal_comma += 1,
                Some(Mark::ThousandsPoint) => self.thousands_point += 1,
                None => {}
            },
            _ => {}
        }
    }

    fn observe_date(&mut self, text: &str) {
        match date::read(text) {
            Ok(Written::MonthFirst(_)) => self.month_first += 1,
            Ok(Written::DayFirst(_)) => self.day_first += 1,
            Ok(Written::Either { .. }) => self.either_order += 1,
            Ok(Written::Serial(_)) => self.serial_dates += 1,
            Ok(Written::Plain(_)) | Err(_) => {}
        }
    }

    pub(super) fn decimal_comma(&self) -> bool {
        self.decimal_comma > 0
            && self.decimal_comma + self.thousands_point > self.decimal_point * MAJORITY
    }

    fn is_month_first(&self) -> bool {
        self.month_first > self.day_first * MAJORITY
    }

    /// Three in five days of the year prove their order, so a lone `13/05/1990` among many dates
    /// that do not is a slip.
    fn is_day_first(&self) -> bool {
        self.day_first > self.month_first * MAJORITY && self.day_first * 4 >= self.either_order
    }

    pub(in crate::extract) fn date(&self, text: &str) -> Result<Day, Fault> {
        match date::read(text)? {
            Written::DayFirst(_) if self.is_month_first() => Err(Fault::Because(
                "has the day first, but the file's other dates have the month first. \
                 Write it as year-month-day.",
            )),
            Written::MonthFirst(_) if self.is_day_first() => Err(Fault::Because(
                "has the month first, but the file's other dates have the day first. \
                 Write it as year-month-day.",
            )),
            Written::Either { day_first, .. } if self.is_day_first() => Ok(day_first),
            Written::Either { month_first, dotted, .. }
                if self.is_month_first() || (self.day_first == 0 && !dotted) =>
            {
                Ok(month_first)
            }
            Written::Either { .. } => Err(Fault::Because(
                "could have the day or the month first, and the file's other dates do not settle \
                 it. Write it as year-month-day.",
            )),
            Written::Plain(day)
            | Written::Serial(day)
            | Written::MonthFirst(day)
            | Written::DayFirst(day) => Ok(day),
        }
    }

    pub(in crate::extract) fn notices(&self) -> impl Iterator<Item = &'static str> {
        let assumed = self.either_order > 0 && self.month_first + self.day_first == 0;
        [
            (self.is_day_first(), "This file's dates have the day first: 3/4/2020 is 3 April."),
            (assumed, "Dates are taken to have the month first: 3/4/2020 is March 4."),
            (
                self.serial_dates > 0,
                "Numbers in date columns are spreadsheet days: 36526 is January 1, 2000.",
            ),
            (self.decimal_comma(), "This file has decimal commas: 1.234,50 is $1,234.50."),
        ]
        .into_iter()
        .filter_map(|(applies, notice)| applies.then_some(notice))
    }
}
