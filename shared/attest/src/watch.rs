//! The frame's state machine: which release is current, and whether it may be answered from.
//!
//! It fails closed. An answer needs a granted, unexpired release that a source confirmed within
//! the last [`FRESH_MS`].

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    calendar::{Moment, Timestamp},
    encoding::Hash,
    envelope::Envelope,
    keys::{KeySet, SignatureError},
    question::Question,
    release::{Contents, ReleaseError, ReleaseFile},
    request::{Request, RequestSecret},
    ticket::Ticket,
    tool::Refusal,
    withdrawal::{ProofError, WithdrawalSecret},
};
pub use crate::{
    deprecated::State,
    version::{Memory, Version},
};

/// How long a confirmation lasts, counted from when the source was asked.
pub const FRESH_MS: i64 = 3000;
/// How often a frame asks its sources.
pub const POLL_MS: u32 = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The agency's own site.
    Host,
    /// A desk that the frame opened in this browser.
    DeskWindow,
}

/// Where a release stands. It says which questions can be asked, and no answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReleaseStatus {
    Awaiting,
    Granted {
        questions: Vec<Question>,
    },
    Declined,
    NoRecord,
    Withdrawn,
    Expired,
    /// No source has confirmed the latest file just now.
    Unreachable,
    /// The host serves a file that is not this agency's release for this request.
    Invalid,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub state: ReleaseStatus,
    pub memory: Memory,
}

/// Follows the release of one request.
#[derive(Debug)]
pub struct Watch {
    request: Request,
    locator: Hash,
    secret: RequestSecret,
    memory: Memory,
    /// The file of `memory.latest`, once it has been read on this visit.
    current: Option<(ReleaseFile, Contents)>,
    confirmed: Option<Moment>,
    host_serves_invalid: bool,
    host_time: Option<Timestamp>,
}

