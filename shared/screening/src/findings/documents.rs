//! The questions that a household's own papers can answer, and the papers that would help.
#![warn(missing_docs)]

use attest::question::Question;

use super::Findings;
use crate::{
    logic::{Answers, Outcome, Questions, members},
    rules::Rulebook,
};

/// A question about one fact, with its arguments worked out for the case.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NamedQuestion {
    /// What the pack calls it.
    pub name: String,
    /// The agency that could answer it, or [`HOUSEHOLD`](crate::guidance::HOUSEHOLD).
    pub agency: String,
    /// What is asked.
    pub question: Question,
}

impl Rulebook {
    /// The names of [`Findings::single_questions`], which are the same in every case.
    pub fn single_question_names(&self) -> Vec<&str> {
        let guidance = self.guidance();
        let own = self.pack.questions.iter().map(|it| it.name.as_str());
        let household_only = guidance.questions.iter().map(|it| it.name.as_str());
        own.filter(|name| !guidance.is_joined(name)).chain(household_only).collect()
    }
}

impl Findings {
    /// Every question about one fact: the pack's that are not joined, then the household-only ones.
    pub fn single_questions(&self) -> Vec<NamedQuestion> {
        let mut questions = self.named(self.single_facts(self.every_question(), Answers::NONE));
        questions.extend(self.rules.book().guidance().questions.iter().map(|it| {
            let reply = it.statement(None);
            NamedQuestion { name: it.name.clone(), agency: reply.agency, question: reply.question }
        }));
        questions
    }

    /// The questions about one fact on which a document could help to settle any of `programs` that
    /// the agencies leave indeterminate.
    pub fn open_questions(&self, programs: &[String]) -> Vec<NamedQuestion> {
        let open = members(self.rules.programs(programs)).map(|index| self.open_in(index));
        self.named(open.fold(0, |all, questions| all | questions))
    }

    /// The pack's names for the papers that could settle a program. There are none if it is settled
    /// or the pack names none.
    pub fn helpful_documents(&self, program: &str) -> Vec<&str> {
        let Some(index) = self.rules.program_index(program) else { return Vec::new() };
        let logic = self.rules.logic();
        let attested = self.attested();
        let needs_review = logic.outcome(index, attested) == Outcome::Indeterminate
            && logic.needs(&logic.programs[index], attested, self.every_question()) == 0;
        let open = self.named(self.open_in(index));
        let documents = self.rules.book().guidance().documents.iter().filter(|document| {
            open.iter().any(|question| document.answers.contains(&question.name))
                || (needs_review && document.reviews.iter().any(|name| name == program))
        });
        documents.map(|document| document.name.as_str()).collect()
    }

    fn open_in(&self, program: usize) -> Questions {
        let logic = self.rules.logic();
        let attested = self.attested();
        if logic.outcome(program, attested) != Outcome::Indeterminate {
            return 0;
        }
        let unanswered = logic.needs(&logic.programs[program], attested, self.every_question());
        if unanswered != 0 {
            // Nobody should fetch a paper for what an agency is ready to answer.
            return self.single_facts(unanswered & !self.askable(), attested);
        }
        // No further answer can settle it, so look for those that a document could correct.
        let mut correctable = 0;
        for goal in &logic.requirements[program] {
            if logic.evaluate(goal, attested) != Outcome::Indeterminate {
                continue;
            }
            // A correction may also need questions that were pointless without it, and so not asked.
            let within_reach = |known| logic.could_be_met(goal, known, self.every_question());
            let needs_correction = !within_reach(attested);
            for (index, yes) in attested.to(goal.test.questions()).iter() {
                let flipped = logic.absorb(Answers::NONE, Answers::one(index, !yes));
                let corrected = logic.absorb(flipped, attested);
                if logic.evaluate(goal, corrected) == Outcome::Eligible
                    || (needs_correction && within_reach(corrected))
                {
                    correctable |= 1 << index;
                }
            }
        }
        let denied_terms = attested.opposite().to(self.declared().answered());
        let denied_terms = denied_terms.iter().filter(|&(_, denied)| denied);
        let open = denied_terms.fold(correctable, |set, (index, _)| set | 1 << index);
        self.single_facts(open, Answers::NONE)
    }

    /// `questions`, with each joined one replaced by those of its parts that `known` leaves open.
    fn single_facts(&self, questions: Questions, known: Answers) -> Questions {
        let definitions = self.rules.book().definitions().iter();
        definitions.filter(|it| questions >> it.question & 1 == 1).fold(questions, |set, joined| {
            let parts = joined.open_parts(known, self.every_question());
            parts.fold(set & !(1 << joined.question), |set, part| set | 1 << part)
        })
    }

    fn named(&self, questions: Questions) -> Vec<NamedQuestion> {
        let named = |index: usize| NamedQuestion {
            name: self.rules.pack().questions[index].name.clone(),
            agency: self.rules.agency(index).to_owned(),
            question: self.rules.question(index).clone(),
        };
        members(questions).map(named).collect()
    }
}
