//! Making the next act of a review.

use attest::{calendar::Timestamp, encoding::Hash, text::counted};
use sync::{Identity, PersonId};

use crate::{
    act::{Act, Count, SignedAct, Statement},
    evidence::Citation,
    limits::{self, Invalid, tidy, tidy_line},
    proposal::{Conclusion, Proposal, State},
    reading::Review,
    vote::{Stand, Weight},
};

/// With more open proposals from assistants, people would miss those that matter.
const MOST_ASSISTANT_PROPOSALS: usize = 20;
/// On one proposal. An assistant can vote again under another name.
const MOST_ASSISTANT_VOTES: usize = 10;

/// Signs one act on a review as it stands. Read the review again before the next.
#[derive(Clone)]
#[non_exhaustive]
pub struct Signer<'a> {
    review: &'a Review,
    identity: &'a Identity,
    now: Timestamp,
    model: Option<String>,
}

/// Why an act was not made. An assistant may read these, so none holds anyone's words.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    /// Something is missing or too long.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The roster does not have the key, or has it as removed.
    #[error("This computer is not in the office, so it cannot take part in a review.")]
    NotAMember,
    /// An assistant tried to open, ratify or take back a vote.
    #[error("Only a person can do that.")]
    OnlyPeople,
    /// Nobody in this office has opened a review.
    #[error("The case has no open review.")]
    NotOpen,
    /// The id is no proposal's.
    #[error("The review has no such proposal.")]
    NoSuchProposal,
    /// It is ratified, superseded or from outside the office.
    #[error("That proposal is not open.")]
    Closed,
    /// It would say what the proposal says.
    #[error("The amendment changes nothing. Change the text or the citations.")]
    Unchanged,
    /// Its author, or the person at whose workbench an assistant made it, tried to second it.
    #[error("Nobody can second a proposal from their own workbench.")]
    OwnProposal,
    /// Each has one vote on a proposal.
    #[error("You have already voted on that proposal.")]
    AlreadyVoted,
    /// There is nothing to take back.
    #[error("You have no vote on that proposal.")]
    NoVote,
    /// This many seconds are missing.
    #[error("It cannot be ratified yet. It needs {}.", counted(*.0, "more second"))]
    TooFewSeconds(usize),
    /// Assistants have made as many proposals, or votes on one proposal, as they may.
    #[error("Assistants have added as much as people can be asked to read. Leave it to them now.")]
    TooMany,
}

impl<'a> Signer<'a> {
    /// For the person whose computer has these keys.
    pub fn new(review: &'a Review, identity: &'a Identity, now: Timestamp) -> Self {
        Self { review, identity, now, model: None }
    }

    /// For an assistant at that person's workbench, which calls itself `model`.
    #[must_use]
    pub fn for_assistant(self, model: &str) -> Self {
        Self { model: Some(tidy_line(model)), ..self }
    }

    /// Opens the review. `question` may be empty.
    pub fn open(&self, question: &str) -> Result<SignedAct, Refused> {
        self.in_person()?;
        self.sign(Act::Open { question: tidy(question) })
    }

    /// Proposes a conclusion.
    pub fn propose(&self, conclusion: &Conclusion) -> Result<SignedAct, Refused> {
        self.check_room_for_proposal()?;
        self.sign(Act::Propose {
            title: tidy_line(&conclusion.title),
            body: tidy(&conclusion.body),
            program: conclusion.program.clone(),
            cites: distinct(&conclusion.cites),
        })
    }

    /// Proposes another text and citations in place of a proposal's. It starts with no votes.
    pub fn amend(
        &self,
        proposal: Hash,
        body: &str,
        summary: &str,
        cites: &[Citation],
    ) -> Result<SignedAct, Refused> {
        let Proposal { conclusion, state, by, .. } = self.proposal(proposal)?;
        self.check_room_for_proposal()?;
        let (body, cites) = (tidy(body), distinct(cites));
        let has_same_cites = cites.len() == conclusion.cites.len()
            && cites.iter().all(|citation| conclusion.cites.contains(citation));
        // Telling an assistant so would confirm its guess at the words that are blocked out.
        let is_blocked = self.model.is_some() && !by.is_assistant_at(self.identity.id());
        let may_repeat = is_blocked || *state == State::Outside;
        if body == conclusion.body && has_same_cites && !may_repeat {
            return Err(Refused::Unchanged);
        }
        self.sign(Act::Amend { proposal, body, summary: tidy(summary), cites })
    }

