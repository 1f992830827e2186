//! A ratification, re-checked against the acts that it says it counted.

use std::collections::BTreeSet;

use attest::encoding::Hash;
use sync::PersonId;

use crate::{
    act::Count,
    maker::Maker,
    quorum::Tally,
    vote::{Stand, Vote, Weight},
};

/// A person's ratification whose count has been checked. Only that check makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ratification {
    /// The id of its act.
    pub id: Hash,
    /// Who ratified.
    pub by: Maker,
    /// The count as it was then.
    pub tally: Tally,
    /// The ids of the seconds and objections in that count.
    pub counted: Vec<Hash>,
    /// The ids of the objections that had been made by then and had no weight.
    pub(crate) uncounted: Vec<Hash>,
}

impl Ratification {
    /// Counts again from `votes`, on a proposal from the workbench of `author`. A vote from a
    /// computer that has since been removed still counts here. An error ends a sentence.
    pub(crate) fn check(
        id: Hash,
        by: Maker,
        count: Count,
        author: Option<PersonId>,
        votes: &[Vote],
    ) -> Result<Self, &'static str> {
        if by.in_person().is_none() {
            return Err("only a person in this office can ratify");
        }
        if author.is_none() {
            return Err("its proposal was made outside this office");
        }
        let Count { quorum, seconds, objections, mut uncounted } = count;
        let find = |id: &Hash| votes.iter().find(|vote| vote.id == *id);
        let mut people = BTreeSet::new();
        for (stand, ids) in [(Stand::Second, &seconds), (Stand::Objection, &objections)] {
            for id in ids {
                let vote = find(id).filter(|vote| vote.stand == stand);
                let vote = vote.ok_or("it counts a vote that was not made on its proposal")?;
                let person =
                    vote.by.in_person().ok_or("it counts a vote that is no member's own")?;
                if stand == Stand::Second && Some(person) == author {
                    return Err("it counts the author's own second");
                }
                if !people.insert(person) {
                    return Err("it counts one person twice");
                }
            }
        }
        let tally = Tally { seconds: seconds.len(), objections: objections.len(), quorum };
        // Only an author who is alone needs no second, and then nobody else is there to ratify.
        if tally.needs() > 0 || (quorum == 0 && by.person() != author) {
            return Err("it counts too few seconds");
        }
        // Listing a member's objection here must not hide it.
        uncounted.retain(|id| find(id).is_some_and(|vote| vote.weight != Weight::Counted));
        Ok(Self { id, by, tally, counted: [seconds, objections].concat(), uncounted })
    }
}
