//! Ties each joined question to the single facts that it is made of.

use attest::expression::Fault;

use super::Rulebook;
use crate::{
    guidance::Joined,
    logic::{Answers, Implications, Questions, members},
};

/// A joined question, as the least sets of single answers that settle it.
#[derive(Debug)]
pub(crate) struct Definition {
    pub question: usize,
    ways_to_yes: Vec<Answers>,
    ways_to_no: Vec<Answers>,
}

impl Definition {
    /// Clauses that hold exactly when the question's answer agrees with its parts.
    pub(super) fn clauses(&self) -> impl Iterator<Item = Answers> {
        let clause = |way: &Answers, yes| way.opposite() | Answers::one(self.question, yes);
        let yes = self.ways_to_yes.iter().map(move |way| clause(way, true));
        yes.chain(self.ways_to_no.iter().map(move |way| clause(way, false)))
    }

    /// The parts among `askable` that can still help to settle it.
    pub(crate) fn open_parts(
        &self,
        known: Answers,
        askable: Questions,
    ) -> impl Iterator<Item = usize> {
        let ways = self.ways_to_yes.iter().chain(&self.ways_to_no);
        let missing = ways
            .filter(|way| !way.contradicts(known))
            .map(|way| way.answered() & !known.answered());
        members(missing.filter(|parts| parts & !askable == 0).fold(0, |all, parts| all | parts))
    }
}

impl Rulebook {
    pub(super) fn define_joined(&self) -> Result<Vec<Definition>, Fault> {
        let none = Implications::default();
        let define = |joined: &Joined| {
            let question = self.pack.position(&joined.name);
            let formula = self.pack.formula_test(&joined.means)?.met;
            Ok(Definition {
                question: question.ok_or_else(|| Fault::UnknownName(joined.name.clone()))?,
                ways_to_yes: formula.ways(&none),
                ways_to_no: formula.negated().ways(&none),
            })
        };
        self.guidance().joined.iter().map(define).collect()
    }
}
