//! Where the interview and an agency disagree.
#![warn(missing_docs)]

use attest::question::Question;

use super::Findings;
use crate::{
    case::{Case, Statement},
    logic::Answers,
};

/// An agency's answer that cannot be true if what the household said is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// The agency that answered.
    pub agency: String,
    /// What it was asked.
    pub question: Question,
    /// What it answered.
    pub attested: bool,
    /// The statements that contradict it. A joined question can take several.
    pub statements: Vec<Statement>,
}

impl Conflict {
    /// Whether the provisional result goes by the household's word, and not the agency's.
    pub fn uses_statements(&self) -> bool {
        self.statements.iter().all(|statement| statement.disputes)
    }

    /// Has the provisional result of `case` go by the household's word, or by the agency's.
    pub fn choose(&self, case: &mut Case, use_statements: bool) {
        for held in &mut case.statements {
            let is_involved =
                |it: &Statement| it.agency == held.agency && it.question == held.question;
            if self.statements.iter().any(is_involved) {
                held.disputes = use_statements;
            }
        }
    }
}

impl Findings {
    /// Every conflict, each set of statements once. Today's income settles those about income.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let replies: Vec<_> = self.case.statements.iter().collect();
        let said = self.following_from(&replies);
        let open = self.given().to(!self.income_answers().answered());
        let mut conflicts: Vec<Conflict> = Vec::new();
        for (index, attested) in open.iter().filter(|&(index, yes)| said.get(index) == Some(!yes)) {
            let mut statements = replies.clone();
            for reply in &replies {
                let rest: Vec<_> = statements.iter().copied().filter(|it| it != reply).collect();
                if self.following_from(&rest).get(index) == Some(!attested) {
                    statements = rest;
                }
            }
            let statements: Vec<_> = statements.into_iter().cloned().collect();
            if conflicts.iter().all(|conflict| conflict.statements != statements) {
                conflicts.push(Conflict {
                    agency: self.rules.agency(index).to_owned(),
                    question: self.rules.question(index).clone(),
                    attested,
                    statements,
                });
            }
        }
        conflicts
    }

    fn following_from(&self, statements: &[&Statement]) -> Answers {
        let answers = statements.iter().map(|statement| self.answer_of(statement));
        self.layered([answers.fold(Answers::NONE, |all, answer| all | answer)])
    }
}
