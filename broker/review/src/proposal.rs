//! A proposed conclusion, with its votes and what has become of it.

use attest::encoding::Hash;
use sync::PersonId;

use crate::{
    evidence::Citation,
    maker::Maker,
    quorum::Tally,
    ratification::Ratification,
    vote::{Stand, Vote, Weight},
};

/// What a proposal says.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// One line.
    pub title: String,
    /// The conclusion and its reasoning.
    pub body: String,
    /// The name of the program that it is about, unless it is about the whole case.
    pub program: Option<String>,
    /// The evidence that it rests on.
    pub cites: Vec<Citation>,
}

/// How a proposal came from another. It keeps that one's title and program.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Amendment {
    /// The id of the proposal that it changes.
    pub of: Hash,
    /// What its maker says has changed.
    pub summary: String,
}

/// Where a proposal stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It takes votes, and can be ratified once it has enough.
    Open,
    /// It is a conclusion of the office.
    Ratified,
    /// Another version of it has been ratified in its place.
    Superseded,
    /// The roster has never had its author's key. An amendment brings it into this office.
    Outside,
}

/// A proposal or an amendment. Each has a count of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proposal {
    /// The id of its act.
    pub id: Hash,
    /// Counted from 1. It can change when a colleague's proposal arrives, which the id cannot.
    pub number: usize,
    /// Who made it. The person at whose workbench an assistant made it counts as its author.
    pub by: Maker,
    /// What it says.
    pub conclusion: Conclusion,
    /// `None` for an original.
    pub amendment: Option<Amendment>,
    /// The id of the original that all its versions come from.
    pub original: Hash,
    /// All of them, oldest first, whether they count or not.
    pub votes: Vec<Vote>,
    /// Those that count now.
    pub tally: Tally,
    /// Where it stands.
    pub state: State,
    /// Oldest first. There are several if people ratified it without knowing of each other.
    pub ratifications: Vec<Ratification>,
}

impl Conclusion {
    /// About the whole case, with no citation.
    pub fn new(title: impl Into<String>, body: impl Into<String>) -> Self {
        Self { title: title.into(), body: body.into(), ..Self::default() }
    }
}

impl Proposal {
    /// Whether it can be ratified now.
    pub fn is_ready(&self) -> bool {
        self.state == State::Open && self.tally.needs() == 0
    }

    /// Whether it takes a new vote. A conclusion can still be objected to.
    pub fn takes(&self, stand: Stand) -> bool {
        self.state == State::Open || (self.state, stand) == (State::Ratified, Stand::Objection)
    }

    /// The person's own votes that stand, from any computer that they still have.
    pub fn votes_of(&self, person: PersonId) -> impl Iterator<Item = &Vote> {
        let stands = |vote: &&Vote| matches!(vote.weight, Weight::Counted | Weight::Double);
        self.votes.iter().filter(stands).filter(move |vote| vote.by.person() == Some(person))
    }

    /// The votes of one stand and one weight.
    pub fn votes_with(&self, stand: Stand, weight: Weight) -> impl Iterator<Item = &Vote> {
        self.votes.iter().filter(move |vote| vote.stand == stand && vote.weight == weight)
    }

    /// "Seconded by Lee, Sam. Objected to by Kim.", as `ratification` counted.
    pub fn count_in_words(&self, ratification: &Ratification) -> String {
        let names = |stand| {
            let names = self.counted_in(ratification, stand).map(|vote| vote.by.to_string());
            names.collect::<Vec<_>>().join(", ")
        };
        match (ratification.tally.seconds, ratification.tally.objections) {
            (0, _) => "No second, since the office had nobody else.".into(),
            (_, 0) => format!("Seconded by {}. No objection.", names(Stand::Second)),
            _ => format!(
                "Seconded by {}. Objected to by {}.",
                names(Stand::Second),
                names(Stand::Objection)
            ),
        }
    }

    /// The votes of one stand that `ratification` counted.
    pub fn counted_in<'a>(
        &'a self,
        ratification: &'a Ratification,
        stand: Stand,
    ) -> impl Iterator<Item = &'a Vote> {
        let counted = self.votes.iter().filter(|vote| ratification.counted.contains(&vote.id));
        counted.filter(move |vote| vote.stand == stand)
    }
}
