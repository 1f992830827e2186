//! Getting prepared files onto the host, and keeping withdrawals there.

use std::cell::Cell;

use attest::{
    encoding::{Hash, from_json},
    keys::{self, KeySet},
    release::{self, Link, ReleaseFile},
    request::Request,
};
use screening::site::Publishing;

use super::{Office, OfficeError, Outside};
use crate::register::{Keys, Publication, Release};

/// Each attempt after the first follows a collision with a colleague.
const ATTEMPTS: usize = 4;

/// Which unexpired releases a round compares with the host.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// Those that are prepared.
    Queue,
    /// Also every withdrawal, in case the host was rolled back, and all that is not live.
    Withdrawals,
    Everything,
}

impl<O: Outside> Office<O> {
    /// Reads the site's key set. A site without a readable one serves no key.
    pub async fn read_served_keys(&self) -> Result<KeySet, OfficeError> {
        let bytes = self.outside.get(keys::PATH).await?.unwrap_or_default();
        let served: KeySet = from_json(&bytes).unwrap_or_default();
        if self.served.replace(Some(served.clone())).as_ref() != Some(&served) {
            self.outside.changed();
        }
        Ok(served)
    }

    /// The host's file for a request, if it is one that the register does not account for.
    pub async fn colleagues_file(&self, request: &Request) -> Result<Option<Link>, OfficeError> {
        let locator = request.locator();
        let Some(file) = self.held(&locator).await? else { return Ok(None) };
        self.reload(&[locator]).await?;
        let known = self.register().get(&locator).is_some_and(|release| release.knows(file.hash()));
        Ok((!known).then(|| Release::link_over(&file, request, &self.key_set())))
    }

    /// Compares one release with the host, and sends its file if that is due. If that fails, the
    /// release stays queued, and [`Self::failure`] says why.
    pub async fn publish(&self, locator: &Hash) {
        let served = self.read_served_keys().await;
        self.publish_under(locator, served.as_ref()).await;
    }

    /// Publishes or rechecks many releases, withdrawals first.
    pub async fn publish_round(&self, round: Round) {
        let due = self.due(round);
        let keys_wait = !self.served().is_some_and(|served| self.keyring().is_served(&served));
        if round != Round::Queue || !due.is_empty() || keys_wait {
            let served = self.read_served_keys().await;
            // What the site now says about the keys can add to what is due.
            for locator in self.due(round) {
                self.publish_under(&locator, served.as_ref()).await;
            }
        }
    }

    fn due(&self, round: Round) -> Vec<Hash> {
        let (trusted, now) = (self.key_set(), self.outside.now());
        let is_due = |release: &Release| match (round, release.publication(&trusted)) {
            (Round::Everything, _) | (_, Publication::Prepared) => true,
            (Round::Withdrawals, Publication::Live) => release.standing().is_withdrawal(),
            (round, _) => round == Round::Withdrawals,
        };
        let register = self.register();
        let due =
            register.iter().filter(|(_, release)| !release.has_expired(now) && is_due(release));
        let (first, rest): (Vec<_>, Vec<_>) =
            due.partition(|(_, release)| release.standing().is_withdrawal());
        first.into_iter().chain(rest).map(|(locator, _)| *locator).collect()
    }

    async fn publish_under(&self, locator: &Hash, served: Result<&KeySet, &OfficeError>) {
        let failure = match served {
            Ok(served) => self.settle(locator, served).await.err(),
            Err(error) => Some(error.clone()),
        };
        let mut failures = self.failures.borrow_mut();
        let before = match &failure {
            Some(failure) => failures.insert(*locator, failure.clone()),
            None => failures.remove(locator),
        };
        drop(failures);
        if before != failure {
            self.outside.changed();
        }
    }

    async fn settle(&self, locator: &Hash, served: &KeySet) -> Result<(), OfficeError> {
        for _ in 0..ATTEMPTS {
            let Some(file) = self.reconcile(locator, served).await? else { return Ok(()) };
            if served.trusted(file.key()).is_err() {
                return Err(OfficeError::KeyNotServed);
            }
            if self.publishing == Publishing::Files {
                return Ok(());
            }
            self.outside.put(&release::path(locator), file.as_bytes()).await?;
        }
        Err(OfficeError::NotServed)
    }

    /// Stores what the host holds, and any file sealed in reply, before that file can leave.
    async fn reconcile(
        &self,
        locator: &Hash,
        served: &KeySet,
    ) -> Result<Option<ReleaseFile>, OfficeError> {
        let asked_about = self.register().get(locator).cloned();
        let held = self.held(locator).await?;
        let trusted = self.keyring().key_set(served);
        let signer = self.keyring().signer(served).cloned().ok_or(OfficeError::NoKey)?;
        let (keys, outgoing) =
            (Keys { signer: &signer, trusted: &trusted, served }, Cell::new(None));
        let overtaken = Cell::new(false);
        let reconcile = |_: &Hash, stored: Option<Release>| {
            overtaken.set(stored != asked_about);
            let Some(mut release) = stored.filter(|_| !overtaken.get()) else { return Ok(None) };
            let (now, rng) = (self.outside.now(), &mut self.outside.rng());
            outgoing.set(release.reconcile(held.as_ref(), keys, now, rng)?);
            Ok(Some(release))
        };
        self.change(&[*locator], &reconcile).await?;
        // The release moved on while the host was being asked, so its reply may be out of date.
        if overtaken.get() {
            return Box::pin(self.reconcile(locator, served)).await;
        }
        Ok(outgoing.take())
    }

    /// Some static hosts answer every unknown path with their home page, which is no release.
    async fn held(&self, locator: &Hash) -> Result<Option<ReleaseFile>, OfficeError> {
        let bytes = self.outside.get(&release::path(locator)).await?;
        Ok(bytes.and_then(|bytes| ReleaseFile::from_bytes(bytes).ok()))
    }

    /// The files that the agency has yet to deploy.
    pub fn prepared_files(&self) -> Vec<ReleaseFile> {
        let queued =
            self.unsettled().into_iter().filter(|(_, state)| *state == Publication::Prepared);
        queued
            .filter_map(|(locator, _)| self.register().get(&locator)?.prepared().cloned())
            .collect()
    }
}
