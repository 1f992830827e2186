//! The form of a first sitting: what was typed, and what it means once every part of it is right.

use attest::{
    calendar::Day,
    collections::VecMap,
    request::{DEFAULT_DAYS, LONGEST_DAYS, Terms},
    text::Language,
};
use screening::{
    case::{TooFarAhead, check_screening_date},
    pack::Pack,
};
use serde::{Deserialize, Serialize};
use wording::LanguageTag;

use crate::applicant::{
    Applicant, Mistake, OtherAdult, read_birth_date, read_date, read_name, read_text, read_whole,
};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Name,
    BirthDate,
    OtherSurnames,
    Address,
    OtherAdult,
    OtherBirthDate,
    /// One of the rule pack's terms.
    Term(String),
    Programs,
    ScreeningDate,
    Days,
}

pub type Mistakes = VecMap<Field, Mistake>;

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub typed: VecMap<Field, String>,
    pub programs: Vec<String>,
    pub language: Language,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Intake {
    pub applicant: Applicant,
    pub terms: Terms,
    /// In the pack's order.
    pub programs: Vec<String>,
    pub language: Language,
    /// How long newly signed forms last.
    pub days: i32,
}

impl Intake {
    /// `current`, with the changes that were made to `original` to give this. So saving a form
    /// does not undo what an assistant changed while the form was open.
    #[must_use]
    pub fn rebased(self, original: &Self, current: Self) -> Self {
        fn pick<T: PartialEq>(typed: T, original: &T, current: T) -> T {
            if typed == *original { current } else { typed }
        }
        let mut terms = current.terms;
        terms.screening_date =
            pick(self.terms.screening_date, &original.terms.screening_date, terms.screening_date);
        for (name, value) in self.terms.declared {
            if original.terms.declared.get(&name) != Some(&value) {
                terms.declared.insert(name, value);
            }
        }
        Self {
            applicant: pick(self.applicant, &original.applicant, current.applicant),
            terms,
            programs: pick(self.programs, &original.programs, current.programs),
            language: pick(self.language, &original.language, current.language),
            days: pick(self.days, &original.days, current.days),
        }
    }
}

/// A new case's form as it is stored, encrypted, until the case is created.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedDraft {
    day: Day,
    typed: Vec<(Field, String)>,
    programs: Vec<String>,
    language: Language,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reads: Option<LanguageTag>,
}

impl SavedDraft {
    /// `draft` as it was typed `today`.
    pub fn new(draft: Draft, today: Day) -> Self {
        let Draft { typed, programs, language } = draft;
        Self { day: today, typed: typed.into_iter().collect(), programs, language, reads: None }
    }

    /// The same, for a household that reads `tag`, which a [`Draft`] may be unable to name.
    #[must_use]
    pub fn in_language(self, tag: LanguageTag) -> Self {
        Self { reads: Some(tag), ..self }
    }

    /// The language that the household reads.
    pub fn language(&self) -> LanguageTag {
        self.reads.clone().unwrap_or_else(|| self.language.into())
    }

    /// The form, if it was typed `today`. An older one has the wrong screening date, and most
    /// likely a household that has left.
    pub fn resume(self, today: Day) -> Option<Draft> {
        let Self { day, typed, programs, language, .. } = self;
        (day == today).then(|| Draft { typed: typed.into_iter().collect(), programs, language })
    }
}

impl Draft {
    /// An empty form, for every program as of `today`.
    pub fn new(pack: &Pack, today: Day) -> Self {
        let typed =
            [(Field::ScreeningDate, typed_date(today)), (Field::Days, DEFAULT_DAYS.to_string())];
        Self { typed: typed.into(), programs: pack.program_names(), language: Language::default() }
    }

    pub fn get(&self, field: &Field) -> &str {
        self.typed.get(field).map_or("", String::as_str)
    }

    /// Refuses a screening date more than a year ahead. Call it beside [`Self::read`], which
    /// reports every other mistake.
    pub fn check_screening_date(&self, today: Day) -> Result<(), TooFarAhead> {
        let date = read_date(self.get(&Field::ScreeningDate));
        date.map_or(Ok(()), |date| check_screening_date(date, today))
    }

