//! Dates that a program wrote as a bare number of days, each counting from a day of its own.

use std::str::FromStr;

use attest::calendar::Day;

/// From 1906, because a smaller number is more likely a year or an age, to 2099.
const SPREADSHEET_DAYS: std::ops::RangeInclusive<i32> = 2201..=73_050;
/// From 1880 to 1957 in SAS. A number nearer to zero is more likely a code for a missing value.
const EARLY_DAYS: std::ops::RangeInclusive<i32> = -29_219..=-1000;

/// What the bare numbers in a file's date columns count from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DayCount {
    /// Excel and other spreadsheets, from 1900.
    Spreadsheet,
    /// SAS and Stata, from 1960.
    Sas,
    /// R and Unix, from 1970.
    Unix,
    /// A workbook that is set to count from 1904.
    Spreadsheet1904,
}

impl DayCount {
    /// Every count, the commonest first.
    pub const ALL: [Self; 4] = [Self::Spreadsheet, Self::Sas, Self::Unix, Self::Spreadsheet1904];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spreadsheet => "spreadsheet",
            Self::Sas => "sas",
            Self::Unix => "unix",
            Self::Spreadsheet1904 => "1904",
        }
    }

    /// Which programs count this way, in words for staff.
    pub fn label(self) -> &'static str {
        match self {
            Self::Spreadsheet => "Excel or another spreadsheet, from 1900",
            Self::Sas => "SAS or Stata, from 1960",
            Self::Unix => "R or Unix, from 1970",
            Self::Spreadsheet1904 => "Excel's 1904 date system",
        }
    }

    /// The day that `number` stands for. Zero is what programs write for no date, so it is none.
    pub fn day(self, number: i32) -> Option<Day> {
        let (zero, is_date) = match self {
            Self::Spreadsheet => (Day::new(1899, 12, 30), SPREADSHEET_DAYS.contains(&number)),
            Self::Spreadsheet1904 => (Day::new(1904, 1, 1), SPREADSHEET_DAYS.contains(&number)),
            Self::Sas => (Day::new(1960, 1, 1), number != 0),
            Self::Unix => (Day::new(1970, 1, 1), number != 0),
        };
        let is_near = (*EARLY_DAYS.start()..=*SPREADSHEET_DAYS.end()).contains(&number);
        zero?.plus_days(number).filter(|_| is_date && is_near)
    }
}

impl FromStr for DayCount {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|count| count.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("choose one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// The bare numbers in a file's date columns, and how they are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct DayNumbers {
    /// The first of them.
    pub example: i32,
    /// Until there is one, the cells are reported and answer nothing.
    pub count: Option<DayCount>,
}

/// What a file shows, and what staff have said, about its day numbers.
#[derive(Debug, Default)]
pub(in crate::extract) struct DayEvidence {
    pub chosen: Option<DayCount>,
    /// How a spreadsheet would have counted in this file. A typed date has no such count.
    pub spreadsheet: Option<DayCount>,
    example: Option<i32>,
    has_negative: bool,
    /// The numbers in columns of past dates, and those that a count from 1960 puts in the future.
    past_dates: u64,
    too_late_from_1960: u64,
}

impl DayEvidence {
    /// Notes a number. `latest` is the last day that its column can hold, if that is known.
    pub(super) fn observe(&mut self, number: i32, latest: Option<Day>) {
        if SPREADSHEET_DAYS.contains(&number) || EARLY_DAYS.contains(&number) {
            self.example.get_or_insert(number);
            self.has_negative |= number < 0;
        }
        if let Some((day, latest)) = DayCount::Sas.day(number).zip(latest) {
            self.past_dates += 1;
            self.too_late_from_1960 += u64::from(day > latest);
        }
    }

    /// What staff chose. Failing that, a spreadsheet's count if any other would mean that most
    /// of the file's people are not born yet.
    pub(super) fn count(&self) -> Option<DayCount> {
        let is_settled = !self.has_negative && self.too_late_from_1960 * 2 > self.past_dates;
        self.chosen.or(self.spreadsheet.filter(|_| is_settled))
    }

    pub(in crate::extract) fn found(&self) -> Option<DayNumbers> {
        let example = self.example.filter(|_| self.spreadsheet.is_some())?;
        Some(DayNumbers { example, count: self.count() })
    }

    pub(super) fn notice(&self) -> Option<String> {
        let DayNumbers { example, count } = self.found()?;
        let reading = |count: DayCount| {
            count.day(example).map_or_else(|| "no date".to_owned(), |day| day.to_string())
        };
        Some(match count {
            None => format!(
                "Some dates are bare day numbers, which are ambiguous: {example} is {} in a \
                 spreadsheet and {} in SAS. They answer nothing until you say how they count.",
                reading(self.spreadsheet?),
                reading(DayCount::Sas)
            ),
            Some(count) if self.chosen.is_some() => format!(
                "Day numbers are read as you chose ({}): {example} is {}.",
                count.label(),
                reading(count)
            ),
            Some(count) => format!(
                "Bare day numbers are ambiguous. These are read as spreadsheet days, so that \
                 {example} is {}. Counted from 1960, as in SAS, most would be in the future.",
                reading(count)
            ),
        })
    }
}
