//! Words a pack's questions and results in one language.

use attest::{
    calendar::Day,
    question::Question,
    text::{Text, dollars},
};
use screening::{
    findings::{Estimate, Ground, Ineligibility, MissedLimit, Obstacle},
    guidance::{CURRENT_INCOME, HOUSEHOLD, Period},
    rules::{Rulebook, Warning},
    sentences::{self, Sentence},
};

use crate::{
    catalog::Catalog,
    message::Message,
    template::{fill, long_date},
};

/// One pack in one language. The pack's own sentences take the place of the standard ones.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Wording<'a> {
    /// The language.
    pub catalog: &'a Catalog,
    /// The pack and its schemas.
    pub book: &'a Rulebook,
}

impl<'a> Wording<'a> {
    /// `catalog` must have been compiled for `book`.
    pub fn new(catalog: &'a Catalog, book: &'a Rulebook) -> Self {
        Self { catalog, book }
    }

    /// A text of the pack, a schema or the office.
    pub fn text(self, text: &'a Text) -> &'a str {
        self.catalog.text(text)
    }

    /// A message, with any placeholders still in it.
    pub fn get(self, message: Message) -> &'a str {
        match self.book.guidance().sentences.get(message.id()) {
            Some(own) => self.text(own),
            None => self.catalog.message(message),
        }
    }

    /// A message with its placeholders filled in.
    pub fn fill(self, message: Message, values: &[(&str, &str)]) -> String {
        fill(self.get(message), values)
    }

    /// One of the standard sentences of a result.
    pub fn sentence(self, sentence: Sentence, values: &[(&str, &str)]) -> String {
        let standard = Text { en: sentence.en.to_owned(), es: sentence.es.to_owned() };
        let own = self.book.guidance().sentences.get(sentence.name);
        fill(self.catalog.text(own.unwrap_or(&standard)), values)
    }

    /// "Bring: proof of address."
    pub fn labelled(self, label: &str, text: &str) -> String {
        self.fill(Message::Labelled, &[("label", label), ("text", text)])
    }

    /// "March 4, 1985": a date that cannot be misread.
    pub fn date(self, date: Day) -> String {
        long_date(date, self.get(Message::LongDate), self.get(Message::Months))
    }

