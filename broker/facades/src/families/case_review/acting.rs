//! What the review's tools share: signing an act as the assistant, and how far the quorum is.

use std::rc::Rc;

use attest::{encoding::Hash, text::counted};
use futures_util::lock::Mutex;
use locker::AssistantView;
use review::{Input, Proposal, Refused, Review, Signer, State};

use super::{references::ProposalId, source::ReviewSource};
use crate::{Call, ErrorCode, Failure};

pub(super) const ALREADY_VOTED: ErrorCode = ErrorCode::new("already_voted");
pub(super) const NOT_OPEN: ErrorCode = ErrorCode::new("not_open");
pub(super) const TOO_MANY_ACTS: ErrorCode = ErrorCode::new("too_many_acts");

/// In a description, which browsers ask to be short.
const MOST_LISTED: usize = 3;

/// The assistant's part in a review.
pub(super) struct Participant<S> {
    pub source: S,
    pub pages: AssistantView,
    /// Held from reading the review until the next act is stored, so that calls made at once cannot
    /// vote twice.
    acting: Mutex<()>,
}

/// A proposal that a call would repeat, or a new act.
pub(super) enum Step {
    Repeat(Hash),
    New(review::SignedAct),
}

impl<S: ReviewSource> Participant<S> {
    pub(super) fn new(source: S, pages: AssistantView) -> Self {
        Self { source, pages, acting: Mutex::new(()) }
    }

    pub(super) fn is_open(&self) -> bool {
        self.source.review().is_some_and(|review| review.is_open())
    }

    pub(super) fn review(&self) -> Result<Rc<Review>, Failure> {
        Ok(self.source.review().ok_or(Refused::NotOpen)?)
    }

    /// Stores the act that `make` signs, and gives its id. `make` is also given the open proposals
    /// of this computer's assistants.
    pub(super) async fn act(
        &self,
        call: &Call<'_>,
        model: &str,
        make: impl FnOnce(&Review, &Signer, &[&Proposal]) -> Result<Step, Failure>,
    ) -> Result<Hash, Failure> {
        let _acting = self.acting.lock().await;
        let identity = self.source.identity().await?;
        call.check_running()?;
        let review = self.review()?;
        let signer = Signer::new(&review, &identity, call.now()).for_assistant(model);
        let open = review.in_state(State::Open);
        let own: Vec<_> = open.filter(|it| it.by.is_assistant_at(identity.id())).collect();
        match make(&review, &signer, &own)? {
            Step::Repeat(id) => Ok(id),
            Step::New(act) => {
                let id = act.id;
                self.source.store(act).await?;
                Ok(id)
            }
        }
    }

    /// How far the open proposals are from the quorum, the nearest first. It has only ids and
    /// numbers.
    pub(super) fn status(&self) -> Option<String> {
        let review = self.source.review()?;
        let mut open: Vec<_> = review.in_state(State::Open).collect();
        open.sort_by_key(|proposal| proposal.tally.needs());
        let distance = |proposal: &&Proposal| {
            let id = ProposalId::new(proposal.id);
            match proposal.tally.needs() {
                0 => format!("{id} is ready for a person to ratify"),
                needs => format!("{id} needs {}", counted(needs, "more second")),
            }
        };
        let mut listed: Vec<_> = open.iter().take(MOST_LISTED).map(distance).collect();
        if open.len() > MOST_LISTED {
            listed.push(format!("and {} more", open.len() - MOST_LISTED));
        }
        Some(match open.len() {
            0 => "No proposal is open.".into(),
            count => format!("{}: {}.", counted(count, "open proposal"), listed.join("; ")),
        })
    }
}

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Self {
        let message = refused.to_string();
        let bad = |argument| Self::bad_arguments(format!("{argument}: {message}"));
        match refused {
            Refused::Invalid(invalid) => bad(match invalid.input {
                Input::Title => "title",
                Input::Summary => "summary",
                Input::Rationale => "rationale",
                Input::Citations => "cites",
                Input::Model => "model",
                _ => "body",
            }),
            Refused::Unchanged => bad("body"),
            Refused::NoSuchProposal => {
                Self::bad_arguments(format!("proposal: {message} Use an id from get_review."))
            }
            Refused::Closed => Self::new(NOT_OPEN, message),
            Refused::AlreadyVoted => Self::new(ALREADY_VOTED, message),
            Refused::TooMany => Self::new(TOO_MANY_ACTS, message),
            _ => Self::new(ErrorCode::UNAVAILABLE, message),
        }
    }
}
