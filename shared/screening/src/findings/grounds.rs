//! Finds the answers that an ineligible result rests on, and those that would change it.

use attest::calendar::Day;

use super::{Explanation, Findings, Ground, Ineligibility, MissedLimit};
use crate::{
    guidance::{CURRENT_INCOME, HouseholdQuestion},
    logic::{Answers, Goal, Outcome, Questions, members},
};

impl Findings {
    /// What to say beside the result of `program`. Its figures are judged as of the screening
    /// date or `today`, whichever is later.
    pub fn explain(&self, program: &str, today: Day) -> Option<Explanation> {
        let index = self.rules.program_index(program)?;
        let known = self.provisional(Questions::MAX);
        let provisional = self.provisional_ineligibility(index, known);
        let estimate =
            |income| self.estimate(index, known, income).filter(|_| provisional.is_none());
        Some(Explanation {
            attested: self.attested_ineligibility(index),
            estimate: estimate(None),
            private_estimate: estimate(self.income),
            provisional,
            warning: self.rules.book().warning(program, today.max(self.case.terms.screening_date)),
        })
    }

    /// The next household-only question whose yes could change an ineligible result. Put these
    /// once [`Self::next_interview_question`] has none.
    pub fn next_household_question(&self) -> Option<&HouseholdQuestion> {
        let known = self.provisional(Questions::MAX);
        let logic = self.rules.provisional_logic();
        let refused: Vec<_> = members(self.rules.programs(&self.case.programs))
            .filter(|&index| !self.case.receives.contains(&self.rules.pack().programs[index].name))
            .filter(|&index| logic.outcome(index, known) == Outcome::Ineligible)
            .collect();
        let mut open = self.rules.household_questions().filter(|(position, question)| {
            question.stated(&self.case).is_none()
                && refused.iter().any(|&program| self.yes_helps(program, known, *position))
        });
        open.next().map(|(_, question)| question)
    }

    fn attested_ineligibility(&self, program: usize) -> Option<Ineligibility> {
        if self.rules.logic().outcome(program, self.attested()) != Outcome::Ineligible {
            return None;
        }
        let given = self.given();
        let all_no = self.rules.household_answers(|_| false);
        let known = self.layered([all_no, given]);
        let with_best_income = self.layered([all_no, self.rules.best_income(), given]);
        Some(self.ineligibility(program, known, Some(with_best_income), |_| true))
    }

    fn provisional_ineligibility(&self, program: usize, known: Answers) -> Option<Ineligibility> {
        if self.rules.provisional_logic().outcome(program, known) != Outcome::Ineligible {
            return None;
        }
        let with_best_income =
            self.income.is_none().then(|| self.layered([self.rules.best_income(), known]));
        let is_open = |question: &HouseholdQuestion| {
            question.stated(&self.case).is_none_or(|statement| statement.answer.is_none())
        };
        let mut found = self.ineligibility(program, known, with_best_income, is_open);
        if self.income.is_some() {
            found.grounds.iter_mut().for_each(rest_on_stated_income);
        }
        Some(found)
    }

    fn ineligibility(
        &self,
        program: usize,
        known: Answers,
        with_best_income: Option<Answers>,
        is_open: impl Fn(&HouseholdQuestion) -> bool,
    ) -> Ineligibility {
        let logic = self.rules.provisional_logic();
        let requirements = self.rules.pack().programs[program].requirements.iter();
        let failed: Vec<_> = requirements
            .zip(&logic.requirements[program])
            .filter(|(_, goal)| logic.evaluate(goal, known) == Outcome::Ineligible)
            .collect();
        // Requirements can rule each other out while each is still possible by itself.
        let decisive = failed
            .iter()
            .map(|(_, goal)| self.decisive(goal, known))
            .reduce(|all, more| all | more)
            .unwrap_or_else(|| self.decisive(&logic.programs[program], known));

        let income_helps = with_best_income
            .is_some_and(|known| logic.outcome(program, known) != Outcome::Ineligible);
        let questions = self.rules.household_questions().filter(|(position, question)| {
            is_open(question) && self.yes_helps(program, known, *position)
        });
        let unless = income_helps
            .then_some(CURRENT_INCOME)
            .into_iter()
            .chain(questions.map(|(_, question)| question.name.as_str()));
        Ineligibility {
            requirements: failed.iter().map(|(requirement, _)| requirement.name.clone()).collect(),
            grounds: self.grounds(decisive),
            unless: unless.map(str::to_owned).collect(),
        }
    }

    fn yes_helps(&self, program: usize, known: Answers, question: usize) -> bool {
        let with_yes = known.to(!(1 << question)) | Answers::one(question, true);
        self.rules.provisional_logic().outcome(program, with_yes) != Outcome::Ineligible
    }

    /// A least set of the answers in `known` that rules `goal` out.
    fn decisive(&self, goal: &Goal, known: Answers) -> Answers {
        let logic = self.rules.provisional_logic();
        let closed = |answers| logic.absorb(Answers::NONE, answers);
        let mut kept = known.to(goal.test.questions());
        // Dropping the strongest first leaves the program's own limit, and not a higher one.
        let mut by_strength: Vec<_> = kept
            .iter()
            .map(|(question, yes)| {
                (closed(Answers::one(question, yes)).answered().count_ones(), question)
            })
            .collect();
        by_strength.sort_unstable();
        for (_, question) in by_strength.into_iter().rev() {
            let rest = kept.to(!(1 << question));
            if logic.evaluate(goal, closed(rest)) == Outcome::Ineligible {
                kept = rest;
            }
        }
        kept
    }

    /// Income first. A declared term that was confirmed is no news, unless nothing else is left.
    fn grounds(&self, decisive: Answers) -> Vec<Ground> {
        let decisive = decisive.to(self.every_question());
        let is_confirmed =
            |&(index, yes): &(usize, bool)| yes && self.rules.pack().questions[index].declared;
        let has_news = !decisive.iter().all(|answer| is_confirmed(&answer));
        let attested = self.layered([self.given()]);
        let ground = |(index, answer): (usize, bool)| {
            let stated = attested.get(index) != Some(answer);
            Ground {
                agency: self.rules.agency(index).to_owned(),
                question: self.rules.question(index).clone(),
                answer,
                stated,
                income: if answer { None } else { self.missed_limit(index, stated, attested) },
            }
        };
        let shown = decisive.iter().filter(|answer| !(has_news && is_confirmed(answer)));
        let (mut income, others): (Vec<_>, Vec<_>) =
            shown.map(ground).partition(|ground| ground.income.is_some());
        income.extend(others);
        income
    }

    fn missed_limit(&self, index: usize, stated: bool, attested: Answers) -> Option<MissedLimit> {
        let limit = self.rules.income_limits().find(|limit| limit.question == index)?;
        let (year, earlier_year) = match self.rules.income_years().filter(|_| !stated) {
            None => (None, None),
            Some(years) => match years.which.and_then(|question| attested.get(question)) {
                Some(true) => (Some(years.last), None),
                Some(false) => (years.earlier, None),
                None => (Some(years.last), years.earlier),
            },
        };
        Some(MissedLimit {
            limit: limit.dollars,
            per: limit.per,
            over: limit.is_upper,
            year,
            earlier_year,
        })
    }
}

/// Today's income takes the place of the record's, even where the two agree.
fn rest_on_stated_income(ground: &mut Ground) {
    if let Some(missed) = &mut ground.income {
        ground.stated = true;
        missed.year = None;
        missed.earlier_year = None;
    }
}
