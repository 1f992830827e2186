//! Yes/no formulas over a pack's questions.

use super::answers::{Answers, Implications, MOST_QUESTIONS, Questions, keep_weakest};

#[derive(Debug, Clone, PartialEq)]
pub enum Formula {
    /// This question has this answer.
    Answer(usize, bool),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

/// The two formulas of a program or a requirement.
#[derive(Debug, Clone, PartialEq)]
pub struct Test {
    pub met: Formula,
    pub possible: Formula,
}

impl Formula {
    #[must_use]
    pub fn negated(&self) -> Self {
        match self {
            Self::Answer(question, yes) => Self::Answer(*question, !yes),
            Self::All(parts) => Self::Any(parts.iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.iter().map(Self::negated).collect()),
        }
    }

    fn questions(&self) -> Questions {
        match self {
            Self::Answer(question, _) => 1 << question,
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().fold(0, |set, part| set | part.questions())
            }
        }
    }

    /// Each least set of answers that makes the formula true, with all that follows from it.
    pub(crate) fn ways(&self, implications: &Implications) -> Vec<Answers> {
        let mut ways = match self {
            Self::Answer(question, yes) => {
                implications.close(Answers::one(*question, *yes)).into_iter().collect()
            }
            Self::Any(parts) => parts.iter().flat_map(|part| part.ways(implications)).collect(),
            Self::All(parts) => parts.iter().fold(vec![Answers::NONE], |so_far, part| {
                let ways = part.ways(implications);
                let joined =
                    so_far.iter().flat_map(|left| ways.iter().map(move |right| *left | *right));
                joined.filter_map(|way| implications.close(way)).collect()
            }),
        };
        keep_weakest(&mut ways);
        ways
    }

    /// An upper bound on the number of [`Self::ways`], found without listing them.
    fn most_ways(&self) -> usize {
        match self {
            Self::Answer(..) => 1,
            Self::All(parts) => parts.iter().map(Self::most_ways).fold(1, usize::saturating_mul),
            Self::Any(parts) => parts.iter().map(Self::most_ways).fold(0, usize::saturating_add),
        }
    }

    /// For each question, how far its answer moves the chance that the formula holds.
    pub(crate) fn swings(&self, of_yes: &[f32]) -> [f32; MOST_QUESTIONS] {
        let mut swings = [0.0; MOST_QUESTIONS];
        self.add_swings(of_yes, 1.0, &mut swings);
        swings
    }

    /// A part matters as often as the whole does (`weight`) and the other parts leave it to decide.
    fn add_swings(&self, of_yes: &[f32], weight: f32, swings: &mut [f32]) {
        match self {
            _ if weight == 0.0 => {}
            Self::Answer(question, yes) => swings[*question] += if *yes { weight } else { -weight },
            Self::All(parts) | Self::Any(parts) => {
                let defers = |part: &Self| {
                    if matches!(self, Self::All(_)) {
                        part.chance(of_yes)
                    } else {
                        1.0 - part.chance(of_yes)
                    }
                };
                for (index, part) in parts.iter().enumerate() {
                    let others: f32 =
                        parts[..index].iter().chain(&parts[index + 1..]).map(defers).product();
                    part.add_swings(of_yes, weight * others, swings);
                }
            }
        }
    }

    /// The chance that the formula holds, taking the answers as independent.
    fn chance(&self, of_yes: &[f32]) -> f32 {
        match self {
            Self::Answer(question, true) => of_yes[*question],
            Self::Answer(question, false) => 1.0 - of_yes[*question],
            Self::All(parts) => parts.iter().map(|part| part.chance(of_yes)).product(),
            Self::Any(parts) => {
                1.0 - parts.iter().map(|part| 1.0 - part.chance(of_yes)).product::<f32>()
            }
        }
    }
}

impl Test {
    pub fn questions(&self) -> Questions {
        self.met.questions() | self.possible.questions()
    }

    /// At most this many sets of answers meet or fail either formula.
    pub(crate) fn ways(&self) -> usize {
        let both_ways = |formula: &Formula| formula.most_ways().max(formula.negated().most_ways());
        both_ways(&self.met).max(both_ways(&self.possible))
    }
}