    /// "Yes", "No" or, for `None`, "Don't know".
    pub fn reply(self, reply: Option<bool>) -> &'a str {
        self.get(match reply {
            Some(true) => Message::Yes,
            Some(false) => Message::No,
            None => Message::DontKnow,
        })
    }

    /// An agency's name for people.
    pub fn agency(self, agency: &'a str) -> &'a str {
        self.book.schema(agency).map_or(agency, |schema| self.text(&schema.title))
    }

    /// A program's name for people.
    pub fn program(self, program: &'a str) -> &'a str {
        self.book.pack.program(program).map_or(program, |program| self.text(&program.title))
    }

    /// A question to an agency, or a household-only one.
    pub fn question(self, agency: &str, question: &Question) -> String {
        let own = self.book.guidance().question(&question.predicate);
        if let Some(own) = own.filter(|_| agency == HOUSEHOLD) {
            return self.text(&own.question).to_owned();
        }
        let predicate = self.book.schema(agency).and_then(|schema| schema.predicate(question));
        let Some(predicate) = predicate else { return question.to_string() };
        let mut words = Vec::new();
        for (parameter, argument) in predicate.parameters.iter().zip(&question.arguments) {
            let word = match parameter.wording.get(&argument.to_string()) {
                Some(text) => self.text(text).to_owned(),
                None => parameter.word(argument, attest::text::Language::En),
            };
            words.push((parameter.name.as_str(), word));
        }
        let values: Vec<_> = words.iter().map(|(name, word)| (*name, word.as_str())).collect();
        fill(self.text(&predicate.question), &values)
    }

    /// Why a program is not settled.
    pub fn obstacle(self, obstacle: &'a Obstacle) -> String {
        let agency = self.agency(obstacle.agency.as_deref().unwrap_or_default());
        self.sentence(obstacle.reason.explanation(), &[("agency", agency)])
    }

    /// One answer that a refusal rests on, such as "2025 income was over $54,640."
    pub fn ground(self, ground: &'a Ground) -> String {
        if let Some(missed) = ground.income {
            return self.missed_limit(missed, ground.stated);
        }
        let sentence = match (ground.stated, ground.answer) {
            (true, true) => sentences::STATED_YES,
            (true, false) => sentences::STATED_NO,
            (false, true) => sentences::RECORD_SAYS_YES,
            (false, false) => sentences::RECORD_SAYS_NO,
        };
        let question = self.question(&ground.agency, &ground.question);
        self.sentence(sentence, &[("agency", self.agency(&ground.agency)), ("question", &question)])
    }

    fn missed_limit(self, missed: MissedLimit, stated: bool) -> String {
        let income = match (missed.earlier_year, missed.year) {
            _ if stated => self.sentence(sentences::INCOME_STATED, &[]),
            (Some(earlier), Some(year)) => self.sentence(
                sentences::INCOME_IN_EITHER_YEAR,
                &[("earlier", &earlier.to_string()), ("year", &year.to_string())],
            ),
            (_, Some(year)) => {
                self.sentence(sentences::INCOME_IN_YEAR, &[("year", &year.to_string())])
            }
            (_, None) => self.sentence(sentences::INCOME_ON_RECORD, &[]),
        };
        let amount = dollars(missed.limit);
        let limit = match missed.per {
            Period::Month => self.sentence(sentences::A_MONTH, &[("amount", &amount)]),
            _ if missed.year.is_some() => amount,
            _ => self.sentence(sentences::A_YEAR, &[("amount", &amount)]),
        };
        let sentence = if missed.over { sentences::INCOME_OVER } else { sentences::INCOME_UNDER };
        self.sentence(sentence, &[("income", &income), ("limit", &limit)])
    }

    /// One sentence on what would change a refusal.
    pub fn would_change(self, refusal: &Ineligibility) -> String {
        let needs_more = refusal.grounds.iter().filter_map(|it| it.income).any(|it| !it.over);
        let income =
            if needs_more { sentences::INCOME_IS_HIGHER } else { sentences::INCOME_IS_LOWER };
        let clause = |name: &String| match self.book.guidance().question(name) {
            Some(question) => Some(self.text(&question.unless).to_owned()),
            None => (name == CURRENT_INCOME).then(|| self.sentence(income, &[])),
        };
        let either = |first: String, second: String| {
            self.sentence(sentences::OR_IF, &[("first", &first), ("second", &second)])
        };
        let conditions = refusal.unless.iter().filter_map(clause).reduce(either);
        let conditions = conditions.unwrap_or_else(|| self.sentence(sentences::FACTS_CHANGE, &[]));
        self.sentence(sentences::COULD_CHANGE_IF, &[("conditions", &conditions)])
    }

    /// "Worth $288 to $3,576 a year."
    pub fn worth(self, estimate: &Estimate) -> String {
        let sentence = match estimate.least {
            least if least == estimate.most => sentences::WORTH_ABOUT,
            0 => sentences::WORTH_UP_TO,
            _ => sentences::WORTH_BETWEEN,
        };
        let (least, most) = (dollars(estimate.least), dollars(estimate.most));
        self.sentence(sentence, &[("least", &least), ("most", &most)])
    }

    /// One sentence for all the programs whose figures are out of date, with the last day on which
    /// they all held. `None` if there are none.
    pub fn out_of_date(self, warnings: &'a [Warning]) -> Option<String> {
        let date = self.date(warnings.iter().map(|warning| warning.through).min()?);
        let programs: Vec<_> = warnings.iter().map(|it| self.program(&it.program)).collect();
        let values = [("program", &programs.join(", ")[..]), ("date", &date)];
        Some(self.sentence(sentences::OUT_OF_DATE, &values))
    }
}
