//! Where one agency's release stands, and the answers that count under it.

use std::collections::BTreeMap;

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    envelope::{Envelope, Expected, Rejection, Reply, Verified},
    keys::KeySet,
    question::Question,
    request::Request,
    tool::Refusal,
    watch::{Memory, Version},
};

use super::Reason;
use crate::{
    ledger::{Ledger, Replied},
    release_state::ReleaseState,
};

/// A frame that reloads loses one call, so an agency is given a second chance before it counts as
/// unreachable.
const MOST_SILENCES: u8 = 2;

impl ReleaseState {
    /// Why the agency cannot be asked. `None` if it can, or if that is not known yet.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::Checking | Self::Granted => None,
            Self::NotRequested => Some(Reason::NotRequested),
            Self::Awaiting => Some(Reason::AwaitingRelease),
            Self::Declined => Some(Reason::Declined),
            Self::NoRecord => Some(Reason::NoRecord),
            Self::Withdrawn | Self::WithdrawnHere => Some(Reason::Withdrawn),
            Self::Expired => Some(Reason::Expired),
            Self::Unreachable => Some(Reason::Unreachable),
            Self::Invalid => Some(Reason::InvalidAnswer),
        }
    }
}

/// The latest that is known of one request.
#[derive(Debug)]
pub(crate) struct Standing {
    pub request: Request,
    pub locator: Hash,
    pub state: ReleaseState,
    pub memory: Memory,
    /// Present exactly while the state is granted, so answers end with their release.
    pub live: Option<Live>,
}

/// A granted release that its host has just confirmed.
#[derive(Debug)]
pub(crate) struct Live {
    pub version: Version,
    pub keys: KeySet,
    pub released: Vec<Question>,
    pub answers: BTreeMap<Question, Verified>,
    pub failures: BTreeMap<Question, Reason>,
    /// Questions in a row that got no usable reply.
    pub silences: u8,
}

impl Live {
    /// Takes up the replies that the ledger holds for this release, verifying each again, so that
    /// reopening a case asks nothing twice.
    pub(crate) fn resume(
        request: &Request,
        version: Version,
        keys: KeySet,
        released: Vec<Question>,
        ledger: &Ledger,
        now: Timestamp,
    ) -> Self {
        let mut live = Self {
            version,
            keys,
            released,
            answers: BTreeMap::new(),
            failures: BTreeMap::new(),
            silences: 0,
        };
        for crossing in ledger.crossings() {
            let question = &crossing.asked.question;
            match crossing.reply.filter(|_| {
                crossing.asked.release == version && crossing.asked.agency == request.agency
            }) {
                Some(Replied::Answer { text, .. }) => {
                    if let Ok(Reply::Answer(envelope)) = Reply::parse(text)
                        && let Ok(verified) = live.verify(envelope, question, request, now)
                    {
                        live.answers.insert(question.clone(), verified);
                    }
                }
                Some(Replied::Refused(Refusal::NotOnRecord)) => {
                    live.failures.insert(question.clone(), Reason::NotOnRecord);
                }
                _ => {}
            }
        }
        live
    }

    pub(crate) fn verify(
        &self,
        envelope: Envelope,
        question: &Question,
        request: &Request,
        now: Timestamp,
    ) -> Result<Verified, Rejection> {
        let expected = Expected { question, request, release: &self.version, keys: &self.keys };
        envelope.verify_beside(self.answers.values().next(), expected, now)
    }

    /// Takes in a reply that the ledger has stored.
    pub(crate) fn take(&mut self, question: Question, reply: &Replied, verified: Option<Verified>) {
        let failure = match reply {
            Replied::Refused(Refusal::NotOnRecord) => Some(Reason::NotOnRecord),
            Replied::Refused(Refusal::NotReleased | Refusal::BadArguments) => {
                Some(Reason::NotReleased)
            }
            Replied::Rejected { .. } => Some(Reason::InvalidAnswer),
            _ => None,
        };
        if let Some(verified) = verified {
            self.answers.insert(question, verified);
            self.silences = 0;
        } else if let Some(failure) = failure {
            self.failures.insert(question, failure);
        } else {
            self.silences += 1;
        }
    }

    pub(crate) fn obstacle(&self, question: &Question) -> Option<Reason> {
        if self.released.contains(question) {
            self.failures
                .get(question)
                .copied()
                .or((self.silences >= MOST_SILENCES).then_some(Reason::Unreachable))
        } else {
            Some(Reason::NotReleased)
        }
    }
}
