//! What to tell a household about one program.

use attest::question::Question;
use screening::{
    findings::{Conflict, Explanation, Findings, Ground, Ineligibility, ProgramResult},
    logic::{Answers, Outcome},
};

/// In the order of the handout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Advice {
    MayQualify,
    /// The rules are coarser than the program's own, so this outranks any outcome.
    Receives,
    NotSure,
    Unlikely,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub advice: Advice,
    /// It rests on the household's own word.
    pub provisional: bool,
}

impl Verdict {
    pub fn of(result: &ProgramResult) -> Self {
        let advice = match result.provisional.unwrap_or(result.outcome) {
            _ if result.enrolled => Advice::Receives,
            Outcome::Eligible => Advice::MayQualify,
            Outcome::Indeterminate => Advice::NotSure,
            Outcome::Ineligible => Advice::Unlikely,
        };
        Self { advice, provisional: result.provisional.is_some() && !result.enrolled }
    }
}

/// Why a refusal must not be given to the household as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// It rests on an agency's answer that the household has contradicted.
    RecordDiffers,
    /// It follows from being refused a program that the household receives.
    FollowsReceived,
}

/// Where the household's word is against the record's.
pub(crate) struct Disagreements<'a> {
    findings: &'a Findings,
    /// What the household has said, and all that follows from it.
    said: Answers,
    conflicts: Vec<Conflict>,
}

impl<'a> Disagreements<'a> {
    pub(crate) fn of(findings: &'a Findings) -> Self {
        let (rules, case) = (findings.rules(), findings.case());
        let pack = rules.pack();
        let received = case.receives.iter().filter_map(|name| {
            Some(Answers::one(pack.position(pack.program(name)?.enrolled.as_ref()?)?, true))
        });
        let stated = (case.statements.iter())
            .filter_map(|it| Some(rules.answer(&it.agency, &it.question, it.answer?)));
        let absorb = |known, answer| rules.logic().absorb(known, answer);
        let said = received.chain(stated).fold(Answers::NONE, absorb);
        Self { findings, said, conflicts: findings.conflicts() }
    }

    /// Whether the household's word rules out this answer of an agency's.
    pub(crate) fn contests(&self, agency: &str, question: &Question, answer: bool) -> bool {
        let is_it = |it: &Conflict| it.agency == agency && it.question == *question;
        self.said.contradicts(self.findings.rules().answer(agency, question, answer))
            || self.conflicts.iter().any(is_it)
    }

    /// What to tell the household. A refusal that is in doubt becomes [`Advice::NotSure`].
    pub(crate) fn verdict(
        &self,
        result: &ProgramResult,
        explanation: &Explanation,
    ) -> (Verdict, Option<Doubt>) {
        let refusal = explanation.provisional.as_ref().filter(|_| !result.enrolled);
        match refusal.and_then(|refusal| self.doubt(result, refusal)) {
            None => (Verdict::of(result), None),
            doubt => (Verdict { advice: Advice::NotSure, provisional: false }, doubt),
        }
    }

    fn doubt(&self, result: &ProgramResult, refusal: &Ineligibility) -> Option<Doubt> {
        let is_received = |name: &String| self.findings.result(name).is_some_and(|it| it.enrolled);
        let follows_received = |name: &String| {
            let failed = result.requirements.iter().find(|it| it.name == *name);
            failed.is_some_and(|failed| failed.follows.iter().any(is_received))
        };
        let is_contested =
            |it: &Ground| !it.stated && self.contests(&it.agency, &it.question, it.answer);
        if !refusal.requirements.is_empty() && refusal.requirements.iter().all(follows_received) {
            Some(Doubt::FollowsReceived)
        } else {
            refusal.grounds.iter().any(is_contested).then_some(Doubt::RecordDiffers)
        }
    }
}
