//! The people on a case, as an agency needs them to find a record. They reach it on paper only.

use attest::{calendar::Day, identity::name_words, text::Language};
use serde::{Deserialize, Serialize};

use crate::phrase::Phrase;

/// In characters. Longer text would not fit the form, and is a slip of the clipboard.
const LONGEST: usize = 200;
const OLDEST: i32 = 125;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Applicant {
    pub name: String,
    pub birth_date: Day,
    /// Maiden, married or second surnames under which an agency may know them.
    pub other_surnames: String,
    pub address: String,
    /// Someone else in the household in whose name a record may be.
    pub other_adult: Option<OtherAdult>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherAdult {
    pub name: String,
    pub birth_date: Day,
}

impl Applicant {
    /// Someone of whom only the name and birth date are known.
    pub fn named(name: &str, birth_date: Day) -> Self {
        Self {
            name: name.to_owned(),
            birth_date,
            other_surnames: String::new(),
            address: String::new(),
            other_adult: None,
        }
    }
}

/// What is wrong with one typed value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    #[error("Type the person's full name.")]
    NoName,
    #[error("Use at most {LONGEST} characters.")]
    TooLong,
    #[error("Type a real date with a four-digit year, such as 3/27/1985.")]
    NotADate,
    #[error("A birth date cannot be in the future.")]
    NotBornYet,
    #[error("That is more than {OLDEST} years ago. Check the year.")]
    TooOld,
    #[error("The rules start on {0}. Choose that day or a later one.")]
    BeforeRules(Day),
    #[error("Type a whole number from {0} to {1}.")]
    OutOfRange(u32, u32),
    #[error("Choose at least one program.")]
    NoProgram,
}

/// Text on one line, without stray spaces.
pub fn read_text(typed: &str) -> Result<String, Mistake> {
    let text = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    (text.chars().count() <= LONGEST).then_some(text).ok_or(Mistake::TooLong)
}

pub fn read_name(typed: &str) -> Result<String, Mistake> {
    if name_words(typed).is_empty() { Err(Mistake::NoName) } else { read_text(typed) }
}

/// Reads `3/27/1985`, month first as in the United States, `1985-03-27`, or a date as the pages
/// print it: `March 27, 1985` or `27 de marzo de 1985`.
pub fn read_date(typed: &str) -> Result<Day, Mistake> {
    let parts: Vec<_> = typed.trim().split(['/', '-', '.']).map(str::trim).collect();
    let date = |year: &str, month: &str, day: &str| {
        Day::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
    };
    match parts[..] {
        [year, month, day] | [month, day, year] if year.len() == 4 => date(year, month, day),
        _ => None,
    }
    .or_else(|| read_written_date(typed))
    .ok_or(Mistake::NotADate)
}

fn read_written_date(typed: &str) -> Option<Day> {
    let typed = typed.to_lowercase();
    let words = typed.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !["", "de"].contains(word)).collect();
    let [first, second, year] = words[..] else { return None };
    let (month, day) = match read_month(first) {
        Some(month) => (month, second),
        None => (read_month(second)?, first),
    };
    Day::new(year.parse().ok().filter(|_| year.len() == 4)?, month, day.parse().ok()?)
}

/// The number of a month, from three or more letters of its name in lower case.
fn read_month(word: &str) -> Option<u8> {
    let numbered = |language| (1..).zip(Phrase::Months.get(language).split(' '));
    let mut months = Language::ALL.into_iter().flat_map(numbered);
    let found = months.find(|(_, name)| word.len() >= 3 && name.to_lowercase().starts_with(word));
    found.map(|(number, _)| number)
}

pub fn read_birth_date(typed: &str, today: Day) -> Result<Day, Mistake> {
    match read_date(typed)? {
        born if born > today => Err(Mistake::NotBornYet),
        born if born.age_on(today) > OLDEST => Err(Mistake::TooOld),
        born => Ok(born),
    }
}

/// Reads `4` or `$1,250`.
pub fn read_whole(typed: &str, least: u32, most: u32) -> Result<u32, Mistake> {
    let number = typed.trim().trim_start_matches('$').replace(',', "").parse().ok();
    number.filter(|number| (least..=most).contains(number)).ok_or(Mistake::OutOfRange(least, most))
}
