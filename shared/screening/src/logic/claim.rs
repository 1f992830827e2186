//! Whether answers prove something, and which further answers would.

use super::{
    answers::{Answers, Implications, Questions, keep_weakest},
    formula::Formula,
};

/// Something to prove, held as the ways in which it could be false.
///
/// It is proved when the answers rule out every one of them. That is exact: it needs no answer
/// that every possible household would make redundant.
#[derive(Debug, Clone)]
pub(super) struct Claim {
    objections: Vec<Answers>,
}

impl Claim {
    /// The claim that `formula` is false.
    pub(super) fn against(formula: &Formula, implications: &Implications) -> Self {
        Self { objections: formula.ways(implications) }
    }

    /// The objections that `known` leaves standing, each joined with `known`.
    fn standing<'a>(
        &'a self,
        known: Answers,
        implications: &'a Implications,
    ) -> impl Iterator<Item = Answers> + 'a {
        let unrefuted =
            self.objections.iter().filter(move |objection| !known.contradicts(**objection));
        unrefuted.filter_map(move |objection| implications.close(known | *objection))
    }

    pub(super) fn is_proved(&self, known: Answers, implications: &Implications) -> bool {
        self.standing(known, implications).next().is_none()
    }

    /// The askable questions that some shortest proof needs. Where a question cannot be asked,
    /// one that implies it takes its place.
    pub(super) fn needs(
        &self,
        known: Answers,
        askable: Questions,
        implications: &Implications,
    ) -> Questions {
        // Berge's algorithm: extend each partial proof by one answer against the next objection.
        let mut proofs = vec![known];
        for objection in self.standing(known, implications) {
            for proof in std::mem::take(&mut proofs) {
                if proof.contradicts(objection) {
                    proofs.push(proof);
                } else {
                    let replies = objection.opposite().to(askable & !proof.answered()).iter();
                    proofs.extend(replies.filter_map(|(question, yes)| {
                        implications.close(proof | Answers::one(question, yes))
                    }));
                }
            }
            keep_weakest(&mut proofs);
        }
        proofs
            .into_iter()
            .fold(0, |needs, proof| needs | premises(proof, known, askable, implications))
    }
}

/// The askable answers in `proof` that do not follow from its others.
fn premises(
    proof: Answers,
    known: Answers,
    askable: Questions,
    implications: &Implications,
) -> Questions {
    let asked = proof.to(askable & !known.answered());
    asked.iter().fold(asked.answered(), |premises, (question, _)| {
        let others = premises & !(1 << question);
        let follows = implications
            .close(known | asked.to(others))
            .is_some_and(|rest| rest.get(question).is_some());
        if follows { others } else { premises }
    })
}
