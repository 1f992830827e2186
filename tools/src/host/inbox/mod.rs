//! The sealed requests that wait for an agency's clerks, and the households' withdrawals.
//!
//! Every object is written once and never changed, so several hosts can share a store with no lock.

pub(super) mod routes;
mod shelves;

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    inbox::{Arrival, Listing, Progress, Withdrawal},
    sealed::{SealError, SealedRequest},
    withdrawal::{Commitment, WithdrawalSecret},
};
use tracing::warn;

use self::shelves::{Shelf, Shelves};
use super::{
    bucket::Bucket, folder_objects::FolderObjects, listed::ListedObjects, rate::RateLimit,
    releases::KEPT_DAYS,
};

/// How much an inbox takes.
#[derive(Debug, Clone, Copy)]
struct Limits {
    waiting: usize,
    requests_per_minute: u32,
    /// Anyone can make up a secret and a locator to fit it. Only withdrawals of requests that the
    /// host has never seen are limited, so such junk cannot hold back one that ends a release.
    unmatched: usize,
    unmatched_per_minute: u32,
}

const LIMITS: Limits = Limits {
    waiting: 5000,
    requests_per_minute: 1200,
    unmatched: 20_000,
    unmatched_per_minute: 60,
};

pub(super) struct Inbox {
    shelves: Shelves,
    limits: Limits,
    request_rate: RateLimit<()>,
    unmatched_rate: RateLimit<()>,
    pruned: Mutex<Option<Timestamp>>,
}

/// Why something that is in order was not taken.
#[derive(Debug, thiserror::Error)]
enum NotTaken {
    #[error("{}", SealError::Replayed)]
    Replayed,
    #[error("the host takes {0} of these a minute. Try again shortly")]
    TooFast(u32),
    #[error("the inbox holds {0} requests, and is full until the agency's clerks clear some")]
    InboxFull(usize),
    #[error(
        "the host has no room for a withdrawal of a request that it has not seen. Call the agency"
    )]
    TooManyUnmatched,
    #[error(transparent)]
    Store(#[from] io::Error),
}

impl Inbox {
    pub(super) fn in_folder(site: &Path) -> io::Result<Self> {
        Ok(Self::new(Arc::new(FolderObjects::at(site)?), LIMITS))
    }

    fn new(objects: Arc<dyn ListedObjects>, limits: Limits) -> Self {
        Self {
            shelves: Shelves(objects),
            limits,
            request_rate: RateLimit::per_minute(limits.requests_per_minute),
            unmatched_rate: RateLimit::per_minute(limits.unmatched_per_minute),
            pruned: Mutex::new(None),
        }
    }

    /// Moves all that this holds to `store`, and gives the inbox there.
    pub(super) fn move_to(&self, store: Arc<Bucket>) -> io::Result<Self> {
        let moved = Self::new(store, self.limits);
        for shelf in Shelf::ALL {
            for (name, _) in self.shelves.list::<String>(shelf)? {
                let Some(bytes) = self.shelves.read(shelf, &name)? else { continue };
                moved.shelves.create(shelf, &name, &bytes)?;
                if let Err(error) = self.shelves.delete(shelf, &name) {
                    warn!("Copied part of the inbox to the store, but cannot remove it: {error}");
                }
            }
        }
        Ok(moved)
    }

    /// Takes a request whose signature has been checked.
    fn add(&self, request: &SealedRequest) -> Result<(), NotTaken> {
        let locator = request.locator();
        if self.progress(&locator)? != Progress::Unknown {
            return Err(NotTaken::Replayed);
        }
        if !self.request_rate.admit(()) {
            return Err(NotTaken::TooFast(self.limits.requests_per_minute));
        }
        if self.shelves.list::<Hash>(Shelf::Waiting)?.len() >= self.limits.waiting {
            return Err(NotTaken::InboxFull(self.limits.waiting));
        }
        if !self.shelves.create(Shelf::Waiting, &locator, request.as_bytes())? {
            return Err(NotTaken::Replayed);
        }
        // A copy may have come and been cleared since the first check.
        if self.shelves.has(Shelf::Cleared, &locator)? {
            self.shelves.delete(Shelf::Waiting, &locator)?;
            return Err(NotTaken::Replayed);
        }
        Ok(())
    }

    /// How far the request has come, leaving aside any release or withdrawal.
    fn progress(&self, locator: &Hash) -> io::Result<Progress> {
        let has = |shelf| self.shelves.has(shelf, locator);
        Ok(if has(Shelf::Fetched)? || has(Shelf::Cleared)? {
            Progress::Received
        } else if has(Shelf::Waiting)? {
            Progress::Waiting
        } else {
            Progress::Unknown
        })
    }

