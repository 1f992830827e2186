//! Each requirement's status, with the answers behind it.

use attest::{
    calendar::{Day, Timestamp},
    question::Question,
    text::Text,
};
use serde::Serialize;

use super::{Findings, results::Known};
use crate::{
    logic::{Answers, Goal, Logic, Outcome, members},
    pack::{Program, Requirement},
};

#[derive(Debug, Clone, PartialEq)]
pub struct RequirementResult {
    pub name: String,
    pub text: Text,
    pub status: RequirementStatus,
    /// The status with the household's own statements, where that is a different one.
    pub provisional: Option<RequirementStatus>,
    /// What a full review would look at, when one is needed.
    pub review: Option<Text>,
    /// The agencies whose answers settled it, or else those that could.
    pub agencies: Vec<String>,
    /// The programs that it follows from.
    pub follows: Vec<String>,
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RequirementStatus {
    Met,
    NotMet,
    /// No answer can settle it.
    NeedsReview,
    Unknown,
    /// Unknown, because the outcome was settled without it.
    NotNeeded,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Evidence {
    pub agency: String,
    pub question: Question,
    pub answer: bool,
    pub basis: Basis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The agency signed this answer at `signed`.
    Attested { signed: Timestamp, data_as_of: Day },
    /// It follows from attested answers, and was not asked.
    Implied,
    /// The household said so, or it follows from what they said.
    Stated,
}

impl Findings {
    /// `settled` says that no further answer could change the program's outcome.
    pub(super) fn requirement_result(
        &self,
        program: usize,
        position: usize,
        known: Known,
        settled: bool,
    ) -> RequirementResult {
        let Program { name, requirements, .. } = &self.rules.pack().programs[program];
        let requirement = &requirements[position];
        let goal = &self.rules.logic().requirements[program][position];
        let status = self.status(goal, known.attested);
        let wider = self.rules.provisional_logic();
        let provisional =
            status_by(wider, &wider.requirements[program][position], known.provisional);
        let questions = goal.test.questions();
        let evidence: Vec<_> =
            members(questions).flat_map(|question| self.evidence(question, known)).collect();
        let follows = requirement
            .met
            .names()
            .into_iter()
            .filter(|name| self.rules.program_index(name).is_some());
        RequirementResult {
            name: requirement.name.clone(),
            text: self.rules.fill(&requirement.text),
            status: if status == RequirementStatus::Unknown && settled {
                RequirementStatus::NotNeeded
            } else {
                status
            },
            provisional: (provisional != status).then_some(provisional),
            review: self.review(name, requirement, known).filter(|_| {
                provisional == RequirementStatus::NeedsReview
                    && self.denied_premise(goal, known.attested).is_none()
            }),
            agencies: self.agencies_behind(goal, status, known.attested),
            follows: follows.map(str::to_owned).collect(),
            evidence,
        }
    }

    /// What a review would look at: what the household has mentioned, or else the pack's reason.
    fn review(&self, program: &str, requirement: &Requirement, known: Known) -> Option<Text> {
        let mentioned = self
            .rules
            .household_questions()
            .filter(|(index, _)| known.provisional.get(*index) == Some(true))
            .flat_map(|(_, question)| &question.effects)
            .filter(|effect| effect.program == program && effect.requirement == requirement.name)
            .find_map(|effect| effect.review.as_ref());
        mentioned.or(requirement.review.as_ref()).cloned()
    }

    /// The agencies without whose answers `goal` would not have this status.
    fn agencies_behind(
        &self,
        goal: &Goal,
        status: RequirementStatus,
        attested: Answers,
    ) -> Vec<String> {
        let mut questions = goal.test.questions();
        let mut agencies = Vec::new();
        for schema in &self.rules.book().schemas {
            let theirs = self.rules.pack().questions_of(&schema.agency).0 & questions;
            let without =
                self.rules.logic().absorb(Answers::NONE, attested.to(questions & !theirs));
            if status != RequirementStatus::Unknown && self.status(goal, without) == status {
                questions &= !theirs;
            } else if theirs != 0 {
                agencies.push(schema.agency.clone());
            }
        }
        agencies
    }

    pub(super) fn status(&self, goal: &Goal, known: Answers) -> RequirementStatus {
        status_by(self.rules.logic(), goal, known)
    }

    /// The attested answer to a question, and the household's own where that differs.
    fn evidence(&self, index: usize, known: Known) -> impl Iterator<Item = Evidence> {
        let (agency, question) = (self.rules.agency(index), self.rules.question(index));
        let signed = self
            .live(agency)
            .and_then(|live| live.answers.get(question))
            .map(|answer| &answer.attestation().claims);
        let basis = signed.map_or(Basis::Implied, |claims| Basis::Attested {
            signed: claims.issued,
            data_as_of: claims.data_as_of,
        });
        let attested = known.attested.get(index);
        let stated = known.provisional.get(index).filter(|stated| Some(*stated) != attested);
        [(attested, basis), (stated, Basis::Stated)].into_iter().filter_map(
            move |(answer, basis)| {
                Some(Evidence {
                    agency: agency.to_owned(),
                    question: question.clone(),
                    answer: answer?,
                    basis,
                })
            },
        )
    }

    /// A question that got a no although others in `goal` rely on it.
    pub(super) fn denied_premise(&self, goal: &Goal, attested: Answers) -> Option<usize> {
        let pack = self.rules.pack();
        let mut premises = members(goal.test.questions())
            .filter_map(|index| pack.position(pack.questions[index].relies_on.as_ref()?));
        premises.find(|&premise| attested.get(premise) == Some(false))
    }
}

fn status_by(logic: &Logic, goal: &Goal, known: Answers) -> RequirementStatus {
    match logic.evaluate(goal, known) {
        Outcome::Eligible => RequirementStatus::Met,
        Outcome::Ineligible => RequirementStatus::NotMet,
        Outcome::Indeterminate if logic.needs(goal, known, goal.test.questions()) == 0 => {
            RequirementStatus::NeedsReview
        }
        Outcome::Indeterminate => RequirementStatus::Unknown,
    }
}
