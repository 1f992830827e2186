//! What the household has said, and which of it a provisional result rests on.
#![warn(missing_docs)]

use super::Findings;
use crate::{
    case::Statement,
    logic::{Answers, Questions},
};

/// All or part of what the household has said, beyond the declared terms.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct OwnWord<'a> {
    /// Today's income.
    pub income: bool,
    /// The benefits that it says it receives.
    pub enrolments: bool,
    /// Its replies to questions.
    pub statements: Vec<&'a Statement>,
}

impl Findings {
    /// A least part of the household's word that gives a requirement its provisional status. Where
    /// there is a choice, it is the part that `is_preferred`, which is asked of one item at a time.
    pub fn support(
        &self,
        program: &str,
        requirement: &str,
        is_preferred: &dyn Fn(&OwnWord) -> bool,
    ) -> Option<OwnWord<'_>> {
        let program = self.rules.program_index(program)?;
        let requirements = &self.rules.pack().programs[program].requirements;
        let logic = self.rules.provisional_logic();
        let position = requirements.iter().position(|it| it.name == requirement)?;
        let goal = &logic.requirements[program][position];
        let given = self.given();
        let outcome_by =
            |word: &OwnWord| logic.evaluate(goal, self.provisional_by(word, given, Questions::MAX));

        let mut needed = self.own_word();
        let outcome = outcome_by(&needed);
        let mut items = needed.items();
        items.sort_by_cached_key(is_preferred);
        for item in items {
            let rest = needed.without(&item);
            if outcome_by(&rest) == outcome {
                needed = rest;
            }
        }
        Some(needed)
    }

    pub(super) fn own_word(&self) -> OwnWord<'_> {
        OwnWord {
            income: self.income.is_some(),
            enrolments: !self.case.receives.is_empty(),
            statements: self.case.statements.iter().collect(),
        }
    }

    /// Today's income and disputes first, then the agencies' answers, then the household's
    /// statements on `gaps`.
    pub(super) fn provisional_by(
        &self,
        word: &OwnWord,
        given: Answers,
        gaps: Questions,
    ) -> Answers {
        let household_only = self.rules.household_answers(|question| {
            let reply = question.stated(&self.case).filter(|it| word.statements.contains(it));
            reply.is_some_and(|reply| reply.answer == Some(true))
        });
        self.layered([
            household_only,
            if word.income { self.income_answers() } else { Answers::NONE },
            self.stated_in(word, true),
            given,
            self.stated_in(word, false).to(gaps),
            if word.enrolments { self.received().to(gaps) } else { Answers::NONE },
            self.declared().to(gaps),
        ])
    }

    pub(super) fn stated_in(&self, word: &OwnWord, disputing: bool) -> Answers {
        let statements = word.statements.iter().filter(|it| it.disputes == disputing);
        statements.fold(Answers::NONE, |set, statement| set | self.answer_of(statement))
    }
}

impl OwnWord<'_> {
    /// Each thing that was said, by itself.
    fn items(&self) -> Vec<Self> {
        let income = self.income.then(|| Self { income: true, ..Self::default() });
        let enrolments = self.enrolments.then(|| Self { enrolments: true, ..Self::default() });
        let statements =
            self.statements.iter().map(|&it| Self { statements: vec![it], ..Self::default() });
        statements.chain(enrolments).chain(income).collect()
    }

    fn without(&self, other: &Self) -> Self {
        let statements = self.statements.iter().filter(|it| !other.statements.contains(it));
        Self {
            income: self.income && !other.income,
            enrolments: self.enrolments && !other.enrolments,
            statements: statements.copied().collect(),
        }
    }
}
