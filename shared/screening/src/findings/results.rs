//! Each program's outcome, what keeps it from being settled, and what to do next.

use std::collections::BTreeSet;

use attest::text::Text;

use super::{Findings, Obstacle, Reason, RequirementResult, RequirementStatus};
use crate::{
    logic::{Answers, Logic, Outcome, Questions, members},
    pack::Program,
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

impl ProgramResult {
    pub fn reason(&self) -> Option<Reason> {
        self.obstacles.first().map(|obstacle| obstacle.reason)
    }
}

/// The two sets of answers that results are read from.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub attested: Answers,
    pub provisional: Answers,
}

impl Findings {
    /// The attested outcome of each of the case's programs, in the pack's order.
    pub fn outcomes(&self) -> Vec<(&str, Outcome)> {
        self.outcomes_by(self.rules.logic(), self.attested())
    }

    /// Like [`Self::outcomes`], once the household's own word counts too.
    pub fn provisional_outcomes(&self) -> Vec<(&str, Outcome)> {
        self.outcomes_by(self.rules.provisional_logic(), self.provisional(Questions::MAX))
    }

    fn outcomes_by(&self, logic: &Logic, known: Answers) -> Vec<(&str, Outcome)> {
        let programs = &self.rules.pack().programs;
        members(self.rules.programs(&self.case.programs))
            .map(|index| (programs[index].name.as_str(), logic.outcome(index, known)))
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
        let program = &self.rules.pack().programs[index];
        let logic = self.rules.logic();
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

    /// The questions that some program's formulas name. The others are for the interview.
    fn in_formulas(&self) -> Questions {
        self.rules.logic().programs.iter().fold(0, |set, goal| set | goal.test.questions())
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
