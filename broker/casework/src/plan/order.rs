//! The order that a plan gives a case's programs.

use std::cmp::Reverse;

use attest::calendar::Day;
use screening::findings::{Findings, ProgramResult};

use super::{
    defaults::DefaultScore,
    reason::Reason,
    scale::{Criterion, Score, Weight},
    stored::Plan,
};
use crate::verdict::{Advice, Disagreements};

/// One program in the order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedProgram {
    /// The program's name in the pack.
    pub program: String,
    /// [`Advice::MayQualify`] or [`Advice::NotSure`].
    pub advice: Advice,
    /// In the order of [`Criterion::ALL`].
    pub ratings: [Rating; 3],
}

/// How one program does on one criterion.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The criterion.
    pub criterion: Criterion,
    /// How much the household cares about it.
    pub weight: Weight,
    /// The score that a person has set.
    pub chosen: Option<Score>,
    /// The score that the pack's guidance gives.
    pub default: Option<DefaultScore>,
}

impl Plan {
    /// The programs that the household could apply for: those that it may qualify for, and then the
    /// undecided ones. Within each the most points come first, and a tie keeps the pack's order.
    pub fn order(&self, findings: &Findings, today: Day) -> Vec<RankedProgram> {
        let disagreements = Disagreements::of(findings);
        let place = |result: &ProgramResult| {
            let program = &result.program;
            let explanation = findings.explain(program, today)?;
            let advice = disagreements.verdict(result, &explanation).0.advice;
            if !matches!(advice, Advice::MayQualify | Advice::NotSure) {
                return None;
            }
            // An assistant sees the scores, and could work today's income back from a score that
            // followed the private estimate.
            let estimate = explanation.estimate.as_ref();
            let ratings = Criterion::ALL.map(|criterion| Rating {
                criterion,
                weight: self.weight(criterion),
                chosen: self.score(program, criterion),
                default: DefaultScore::of(findings.rules().book(), program, criterion, estimate),
            });
            Some(RankedProgram { program: program.clone(), advice, ratings })
        };
        let mut places: Vec<_> = findings.results().iter().filter_map(place).collect();
        places.sort_by_key(|place| (place.advice, Reverse(place.points())));
        places
    }
}

impl RankedProgram {
    /// The sum of each score times its weight. An unknown score counts as [`Score::MIDDLE`].
    pub fn points(&self) -> u8 {
        let points = |it: &Rating| it.weight.factor() * it.score().unwrap_or(Score::MIDDLE).get();
        self.ratings.iter().map(points).sum()
    }

    /// Why it has those points.
    pub fn reason(&self) -> Reason {
        let counted = || self.ratings.iter().filter(|it| it.weight != Weight::NotAtAll);
        if counted().next().is_some() && counted().all(|it| it.score().is_none()) {
            return Reason::Unknown;
        }
        let mut moving: Vec<_> = counted().filter(|it| it.points_from_middle() > 0).collect();
        if moving.is_empty() {
            return Reason::Middle;
        }
        moving.sort_by_key(|it| Reverse(it.points_from_middle()));
        Reason::Scores(moving.iter().filter_map(|it| Some((it.criterion, it.score()?))).collect())
    }
}

impl Rating {
    /// The person's score, or else the guidance's. `None` if it is unknown.
    pub fn score(&self) -> Option<Score> {
        self.chosen.or(self.default.as_ref().map(|default| default.score))
    }

    fn points_from_middle(&self) -> u8 {
        let distance = self.score().map_or(0, |score| score.get().abs_diff(Score::MIDDLE.get()));
        self.weight.factor() * distance
    }
}