    /// Seconds a proposal. `rationale` may be empty.
    pub fn second(&self, proposal: Hash, rationale: &str) -> Result<SignedAct, Refused> {
        self.check_vote(proposal, Stand::Second)?;
        self.sign(Act::Second { proposal, rationale: tidy(rationale) })
    }

    /// Objects to a proposal, or to a conclusion that has been ratified.
    pub fn object(&self, proposal: Hash, rationale: &str) -> Result<SignedAct, Refused> {
        self.check_vote(proposal, Stand::Objection)?;
        self.sign(Act::Object { proposal, rationale: tidy(rationale) })
    }

    /// Takes back the person's vote on a proposal, so that they can vote again.
    pub fn retract(&self, proposal: Hash) -> Result<SignedAct, Refused> {
        let own = self.proposal(proposal)?.votes_of(self.in_person()?);
        let votes: Vec<_> = own.map(|vote| vote.id).collect();
        if votes.is_empty() {
            return Err(Refused::NoVote);
        }
        self.sign(Act::Retract { proposal, votes })
    }

    /// Ratifies a proposal, and records the votes that count. Check the person's passphrase first.
    pub fn ratify(&self, id: Hash) -> Result<SignedAct, Refused> {
        self.in_person()?;
        let proposal = self.proposal(id)?;
        if proposal.state != State::Open {
            return Err(Refused::Closed);
        }
        if !proposal.is_ready() {
            return Err(Refused::TooFewSeconds(proposal.tally.needs()));
        }
        let counted = |stand| proposal.votes_with(stand, Weight::Counted).map(|it| it.id).collect();
        let objections = proposal.votes.iter().filter(|vote| vote.stand == Stand::Objection);
        let uncounted = objections.filter(|vote| vote.weight != Weight::Counted);
        let count = Count {
            quorum: proposal.tally.quorum,
            seconds: counted(Stand::Second),
            objections: counted(Stand::Objection),
            uncounted: uncounted.map(|vote| vote.id).collect(),
        };
        self.sign(Act::Ratify { proposal: id, count })
    }

    fn check_vote(&self, id: Hash, stand: Stand) -> Result<(), Refused> {
        let (proposal, person) = (self.proposal(id)?, self.person()?);
        if !proposal.takes(stand) {
            return Err(Refused::Closed);
        }
        if self.model.is_some() {
            return self.check_assistant_vote(proposal, person);
        }
        if stand == Stand::Second && proposal.by.person() == Some(person) {
            return Err(Refused::OwnProposal);
        }
        proposal.votes_of(person).next().map_or(Ok(()), |_| Err(Refused::AlreadyVoted))
    }

    fn check_assistant_vote(&self, proposal: &Proposal, person: PersonId) -> Result<(), Refused> {
        let voters = || proposal.votes.iter().map(|vote| &vote.by).filter(|by| by.is_assistant());
        if voters().any(|by| by.person() == Some(person) && by.model == self.model) {
            Err(Refused::AlreadyVoted)
        } else if voters().count() >= MOST_ASSISTANT_VOTES {
            Err(Refused::TooMany)
        } else {
            Ok(())
        }
    }

    fn check_room_for_proposal(&self) -> Result<(), Refused> {
        let open = self.review.in_state(State::Open).filter(|it| it.by.is_assistant());
        if self.model.is_some() && open.count() >= MOST_ASSISTANT_PROPOSALS {
            return Err(Refused::TooMany);
        }
        Ok(())
    }

    fn proposal(&self, id: Hash) -> Result<&'a Proposal, Refused> {
        self.review.proposal(id).ok_or(Refused::NoSuchProposal)
    }

    fn person(&self) -> Result<PersonId, Refused> {
        let member = self.review.roster.member(self.identity.id());
        member.filter(|it| !it.is_removed).map(|it| it.person).ok_or(Refused::NotAMember)
    }

    fn in_person(&self) -> Result<PersonId, Refused> {
        if self.model.is_some() { Err(Refused::OnlyPeople) } else { self.person() }
    }

    fn sign(&self, act: Act) -> Result<SignedAct, Refused> {
        self.person()?;
        if !self.review.is_open() && !matches!(act, Act::Open { .. }) {
            return Err(Refused::NotOpen);
        }
        let statement = Statement {
            case: self.review.case.clone(),
            turn: self.review.turn + 1,
            at: self.now,
            model: self.model.clone(),
            act,
        };
        limits::check(&statement)?;
        Ok(SignedAct::new(&statement, self.identity))
    }
}

fn distinct(citations: &[Citation]) -> Vec<Citation> {
    let mut distinct = Vec::new();
    for citation in citations {
        if !distinct.contains(citation) {
            distinct.push(citation.clone());
        }
    }
    distinct
}
