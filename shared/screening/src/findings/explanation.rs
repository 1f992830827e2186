//! What a result rests on, what would change it, and what it is worth.
//!
//! Each part is data, for wording in any language, and can word itself in English and Spanish.
#![warn(missing_docs)]

use attest::{
    question::Question,
    text::{Language, Text, dollars},
};
use serde::Serialize;

use crate::{
    guidance::{CURRENT_INCOME, Period},
    rules::{Rulebook, Warning},
    sentences,
};

/// What [`Findings::explain`](super::Findings::explain) adds to a program's result.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Present exactly when the attested outcome is ineligible. It ignores all statements.
    pub attested: Option<Ineligibility>,
    /// Present exactly when the result is ineligible once the household's own word counts too.
    /// This is the one to tell the household. It offers nothing that they have already ruled out.
    pub provisional: Option<Ineligibility>,
    /// Absent if the pack gives no value, or if `provisional` is present. It is worked out from
    /// yes/no answers alone, so an assistant may see it.
    pub estimate: Option<Estimate>,
    /// The same, narrowed by the amount of today's income, which could be worked back from it.
    pub private_estimate: Option<Estimate>,
    /// Present if one of the program's figures is out of date.
    pub warning: Option<Warning>,
}

/// Why a program is ineligible.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Ineligibility {
    /// The names of the requirements that are not met.
    pub requirements: Vec<String>,
    /// The answers that rule them out. Never empty.
    pub grounds: Vec<Ground>,
    /// The household-only questions whose yes could change the result, by name. A change in
    /// income comes first, as [`CURRENT_INCOME`].
    pub unless: Vec<String>,
}

/// One answer that an ineligible result rests on.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The agency that the question is for.
    pub agency: String,
    /// The question, with this case's limits.
    pub question: Question,
    /// Its answer, which was given or follows from those that were.
    pub answer: bool,
    /// It is the household's word, and not the agency's.
    pub stated: bool,
    /// Present if the answer is that income is on the wrong side of a limit.
    pub income: Option<MissedLimit>,
}

/// An income limit that the household does not meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissedLimit {
    /// In whole dollars.
    pub limit: i64,
    /// What the limit is measured over.
    pub per: Period,
    /// Income is over the limit. Otherwise it is under it.
    pub over: bool,
    /// The year of the agency's record. Absent for a stated income, or if the pack names none.
    pub year: Option<i64>,
    /// Present if the record may be for this year instead, and the agency has not said which.
    pub earlier_year: Option<i64>,
}

/// What a program is worth, in dollars a year.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The lower end.
    pub least: i64,
    /// The upper end.
    pub most: i64,
    /// Names for [`Rulebook::source`].
    #[serde(skip)]
    pub sources: Vec<String>,
}

impl Ineligibility {
    /// A sentence for each ground, such as "2025 income was over $54,640."
    pub fn rests_on(&self, book: &Rulebook) -> Text {
        Text::from_fn(|language| {
            let sentences = self.grounds.iter().map(|ground| ground.sentence(book, language));
            sentences.collect::<Vec<_>>().join(" ")
        })
    }

    /// One sentence on what would change the result.
    pub fn would_change(&self, book: &Rulebook) -> Text {
        let guidance = book.guidance();
        let needs_more = self.grounds.iter().filter_map(|it| it.income).any(|missed| !missed.over);
        let income =
            if needs_more { sentences::INCOME_IS_HIGHER } else { sentences::INCOME_IS_LOWER };
        Text::from_fn(|language| {
            let clause = |name: &String| match guidance.question(name) {
                Some(question) => Some(question.unless.get(language).to_owned()),
                None => (name == CURRENT_INCOME).then(|| income.fill(guidance, language, &[])),
            };
            let either = |first: String, second: String| {
                sentences::OR_IF.fill(guidance, language, &[("first", &first), ("second", &second)])
            };
            let conditions = self.unless.iter().filter_map(clause).reduce(either);
            let conditions =
                conditions.unwrap_or_else(|| sentences::FACTS_CHANGE.fill(guidance, language, &[]));
            sentences::COULD_CHANGE_IF.fill(guidance, language, &[("conditions", &conditions)])
        })
    }
}

impl Ground {
    /// The answer, and whose it is.
    pub fn sentence(&self, book: &Rulebook, language: Language) -> String {
        if let Some(missed) = self.income {
            return missed.sentence(self.stated, book, language);
        }
        let sentence = match (self.stated, self.answer) {
            (true, true) => sentences::STATED_YES,
            (true, false) => sentences::STATED_NO,
            (false, true) => sentences::RECORD_SAYS_YES,
            (false, false) => sentences::RECORD_SAYS_NO,
        };
        let agency = book.agency_title(&self.agency, language);
        let question = book.wording(&self.agency, &self.question, language);
        sentence.fill(book.guidance(), language, &[("agency", agency), ("question", &question)])
    }
}

impl MissedLimit {
    fn sentence(self, stated: bool, book: &Rulebook, language: Language) -> String {
        let fill = |sentence: sentences::Sentence, values: &[(&str, &str)]| {
            sentence.fill(book.guidance(), language, values)
        };
        let income = match (self.earlier_year, self.year) {
            _ if stated => fill(sentences::INCOME_STATED, &[]),
            (Some(earlier), Some(year)) => fill(
                sentences::INCOME_IN_EITHER_YEAR,
                &[("earlier", &earlier.to_string()), ("year", &year.to_string())],
            ),
            (_, Some(year)) => fill(sentences::INCOME_IN_YEAR, &[("year", &year.to_string())]),
            (_, None) => fill(sentences::INCOME_ON_RECORD, &[]),
        };
        let amount = dollars(self.limit);
        let limit = match self.per {
            Period::Year if self.year.is_some() => amount,
            Period::Year => fill(sentences::A_YEAR, &[("amount", &amount)]),
            Period::Month => fill(sentences::A_MONTH, &[("amount", &amount)]),
        };
        let sentence = if self.over { sentences::INCOME_OVER } else { sentences::INCOME_UNDER };
        fill(sentence, &[("income", &income), ("limit", &limit)])
    }
}

impl Estimate {
    /// "Worth $288 to $3,576 a year."
    pub fn sentence(&self, book: &Rulebook) -> Text {
        let sentence = match self.least {
            least if least == self.most => sentences::WORTH_ABOUT,
            0 => sentences::WORTH_UP_TO,
            _ => sentences::WORTH_BETWEEN,
        };
        let (least, most) = (dollars(self.least), dollars(self.most));
        sentence.text(book.guidance(), &[("least", &least), ("most", &most)])
    }
}
