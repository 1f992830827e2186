//! Seconds and objections, and which of them count.

use std::collections::BTreeSet;

use attest::encoding::Hash;
use sync::PersonId;

use crate::maker::Maker;

/// For or against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stand {
    /// For.
    Second,
    /// Against.
    Objection,
}

/// Whether a vote counts toward the quorum now, or why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weight {
    /// It counts.
    Counted,
    /// Its maker took it back.
    Retracted,
    /// An assistant made it.
    Assistant,
    /// The roster has never had its key.
    Outsider,
    /// Its computer has been removed from the office.
    Removed,
    /// It is a second of its maker's own proposal.
    Author,
    /// Its maker has another vote on this proposal, which counts.
    Double,
}

/// One second or objection.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vote {
    /// The id of its act.
    pub id: Hash,
    /// Who made it.
    pub by: Maker,
    /// For or against.
    pub stand: Stand,
    /// As its maker wrote it. A second may have none.
    pub rationale: String,
    /// Whether it counts.
    pub weight: Weight,
}

impl Weight {
    /// Why the vote does not count, as the end of a sentence.
    pub fn reason(self) -> Option<&'static str> {
        match self {
            Self::Counted => None,
            Self::Retracted => Some("it was taken back"),
            Self::Assistant => Some("an assistant's vote never counts"),
            Self::Outsider => Some("its key is not this office's"),
            Self::Removed => Some("its computer has been removed from the office"),
            Self::Author => Some("nobody can second their own proposal"),
            Self::Double => Some("this person has voted twice"),
        }
    }

    /// The weight of a vote by itself, on a proposal from the workbench of `author`.
    pub(crate) fn of(by: &Maker, stand: Stand, author: Option<PersonId>) -> Self {
        match &by.member {
            _ if by.is_assistant() => Self::Assistant,
            None => Self::Outsider,
            Some(member) if member.is_removed => Self::Removed,
            Some(member) if stand == Stand::Second && Some(member.person) == author => Self::Author,
            Some(_) => Self::Counted,
        }
    }
}

/// Leaves each person one vote that counts, however many computers they have. If they have voted
/// both ways, it is their objection.
pub(crate) fn mark_doubles(votes: &mut [Vote]) {
    let mut people = BTreeSet::new();
    for stand in [Stand::Objection, Stand::Second] {
        for vote in votes.iter_mut().filter(|it| it.stand == stand && it.weight == Weight::Counted)
        {
            if !people.insert(vote.by.person()) {
                vote.weight = Weight::Double;
            }
        }
    }
}
