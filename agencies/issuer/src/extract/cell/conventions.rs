//! How one file writes dates and decimals, judged from all its cells.

use attest::{calendar::Day, schema::ColumnType};

use super::{
    Fault, MOST_ITEMS,
    date::{self, Written},
    day_count::DayEvidence,
    number::{self, Punctuation},
};

/// A way of writing prevails if it is this many times commoner than the other, whose cells are
/// then taken for slips and reported.
const MAJORITY: u64 = 20;

#[derive(Debug, Default)]
pub(in crate::extract) struct Conventions {
    month_first: u64,
    day_first: u64,
    either_order: u64,
    pub day_numbers: DayEvidence,
    decimal_point: u64,
    decimal_comma: u64,
    /// Numbers such as `34.200`, which lean towards a decimal comma but do not prove it.
    thousands_point: u64,
}

impl Conventions {
    /// Notes a cell. `latest` is the last day that its column can hold, if that is known.
    pub(in crate::extract) fn observe(
        &mut self,
        kind: ColumnType,
        text: &str,
        latest: Option<Day>,
    ) {
        match kind {
            ColumnType::Date => self.observe_date(text, latest),
            ColumnType::Dates => {
                date::items(text).take(MOST_ITEMS).for_each(|item| self.observe_date(item, latest));
            }
            ColumnType::Amount | ColumnType::Number => match number::punctuation(text) {
                Some(Punctuation::Point | Punctuation::ThousandsComma) => self.decimal_point += 1,
                Some(Punctuation::Comma) => self.decimal_comma += 1,
                Some(Punctuation::ThousandsPoint) => self.thousands_point += 1,
                None => {}
            },
            _ => {}
        }
    }

    fn observe_date(&mut self, text: &str, latest: Option<Day>) {
        match date::read(text) {
            Ok(Written::MonthFirst(_)) => self.month_first += 1,
            Ok(Written::DayFirst(_)) => self.day_first += 1,
            Ok(Written::Either { .. }) => self.either_order += 1,
            Ok(Written::DayNumber(number)) => self.day_numbers.observe(number, latest),
            Ok(Written::Plain(_) | Written::ShortYear { .. }) | Err(_) => {}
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

    /// Reads a date. For a birth date, `born_by` is today.
    pub(in crate::extract) fn date(&self, text: &str, born_by: Option<Day>) -> Result<Day, Fault> {
        let day = self.resolve(date::read(text)?, born_by)?;
        born_by.map_or(Ok(day), |today| date::birth_date(day, today))
    }

    fn resolve(&self, written: Written, born_by: Option<Day>) -> Result<Day, Fault> {
        match written {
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
            Written::DayNumber(number) => match self.day_numbers.count() {
                Some(count) => count.day(number).ok_or(Fault::Unreadable),
                None if self.day_numbers.found().is_some() => Err(Fault::Because(
                    "is a bare day number, and programs count days from different years. Say how \
                     this file counts them, or export the dates as year-month-day.",
                )),
                None => Err(Fault::Unreadable),
            },
            Written::ShortYear { year, month, day } => {
                date::only_birth_date(year, month, day, born_by.ok_or(date::SHORT_YEAR)?)
            }
            Written::Plain(day) | Written::MonthFirst(day) | Written::DayFirst(day) => Ok(day),
        }
    }

    pub(in crate::extract) fn notices(&self) -> impl Iterator<Item = String> {
        let assumed = self.either_order > 0 && self.month_first + self.day_first == 0;
        [
            (self.is_day_first(), "This file's dates have the day first: 3/4/2020 is 3 April."),
            (assumed, "Dates are taken to have the month first: 3/4/2020 is March 4."),
            (self.decimal_comma(), "This file has decimal commas: 1.234,50 is $1,234.50."),
        ]
        .into_iter()
        .filter_map(|(applies, notice)| applies.then_some(notice))
        .map(str::to_owned)
        .chain(self.day_numbers.notice())
    }
}
