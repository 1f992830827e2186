//! Dates, and which of them are birth dates.

use std::collections::BTreeSet;

use super::{
    finding::{Confidence, Kind},
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Token},
};

const MONTHS: [&[&str]; 12] = [
    &["january", "jan", "enero", "ene"],
    &["february", "feb", "febrero"],
    &["march", "mar", "marzo"],
    &["april", "apr", "abril", "abr"],
    &["may", "mayo"],
    &["june", "jun", "junio"],
    &["july", "jul", "julio"],
    &["august", "aug", "agosto", "ago"],
    &["september", "sep", "sept", "septiembre", "setiembre"],
    &["october", "oct", "octubre"],
    &["november", "nov", "noviembre"],
    &["december", "dec", "diciembre", "dic"],
];
/// The most tokens between a name and a date in one row of a table.
const ROW_TOKENS: usize = 16;
const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th", "º"];

/// A date as written. A part that was left out is 0, and a year may have only two digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Date {
    year: u16,
    month: u16,
    day: u16,
}

impl Date {
    /// Whether the two can be one day, given that countries disagree on whether the month is first.
    fn can_be(self, other: Self) -> bool {
        let same_year = self.year == other.year || self.year == other.year % 100;
        let days = [(other.month, other.day), (other.day, other.month)];
        same_year && days.contains(&(self.month, self.day))
    }

    /// The ways to write it as eight digits.
    pub(super) fn as_digits(self) -> [String; 3] {
        let Self { year, month, day } = self;
        [
            format!("{month:02}{day:02}{year}"),
            format!("{day:02}{month:02}{year}"),
            format!("{year}{month:02}{day:02}"),
        ]
    }
}

pub(super) fn find(scan: &mut Scan, birth_dates: &[Date]) {
    for start in 0..scan.len() {
        if !scan.is_free(start) || scan.continues_number(start) {
            continue;
        }
        if let Some((date, end)) = date_at(scan, start) {
            let is_birth =
                birth_dates.iter().any(|known| date.can_be(*known)) || has_birth_label(scan, start);
            let kind = if is_birth { Kind::BirthDate } else { Kind::Date };
            scan.claim(start..end, kind, Confidence::High);
        } else if scan.at(start).is_digits()
            && let Some(end) = bare_date_end(scan, start)
            && has_birth_label(scan, start)
        {
            scan.claim(start..end, Kind::BirthDate, Confidence::Medium);
        }
    }
}

/// Finds birth dates that have no label of their own: those labelled elsewhere on the page, and
/// those on a person's line that are years older than the page's latest date.
pub(super) fn find_unlabelled_birth_dates(scan: &mut Scan) {
    let starts = (0..scan.len()).filter(|at| scan.starts_claim(*at));
    let dates: Vec<(usize, Date, usize)> = starts
        .filter_map(|start| date_at(scan, start).map(|(date, end)| (start, date, end)))
        .filter(|(_, date, _)| date.year > 0 && date.day > 0)
        .collect();
    let labelled = dates.iter().filter(|(start, ..)| scan.kind_at(*start) == Some(Kind::BirthDate));
    let labelled: BTreeSet<Date> = labelled.map(|(_, date, _)| *date).collect();
    let latest = dates.iter().map(|(_, date, _)| date.year).max().unwrap_or(0);
    for (start, date, end) in dates {
        let mut line =
            (0..start).rev().take(ROW_TOKENS).take_while(|at| scan.at(at + 1).gap < Gap::Line);
        let is_old = date.year >= 1900 && date.year + 2 <= latest;
        let is_birth = labelled.contains(&date)
            || is_old && line.any(|at| scan.kind_at(at) == Some(Kind::Person));
        if is_birth && scan.kind_at(start) == Some(Kind::Date) {
            scan.release(start..end);
            scan.claim(start..end, Kind::BirthDate, Confidence::Low);
        }
    }
}

/// The date that starts at a token, and its end.
pub(super) fn date_at(scan: &Scan, start: usize) -> Option<(Date, usize)> {
    in_figures(scan, start).or_else(|| with_month_name(scan, start))
}

