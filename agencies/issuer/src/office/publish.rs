//! Getting prepared files onto the host, and keeping withdrawals there.

use std::cell::Cell;

use attest::{
    encoding::{Hash, from_json},
    inbox_key::PublishedKeys,
    keys::{self, KeySet},
    release::{self, Link, ReleaseFile},
    request::Request,
    withdrawal::WithdrawalSecret,
};
use screening::site::Publishing;

use super::{Environment, Office, OfficeError};
use crate::register::{Publication, Release};

/// Each attempt after the first follows a collision with a colleague.
const ATTEMPTS: usize = 4;

/// Which unexpired releases [`Office::publish_due`] compares with the host.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PublishScope {
    /// Those that are prepared, and those whose last try failed.
    Queue,
    /// Also every withdrawal, in case the host was rolled back, and all that is not live.
    Withdrawals,
    Everything,
}

/// What one read of the host showed.
pub(super) struct HostReading {
    pub held: Option<ReleaseFile>,
    /// The household has withdrawn, and the host serves its secret in place of any file.
    pub is_ended: bool,
    /// The file that the host should be sent, if any, or why it cannot be made.
    outgoing: Result<Option<ReleaseFile>, OfficeError>,
}

impl<O: Environment> Office<O> {
    /// Reads the site's key set. A site without a readable one serves no key.
    pub async fn read_served_keys(&self) -> Result<KeySet, OfficeError> {
        let bytes = self.environment.get(keys::PATH).await?.unwrap_or_default();
        let served: KeySet = from_json(&bytes).unwrap_or_default();
        let PublishedKeys { inbox, .. } = from_json(&bytes).unwrap_or_default();
        let inbox_changed = self.served_inbox_keys.replace(inbox.clone()) != inbox;
        if self.served.replace(Some(served.clone())).as_ref() != Some(&served) || inbox_changed {
            self.environment.changed();
        }
        Ok(served)
    }

    /// The host's file for a request, if it is one that the register does not account for. If
    /// the host shows that the household has withdrawn the request, that is recorded.
    pub async fn colleagues_file(&self, request: &Request) -> Result<Option<Link>, OfficeError> {
        let locator = request.locator();
        let served = self.read_served_keys().await?;
        let reading = self.read_host(&locator, &served).await?;
        if reading.is_ended {
            self.record_household_withdrawal(request, self.environment.now()).await?;
        }
        let Some(file) = reading.held else { return Ok(None) };
        let known = self.register().get(&locator).is_some_and(|release| release.knows(file.hash()));
        Ok((!known).then(|| Release::link_over(&file, request, &self.key_set())))
    }

    /// Compares one release with the host, and sends its file if that is due. If that fails, the
    /// release stays due, and [`Self::failure`] says why.
    pub async fn publish(&self, locator: &Hash) {
        self.publish_each(&[*locator]).await;
    }

    /// Like [`Self::publish`] for several releases, such as those that a search has found.
    pub async fn publish_each(&self, locators: &[Hash]) {
        let served = self.read_served_keys().await;
        for locator in locators {
            self.publish_under(locator, served.as_ref()).await;
        }
    }

    /// Publishes or rechecks many releases, withdrawals first.
    pub async fn publish_due(&self, scope: PublishScope) {
        if scope != PublishScope::Queue {
            // If storage fails, they are still due the next time.
            self.apply_record_withdrawals().await.ok();
        }
        let due = self.due(scope);
        let keys_wait = !self.served().is_some_and(|served| self.keyring().is_served(&served));
        if scope != PublishScope::Queue || !due.is_empty() || keys_wait {
            let served = self.read_served_keys().await;
            // What the site now says about the keys can add to what is due.
            for locator in self.due(scope) {
                self.publish_under(&locator, served.as_ref()).await;
            }
        }
    }

    fn due(&self, scope: PublishScope) -> Vec<Hash> {
        let (trusted, now) = (self.live_keys(), self.environment.now());
        let is_due = |release: &Release| match (scope, release.publication(&trusted)) {
            (PublishScope::Everything, _) | (_, Publication::Prepared) => true,
            (PublishScope::Withdrawals, Publication::Live) => release.standing().is_withdrawal(),
            (scope, _) => scope == PublishScope::Withdrawals,
        };
        let register = self.register();
        let due = register.iter().filter(|(locator, release)| {
            !release.has_expired(now) && (is_due(release) || self.failure(locator).is_some())
        });
        let (first, rest): (Vec<_>, Vec<_>) =
            due.partition(|(_, release)| release.standing().is_withdrawal());
        first.into_iter().chain(rest).map(|(locator, _)| *locator).collect()
    }

