//! Picks the next question. Every question is a disclosure, so it asks as few as it can.
//!
//! [`Logic::needs`] decides what may be asked, and that alone guarantees the outcomes. The priors
//! only choose among those questions.

use crate::logic::{Answers, Logic, Questions, members};

/// Where a screening stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub attested: Answers,
    /// What the provisional outcomes rest on. Without statements it is `attested`.
    pub provisional: Answers,
    pub askable: Questions,
    /// Bit `i` is the pack's program `i`.
    pub programs: u64,
}

/// A question, and the programs whose outcome it can change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub question: usize,
    pub programs: u64,
}

#[derive(Debug)]
pub struct Planner {
    pub logic: Logic,
    priors: Vec<f32>,
    /// For each question, what a no and what a yes imply.
    consequences: Vec<[Answers; 2]>,
}

impl Planner {
    /// `priors` has each question's chance of a yes.
    pub fn new(logic: Logic, priors: Vec<f32>) -> Self {
        let follows =
            |question, yes| logic.extend(Answers::NONE, question, yes).unwrap_or_default();
        let consequences = (0..priors.len())
            .map(|question| [follows(question, false), follows(question, true)])
            .collect();
        Self { logic, priors, consequences }
    }

    /// The next question, or `None` when no answer that can be had would change an outcome.
    pub fn next(&self, position: Position) -> Option<Choice> {
        let views = [
            Some(position.attested),
            (position.provisional != position.attested).then_some(position.provisional),
        ];
        let askable = position.askable & !position.attested.answered();
        let open: Vec<_> = views
            .into_iter()
            .flatten()
            .flat_map(|known| members(position.programs).map(move |program| (program, known)))
            .map(|(program, known)| {
                (program, known, self.logic.needs(&self.logic.programs[program], known, askable))
            })
            .filter(|(.., needs)| *needs != 0)
            .collect();
        let score = |question| {
            1.0 - open
                .iter()
                .map(|&(program, known, _)| 1.0 - self.swing(program, known, question))
                .product::<f32>()
        };
        let candidates = members(open.iter().fold(0, |all, (.., needs)| all | needs));
        let (question, _) = candidates
            .map(|question| (question, score(question)))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let served = open.iter().filter(|(.., needs)| needs >> question & 1 == 1);
        Some(Choice { question, programs: served.fold(0, |set, (program, ..)| set | 1 << program) })
    }

    /// How far a yes and a no move the chance of either of a program's formulas.
    fn swing(&self, program: usize, known: Answers, question: usize) -> f32 {
        let [Some(no), Some(yes)] = [false, true]
            .map(|yes| self.logic.extend(known, question, yes).map(|known| self.chances(known)))
        else {
            return 0.0;
        };
        let test = &self.logic.programs[program].test;
        [&test.met, &test.possible]
            .map(|formula| (formula.chance(&yes) - formula.chance(&no)).abs())
            .into_iter()
            .fold(0.0, f32::max)
    }

    /// Each question's chance of a yes, given `known`.
    fn chances(&self, known: Answers) -> Vec<f32> {
        (0..self.priors.len()).map(|question| self.chance(question, known)).collect()
    }

    /// Rescales a prior between its known neighbours: if income is over one limit and within
    /// another, the limits between them share only that stretch.
    fn chance(&self, question: usize, known: Answers) -> f32 {
        if let Some(yes) = known.get(question) {
            return f32::from(u8::from(yes));
        }
        let prior = |(question, yes): (usize, bool)| {
            if yes { self.priors[question] } else { 1.0 - self.priors[question] }
        };
        let [floor, ceiling] = self.consequences[question]
            .map(|follows| follows.to(known.answered()).iter().map(prior).fold(1.0, f32::min));
        let floor = 1.0 - floor;
        if ceiling > floor {
            ((self.priors[question] - floor) / (ceiling - floor)).clamp(0.03, 0.97)
        } else {
            0.5
        }
    }
}
