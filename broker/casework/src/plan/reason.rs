//! Why a program has its place, in a household's words.

use attest::text::Language;
use screening::rules::Rulebook;
use wording::{Message, Wording, fill};

use super::scale::{Criterion, Score};

/// What moves a program away from the middle of the order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The scores above or below the middle on what the household cares about. The one that moves
    /// the program furthest is first. Never empty.
    Scores(Vec<(Criterion, Score)>),
    /// No score that counts is above or below the middle.
    Middle,
    /// Every score that counts is unknown.
    Unknown,
}

impl Reason {
    /// The handout's line: "Why it is here: high value (5 of 5) · long wait (2 of 5)".
    pub fn line(&self, words: Wording) -> String {
        words.labelled(words.get(Message::PlanWhy), &self.worded(&|message| words.get(message)))
    }

    /// That line without its label, for code that has no site to load a language from.
    pub fn text(&self, book: &Rulebook, language: Language) -> String {
        self.worded(&|message| {
            let [en, es] = message.built_in();
            match (book.guidance().sentences.get(message.id()), language) {
                (Some(own), _) => own.get(language),
                (None, Language::En) => en,
                (None, Language::Es) => es,
            }
        })
    }

    fn worded<'a>(&self, template: &dyn Fn(Message) -> &'a str) -> String {
        let phrase = |&(criterion, score): &(Criterion, Score)| {
            fill(template(message(criterion, score)), &[("score", &score.get().to_string())])
        };
        match self {
            Self::Scores(scores) => scores.iter().map(phrase).collect::<Vec<_>>().join(" · "),
            Self::Middle => template(Message::PlanMiddle).to_owned(),
            Self::Unknown => template(Message::PlanUnknown).to_owned(),
        }
    }
}

fn message(criterion: Criterion, score: Score) -> Message {
    match (criterion, score > Score::MIDDLE) {
        (Criterion::Value, true) => Message::PlanHighValue,
        (Criterion::Value, false) => Message::PlanLowValue,
        (Criterion::Speed, true) => Message::PlanShortWait,
        (Criterion::Speed, false) => Message::PlanLongWait,
        (Criterion::Effort, true) => Message::PlanEasy,
        (Criterion::Effort, false) => Message::PlanHard,
    }
}
