//! Each program's outcome, with its reasoning.

use std::collections::BTreeSet;

use attest::{
    calendar::{Day, Timestamp},
    question::Question,
    text::Text,
};
use serde::Serialize;

use super::{Findings, Obstacle, Reason};
use crate::{
    logic::{Answers, Goal, Logic, Outcome, Questions, members},
    pack::{Program, Requirement},
    sentences,
};

#[derive(Debug, Clone, PartialEq)]
pub struct ProgramResult {
    pub program: String,
    /// Rests on attested answers alone.
    pub outcome: Outcome,
    /// The outcome with the household's own statements, where that is a different one.
    pub provisional: Option<Outcome>,
    /// Why it is indeterminate, the leading reason first. An indeterminate result with none has
    /// not been screened yet.
    pub obstacles: Vec<Obstacle>,
    /// The household already receives this, so it must never be told that it is ineligible.
    pub enrolled: bool,
    pub requirements: Vec<RequirementResult>,
    /// What to do now, and where to apply.
    pub next_step: Text,
}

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

impl ProgramResult {
    pub fn reason(&self) -> Option<Reason> {
        self.obstacles.first().map(|obstacle| obstacle.reason)
    }
}

/// The two sets of answers that results are read from.
#[derive(Clone, Copy)]
struct Known {
    attested: Answers,
    provisional: Answers,
}

impl Findings {
    /// The attested outcome of each of the case's programs, in the pack's order.
    pub fn outcomes(&self) -> Vec<(&str, Outcome)> {
        let (attested, programs) =
            (self.attested(), members(self.rules.programs(&self.case.programs)));
        programs
            .map(|index| {
                (
                    self.rules.pack().programs[index].name.as_str(),
                    self.rules.logic().outcome(index, attested),
                )
            })
            .collect()
    }

    /// Like [`Self::outcomes`], once the household's own word counts too.
    pub fn provisional_outcomes(&self) -> Vec<(&str, Outcome)> {
        let (known, logic) = (self.provisional(Questions::MAX), self.rules.provisional_logic());
        members(self.rules.programs(&self.case.programs))
            .map(|index| {
                (self.rules.pack().programs[index].name.as_str(), logic.outcome(index, known))
            })
            .collect()
    }

    /// The result of each of the case's programs, in the pack's order.
    pub fn results(&self) -> Vec<ProgramResult> {
        let known = self.known();
        members(self.rules.programs(&self.case.programs))
            .map(|index| self.program_result(index, known))
            .collect()
    }

    /// The result of any of the pack's programs.
    pub fn result(&self, program: &str) -> Option<ProgramResult> {
        Some(self.program_result(self.rules.program_index(program)?, self.known()))
    }

    fn known(&self) -> Known {
        Known { attested: self.attested(), provisional: self.provisional(Questions::MAX) }
    }

    fn program_result(&self, index: usize, known: Known) -> ProgramResult {
        let (program, logic) = (&self.rules.pack().programs[index], self.rules.logic());
        let outcome = logic.outcome(index, known.attested);
        let provisional = self.rules.provisional_logic().outcome(index, known.provisional);
        let needs = logic.needs(&logic.programs[index], known.attested, self.in_formulas());
        let requirements = (0..program.requirements.len())
            .map(|requirement| self.requirement_result(index, requirement, known, needs == 0))
            .collect();
        let obstacles = match outcome {
            Outcome::Indeterminate if needs == 0 => vec![self.why_unsettled(index, known.attested)],
            Outcome::Indeterminate => {
                let obstacles: BTreeSet<_> =
                    members(needs).filter_map(|question| self.obstacle(question)).collect();
                obstacles.into_iter().collect()
            }
            _ => Vec::new(),
        };
        let enrolment = program.enrolled.as_ref().and_then(|name| self.rules.pack().position(name));
        let shown = |question| {
            [known.attested, known.provisional, self.stated(false)]
                .iter()
                .any(|known| known.get(question) == Some(true))
        };
        let enrolled = self.case.receives.contains(&program.name) || enrolment.is_some_and(shown);
        ProgramResult {
            program: program.name.clone(),
            outcome,
            provisional: (provisional != outcome).then_some(provisional),
            next_step: self.next_step(program, outcome, obstacles.first(), enrolled),
            obstacles,
            enrolled,
            requirements,
        }
    }

    fn requirement_result(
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

    /// The questions that some program's formulas name. The others are for the interview.
    fn in_formulas(&self) -> Questions {
        self.rules.logic().programs.iter().fold(0, |set, goal| set | goal.test.questions())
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

    fn status(&self, goal: &Goal, known: Answers) -> RequirementStatus {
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

    /// What keeps a question from being asked.
    fn obstacle(&self, index: usize) -> Option<Obstacle> {
        let agency = self.rules.agency(index);
        let in_scope = self
            .case
            .requests
            .get(agency)
            .is_some_and(|requested| requested.ticket.request.scope.contains(index));
        let reason = match self.live(agency) {
            Some(live) => live.obstacle(self.rules.question(index)),
            None => self.release(agency).reason(),
        }?;
        Some(Obstacle {
            reason: if in_scope { reason } else { Reason::NotRequested },
            agency: Some(agency.to_owned()),
        })
    }

    /// Why a program that no further answer can change is still indeterminate.
    fn why_unsettled(&self, program: usize, attested: Answers) -> Obstacle {
        let mut open = self.rules.logic().requirements[program]
            .iter()
            .filter(|goal| self.status(goal, attested) != RequirementStatus::Met);
        match open.find_map(|goal| self.denied_premise(goal, attested)) {
            Some(premise) => Obstacle {
                reason: Reason::SizeMismatch,
                agency: Some(self.rules.agency(premise).to_owned()),
            },
            None => Obstacle { reason: Reason::NeedsFullReview, agency: None },
        }
    }

    /// A question that got a no although others in `goal` rely on it.
    fn denied_premise(&self, goal: &Goal, attested: Answers) -> Option<usize> {
        let pack = self.rules.pack();
        let mut premises = members(goal.test.questions())
            .filter_map(|index| pack.position(pack.questions[index].relies_on.as_ref()?));
        premises.find(|&premise| attested.get(premise) == Some(false))
    }

    fn next_step(
        &self,
        program: &Program,
        outcome: Outcome,
        obstacle: Option<&Obstacle>,
        enrolled: bool,
    ) -> Text {
        let action = obstacle.map(|obstacle| obstacle.action(self.rules.book()));
        Text::from_fn(|language| {
            let guidance = self.rules.book().guidance();
            if enrolled {
                return sentences::RECEIVES.fill(guidance, language, &[]);
            }
            let may_apply = sentences::MAY_APPLY.fill(guidance, language, &[]);
            let condition = program.condition.as_ref().filter(|_| outcome != Outcome::Ineligible);
            let first = action.iter().chain(condition).map(|text| text.get(language));
            first
                .chain([may_apply.as_str(), program.apply.get(language)])
                .collect::<Vec<_>>()
                .join(" ")
        })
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