    pub(super) async fn publish_under(
        &self,
        locator: &Hash,
        served: Result<&KeySet, &OfficeError>,
    ) {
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
            self.environment.changed();
        }
    }

    async fn settle(&self, locator: &Hash, served: &KeySet) -> Result<(), OfficeError> {
        for _ in 0..ATTEMPTS {
            let reading = self.read_host(locator, served).await?;
            if reading.is_ended {
                return self.send_household_withdrawal(locator, served).await;
            }
            let Some(file) = reading.outgoing? else { return Ok(()) };
            if served.trusted(file.key()).is_err() {
                return Err(OfficeError::KeyNotServed);
            }
            if self.publishing == Publishing::Files {
                return Ok(());
            }
            self.environment.put(&release::path(locator), file.as_bytes()).await?;
        }
        Err(OfficeError::NotServed)
    }

    /// Reads a release from the host, and stores that with any file to upload in its place. Every
    /// read of a release goes through here, so the register never contradicts the last one.
    pub(super) async fn read_host(
        &self,
        locator: &Hash,
        served: &KeySet,
    ) -> Result<HostReading, OfficeError> {
        let asked_about = self.register().get(locator).cloned();
        let bytes = self.environment.get(&release::path(locator)).await?;
        if bytes.as_ref().is_some_and(|bytes| WithdrawalSecret::proving(locator, bytes).is_ok()) {
            if let Some(release) = asked_about {
                self.record_household_withdrawal(release.request(), self.environment.now()).await?;
            }
            return Ok(HostReading { held: None, is_ended: true, outgoing: Ok(None) });
        }
        // Some static hosts answer every unknown path with their home page, which is no release.
        let held = bytes.and_then(|bytes| ReleaseFile::from_bytes(bytes).ok());
        let trusted = self.keyring().key_set(served);
        let outgoing = Cell::new(Ok(None));
        let overtaken = Cell::new(false);
        let observe = |_: &Hash, stored: Option<Release>| {
            overtaken.set(stored != asked_about);
            let Some(mut release) = stored.filter(|_| !overtaken.get()) else { return Ok(None) };
            if release.observe(held.as_ref(), &trusted, served) == Publication::Prepared {
                outgoing.set(self.file_to_send(&mut release, held.as_ref(), &trusted).map(Some));
            }
            Ok(Some(release))
        };
        self.change(&[*locator], &observe).await?;
        // The release moved on while the host was being asked, so its reply may be out of date.
        if overtaken.get() {
            return Box::pin(self.read_host(locator, served)).await;
        }
        if asked_about.is_none() {
            let hash = held.as_ref().map(ReleaseFile::hash);
            self.seen_unregistered.borrow_mut().insert(*locator, hash);
            if held.is_some() {
                self.queue.borrow_mut().note_decided_elsewhere(locator);
            }
        } else {
            self.seen_unregistered.borrow_mut().remove(locator);
        }
        Ok(HostReading { held, is_ended: false, outgoing: outgoing.into_inner() })
    }

    pub(super) fn file_to_send(
        &self,
        release: &mut Release,
        held: Option<&ReleaseFile>,
        trusted: &KeySet,
    ) -> Result<ReleaseFile, OfficeError> {
        let key = self.signing_key()?;
        let (now, rng) = (self.environment.now(), &mut self.environment.rng());
        Ok(release.file_to_send(held, self.signer(&key), trusted, now, rng)?)
    }

    /// The files that the agency has yet to deploy.
    pub fn prepared_files(&self) -> Vec<ReleaseFile> {
        let prepared =
            self.unsettled().into_iter().filter(|(_, state)| *state == Publication::Prepared);
        let trusted = self.key_set();
        prepared
            .filter_map(|(locator, _)| self.register().get(&locator)?.prepared().cloned())
            .filter(|file| trusted.trusted(file.key()).is_ok())
            .collect()
    }
}
