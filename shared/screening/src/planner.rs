//! Picks the next question. Every question is a disclosure, so it asks as few as it can.
//!
//! [`Logic::needs`] decides what may be asked, and that alone guarantees the outcomes. Among those
//! questions the planner looks one answer ahead, and takes the one that it expects to leave the
//! fewest still to ask. The priors enter only that estimate.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::logic::{Answers, Logic, Questions, Test, members};

/// A question that decides an outcome in a share `s` of households is asked in more than that
/// share, since which households they are is not known beforehand. `s` to this power fits.
const ASKED_PER_DECISIVE: f32 = 0.7;
/// No open question is taken as certain, whatever the priors say.
const LEAST_CHANCE: f32 = 0.02;
/// Households take the same first steps, so choices are remembered, up to this many.
const MOST_REMEMBERED: usize = 8192;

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
    pub logic: Rc<Logic>,
    priors: Vec<f32>,
    /// For each question, what a no and what a yes imply.
    consequences: Vec<[Answers; 2]>,
    remembered: RefCell<BTreeMap<Position, Option<Choice>>>,
}

/// The programs that one set of answers leaves open.
struct View<'a> {
    known: Answers,
    open: Vec<Open<'a>>,
}

struct Open<'a> {
    /// More than one, where a program simply follows another.
    programs: u64,
    test: &'a Test,
    needs: Questions,
}

impl Planner {
    /// `percents` has each question's chance of a yes.
    pub fn new(logic: Rc<Logic>, percents: &[u8]) -> Self {
        let follows =
            |question, yes| logic.extend(Answers::NONE, question, yes).unwrap_or_default();
        let consequences = (0..percents.len())
            .map(|question| [follows(question, false), follows(question, true)])
            .collect();
        let priors = percents.iter().map(|&percent| f32::from(percent) / 100.0).collect();
        Self { logic, priors, consequences, remembered: RefCell::default() }
    }

    /// The next question, or `None` when no answer that can be had would change an outcome.
    pub fn next(&self, position: Position) -> Option<Choice> {
        let mut remembered = self.remembered.borrow_mut();
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        *remembered.entry(position).or_insert_with(|| self.choose(position))
    }

    fn choose(&self, position: Position) -> Option<Choice> {
        let mut views = vec![self.view(position.attested, position)];
        if position.provisional != position.attested {
            views.push(self.view(position.provisional, position));
        }
        let open = || views.iter().flat_map(|view| &view.open);
        let left_after = |question| {
            let yes = self.chance(question, position.provisional);
            yes * self.left_to_ask(&views, question, true)
                + (1.0 - yes) * self.left_to_ask(&views, question, false)
        };
        let candidates = members(open().fold(0, |all, open| all | open.needs));
        let (question, _) = candidates
            .map(|question| (question, left_after(question)))
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        let served = open().filter(|open| open.needs >> question & 1 == 1);
        Some(Choice { question, programs: served.fold(0, |set, open| set | open.programs) })
    }

    fn view(&self, known: Answers, position: Position) -> View<'_> {
        let mut open: Vec<Open> = Vec::new();
        for program in members(position.programs) {
            let goal = &self.logic.programs[program];
            if let Some(twin) = open.iter_mut().find(|other| *other.test == goal.test) {
                twin.programs |= 1 << program;
            } else {
                let needs =
                    self.logic.needs(goal, known, position.askable & !position.attested.answered());
                open.push(Open { programs: 1 << program, test: &goal.test, needs });
            }
        }
        open.retain(|open| open.needs != 0);
        View { known, open }
    }

    /// An estimate of how many questions would remain after one more answer.
    fn left_to_ask(&self, views: &[View], question: usize, yes: bool) -> f32 {
        let mut idle = vec![1.0_f32; self.priors.len()];
        for view in views {
            let known = self.logic.extend(view.known, question, yes).unwrap_or(view.known);
            let chances: Vec<_> =
                (0..self.priors.len()).map(|question| self.chance(question, known)).collect();
            for Open { test, needs, .. } in &view.open {
                let (met, possible) = (test.met.swings(&chances), test.possible.swings(&chances));
                for other in members(needs & !known.answered()) {
                    idle[other] *= 1.0 - met[other].abs().max(possible[other].abs()).min(1.0);
                }
            }
        }
        idle.into_iter()
            .filter(|idle| *idle < 1.0)
            .map(|idle| (1.0 - idle).powf(ASKED_PER_DECISIVE))
            .sum()
    }

    /// The chance of a yes. A prior is rescaled between its known neighbours: if income is over one
    /// limit and within another, the limits between them share only that stretch.
    fn chance(&self, question: usize, known: Answers) -> f32 {
        if let Some(yes) = known.get(question) {
            return f32::from(u8::from(yes));
        }
        let prior = |(question, yes): (usize, bool)| {
            if yes { self.priors[question] } else { 1.0 - self.priors[question] }
        };
        let [below, ceiling] = self.consequences[question]
            .map(|follows| follows.to(known.answered()).iter().map(prior).fold(1.0, f32::min));
        let floor = 1.0 - below;
        if ceiling > floor {
            ((self.priors[question] - floor) / (ceiling - floor))
                .clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE)
        } else {
            0.5
        }
    }
}