    /// Gives every mistake at once.
    pub fn read(&self, pack: &Pack, today: Day) -> Result<Intake, Mistakes> {
        let mut reader = Reader { draft: self, mistakes: Mistakes::new() };
        let applicant = reader.applicant(today);
        let terms = reader.terms(pack);
        let days =
            reader.read(Field::Days, |text| read_whole(text, 1, LONGEST_DAYS.unsigned_abs()));
        let mut programs = pack.program_names();
        programs.retain(|program| self.programs.contains(program));
        if programs.is_empty() {
            reader.mistakes.insert(Field::Programs, Mistake::NoProgram);
        }
        match (applicant, terms, days) {
            (Some(applicant), Some(terms), Some(days)) if reader.mistakes.is_empty() => {
                Ok(Intake {
                    applicant,
                    terms,
                    programs,
                    language: self.language,
                    days: days.cast_signed(),
                })
            }
            _ => Err(reader.mistakes),
        }
    }
}

impl From<Intake> for Draft {
    fn from(Intake { applicant, terms, programs, language, days }: Intake) -> Self {
        let mut typed = VecMap::new();
        typed.insert(Field::Name, applicant.name);
        typed.insert(Field::BirthDate, typed_date(applicant.birth_date));
        typed.insert(Field::OtherSurnames, applicant.other_surnames);
        typed.insert(Field::Address, applicant.address);
        typed.insert(Field::ScreeningDate, typed_date(terms.screening_date));
        typed.insert(Field::Days, days.to_string());
        if let Some(other) = applicant.other_adult {
            typed.insert(Field::OtherAdult, other.name);
            typed.insert(Field::OtherBirthDate, typed_date(other.birth_date));
        }
        typed.extend(
            terms.declared.into_iter().map(|(name, value)| (Field::Term(name), value.to_string())),
        );
        Self { typed, programs, language }
    }
}

struct Reader<'a> {
    draft: &'a Draft,
    mistakes: Mistakes,
}

impl Reader<'_> {
    fn read<T>(&mut self, field: Field, parse: impl Fn(&str) -> Result<T, Mistake>) -> Option<T> {
        parse(self.draft.get(&field)).map_err(|mistake| self.mistakes.insert(field, mistake)).ok()
    }

    fn person(&mut self, name: Field, birth_date: Field, today: Day) -> Option<(String, Day)> {
        self.read(name, read_name).zip(self.read(birth_date, |text| read_birth_date(text, today)))
    }

    fn applicant(&mut self, today: Day) -> Option<Applicant> {
        let person = self.person(Field::Name, Field::BirthDate, today);
        let other_surnames = self.read(Field::OtherSurnames, read_text);
        let address = self.read(Field::Address, read_text);
        let blank = |field| self.draft.get(&field).trim().is_empty();
        let other_adult = if blank(Field::OtherAdult) && blank(Field::OtherBirthDate) {
            None
        } else {
            let (name, birth_date) =
                self.person(Field::OtherAdult, Field::OtherBirthDate, today)?;
            Some(OtherAdult { name, birth_date })
        };
        let (name, birth_date) = person?;
        Some(Applicant {
            name,
            birth_date,
            other_surnames: other_surnames?,
            address: address?,
            other_adult,
        })
    }

    fn terms(&mut self, pack: &Pack) -> Option<Terms> {
        let mut declared = VecMap::new();
        for term in &pack.terms {
            let field = Field::Term(term.name.clone());
            let value = self.read(field, |text| read_whole(text, term.least, term.most));
            declared.extend(value.map(|value| (term.name.clone(), value)));
        }
        let screening_date = self.read(Field::ScreeningDate, |text| match read_date(text)? {
            day if day < pack.valid_from => Err(Mistake::BeforeRules(pack.valid_from)),
            day => Ok(day),
        })?;
        Some(Terms { screening_date, declared })
    }
}

/// A date as people in the United States type it.
pub(crate) fn typed_date(date: Day) -> String {
    let (year, month, day) = date.parts();
    format!("{month}/{day}/{year}")
}
