//! Exact three-valued evaluation of programs, on questions known only by their position.

mod answers;
mod claim;
mod formula;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use answers::MOST_QUESTIONS;
pub use answers::{Answers, Implications, Questions, members};
use claim::Claim;
pub use formula::{Formula, Test};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Eligible,
    Ineligible,
    Indeterminate,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Eligible => "eligible",
            Self::Ineligible => "ineligible",
            Self::Indeterminate => "indeterminate",
        })
    }
}

/// A program or a requirement, ready to evaluate.
#[derive(Debug)]
pub struct Goal {
    pub test: Test,
    met: Claim,
    failed: Claim,
}

impl Goal {
    pub fn new(test: Test, implications: &Implications) -> Self {
        let either = Formula::Any(vec![test.met.clone(), test.possible.clone()]);
        Self {
            met: Claim::against(&test.met.negated(), implications),
            failed: Claim::against(&either, implications),
            test,
        }
    }
}

/// A pack's programs under one set of implications.
#[derive(Debug)]
pub struct Logic {
    pub implications: Implications,
    pub programs: Vec<Goal>,
    /// For each program, its requirements.
    pub requirements: Vec<Vec<Goal>>,
}

impl Logic {
    /// `known` with one more answer and all that follows, or `None` if they contradict each other.
    pub fn extend(&self, known: Answers, question: usize, yes: bool) -> Option<Answers> {
        self.implications.close(known | Answers::one(question, yes))
    }

    /// Takes in each answer in turn, passing over any that contradicts those before it.
    pub fn absorb(&self, known: Answers, answers: Answers) -> Answers {
        self.implications.close(known | answers).unwrap_or_else(|| {
            answers.iter().fold(known, |known, (question, yes)| {
                self.extend(known, question, yes).unwrap_or(known)
            })
        })
    }

    pub fn outcome(&self, program: usize, known: Answers) -> Outcome {
        self.evaluate(&self.programs[program], known)
    }

    /// Eligible or ineligible only if every household that gives `known` is.
    pub fn evaluate(&self, goal: &Goal, known: Answers) -> Outcome {
        if goal.met.is_proved(known, &self.implications) {
            Outcome::Eligible
        } else if goal.failed.is_proved(known, &self.implications) {
            Outcome::Ineligible
        } else {
            Outcome::Indeterminate
        }
    }

    /// Whether answers to more of `askable` could show that `goal` is met.
    pub fn could_be_met(&self, goal: &Goal, known: Answers, askable: Questions) -> bool {
        goal.met.needs(known, askable, &self.implications) != 0
    }

    /// The questions among `askable` that can still change the outcome of `goal`.
    pub fn needs(&self, goal: &Goal, known: Answers, askable: Questions) -> Questions {
        goal.met.needs(known, askable, &self.implications)
            | goal.failed.needs(known, askable, &self.implications)
    }
}
