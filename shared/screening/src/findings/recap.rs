//! What a past screening came to, from its ledger alone.

use std::rc::Rc;

use super::{Estimate, Findings};
use crate::{
    case::{Case, CaseError},
    ledger::{Crossing, Ledger},
    logic::{Answers, Outcome, Questions, members},
    rules::Rulebook,
};

/// One program's result in a past screening. No agency is asked whether its release still stands,
/// so this is for counting, and never for a household or a receipt.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recap {
    /// The program's name.
    pub program: String,
    /// By the agencies' answers alone.
    pub outcome: Outcome,
    /// What the program is worth, if the household was eligible and the pack gives a value.
    pub estimate: Option<Estimate>,
}

impl Recap {
    /// Each of the case's programs, by the answers among `crossings`. They must have been given for
    /// the case's pack and terms.
    pub fn of(
        book: &Rc<Rulebook>,
        case: Case,
        crossings: &[Crossing],
    ) -> Result<Vec<Self>, CaseError> {
        let ledger = Ledger::new(&case.id);
        let findings = Findings::new(book, case, ledger)?;
        let rules = &findings.rules;
        let mut given = Answers::NONE;
        for crossing in crossings {
            if let Some(yes) = crossing.attested() {
                given = given | rules.answer(&crossing.asked.agency, &crossing.asked.question, yes);
            }
        }
        let attested = rules.logic().absorb(Answers::NONE, given);
        let known = findings.provisional_on(given, Questions::MAX);
        let recap = |index: usize| {
            let outcome = rules.logic().outcome(index, attested);
            let estimate = match outcome {
                Outcome::Eligible => findings.estimate(index, known, None),
                Outcome::Ineligible | Outcome::Indeterminate => None,
            };
            Self { program: rules.pack().programs[index].name.clone(), outcome, estimate }
        };
        Ok(members(rules.programs(&findings.case.programs)).map(recap).collect())
    }
}
