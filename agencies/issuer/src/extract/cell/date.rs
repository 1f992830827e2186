//! Dates: ISO, numeric in either order, written out, as SAS and Oracle write them, and bare day
//! numbers.

use attest::calendar::Day;

use super::{Fault, time::without_time};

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
pub(super) const YEARS: std::ops::RangeInclusive<u32> = 1880..=2200;
/// Nobody is older. An earlier birth date is a slip, or a placeholder such as 1900-01-01.
const OLDEST: i32 = 120;
/// The one common placeholder for an unknown birth date that is not that long ago.
const ALL_ONES: (i32, u8, u8) = (1911, 11, 11);

pub(super) const SHORT_YEAR: Fault = Fault::Because(
    "has a two-digit year, which could be in either century. Write all four digits.",
);
const NO_SUCH_DAY: Fault = Fault::Because("is not a day of the calendar. Correct it.");

/// A date, and what its spelling says about the order of day and month.
#[derive(Debug, Clone, Copy)]
pub(super) enum Written {
    Plain(Day),
    DayNumber(i32),
    /// `09-APR-88` or `09APR88`, which Oracle and SAS write unless they are told otherwise.
    ShortYear {
        year: u8,
        month: u8,
        day: u8,
    },
    MonthFirst(Day),
    DayFirst(Day),
    Either {
        month_first: Day,
        day_first: Day,
        dotted: bool,
    },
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
    if let Some(number) = day_number(text) {
        return Ok(Written::DayNumber(number));
    }
    let mut parts = text
        .split(['-', '/', '.', ',', ' '])
        .filter(|part| !part.is_empty() && position(&WEEKDAYS, part).is_none());
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(word), None, ..] if word == text && word.is_ascii() => one_word(word),
        [Some(first), Some(second), Some(third), None] => {
            three_parts([first, second, third], text.contains('.'))
        }
        _ => Err(Fault::Unreadable),
    }
}

/// The one year ending in these two digits in which someone alive `today` can have been born.
pub(super) fn only_birth_date(year: u8, month: u8, day: u8, today: Day) -> Result<Day, Fault> {
    let this_century = today.parts().0 / 100 * 100;
    let readings = [this_century - 100, this_century]
        .map(|century| Day::new(century + i32::from(year), month, day));
    if readings == [None, None] {
        return Err(NO_SUCH_DAY);
    }
    let mut possible =
        readings.into_iter().flatten().filter(|born| (0..=OLDEST).contains(&born.age_on(today)));
    match (possible.next(), possible.next()) {
        (Some(born), None) => Ok(born),
        _ => Err(SHORT_YEAR),
    }
}

/// The day, if someone alive `today` can have been born on it.
pub(super) fn birth_date(born: Day, today: Day) -> Result<Day, Fault> {
    let reason = if born > today {
        "which is in the future. Correct it."
    } else if born.age_on(today) > OLDEST || born.parts() == ALL_ONES {
        "which is a placeholder or too long ago to be true. Type the real date, or leave the \
         cell empty if it is unknown."
    } else {
        return Ok(born);
    };
    Err(Fault::Impossible(format!("gives the birth date {born}, {reason}")))
}

/// `19880409`, or SAS's `09APR1988`.
fn one_word(word: &str) -> Result<Written, Fault> {
    match word.find(|c: char| c.is_ascii_alphabetic()) {
        None if word.len() == 8 => {
            day(&word[..4], number(&word[4..6])?, &word[6..]).map(Written::Plain)
        }
        Some(month @ (1 | 2)) if word.len() > month + 3 => {
            three_parts([&word[..month], &word[month..month + 3], &word[month + 3..]], false)
        }
        _ => Err(Fault::Unreadable),
    }
}

fn three_parts([first, second, third]: [&str; 3], dotted: bool) -> Result<Written, Fault> {
    let year_first = first.len() == 4 && number(first).is_ok();
    let plain = match (position(&MONTHS, first), position(&MONTHS, second)) {
        (Some(month), _) => day(third, month, second),
        (_, Some(month)) if year_first => day(first, month, third),
        (_, Some(month)) if third.len() == 2 && second.bytes().all(|b| b.is_ascii_uppercase()) => {
            let small = |number: u32| u8::try_from(number).map_err(|_| NO_SUCH_DAY);
            let (year, day) = (small(number(third)?)?, small(number(first)?)?);
            return Ok(Written::ShortYear { year, month: small(month)?, day });
        }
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

/// A count of days of at most five digits. A fraction is the time of day.
fn day_number(text: &str) -> Option<i32> {
    let (days, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let size = days.strip_prefix('-').unwrap_or(days);
    (size.len() <= 5 && is_digits(size) && is_digits(fraction)).then(|| days.parse().ok())?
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
