//! What a pack says beside its rules: the `[guidance]` table of its file.
//!
//! Nothing here changes an attested outcome, so it is left out of the pack's hash. An office can
//! correct a link or a value without ending any request.
#![warn(missing_docs)]

mod extend;
mod program;

use attest::{calendar::Day, collections::VecMap, expression::Expression, text::Text};
use serde::{Deserialize, Serialize};

pub(crate) use program::INCOME_BOUNDS;
pub use program::{CitedText, ProgramGuidance, ValueRule};

use crate::pack::{Figure, Limit, Source};

/// The version of the `[guidance]` table that this crate reads.
pub const FORMAT: u32 = 1;
/// The key of the table in a pack's file.
pub const KEY: &str = "guidance";
/// Takes the place of the agency in a statement on a [`HouseholdQuestion`]. No agency can have
/// this name.
pub const HOUSEHOLD: &str = "_household";
/// Stands for a change in income, among the names of household-only questions.
pub const CURRENT_INCOME: &str = "current_income";

/// The whole table. A pack without one has the default, which adds nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Guidance {
    /// See [`FORMAT`].
    pub format: u32,
    /// BCP 47 tags of the languages that a household can choose.
    pub languages: Vec<String>,
    /// What staff and assistants call things.
    pub nouns: Nouns,
    /// The pack's own wording in place of a standard sentence, by that sentence's name.
    pub sentences: VecMap<String, Text>,
    /// Sources that only the guidance cites.
    pub sources: Vec<Source>,
    /// Figures that only values use.
    pub figures: Vec<Figure>,
    /// Functions that only values use.
    pub limits: Vec<Limit>,
    /// How long the last value of each figure holds.
    pub ends: Vec<FigureEnd>,
    /// Which questions today's income answers.
    pub income: Option<IncomeQuestions>,
    /// The pack's questions that join several facts.
    pub joined: Vec<Joined>,
    /// Questions about facts that no agency holds.
    pub questions: Vec<HouseholdQuestion>,
    /// What each program is worth, and how to apply.
    pub programs: Vec<ProgramGuidance>,
    /// The papers that can settle what agencies cannot.
    pub documents: Vec<HelpfulDocument>,
}

/// A paper that a household may have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HelpfulDocument {
    /// For staff, in English, to follow "Ask for": "recent pay stubs".
    pub name: String,
    /// The pack's questions that it can answer.
    #[serde(default)]
    pub answers: Vec<String>,
    /// The programs whose full review needs it.
    #[serde(default)]
    pub reviews: Vec<String>,
}

/// English nouns, in the singular and in lower case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Nouns {
    /// Who is screened.
    pub household: String,
    /// What they are screened for.
    pub program: String,
}

/// The last day on which some figures are known to be right.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FigureEnd {
    /// Names of the pack's figures or of the guidance's.
    pub figures: Vec<String>,
    /// Later screenings use the same values, with a warning.
    pub through: Day,
}

/// The questions whose first argument is a limit on income.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct IncomeQuestions {
    /// The period that the limits are for.
    pub per: Period,
    /// Those that get a yes when income is at most the limit.
    #[serde(default)]
    pub at_most: Vec<String>,
    /// Those that get a yes when income is at least the limit.
    #[serde(default)]
    pub at_least: Vec<String>,
    /// The year that an agency's record is for.
    pub year: Option<Expression>,
    /// An earlier year that a record may be for instead.
    pub earlier_year: Option<Expression>,
    /// The question whose yes means `year` and whose no means `earlier_year`. It is asked only
    /// when the two differ and an ineligible result rests on income.
    pub which_year: Option<String>,
}

/// What an income limit is measured over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Period {
    /// Dollars a year.
    Year,
    /// Dollars a month.
    Month,
}

/// A question that an agency answers at once, and a household one fact at a time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Joined {
    /// One of the pack's questions.
    pub name: String,
    /// The same thing, as a formula over questions that are not joined.
    pub means: Expression,
}

/// A question that only the household can answer. Attested outcomes take it as no.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HouseholdQuestion {
    /// Unlike that of any question or program of the pack.
    pub name: String,
    /// As the interview puts it.
    pub question: Text,
    /// A clause that follows "This could change if".
    pub unless: Text,
    /// What a yes does to the provisional result.
    pub effects: Vec<Effect>,
}

/// One more way to meet a requirement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// The program's name.
    pub program: String,
    /// The name of one of its requirements.
    pub requirement: String,
    /// A formula that must hold as well as the yes.
    pub with: Option<Expression>,
    /// What a full review would look at. With this, a yes calls for a review and does not meet
    /// the requirement.
    pub review: Option<Text>,
}

impl Default for Guidance {
    fn default() -> Self {
        Self {
            format: FORMAT,
            languages: vec!["en".to_owned(), "es".to_owned()],
            nouns: Nouns::default(),
            sentences: VecMap::new(),
            sources: Vec::new(),
            figures: Vec::new(),
            limits: Vec::new(),
            ends: Vec::new(),
            income: None,
            joined: Vec::new(),
            questions: Vec::new(),
            programs: Vec::new(),
            documents: Vec::new(),
        }
    }
}

impl Default for Nouns {
    fn default() -> Self {
        Self { household: "household".to_owned(), program: "program".to_owned() }
    }
}

impl Guidance {
    /// What the guidance says of the program called `name`.
    pub fn program(&self, name: &str) -> Option<&ProgramGuidance> {
        self.programs.iter().find(|program| program.name == name)
    }

    /// The household-only question called `name`.
    pub fn question(&self, name: &str) -> Option<&HouseholdQuestion> {
        self.questions.iter().find(|question| question.name == name)
    }

    /// Whether the pack's question called `name` joins several facts.
    pub fn is_joined(&self, name: &str) -> bool {
        self.joined.iter().any(|joined| joined.name == name)
    }
}
