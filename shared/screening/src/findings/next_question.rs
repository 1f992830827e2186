//! What to ask next, of an agency or of the household.

use super::Findings;
use crate::{
    logic::{Answers, Outcome, Questions, members},
    planner::{Choice, Position},
};

impl Findings {
    /// The questions that an agency would answer now.
    pub(super) fn askable(&self) -> Questions {
        let mut askable = 0;
        for agency in self.standings.keys() {
            let Some(live) = self.live(agency) else { continue };
            let own = members(self.every_question()).filter(|&it| self.rules.agency(it) == agency);
            for index in own.filter(|&it| live.obstacle(self.rules.question(it)).is_none()) {
                askable |= 1 << index;
            }
        }
        askable
    }

    /// The next question for the household itself: the one that would settle most of what is
    /// still open. It is a position among the pack's questions, and never that of a joined one.
    pub fn next_interview_question(&self) -> Option<usize> {
        let known = self.provisional(Questions::MAX);
        let passed = self.case.statements.iter().fold(0, |set, statement| {
            set | self.rules.positions(&statement.agency, &statement.question)
        });
        let unasked = self.every_question() & !passed;
        let definitions = self.rules.book().definitions();
        let exhausted = definitions
            .iter()
            .filter(|joined| joined.open_parts(known, unasked).next().is_none())
            .fold(0, |set, joined| set | 1 << joined.question);
        let position = Position {
            attested: known,
            provisional: known,
            askable: unasked & !exhausted,
            programs: self.rules.programs(&self.case.programs),
        };
        let question = self.rules.provisional_planner().next(position)?.question;
        match definitions.iter().find(|joined| joined.question == question) {
            Some(joined) => joined.open_parts(known, unasked).next(),
            None => Some(question),
        }
    }

    /// The next question for an agency, once the answers that are `arriving` count too.
    pub(crate) fn next_question(&self, programs: u64, arriving: Answers) -> Option<Choice> {
        let askable = self.askable();
        let given = self.given() | arriving;
        let attested = self.rules.logic().absorb(Answers::NONE, given);
        // A statement gives way to the agency's answer, so it saves no question that can be asked.
        let provisional = || self.provisional_on(given, !askable);
        let position = Position { attested, provisional: attested, askable, programs };
        let choice = if self.rules.has_provisional_logic() {
            self.rules.planner().next(position).or_else(|| {
                let known = self.has_own_word().then(provisional)?;
                let askable = askable & !attested.answered();
                let position = Position { attested: known, provisional: known, askable, programs };
                self.rules.provisional_planner().next(position)
            })
        } else {
            self.rules.planner().next(Position { provisional: provisional(), ..position })
        };
        choice.or_else(|| self.which_year(position))
    }

    /// Whether the household has said anything beyond the declared terms.
    fn has_own_word(&self) -> bool {
        self.income.is_some() || !self.case.statements.is_empty() || !self.case.receives.is_empty()
    }

    /// The question that tells two tax years apart. It changes no outcome, so it is asked only
    /// for a household that would need it to challenge a refusal.
    fn which_year(&self, position: Position) -> Option<Choice> {
        let Position { attested, askable, programs, .. } = position;
        let question = self.rules.income_years()?.which?;
        if (askable & !attested.answered()) >> question & 1 == 0 {
            return None;
        }
        let logic = self.rules.logic();
        let without_income = attested.to(!self.rules.best_income().answered());
        let rests_on_income = |&program: &usize| {
            logic.requirements[program].iter().any(|goal| {
                logic.evaluate(goal, attested) == Outcome::Ineligible
                    && logic.evaluate(goal, without_income) != Outcome::Ineligible
            })
        };
        let programs = members(programs).filter(rests_on_income).fold(0, |set, it| set | 1 << it);
        (programs != 0).then_some(Choice { question, programs })
    }
}
