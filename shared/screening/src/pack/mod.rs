//! A rule pack: dated figures, the questions to ask, and each program's requirements.
//!
//! A pack's hash is that of its JSON, and stored cases and receipts name packs by it. A field added
//! here must therefore be left out of the JSON when it is absent.

pub(crate) mod figures;
mod formula;

use attest::{
    calendar::Day,
    collections::VecMap,
    decimal::Decimal,
    encoding::{Hash, to_json},
    expression::{Expression, Fault},
    question::Question,
    request::{PackId, Request, Scope, Terms},
    text::Text,
};
use serde::{Deserialize, Serialize};

use crate::logic::{self, Outcome, members};

pub const FORMAT: u32 = 1;
/// A scope, and a set of answers, is one machine word.
pub const MOST_QUESTIONS: usize = logic::MOST_QUESTIONS;
/// One agency's answers must fit in one release file.
pub const MOST_QUESTIONS_PER_AGENCY: usize = 32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub format: u32,
    pub name: String,
    /// A label for people. Programs tell versions apart by [`Pack::id`].
    pub version: String,
    pub title: Text,
    /// Why the answers are wanted, for the release form.
    pub purpose: Text,
    /// The first screening date that the figures cover.
    pub valid_from: Day,
    /// After this day the last figures still apply, and every result carries a warning.
    pub review_by: Day,
    #[serde(default)]
    pub terms: Vec<Term>,
    #[serde(default)]
    pub sources: Vec<Source>,
    #[serde(default)]
    pub figures: Vec<Figure>,
    #[serde(default)]
    pub limits: Vec<Limit>,
    pub questions: Vec<PackQuestion>,
    pub programs: Vec<Program>,
    /// For the pack's author. They are not part of its hash, and no page downloads them.
    #[serde(default, skip_serializing)]
    #[cfg_attr(target_arch = "wasm32", serde(skip_deserializing))]
    pub examples: Vec<Example>,
}

/// A whole number that the household declares and signs for, such as its size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub name: String,
    pub label: Text,
    pub help: Text,
    pub least: u32,
    pub most: u32,
    #[serde(default)]
    pub dollars: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub name: String,
    pub title: String,
    pub url: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    pub name: String,
    /// In order of date.
    pub values: Vec<DatedValue>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DatedValue {
    pub from: Day,
    /// The last day, where the source gives one. It serves only to find gaps.
    pub until: Option<Day>,
    pub value: Decimal,
    /// A value needs a source or, if it is the pack's own choice, a note that says so.
    pub source: Option<String>,
    pub note: Option<String>,
}

/// A function of figures, terms and other limits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub name: String,
    #[serde(default)]
    pub parameters: Vec<String>,
    pub expression: Expression,
    pub source: Option<String>,
}

/// A question that formulas use by name. Its arguments depend on the case's terms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackQuestion {
    pub name: String,
    pub agency: String,
    pub ask: Expression,
    /// A rough chance of a yes, in percent, which may depend on the terms. It only orders the
    /// questions.
    pub prior: Option<Expression>,
    /// The question that confirms the term this one was worked out from. If that gets a no, this
    /// answer is about the wrong limit and proves nothing either way.
    pub relies_on: Option<String>,
    /// It confirms a declared term, so the household has stated a yes from the start.
    #[serde(default)]
    pub declared: bool,
    /// It asks about a benefit that the household receives, which an interview takes first.
    #[serde(default)]
    pub benefit: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub name: String,
    pub title: Text,
    pub gives: Text,
    /// Where to apply, as a sentence.
    pub apply: Text,
    pub bring: Text,
    /// What must also be true, which the screening does not look at.
    pub condition: Option<Text>,
    pub sources: Vec<String>,
    /// The question whose yes means that the household already receives this.
    pub enrolled: Option<String>,
    /// All of them must be met.
    pub requirements: Vec<Requirement>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub name: String,
    /// `{question}` stands for that question's first argument, such as an income limit.
    pub text: Text,
    /// A formula over questions and other programs.
    pub met: Expression,
    /// A wider formula. Where it holds and `met` does not, only a full review can tell.
    pub possible: Option<Expression>,
    /// What that review would look at.
    pub review: Option<Text>,
}

