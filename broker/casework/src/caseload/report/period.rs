//! The days that a report covers.

use attest::calendar::Day;

use crate::applicant::{Mistake, read_date};

/// From one day to another, with both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// Its first day.
    pub from: Day,
    /// Its last day.
    pub to: Day,
}

/// Why two typed dates are no period.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PeriodError {
    /// The first cannot be read.
    #[error(transparent)]
    From(Mistake),
    /// The second cannot be read.
    #[error(transparent)]
    To(Mistake),
    /// They are in the wrong order.
    #[error("The last day cannot come before the first.")]
    Backwards,
}

impl Period {
    /// Reads two dates as a caseworker types them.
    pub fn read(from: &str, to: &str) -> Result<Self, PeriodError> {
        let from = read_date(from).map_err(PeriodError::From)?;
        let to = read_date(to).map_err(PeriodError::To)?;
        if from <= to { Ok(Self { from, to }) } else { Err(PeriodError::Backwards) }
    }

    /// The calendar month that has `day`.
    pub fn month(day: Day) -> Self {
        Self::months(day, 1)
    }

    /// The calendar quarter that has `day`.
    pub fn quarter(day: Day) -> Self {
        Self::months(day, 3)
    }

    /// The calendar year that has `day`.
    pub fn year(day: Day) -> Self {
        Self::months(day, 12)
    }

    /// The day before its first.
    pub fn eve(self) -> Day {
        self.from.plus_days(-1).unwrap_or(self.from)
    }

    /// Whether `day` is one of its days.
    pub fn contains(self, day: Day) -> bool {
        (self.from..=self.to).contains(&day)
    }

    /// The part that has `day`, of a year that is cut into parts of `length` months.
    fn months(day: Day, length: u8) -> Self {
        let (year, month, _) = day.parts();
        let first = month - (month - 1) % length;
        let last = (28..=31).rev().find_map(|last| Day::new(year, first + length - 1, last));
        Self { from: Day::new(year, first, 1).unwrap_or(day), to: last.unwrap_or(day) }
    }
}
