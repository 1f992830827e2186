//! Sets of answers to a pack's questions, and what follows from them.

use std::ops::BitOr;

/// A set of a pack's questions: bit `i` is question `i`.
pub type Questions = u64;

/// How many questions a set can hold.
pub(crate) const MOST_QUESTIONS: usize = Questions::BITS as usize;

/// The members of a set, lowest first.
pub fn members(mut set: Questions) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A yes or a no for some of a pack's questions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answers {
    yes: Questions,
    no: Questions,
}

impl Answers {
    pub const NONE: Self = Self { yes: 0, no: 0 };

    /// The sets with the fewest answers come first.
    pub(crate) fn sort(sets: &mut [Self]) {
        sets.sort_unstable_by_key(|set| (set.answered().count_ones(), *set));
    }

    pub fn one(question: usize, yes: bool) -> Self {
        if yes { Self { yes: 1 << question, no: 0 } } else { Self { yes: 0, no: 1 << question } }
    }

    pub fn get(self, question: usize) -> Option<bool> {
        (self.answered() >> question & 1 == 1).then_some(self.yes >> question & 1 == 1)
    }

    pub fn answered(self) -> Questions {
        self.yes | self.no
    }

    pub fn iter(self) -> impl Iterator<Item = (usize, bool)> {
        members(self.answered()).map(move |question| (question, self.yes >> question & 1 == 1))
    }

    /// Only the answers to `questions`.
    #[must_use]
    pub fn to(self, questions: Questions) -> Self {
        Self { yes: self.yes & questions, no: self.no & questions }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    pub fn includes(self, other: Self) -> bool {
        self | other == self
    }

    pub fn contradicts(self, other: Self) -> bool {
        self.yes & other.no | self.no & other.yes != 0
    }
}

impl BitOr for Answers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { yes: self.yes | other.yes, no: self.no | other.no }
    }
}

/// What holds between answers whatever the record: in each clause, at least one answer is true.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Implications {
    pub clauses: Vec<Answers>,
}

impl Implications {
    /// `answers` with all that follows from them, or `None` if no household could give them.
    pub fn close(&self, mut answers: Answers) -> Option<Answers> {
        if answers.contradicts(answers) {
            return None;
        }
        loop {
            let before = answers;
            for &clause in &self.clauses {
                if answers.contradicts(clause.opposite()) {
                    continue;
                }
                let open = clause.to(!answers.answered());
                match open.answered().count_ones() {
                    0 => return None,
                    1 => answers = answers | open,
                    _ => {}
                }
            }
            if answers == before {
                return Some(answers);
            }
        }
    }
}

/// Drops each set that includes another, leaving those that claim least.
pub(super) fn keep_weakest(sets: &mut Vec<Answers>) {
    Answers::sort(sets);
    let mut kept = 0;
    for index in 0..sets.len() {
        let set = sets[index];
        if !sets[..kept].iter().any(|weaker| set.includes(*weaker)) {
            sets[kept] = set;
            kept += 1;
        }
    }
    sets.truncate(kept);
}