/// A case that the pack's author has worked out by other means.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub name: String,
    pub screening_date: Day,
    #[serde(default)]
    pub declared: VecMap<String, u32>,
    /// What some of the named questions must come to.
    #[serde(default)]
    pub asks: VecMap<String, Question>,
    #[serde(default)]
    pub yes: Vec<String>,
    #[serde(default)]
    pub no: Vec<String>,
    #[serde(default)]
    pub outcomes: VecMap<String, Outcome>,
}

/// Why a pack has no questions for some terms.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error(
        "The rules start on {valid_from}, so they cannot screen as of {asked}. Choose a later screening date."
    )]
    TooEarly { asked: Day, valid_from: Day },
    #[error("{label} must be a whole number from {least} to {most}.")]
    Term { label: String, least: u32, most: u32 },
    #[error("The rules have no term \"{0}\".")]
    UnknownTerm(String),
    #[error("The request covers questions that these rules do not put to this agency.")]
    Scope,
    #[error("The rule pack has a mistake: {0}.")]
    Fault(#[from] Fault),
}

impl Pack {
    pub fn hash(&self) -> Hash {
        Hash::of(to_json(self))
    }

    /// This hashes the whole pack, so keep the result where it is needed often.
    pub fn id(&self) -> PackId {
        PackId::new(&self.name, &self.hash())
    }

    pub fn program(&self, name: &str) -> Option<&Program> {
        self.programs.iter().find(|program| program.name == name)
    }

    pub fn program_names(&self) -> Vec<String> {
        self.programs.iter().map(|program| program.name.clone()).collect()
    }

    pub fn source(&self, name: &str) -> Option<&Source> {
        self.sources.iter().find(|source| source.name == name)
    }

    /// The position of a named question.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.questions.iter().position(|question| question.name == name)
    }

    /// What each of the pack's questions comes to under `terms`, in the pack's order.
    pub fn pose(&self, terms: &Terms) -> Result<Vec<Question>, PackError> {
        self.check_terms(terms)?;
        self.questions
            .iter()
            .map(|question| Ok(figures::pose(self, terms, &question.ask)?))
            .collect()
    }

    /// Each question's chance of a yes under `terms`, in percent.
    pub(crate) fn priors(&self, terms: &Terms) -> Vec<u8> {
        let prior =
            |question: &PackQuestion| figures::percent(self, terms, question.prior.as_ref()?).ok();
        self.questions.iter().map(|question| prior(question).unwrap_or(50)).collect()
    }

    /// The questions that `request` asks of its agency, each once. A desk works them out from its
    /// own copy of the pack, so a request cannot choose a threshold.
    pub fn requested(&self, request: &Request) -> Result<Vec<Question>, PackError> {
        if request.scope.0 == 0 || request.scope.0 & !self.questions_of(&request.agency).0 != 0 {
            return Err(PackError::Scope);
        }
        self.check_terms(&request.terms)?;
        let mut requested = Vec::new();
        for index in members(request.scope.0) {
            let question = figures::pose(self, &request.terms, &self.questions[index].ask)?;
            if !requested.contains(&question) {
                requested.push(question);
            }
        }
        Ok(requested)
    }

    /// Every question that the pack puts to `agency`.
    pub fn questions_of(&self, agency: &str) -> Scope {
        let positions = self
            .questions
            .iter()
            .take(MOST_QUESTIONS)
            .enumerate()
            .filter(|(_, question)| question.agency == agency);
        Scope(positions.fold(0, |scope, (index, _)| scope | 1 << index))
    }

    pub fn check_terms(&self, terms: &Terms) -> Result<(), PackError> {
        if terms.screening_date < self.valid_from {
            return Err(PackError::TooEarly {
                asked: terms.screening_date,
                valid_from: self.valid_from,
            });
        }
        if let Some(name) =
            terms.declared.keys().find(|name| !self.terms.iter().any(|term| term.name == **name))
        {
            return Err(PackError::UnknownTerm(name.clone()));
        }
        let in_range = |term: &Term| {
            terms
                .declared
                .get(&term.name)
                .is_some_and(|value| (term.least..=term.most).contains(value))
        };
        match self.terms.iter().find(|term| !in_range(term)) {
            Some(Term { label, least, most, .. }) => {
                Err(PackError::Term { label: label.en.clone(), least: *least, most: *most })
            }
            None => Ok(()),
        }
    }

    /// Whether results as of `screening_date`, shown `today`, must warn that the figures are old.
    pub fn is_overdue(&self, screening_date: Day, today: Day) -> bool {
        screening_date.max(today) > self.review_by
    }
}