    /// Keeps a secret that fits `locator`. `has_release` is whether one is published there.
    fn withdraw(
        &self,
        locator: &Hash,
        secret: &WithdrawalSecret,
        has_release: bool,
    ) -> Result<(), NotTaken> {
        let commitment = secret.commitment();
        if has_release || self.progress(locator)? != Progress::Unknown {
            self.shelves.create(Shelf::Withdrawn, &commitment, &secret.to_bytes())?;
            return Ok(self.keep_withdrawal(locator)?);
        }
        if self.shelves.has(Shelf::Withdrawn, &commitment)? {
            return Ok(());
        }
        if !self.unmatched_rate.admit(()) {
            return Err(NotTaken::TooFast(self.limits.unmatched_per_minute));
        }
        if self.shelves.list::<Commitment>(Shelf::Unmatched)?.len() >= self.limits.unmatched {
            return Err(NotTaken::TooManyUnmatched);
        }
        if self.shelves.create(Shelf::Withdrawn, &commitment, &secret.to_bytes())? {
            self.shelves.create(Shelf::Unmatched, &commitment, &[])?;
        }
        Ok(())
    }

    /// The household's secret, if it has withdrawn the request at `locator`.
    pub(super) fn withdrawal(&self, locator: &Hash) -> io::Result<Option<Vec<u8>>> {
        self.shelves.read(Shelf::Withdrawn, &Commitment::of(locator))
    }

    /// Notes that the withdrawal at `locator` is of a real request, so that it is never pruned.
    pub(super) fn keep_withdrawal(&self, locator: &Hash) -> io::Result<()> {
        self.shelves.delete(Shelf::Unmatched, &Commitment::of(locator))
    }

    fn list(&self, now: Timestamp) -> io::Result<Listing> {
        if let Err(error) = self.prune_daily(now) {
            warn!("Cannot remove what has expired from the inbox: {error}");
        }
        let waiting = self.shelves.list(Shelf::Waiting)?.into_iter();
        let withdrawn = self.shelves.list(Shelf::Withdrawn)?.into_iter();
        let mut listing = Listing::default();
        listing.waiting = waiting.map(|(locator, at)| Arrival::new(locator, at)).collect();
        listing.withdrawn = withdrawn.map(|(covers, at)| Withdrawal::new(covers, at)).collect();
        Ok(listing)
    }

    /// The request, if it still waits. It then counts as received.
    fn fetch(&self, locator: &Hash) -> io::Result<Option<SealedRequest>> {
        let bytes = self.shelves.read(Shelf::Waiting, locator)?;
        let request = bytes.and_then(|bytes| SealedRequest::from_bytes(bytes).ok());
        if request.is_some() && !self.shelves.has(Shelf::Fetched, locator)? {
            // A full disk must not keep clerks from the requests whose clearing would free it.
            if let Err(error) = self.shelves.create(Shelf::Fetched, locator, &[]) {
                warn!("Cannot note that a desk has fetched a request: {error}");
            }
        }
        Ok(request)
    }

    fn clear(&self, locator: &Hash) -> io::Result<()> {
        self.shelves.create(Shelf::Cleared, locator, &[])?;
        self.shelves.delete(Shelf::Waiting, locator)?;
        self.shelves.delete(Shelf::Fetched, locator)
    }

    /// Removes what is older than any request can be. Withdrawals of real requests stay for good.
    fn prune_daily(&self, now: Timestamp) -> io::Result<()> {
        let mut pruned = self.pruned.lock().unwrap_or_else(PoisonError::into_inner);
        if pruned.is_some_and(|last| last.day() == now.day()) {
            return Ok(());
        }
        *pruned = Some(now);
        drop(pruned);
        for shelf in [Shelf::Waiting, Shelf::Fetched, Shelf::Cleared, Shelf::Unmatched] {
            let listed = self.shelves.list::<String>(shelf)?.into_iter();
            for (name, _) in listed.filter(|(_, at)| at.plus_days(KEPT_DAYS) < now) {
                if shelf == Shelf::Unmatched {
                    self.shelves.delete(Shelf::Withdrawn, &name)?;
                }
                self.shelves.delete(shelf, &name)?;
            }
        }
        Ok(())
    }
}

/// The name of the object that [`Inbox::withdrawal`] reads.
pub(super) fn withdrawal_object(locator: &Hash) -> String {
    Shelf::Withdrawn.object(&Commitment::of(locator))
}

#[cfg(test)]
mod tests;
