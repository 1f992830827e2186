//! The requests that wait for a clerk, and which of them can be granted together.

#![warn(missing_docs)]

mod matching;
mod triage;

use std::collections::{BTreeMap, BTreeSet};

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    request::Request,
    sealed::{SealError, SealedRequest},
    submission::Submission,
};
use serde::{Deserialize, Serialize};

pub use matching::{Matches, people};
pub(crate) use triage::warning;
pub use triage::{Exception, Proposal, Reason, Records, Triage, Verdict};

use crate::{format::Format, register::Register};

/// How a request reached the desk.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// The inbox at the agency's host, which every clerk sees.
    Inbox,
    /// A file of sealed requests with this name.
    File(String),
    /// A scan of paper.
    Scan {
        /// The file's name.
        file: String,
        /// Counted from 1.
        page: usize,
    },
    /// A barcode gun.
    Barcode,
}

/// A request in the queue. It may hold names and signatures: encrypt it before storing it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waiting {
    format: Format,
    /// What is asked.
    pub request: Request,
    /// When it reached the inbox or, failing that, the desk.
    pub received: Timestamp,
    /// How it came.
    pub source: Source,
    /// Whether a withdrawal notice has come for it.
    pub is_notice: bool,
    signed: Option<Signed>,
}

/// A request that was signed on screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Signed {
    /// Kept so that its signature can be checked again if the office disowns a key.
    sealed: SealedRequest,
    submission: Submission,
}

impl Waiting {
    /// A paper form or withdrawal notice, whose code says nothing of whom it is about.
    pub fn on_paper(
        request: Request,
        is_notice: bool,
        source: Source,
        received: Timestamp,
    ) -> Self {
        Self { format: Format, request, received, source, is_notice, signed: None }
    }

    pub(crate) fn opened(
        sealed: SealedRequest,
        submission: Submission,
        source: Source,
        received: Timestamp,
    ) -> Self {
        let paper = Self::on_paper(submission.request.clone(), false, source, received);
        Self { signed: Some(Signed { sealed, submission }), ..paper }
    }

    /// Who signed it and what they signed, unless that is on paper.
    pub fn submission(&self) -> Option<&Submission> {
        self.signed.as_ref().map(|signed| &signed.submission)
    }

    pub(crate) fn sealed(&self) -> Option<&SealedRequest> {
        self.signed.as_ref().map(|signed| &signed.sealed)
    }

    /// Whether `register` has the decision that this waits for.
    pub fn is_answered_in(&self, register: &Register) -> bool {
        let release = register.get(&self.request.locator());
        release.is_some_and(|release| !self.is_notice || release.standing().is_withdrawal())
    }

    /// One entry for a request that has come twice. It keeps its place, and a notice stays one.
    fn joined_with(mut self, later: Self) -> Self {
        if later.is_notice || (!self.is_notice && self.signed.is_none()) {
            self.source = later.source;
        }
        self.is_notice |= later.is_notice;
        self.signed = self.signed.or(later.signed);
        self
    }
}

/// One desk's copy of the queue.
#[derive(Debug, Default)]
pub struct Queue {
    waiting: BTreeMap<Hash, Waiting>,
    pub(crate) refused: BTreeMap<Hash, SealError>,
    /// The host has a colleague's decision on these, which the register does not.
    decided_elsewhere: BTreeSet<Hash>,
    revision: u64,
}

impl Queue {
    /// The entry for the request at `locator`.
    pub fn get(&self, locator: &Hash) -> Option<&Waiting> {
        self.waiting.get(locator)
    }

    /// Every entry, answered or not, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&Hash, &Waiting)> {
        self.waiting.iter()
    }

    /// The entries that neither `register` nor a colleague has answered, oldest first.
    pub fn open(&self, register: &Register) -> Vec<(&Hash, &Waiting)> {
        let mut open: Vec<_> = self.iter().filter(|(_, it)| !it.is_answered_in(register)).collect();
        open.retain(|(locator, it)| it.is_notice || !self.decided_elsewhere.contains(locator));
        open.sort_by_key(|(_, waiting)| {
            let page = if let Source::Scan { page, .. } = waiting.source { page } else { 0 };
            (waiting.received, page, waiting.submission().map(|it| it.form.signed))
        });
        open
    }

    /// The sealed requests that were refused and that no clerk has removed, each with its reason.
    pub fn refused(&self) -> impl Iterator<Item = (&Hash, &SealError)> {
        self.refused.iter()
    }

    /// Changes whenever the entries do.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// `arrival`, with whatever is known of its request already.
    pub(crate) fn joined(&self, arrival: Waiting) -> Waiting {
        match self.get(&arrival.request.locator()) {
            Some(earlier) => earlier.clone().joined_with(arrival),
            None => arrival,
        }
    }

    pub(crate) fn insert(&mut self, arrival: Waiting) {
        let joined = self.joined(arrival);
        self.waiting.insert(joined.request.locator(), joined);
        self.revision += 1;
    }

    pub(crate) fn note_decided_elsewhere(&mut self, locator: &Hash) {
        if self.waiting.contains_key(locator) && self.decided_elsewhere.insert(*locator) {
            self.revision += 1;
        }
    }

    pub(crate) fn remove(&mut self, locator: &Hash) {
        self.waiting.remove(locator);
        self.decided_elsewhere.remove(locator);
        self.revision += 1;
    }
}
