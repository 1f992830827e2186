//! From a history's acts to the review that they come to.

use std::collections::{BTreeMap, BTreeSet};

use attest::{calendar::Timestamp, encoding::Hash, request::CaseId};
use casework::history::History;
use serde::Deserialize;
use serde_json::Value;
use sync::Roster;

use crate::{
    act::{Act, Envelope, Statement, stored_values},
    limits,
    maker::Maker,
    proposal::{Amendment, Conclusion, Proposal, State},
    quorum::{Tally, quorum},
    ratification::Ratification,
    vote::{Stand, Vote, Weight, mark_doubles},
};

/// A case's review as it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// There are several if people opened it without knowing of each other.
    pub openings: Vec<Opening>,
    /// Oldest first, with amendments among them.
    pub proposals: Vec<Proposal>,
    /// What the history holds that is not a sound act. None of it has any effect.
    pub rejected: Vec<Rejected>,
    pub(crate) case: CaseId,
    pub(crate) roster: Roster,
    /// The highest turn of any act.
    pub(crate) turn: usize,
}

/// A person's opening of the review.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// Who opened it.
    pub by: Maker,
    /// What needs judgement. It may be empty.
    pub question: String,
}

/// Something that was stored as an act, and is not accepted as one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejected {
    /// When it says that it was made.
    pub at: Timestamp,
    /// Whose key it names. Only with [`Fault::OtherCase`], [`Fault::Improper`] and
    /// [`Fault::Ratification`] is it known that they signed it.
    pub named: Option<Maker>,
    /// What is wrong with it.
    pub fault: Fault,
}