impl Watch {
    pub fn new(Ticket { request, secret, memory }: Ticket) -> Self {
        let locator = request.locator();
        Self {
            request,
            locator,
            secret,
            memory,
            current: None,
            confirmed: None,
            host_serves_invalid: false,
            host_time: None,
        }
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    pub fn locator(&self) -> &Hash {
        &self.locator
    }

    /// Notes the host's `Date`, so that winding the local clock back does not prolong a release.
    pub fn observe_host_time(&mut self, time: Timestamp) {
        self.host_time = self.host_time.max(Some(time));
    }

    /// Takes in what the host says is the household's secret. If it is, the release ends for good.
    pub fn observe_withdrawal(&mut self, proof: &[u8]) -> Result<(), ProofError> {
        WithdrawalSecret::proving(&self.locator, proof)?;
        self.memory = Memory { latest: Some(Version::BY_HOUSEHOLD), hosted: true };
        self.current = None;
        Ok(())
    }

    /// Whether the household has withdrawn. No source can change that, so none need be asked.
    pub fn is_ended(&self) -> bool {
        self.memory.latest == Some(Version::BY_HOUSEHOLD)
    }

    /// Forgets a release whose key the agency has since disowned.
    pub fn observe_keys(&mut self, keys: &KeySet) {
        let Some(latest) = self.memory.latest.filter(|_| !self.is_ended()) else { return };
        let Err(distrust) = keys.trusted(latest.key) else { return };
        (self.current, self.confirmed) = (None, None);
        // A key that is merely missing may be a rolled-back key set, which must not undo anything.
        if distrust == SignatureError::CompromisedKey {
            self.memory.latest = None;
        }
    }

    /// Takes in what `source` held (`None` for no file) when it was asked at `asked`.
    pub fn observe(
        &mut self,
        source: Source,
        bytes: Option<Vec<u8>>,
        keys: &KeySet,
        asked: Moment,
    ) -> Result<(), ReleaseError> {
        if self.is_ended() {
            return Ok(());
        }
        self.observe_keys(keys);
        let is_latest = match bytes {
            Some(bytes) => self.take(source, bytes, keys),
            None => Ok(self.memory.latest.is_none()),
        };
        if source == Source::Host {
            self.host_serves_invalid = is_latest.is_err();
        }
        if is_latest? && (source == Source::Host || !self.memory.hosted) {
            self.confirmed = Some(asked);
        }
        Ok(())
    }

    /// Keeps the file if it is later than any before it, and says whether it is the latest.
    fn take(
        &mut self,
        source: Source,
        bytes: Vec<u8>,
        keys: &KeySet,
    ) -> Result<bool, ReleaseError> {
        let file = ReleaseFile::from_bytes(bytes)?;
        if self.current.as_ref().is_some_and(|(current, _)| *current == file) {
            self.memory.hosted |= source == Source::Host;
            return Ok(true);
        }
        let signed = file.verify(&self.locator, keys)?;
        let contents = signed.open(&self.secret)?;
        self.memory.hosted |= source == Source::Host;
        let (generation, sequence) = signed.rank();
        let version = Version {
            key: file.key(),
            generation,
            sequence,
            withdrawn: contents == Contents::Withdrawn,
        };
        let outranked = self.memory.latest.is_some_and(|latest| latest.is_later_than(&version));
        let only_the_host_may_say =
            source == Source::DeskWindow && self.memory.hosted && !version.withdrawn;
        if outranked || only_the_host_may_say {
            return Ok(false);
        }
        self.memory.latest = Some(version);
        (self.current, self.confirmed) = (Some((file, contents)), None);
        Ok(true)
    }

    /// When the source that last confirmed the latest file was asked.
    pub fn confirmed(&self) -> Option<Moment> {
        self.confirmed
    }

    /// Whether a source has confirmed the latest file recently. If not, ask again before answering.
    pub fn is_fresh(&self, now: Moment) -> bool {
        let is_recent = |confirmed: Moment| (0..FRESH_MS).contains(&(now.0 - confirmed.0));
        self.is_ended() || self.confirmed.is_some_and(is_recent)
    }

    pub fn status(&self, now: Moment) -> Status {
        let state = match self.standing(now) {
            Ok(Contents::Granted { answers, not_on_record }) => {
                let released = answers.iter().map(|(question, ..)| question).chain(not_on_record);
                // In any other order, the list would say which cells are blank.
                let sorted: BTreeSet<_> = released.collect();
                ReleaseStatus::Granted { questions: sorted.into_iter().cloned().collect() }
            }
            Ok(Contents::Declined) => ReleaseStatus::Declined,
            Ok(Contents::NoRecord) => ReleaseStatus::NoRecord,
            Ok(Contents::Withdrawn) => ReleaseStatus::Withdrawn,
            Err(state) => state,
        };
        Status { state, memory: self.memory }
    }

    pub fn answer(&self, question: &Question, now: Moment) -> Result<Envelope, Refusal> {
        match self.standing(now) {
            Ok(Contents::Granted { answers, not_on_record }) => {
                match answers.iter().find(|(released, ..)| released == question) {
                    Some((_, attested, reference)) => Ok(Envelope {
                        attested: *attested,
                        predicate: question.clone(),
                        agency: self.request.agency.clone(),
                        reference: reference.clone(),
                        ts: now.timestamp(),
                    }),
                    None if not_on_record.contains(question) => Err(Refusal::NotOnRecord),
                    None => Err(Refusal::NotReleased),
                }
            }
            Err(ReleaseStatus::Withdrawn | ReleaseStatus::Expired) => Err(Refusal::Withdrawn),
            Err(ReleaseStatus::Unreachable | ReleaseStatus::Invalid) => Err(Refusal::Unconfirmed),
            _ => Err(Refusal::NotReleased),
        }
    }

    /// The contents that stand now, or why none do.
    fn standing(&self, now: Moment) -> Result<&Contents, ReleaseStatus> {
        if self.memory.latest.is_some_and(|latest| latest.withdrawn) {
            Err(ReleaseStatus::Withdrawn)
        } else if self.host_time.max(Some(now.timestamp())) >= Some(self.request.expires) {
            Err(ReleaseStatus::Expired)
        } else if self.is_fresh(now) {
            self.current.as_ref().map(|(_, contents)| contents).ok_or(ReleaseStatus::Awaiting)
        } else if self.host_serves_invalid {
            Err(ReleaseStatus::Invalid)
        } else {
            Err(ReleaseStatus::Unreachable)
        }
    }
}
