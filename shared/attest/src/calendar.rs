//! Days and instants. Nothing here reads a clock: the time is always passed in.

use std::{fmt, str::FromStr};

use time::{Date, Duration, Month, Time, UtcDateTime};

use crate::encoding::Unreadable;

/// A calendar day in the years 1 to 9999, written `2026-12-25`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(Date);

impl Day {
    pub fn new(year: i32, month: u8, day: u8) -> Option<Self> {
        Self::from_date(Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?)
    }

    fn from_date(date: Date) -> Option<Self> {
        (1..=9999).contains(&date.year()).then_some(Self(date))
    }

    /// Year, month and day of the month.
    pub fn parts(self) -> (i32, u8, u8) {
        (self.0.year(), self.0.month().into(), self.0.day())
    }

    pub fn plus_days(self, days: i32) -> Option<Self> {
        Self::from_date(self.0.checked_add(Duration::days(days.into()))?)
    }

    /// The birthdays that someone born on this day has reached on `day`. Someone born on
    /// 29 February has their birthday on 1 March in other years.
    pub fn age_on(self, day: Self) -> i32 {
        let ((born, birth_month, birth_day), (year, month, day)) = (self.parts(), day.parts());
        year - born - i32::from((month, day) < (birth_month, birth_day))
    }

    /// The days from this day to `day`, negative if that is earlier.
    pub fn days_until(self, day: Self) -> i32 {
        day.0.to_julian_day() - self.0.to_julian_day()
    }

    /// The calendar quarters from this day's to that of `day`: 1 from September 30 to October 1.
    pub fn quarters_until(self, day: Self) -> i32 {
        let number = |(year, month, _): (i32, u8, u8)| year * 4 + i32::from((month - 1) / 3);
        number(day.parts()) - number(self.parts())
    }

    /// Midnight UTC.
    pub fn start(self) -> Timestamp {
        Timestamp(UtcDateTime::new(self.0, Time::MIDNIGHT))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

impl FromStr for Day {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        three_numbers(text, '-', 4)
            .and_then(|(year, month, day)| Self::new(year.into(), month, day))
            .ok_or_else(|| Unreadable::new(text, "a date such as 2026-12-25"))
    }
}

serde_as_text!(Day);

/// An instant to the second, from 1970 to 9999, written `2026-12-25T09:30:00Z`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(UtcDateTime);

impl Timestamp {
    /// Instants out of range become the nearest one in range.
    pub fn from_unix(seconds: i64) -> Self {
        let seconds = seconds.clamp(0, UtcDateTime::MAX.unix_timestamp());
        Self(UtcDateTime::from_unix_timestamp(seconds).unwrap_or(UtcDateTime::UNIX_EPOCH))
    }

    pub fn unix(self) -> i64 {
        self.0.unix_timestamp()
    }

    #[must_use]
    pub fn plus_seconds(self, seconds: i64) -> Self {
        Self::from_unix(self.unix().saturating_add(seconds))
    }

    #[must_use]
    pub fn plus_days(self, days: i32) -> Self {
        self.plus_seconds(i64::from(days) * 86_400)
    }

    /// The day in UTC.
    pub fn day(self) -> Day {
        Day(self.0.date())
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (hour, minute, second) = self.0.as_hms();
        write!(f, "{}T{hour:02}:{minute:02}:{second:02}Z", self.day())
    }
}

impl FromStr for Timestamp {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let read = || {
            let (day, time) = text.strip_suffix('Z')?.split_once('T')?;
            let (hour, minute, second) = three_numbers(time, ':', 2)?;
            let time = Time::from_hms(hour.try_into().ok()?, minute, second).ok()?;
            Some(Self(UtcDateTime::new(day.parse::<Day>().ok()?.0, time)))
        };
        read().ok_or_else(|| Unreadable::new(text, "a time such as 2026-12-25T09:30:00Z"))
    }
}

serde_as_text!(Timestamp);

/// `#[serde(with = "attest::calendar::unix")]`: a timestamp as seconds since 1970.
pub mod unix {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Timestamp;

    pub fn serialize<S: Serializer>(time: &Timestamp, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_i64(time.unix())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Timestamp, D::Error> {
        i64::deserialize(from).map(Timestamp::from_unix)
    }
}

/// A reading of the wall clock, in milliseconds since 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_unix(self.0 / 1000)
    }
}

impl From<Timestamp> for Moment {
    fn from(time: Timestamp) -> Self {
        Self(time.unix() * 1000)
    }
}

/// Reads `2026-12-25` or `09:30:00`. The `time` crate's own parser would add to every download.
fn three_numbers(text: &str, separator: char, first_width: usize) -> Option<(u16, u8, u8)> {
    let mut parts = text.split(separator);
    let mut next = |width| {
        parts.next().filter(|part| part.len() == width && part.bytes().all(|b| b.is_ascii_digit()))
    };
    let numbers =
        (next(first_width)?.parse().ok()?, next(2)?.parse().ok()?, next(2)?.parse().ok()?);
    parts.next().is_none().then_some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn age(born: &str, on: &str) -> i32 {
        born.parse::<Day>().unwrap().age_on(on.parse().unwrap())
    }

    #[test]
    fn a_birthday_counts_on_the_day() {
        assert_eq!(age("2021-03-15", "2026-03-14"), 4);
        assert_eq!(age("2021-03-15", "2026-03-15"), 5);
    }

    #[test]
    fn a_leap_day_birthday_falls_on_the_first_of_march() {
        assert_eq!(age("2020-02-29", "2025-02-28"), 4);
        assert_eq!(age("2020-02-29", "2025-03-01"), 5);
        assert_eq!(age("2020-02-29", "2024-02-29"), 4);
    }

    #[test]
    fn only_iso_text_is_read() {
        let time: Timestamp = "2026-12-25T09:30:00Z".parse().unwrap();
        assert_eq!(
            (time.unix(), time.to_string().as_str()),
            (1_798_191_000, "2026-12-25T09:30:00Z")
        );
        for text in ["2026-02-30", "2026-2-03", "+026-02-03", "2026-02-03-01", "0000-01-01", ""] {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
    }
}