fn has_birth_label(scan: &Scan, value: usize) -> bool {
    let is_dotted = |last: usize| {
        (0..5).map(|steps| &scan.before(last, steps).text).eq(["b", ".", "o", ".", "d"])
    };
    scan.labels(value).has(Tag::BirthLabel) || scan.lead(value).is_some_and(is_dotted)
}

/// The end of a year, or of a date in boxes or with no separators. Only a label tells these apart
/// from other numbers.
fn bare_date_end(scan: &Scan, start: usize) -> Option<usize> {
    let mut digits = 0;
    let mut end = year(scan.at(start)).map(|_| start + 1);
    for at in start..start + 16 {
        let token = scan.at(at);
        if at > start && token.gap >= Gap::Line || !token.is_digits() && token.text != "/" {
            break;
        }
        digits += token.digits();
        if token.is_digits() && matches!(digits, 6 | 8) {
            end = Some(at + 1);
        }
    }
    end.filter(|end| !scan.joins_digits(*end, &["-", ".", ","]))
}

fn in_figures(scan: &Scan, start: usize) -> Option<(Date, usize)> {
    let separator = scan.at(start + 1);
    if !scan.at(start).is_digits() || !separator.is_near() || !separator.is_one_of(&["/", "-", "."])
    {
        return None;
    }
    let [first, second, third] = [0, 2, 4].map(|offset| scan.at(start + offset));
    if scan.at(start + 3).text != separator.text || !third.is_digits() {
        let date = Date { year: year(second)?, month: day(first)?, day: 0 };
        return (separator.text == "/" && date.month <= 12).then_some((date, start + 3));
    }
    let date = match year(first) {
        Some(year) => Date { year, month: day(second)?, day: day(third)? },
        None => Date { year: any_year(third)?, month: day(first)?, day: day(second)? },
    };
    // More groups make a phone number, unless they are the second date of a range.
    let goes_on = scan.joins_digits(start + 5, &[&separator.text])
        && (first.digits() < 4 && third.digits() < 4);
    (date.month.min(date.day) <= 12 && !goes_on).then_some((date, start + 5))
}

/// Such as "March 9, 1984", "9th of March", "9 de marzo de 1984", "09-MAR-84" and "March 1984".
fn with_month_name(scan: &Scan, start: usize) -> Option<(Date, usize)> {
    let follows = |at: usize| Some(scan.at(at)).filter(|token| token.gap <= Gap::Line);
    let mut date = Date { year: 0, month: 0, day: 0 };
    let mut end = start;
    if let Some(day) = day(scan.at(start)) {
        date.day = day;
        end = scan.skip(scan.skip(start + 1, ORDINAL_ENDINGS), &["of", "de", "-", "/"]);
        follows(end)?;
    }
    date.month = month(scan.at(end))?;
    end += 1;
    let next = scan.skip(end, &[".", "-"]);
    if date.day == 0
        && let Some(day) = day(scan.at(next)).filter(|_| scan.at(next).is_near())
        && !scan.joins_digits(next + 1, &["/", "."])
    {
        date.day = day;
        end = scan.skip(next + 1, ORDINAL_ENDINGS);
    }
    let next = scan.skip(scan.skip(end, &["."]), &[",", "de", "del", "of", "-", "/"]);
    let is_joined = scan.at(next).is_attached() && scan.before(next, 1).is_one_of(&["-", "/"]);
    if let Some(year) = follows(next).and_then(if is_joined { any_year } else { year }) {
        date.year = year;
        end = next + 1;
    }
    (date.day > 0 || date.year > 0).then_some((date, end))
}

fn month(token: &Token) -> Option<u16> {
    if !token.is(Tag::NumberWord) {
        return None;
    }
    (1..).zip(MONTHS).find(|(_, names)| token.is_one_of(names)).map(|(month, _)| month)
}

fn day(token: &Token) -> Option<u16> {
    token.text.parse().ok().filter(|day| token.digits() <= 2 && (1..=31).contains(day))
}

pub(super) fn year(token: &Token) -> Option<u16> {
    token.text.parse().ok().filter(|year| token.digits() == 4 && (1900..2100).contains(year))
}

/// A year of four digits or of two.
fn any_year(token: &Token) -> Option<u16> {
    year(token).or_else(|| token.text.parse().ok().filter(|_| token.digits() == 2))
}
