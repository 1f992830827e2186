//! Agencies' frames and hosts inside this process, for screening with no browser.

use std::{cell::RefCell, collections::BTreeMap};

use attest::{
    calendar::{Moment, Timestamp},
    encoding::Hash,
    envelope::Reply,
    keys::KeySet,
    protocol::Ticket,
    question::Question,
    release::ReleaseFile,
    watch::{Source, Status, Watch},
};

use crate::{
    case::Case,
    ledger::Entry,
    screener::{Store, StoreError, Transport},
};

/// Runs the frame's own [`Watch`] on files that are held in memory.
#[derive(Debug)]
pub struct LocalFrames {
    keys: BTreeMap<String, KeySet>,
    now: Moment,
    files: RefCell<BTreeMap<Hash, ReleaseFile>>,
    watches: RefCell<BTreeMap<String, Watch>>,
}

impl LocalFrames {
    /// `keys` has each agency's published keys. An agency without any is unreachable.
    pub fn new(keys: BTreeMap<String, KeySet>, now: Timestamp) -> Self {
        Self { keys, now: now.into(), files: RefCell::default(), watches: RefCell::default() }
    }

    /// Puts a file on its agency's host, in place of any earlier one.
    pub fn publish(&self, file: ReleaseFile) {
        self.files.borrow_mut().insert(file.locator(), file);
    }
}

impl Transport for LocalFrames {
    async fn status(&self, ticket: &Ticket) -> Option<Status> {
        let agency = &ticket.request.agency;
        let mut watches = self.watches.borrow_mut();
        watches.retain(|paired, watch| paired != agency || *watch.request() == ticket.request);
        let watch = watches.entry(agency.clone()).or_insert_with(|| Watch::new(ticket.clone()));
        let bytes = self.files.borrow().get(watch.locator()).map(|file| file.as_bytes().to_vec());
        // A file that fails its checks shows in the status.
        let _ = watch.observe(Source::Host, bytes, self.keys.get(agency)?, self.now);
        Some(watch.status(self.now))
    }

    async fn unpair(&self, agency: &str) {
        self.watches.borrow_mut().remove(agency);
    }

    async fn keys(&self, agency: &str) -> Option<KeySet> {
        self.keys.get(agency).cloned()
    }

    async fn ask(&self, agency: &str, question: &Question) -> Option<String> {
        Some(Reply::from(self.watches.borrow().get(agency)?.answer(question, self.now)).to_json())
    }
}

/// For a case that lives only as long as its screener, which holds the ledger anyway.
#[derive(Debug, Clone, Copy, Default)]
pub struct Unstored;

impl Store for Unstored {
    async fn save(&self, _: &Case) -> Result<(), StoreError> {
        Ok(())
    }

    async fn append(&self, _: &[Entry]) -> Result<(), StoreError> {
        Ok(())
    }
}
