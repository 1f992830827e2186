//! Who decided what about each request. A desk cannot decrypt the files that it publishes, so this
//! is its only memory of them.

mod export;
mod household;
mod publication;
mod release;
mod search;
mod signing;
mod withdrawal;

use std::collections::BTreeMap;

use attest::{encoding::Hash, release::Grant, request::Request};

pub use publication::{Keys, Publication, PublishError};
pub use release::{Act, Entry, Release, Stage, Subject};
pub(crate) use signing::Signer;
pub use withdrawal::{RecordWithdrawal, RecordWithdrawals};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Register {
    releases: BTreeMap<Hash, Release>,
    pub(crate) withdrawals: RecordWithdrawals,
}

impl FromIterator<Release> for Register {
    fn from_iter<I: IntoIterator<Item = Release>>(releases: I) -> Self {
        let mut register = Self::default();
        releases.into_iter().for_each(|release| register.insert(release));
        register
    }
}

impl Register {
    pub fn insert(&mut self, release: Release) {
        self.releases.insert(release.request().locator(), release);
    }

    pub fn get(&self, locator: &Hash) -> Option<&Release> {
        self.releases.get(locator)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Hash, &Release)> {
        self.releases.iter()
    }

    pub fn releases(&self) -> impl Iterator<Item = &Release> {
        self.releases.values()
    }

    /// The households that have withdrawn everything on their record.
    pub fn withdrawals(&self) -> &RecordWithdrawals {
        &self.withdrawals
    }

    /// How many decisions it holds.
    pub fn entries(&self) -> usize {
        let decisions: usize = self.releases().map(|release| release.history().len()).sum();
        decisions + self.withdrawals.iter().count()
    }

    /// What was granted on a record under other terms or rules than `request`'s. Withdrawn and
    /// expired grants count, since nobody can be made to forget an answer.
    pub fn other_grants<'a>(
        &'a self,
        record_id: &'a str,
        request: &'a Request,
    ) -> impl Iterator<Item = (&'a Request, &'a Grant)> {
        let differs =
            |other: &Request| (&other.terms, &other.pack) != (&request.terms, &request.pack);
        self.releases().filter(move |release| differs(release.request())).flat_map(|release| {
            let entries = release.history().iter().filter(|entry| entry.concerns(record_id));
            entries.filter_map(|entry| Some((release.request(), entry.grant()?)))
        })
    }
}
