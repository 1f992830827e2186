//! Calendar quarters, each read as its first day.

use attest::calendar::Day;

use super::{Conventions, Fault, date::YEARS};

const UNREADABLE: Fault = Fault::Because("cannot be read. Type a quarter such as 2026Q3.");

/// Reads a quarter, or any date in it. One that is still to come is a slip, which would drop its
/// row from every sum over recent quarters.
pub(in crate::extract) fn read_quarter(
    text: &str,
    conventions: &Conventions,
    today: Day,
) -> Result<Day, Fault> {
    let (year, quarter) = match written(text) {
        Some(written) => written,
        None if is_quarter_notation(text) => return Err(UNREADABLE),
        None => match conventions.date(text, None).map(Day::parts) {
            Ok((year, month, _)) => (year, month.div_ceil(3)),
            Err(Fault::Unreadable) => return Err(UNREADABLE),
            Err(fault) => return Err(fault),
        },
    };
    match Day::new(year, quarter * 3 - 2, 1).ok_or(UNREADABLE)? {
        first if first > today => Err(Fault::Because("is a quarter still to come. Correct it.")),
        first => Ok(first),
    }
}

/// Whether the text is meant as a quarter and not as a date. Wage files write `20263` for the
/// third quarter of 2026, so a short bare number is never a day number here.
pub(in crate::extract) fn is_quarter_notation(text: &str) -> bool {
    let is_short_number = text.len() <= 6 && text.bytes().all(|byte| byte.is_ascii_digit());
    is_short_number || text.bytes().any(|byte| byte.eq_ignore_ascii_case(&b'q'))
}

/// The year and quarter of `2026Q3`, `2026-Q3`, `Q3 2026`, `3Q2026` or `20263`.
fn written(text: &str) -> Option<(i32, u8)> {
    let separators = [' ', '-', '/'];
    let (year, quarter) = match text.split_once(['Q', 'q']) {
        Some(("", rest)) => rest.split_at_checked(1).map(|(quarter, year)| (year, quarter))?,
        Some((quarter, year)) if quarter.len() == 1 => (year, quarter),
        Some(year_first) => year_first,
        None => text.split_at_checked(4)?,
    };
    let year: u32 = year.trim_matches(separators).parse().ok().filter(|it| YEARS.contains(it))?;
    match quarter.trim_matches(separators).as_bytes() {
        [digit @ b'1'..=b'4'] => Some((year.try_into().ok()?, digit - b'0')),
        _ => None,
    }
}
