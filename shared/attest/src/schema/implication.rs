//! What one answer says about another, so that the broker need not ask both.

use serde::{Deserialize, Serialize};

use super::Schema;
use crate::question::Question;

/// How the answers relate when questions differ in this parameter alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// A yes is also a yes for every larger value.
    Rising,
    /// A yes is also a yes for every smaller value.
    Falling,
    /// At most one value gets a yes.
    Exclusive,
}

/// A yes to `when` means a yes to at least one of `then_any`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Implication {
    pub when: Question,
    pub then_any: Vec<Question>,
}

/// Positions in a list of questions, each with an answer. At least one of them is the true one.
pub type Clause = Vec<(usize, bool)>;

impl Schema {
    /// Everything that holds between the answers to `questions`, whatever the record.
    pub fn clauses(&self, questions: &[&Question]) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for (a, first) in questions.iter().enumerate() {
            for (b, second) in questions.iter().enumerate().filter(|(b, _)| *b != a) {
                clauses.extend(
                    self.follows(first, second).map(|answer| vec![(a, false), (b, answer)]),
                );
            }
        }
        let position =
            |wanted: &Question| questions.iter().position(|question| *question == wanted);
        clauses.extend(self.implications.iter().filter_map(|Implication { when, then_any }| {
            let consequences = then_any.iter().map(|question| Some((position(question)?, true)));
            std::iter::once(position(when).map(|when| (when, false))).chain(consequences).collect()
        }));
        clauses
    }

    /// The answer to `second` that a yes to `first` gives, by a parameter's relation.
    fn follows(&self, first: &Question, second: &Question) -> Option<bool> {
        if first.predicate != second.predicate {
            return None;
        }
        if first == second {
            return Some(true);
        }
        let pairs = first.arguments.iter().zip(&second.arguments);
        let mut differing =
            self.predicate(first)?.parameters.iter().zip(pairs).filter(|(_, (a, b))| a != b);
        let (Some((parameter, (a, b))), None) = (differing.next(), differing.next()) else {
            return None;
        };
        match parameter.relation? {
            Relation::Rising => (a < b).then_some(true),
            Relation::Falling => (a > b).then_some(true),
            Relation::Exclusive => Some(false),
        }
    }
}
