//! Dates: ISO, numeric in either order, written out, and spreadsheet serial numbers.

use attest::calendar::Day;

use super::Fault;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const YEARS: std::ops::RangeInclusive<u32> = 1880..=2200;
/// From 1906, because a smaller number is more likely a year or an age, to 2099.
const SERIALS: std::ops::RangeInclusive<i32> = 2201..=73_050;

const SHORT_YEAR: Fault = Fault::Because(
    "has a two-digit year, which could be in either century. Write all four digits.",
);
const NO_SUCH_DAY: Fault = Fault::Because("is not a day of the calendar. Correct it.");

/// A date, and what its spelling says about the order of day and month.
#[derive(Debug, Clone, Copy)]
pub(super) enum Written {
    Plain(Day),
    Serial(Day),
    MonthFirst(Day),
    DayFirst(Day),
    Either { month_first: Day, day_first: Day, dotted: bool },
}

/// The dates of a list. Commas and spaces separate them only where they are not part of one.
pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split([';', '|']).flat_map(|part| {
        let several = part.len() > 12 && read(part.trim_ascii()).is_err();
        let spaced = several && !part.contains(',');
        part.split(move |c| (several && c == ',') || (spaced && c == ' '))
    });
    parts.map(str::trim_ascii).filter(|item| !item.is_empty())
}

pub(super) fn read(text: &str) -> Result<Written, Fault> {
    // Most dates are ISO, and a million of them are worth the short cut.
    if let [b'0'..=b'9', _, _, _, b'-', b'0'..=b'9', _, b'-', b'0'..=b'9', b'0'..=b'9'] =
        text.as_bytes()
    {
        return day(&text[..4], number(&text[5..7])?, &text[8..]).map(Written::Plain);
    }
    let text = without_time(text);
    let mut parts = text
        .split(['-', '/', '.', ',', ' '])
        .filter(|part| !part.is_empty() && position(&WEEKDAYS, part).is_none());
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(digits), None, ..] if digits.len() == 8 && digits.is_ascii() && digits == text => {
            day(&digits[..4], number(&digits[4..6])?, &digits[6..]).map(Written::Plain)
        }
        [Some(days), fraction, None, _] if text.starts_with(days) => serial(text, days, fraction),
        [Some(first), Some(second), Some(third), None] => {
            three_parts([first, second, third], text.contains('.'))
        }
        _ => Err(Fault::Unreadable),
    }
}

fn three_parts([first, second, third]: [&str; 3], dotted: bool) -> Result<Written, Fault> {
    let year_first = first.len() == 4 && number(first).is_ok();
    let plain = match (position(&MONTHS, first), position(&MONTHS, second)) {
        (Some(month), _) => day(third, month, second),
        (_, Some(month)) if year_first => day(first, month, third),
        (_, Some(month)) => day(third, month, first),
        _ if year_first => day(first, number(second)?, third),
        _ => {
            return match (day(third, number(first)?, second), day(third, number(second)?, first)) {
                (Ok(one), Ok(other)) if one == other => Ok(Written::Plain(one)),
                (Ok(month_first), Ok(day_first)) => {
                    Ok(Written::Either { month_first, day_first, dotted })
                }
                (Ok(day), _) => Ok(Written::MonthFirst(day)),
                (_, other) => other.map(Written::DayFirst),
            };
        }
    };
    plain.map(Written::Plain)
}

fn serial(text: &str, days: &str, fraction: Option<&str>) -> Result<Written, Fault> {
    let is_time = |digits: &str| {
        text[days.len()..].starts_with('.') && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let days = days.parse().ok().filter(|days| SERIALS.contains(days));
    let day = days
        .filter(|_| fraction.is_none_or(is_time))
        .and_then(|days| Day::new(1899, 12, 30)?.plus_days(days));
    day.map(Written::Serial).ok_or(Fault::Unreadable)
}

fn day(year: &str, month: u32, day: &str) -> Result<Day, Fault> {
    let ordinal = |fault| {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| day.strip_suffix(suffix));
        number(digits.ok_or(fault)?)
    };
    let (digits, year, day) = (year.len(), number(year)?, number(day).or_else(ordinal)?);
    if digits == 2 {
        return Err(SHORT_YEAR);
    }
    if !YEARS.contains(&year) {
        return Err(Fault::Because("has a year that cannot be right. Correct it."));
    }
    let date = || Day::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
    date().ok_or(NO_SUCH_DAY)
}

fn number(digits: &str) -> Result<u32, Fault> {
    digits.parse().ok().filter(|_| digits.as_bytes()[0] != b'+').ok_or(Fault::Unreadable)
}

/// Which of `names` the word is or abbreviates, counted from 1.
fn position(names: &[&str], word: &str) -> Option<u32> {
    if word.len() < 3 || !word.as_bytes()[0].is_ascii_alphabetic() {
        return None;
    }
    let abbreviates =
        |name: &str| name.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    (1..).zip(names).find_map(|(position, name)| abbreviates(name).then_some(position))
}

/// Databases write a time after every date. A second date after it must not be lost with it.
fn without_time(text: &str) -> &str {
    let Some((before, time)) = text.split_once(':') else { return text };
    let is_time = time.len() <= 20
        && time.matches('-').count() <= 1
        && time.bytes().all(|byte| byte.is_ascii_digit() || b":.+- APMZUTCapm".contains(&byte));
    let date = before.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix([' ', 'T']);
    date.filter(|_| is_time).unwrap_or(text)
}