/// Why an act is rejected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The signature is not that of the key that it names.
    #[error("An act is forged or was altered: its signature does not fit.")]
    Forged,
    /// It is genuine, and was copied here.
    #[error("An act was signed for another case.")]
    OtherCase,
    /// An entry gave an act's field no value.
    #[error("An entry of the history tried to erase an act. The act stands.")]
    Erasure,
    /// It is in a format that this version does not read.
    #[error("An act is from a newer version. The site needs an upgrade.")]
    Newer,
    /// It is not an act at all.
    #[error("An act cannot be read.")]
    Unreadable,
    /// It is genuine, and no workbench would have made it.
    #[error("An act breaks the review's rules: {0}.")]
    Improper(&'static str),
    /// It is genuine, and counting again does not bear it out.
    #[error("A ratification fails its re-check: {0}.")]
    Ratification(&'static str),
}

impl Review {
    /// Checks every act in the history of `case`, and counts by `roster`.
    pub fn of(case: &CaseId, history: &History, roster: &Roster) -> Self {
        let mut review = Self {
            openings: Vec::new(),
            proposals: Vec::new(),
            rejected: Vec::new(),
            case: case.clone(),
            roster: roster.clone(),
            turn: 0,
        };
        let stored = stored_values(history).count();
        let mut genuine = BTreeMap::new();
        for (at, value) in stored_values(history) {
            match review.verify(at, value, stored) {
                Ok((id, by, Statement { turn, at, act, .. })) => {
                    genuine.insert((turn, at, id), (by, act));
                }
                Err(rejected) => review.rejected.push(*rejected),
            }
        }
        let mut ratified = Vec::new();
        for ((turn, at, id), (by, act)) in genuine {
            review.turn = turn;
            if let Err(fault) = review.apply(id, by.clone(), act, &mut ratified) {
                review.rejected.push(Rejected { at, named: Some(by), fault });
            }
        }
        review.count();
        review.settle(&ratified);
        review
    }

    /// Whether a person in this office has opened it.
    pub fn is_open(&self) -> bool {
        self.openings.iter().any(|opening| opening.by.member.is_some())
    }

    /// The roster that it was counted by.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The proposal with this id.
    pub fn proposal(&self, id: Hash) -> Option<&Proposal> {
        self.proposals.iter().find(|proposal| proposal.id == id)
    }

    /// The proposal that `proposal` amends.
    pub fn amended_by(&self, proposal: &Proposal) -> Option<&Proposal> {
        self.proposal(proposal.amendment.as_ref()?.of)
    }

    /// The proposals in one state, oldest first.
    pub fn in_state(&self, state: State) -> impl Iterator<Item = &Proposal> {
        self.proposals.iter().filter(move |proposal| proposal.state == state)
    }

    /// `stored` is how many acts the history has, which no honest turn exceeds.
    fn verify(
        &self,
        at: Timestamp,
        value: &Value,
        stored: usize,
    ) -> Result<(Hash, Maker, Statement), Box<Rejected>> {
        let nameless = |fault| Box::new(Rejected { at, named: None, fault });
        if value.is_null() {
            return Err(nameless(Fault::Erasure));
        }
        if Envelope::is_from_newer_version(value) {
            return Err(nameless(Fault::Newer));
        }
        let envelope = Envelope::deserialize(value).map_err(|_| nameless(Fault::Unreadable))?;
        let computer = envelope.signer.id();
        let by = Maker { computer, member: self.roster.member(computer).cloned(), model: None, at };
        let named = |fault| Box::new(Rejected { at, named: Some(by.clone()), fault });
        if !envelope.is_genuine() {
            return Err(named(Fault::Forged));
        }
        let statement: Statement =
            serde_json::from_str(&envelope.text).map_err(|_| named(Fault::Unreadable))?;
        if statement.case != self.case {
            return Err(named(Fault::OtherCase));
        }
        if statement.turn > stored {
            return Err(named(Fault::Improper("it follows acts that the case does not have")));
        }
        if limits::check(&statement).is_err() {
            return Err(named(Fault::Improper("a part of it is missing or too long")));
        }
        let by = Maker { model: statement.model.clone(), at: statement.at, ..by };
        Ok((envelope.id(), by, statement))
    }

    /// Takes in one act. A proposal's id is added to `ratified` when it is first ratified.
    fn apply(
        &mut self,
        id: Hash,
        by: Maker,
        act: Act,
        ratified: &mut Vec<Hash>,
    ) -> Result<(), Fault> {
        match act {
            Act::Open { .. } if by.is_assistant() => {
                return Err(Fault::Improper("only a person can open a review"));
            }
            Act::Open { question } => self.openings.push(Opening { by, question }),
            Act::Propose { title, body, program, cites } => {
                self.add(id, by, Conclusion { title, body, program, cites }, None, id);
            }
            Act::Amend { proposal, body, summary, cites } => {
                let Proposal { conclusion, original, .. } = self.named(proposal)?;
                let conclusion = Conclusion { body, cites, ..conclusion.clone() };
                let original = *original;
                self.add(id, by, conclusion, Some(Amendment { of: proposal, summary }), original);
            }
            Act::Second { proposal, rationale } => {
                add_vote(self.named(proposal)?, id, by, Stand::Second, rationale);
            }
            Act::Object { proposal, rationale } => {
                add_vote(self.named(proposal)?, id, by, Stand::Objection, rationale);
            }
            Act::Retract { proposal, votes } => retract(self.named(proposal)?, &by, &votes)?,
            Act::Ratify { proposal, count } => {
                let proposal = self.named(proposal)?;
                let ratification =
                    Ratification::check(id, by, count, proposal.by.person(), &proposal.votes);
                proposal.ratifications.push(ratification.map_err(Fault::Ratification)?);
                if proposal.ratifications.len() == 1 {
                    ratified.push(proposal.id);
                }
            }
        }
        Ok(())
    }

    fn named(&mut self, id: Hash) -> Result<&mut Proposal, Fault> {
        let proposal = self.proposals.iter_mut().find(|proposal| proposal.id == id);
        proposal.ok_or(Fault::Improper("it is about a proposal that the case does not have"))
    }

    fn add(
        &mut self,
        id: Hash,
        by: Maker,
        conclusion: Conclusion,
        amendment: Option<Amendment>,
        original: Hash,
    ) {
        self.proposals.push(Proposal {
            id,
            number: self.proposals.len() + 1,
            state: if by.member.is_some() { State::Open } else { State::Outside },
            by,
            conclusion,
            amendment,
            original,
            votes: Vec::new(),
            tally: Tally::default(),
            ratifications: Vec::new(),
        });
    }

    fn count(&mut self) {
        for proposal in &mut self.proposals {
            mark_doubles(&mut proposal.votes);
            proposal.tally = Tally {
                seconds: proposal.votes_with(Stand::Second, Weight::Counted).count(),
                objections: proposal.votes_with(Stand::Objection, Weight::Counted).count(),
                quorum: quorum(&self.roster, proposal.by.person()),
            };
        }
    }

    /// Leaves one conclusion among the versions of each proposal. A ratified amendment supersedes
    /// all that it came from, and of two rival amendments the one that was ratified later stands.
    fn settle(&mut self, ratified: &[Hash]) {
        let ratified: Vec<_> = ratified.iter().filter_map(|id| self.proposal(*id)).collect();
        let mut amended = BTreeSet::new();
        for proposal in &ratified {
            let earlier = std::iter::successors(Some(*proposal), |it| self.amended_by(it)).skip(1);
            amended.extend(earlier.map(|it| it.id));
        }
        let mut standing = BTreeMap::new();
        for proposal in ratified.iter().filter(|it| !amended.contains(&it.id)) {
            standing.insert(proposal.original, proposal.id);
        }
        for proposal in &mut self.proposals {
            if standing.get(&proposal.original) == Some(&proposal.id) {
                proposal.state = State::Ratified;
            } else if amended.contains(&proposal.id) || !proposal.ratifications.is_empty() {
                proposal.state = State::Superseded;
            }
        }
    }
}

fn add_vote(proposal: &mut Proposal, id: Hash, by: Maker, stand: Stand, rationale: String) {
    let weight = Weight::of(&by, stand, proposal.by.person());
    proposal.votes.push(Vote { id, by, stand, rationale, weight });
}

fn retract(proposal: &mut Proposal, by: &Maker, ids: &[Hash]) -> Result<(), Fault> {
    let is_own = |vote: &Vote| {
        let is_same_person = by.person().is_some() && by.person() == vote.by.person();
        !by.is_assistant() && (is_same_person || by.computer == vote.by.computer)
    };
    let named: Vec<_> = proposal.votes.iter_mut().filter(|vote| ids.contains(&vote.id)).collect();
    if named.is_empty() || !named.iter().all(|vote| is_own(vote)) {
        return Err(Fault::Improper("a vote can be taken back only by the person who made it"));
    }
    for vote in named {
        vote.weight = Weight::Retracted;
    }
    Ok(())
}
