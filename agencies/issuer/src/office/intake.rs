//! Getting requests into the queue, from the inbox, a file or paper, and out again.

use std::collections::BTreeMap;

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    inbox::{Failure, Listing},
    keys::KeySet,
    sealed::{SealError, SealedRequest},
};

use super::{Environment, Office, OfficeError};
use crate::{
    queue::{Source, Waiting},
    register::Release,
};

/// A clerk's calls to the inbox at the agency's host.
#[expect(async_fn_in_trait, reason = "a desk has one thread")]
pub trait Inbox {
    /// The requests that wait, and the households' withdrawals.
    async fn list(&self) -> Result<Listing, Failure>;
    /// The keys of the office that the agency takes requests from.
    async fn broker_keys(&self) -> Result<KeySet, Failure>;
    /// Those of these requests that still wait.
    async fn fetch(&self, locators: &[Hash]) -> Result<Vec<SealedRequest>, Failure>;
    /// Takes these requests out of the inbox, for every clerk.
    async fn clear(&self, locators: &[Hash]) -> Result<(), Failure>;
}

/// Why the queue could not be brought up to date.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InboxError {
    /// The host failed or refused.
    #[error(transparent)]
    Host(#[from] Failure),
    /// The desk's storage failed.
    #[error(transparent)]
    Office(#[from] OfficeError),
}

impl<O: Environment> Office<O> {
    /// Reads the queue that the desk has stored.
    pub async fn load_queue(&self) -> Result<(), OfficeError> {
        for waiting in self.environment.stored_queue().await? {
            self.queue.borrow_mut().insert(waiting);
        }
        self.environment.changed();
        Ok(())
    }

    /// Queues a paper form or notice. It gives `false` if that is queued or answered already.
    pub async fn take_paper(&self, paper: Waiting) -> Result<bool, OfficeError> {
        let locator = paper.request.locator();
        let is_queued =
            self.queue().get(&locator).is_some_and(|it| it.is_notice >= paper.is_notice);
        let is_new = !is_queued && !paper.is_answered_in(&self.register());
        if is_new {
            self.enqueue(vec![paper]).await?;
        }
        Ok(is_new)
    }

    /// Queues the sealed requests of the file called `name`. For each, it says why it was refused.
    pub async fn take_file(
        &self,
        name: &str,
        requests: Vec<Result<SealedRequest, SealError>>,
        agency: &str,
        broker_keys: &KeySet,
    ) -> Result<Vec<Result<(), SealError>>, OfficeError> {
        let (now, source) = (self.environment.now(), Source::File(name.to_owned()));
        let open = self.opener(agency, broker_keys);
        let mut taken = BTreeMap::new();
        let take = |sealed: Result<SealedRequest, SealError>| {
            let waiting = open(sealed?, source.clone(), now)?;
            let locator = waiting.request.locator();
            if self.has_form(&locator) || taken.contains_key(&locator) {
                return Err(SealError::Replayed);
            }
            taken.insert(locator, waiting);
            Ok(())
        };
        let outcomes = requests.into_iter().map(take).collect();
        self.enqueue(taken.into_values().collect()).await?;
        self.tidy_queue().await?;
        Ok(outcomes)
    }

    /// Brings the queue and the inbox into step. One call must end before the next starts.
    pub async fn check_inbox(&self, inbox: &impl Inbox, agency: &str) -> Result<(), InboxError> {
        let listing = inbox.list().await?;
        let arrivals: BTreeMap<_, _> =
            listing.waiting.iter().map(|it| (it.locator, it.at)).collect();
        // A failure to fetch new requests must not hold up a withdrawal.
        let fetched = self.fetch_new(inbox, agency, &arrivals).await;
        self.take_household_withdrawals(&listing.withdrawn).await?;
        self.tidy_queue().await?;

        let is_cleared = |locator, waiting: &Waiting| {
            waiting.source == Source::Inbox && !arrivals.contains_key(locator)
        };
        let cleared: Vec<Hash> = {
            let queue = self.queue();
            queue.iter().filter(|(at, it)| is_cleared(*at, it)).map(|(at, _)| *at).collect()
        };
        self.dequeue(&cleared).await?;
        self.queue.borrow_mut().refused.retain(|locator, _| arrivals.contains_key(locator));

        // Until the host has a decision, colleagues keep the request, in case this desk is lost.
        let is_published = |locator: &&Hash| {
            let register = self.register();
            register
                .get(locator)
                .is_some_and(|it| it.on_host().is_some() && it.submission().is_some())
        };
        inbox.clear(&arrivals.keys().filter(is_published).copied().collect::<Vec<_>>()).await?;
        fetched
    }

    async fn fetch_new(
        &self,
        inbox: &impl Inbox,
        agency: &str,
        arrivals: &BTreeMap<Hash, Timestamp>,
    ) -> Result<(), InboxError> {
        let is_new = |at: &&Hash| !self.has_form(at) && !self.queue().refused.contains_key(at);
        let new: Vec<Hash> = arrivals.keys().filter(is_new).copied().collect();
        if new.is_empty() {
            return Ok(());
        }
        let broker_keys = inbox.broker_keys().await?;
        let open = self.opener(agency, &broker_keys);
        let mut taken = Vec::new();
        for sealed in inbox.fetch(&new).await? {
            let locator = sealed.locator();
            let Some(&received) = arrivals.get(&locator) else { continue };
            match open(sealed, Source::Inbox, received) {
                Ok(waiting) => taken.push(waiting),
                Err(reason) => _ = self.queue.borrow_mut().refused.insert(locator, reason),
            }
        }
        Ok(self.enqueue(taken).await?)
    }

    /// Has the next check of the inbox try the refused requests again, as after a change of keys.
    pub fn retry_refused(&self) {
        self.queue.borrow_mut().refused.clear();
    }

    /// Stops listing a refused request, once it has been cleared from the inbox.
    pub fn forget_refused(&self, locator: &Hash) {
        self.queue.borrow_mut().refused.remove(locator);
        self.environment.changed();
    }

    /// Drops the waiting requests whose key the office has since disowned, and says how many.
    pub async fn drop_disowned(
        &self,
        agency: &str,
        broker_keys: &KeySet,
    ) -> Result<usize, OfficeError> {
        if broker_keys.compromised.is_empty() {
            return Ok(0);
        }
        let now = self.environment.now();
        let is_disowned = |sealed: &&SealedRequest| {
            sealed.verify(agency, broker_keys, now).err() == Some(SealError::CompromisedKey)
        };
        let disowned: Vec<Hash> = {
            let queue = self.queue();
            let sealed =
                queue.iter().filter(|(_, it)| !it.is_notice).filter_map(|(_, it)| it.sealed());
            sealed.filter(is_disowned).map(SealedRequest::locator).collect()
        };
        self.dequeue(&disowned).await?;
        Ok(disowned.len())
    }

    /// Takes the answered requests out of the queue, once the register has their signed forms.
    pub async fn tidy_queue(&self) -> Result<(), OfficeError> {
        let answered: Vec<Hash> = {
            let (queue, register) = (self.queue(), self.register());
            queue.iter().filter(|(_, it)| it.is_answered_in(&register)).map(|(at, _)| *at).collect()
        };
        let attach = |_: &Hash, stored: Option<Release>| {
            let Some(mut release) = stored else { return Ok(None) };
            self.attach_form(&mut release);
            Ok(Some(release))
        };
        self.change(&answered, &attach).await?;
        self.dequeue(&answered).await
    }

    /// Takes requests out of this desk's queue with no decision.
    pub async fn dequeue(&self, locators: &[Hash]) -> Result<(), OfficeError> {
        if !locators.is_empty() {
            self.environment.keep_queue(&[], locators).await?;
            for locator in locators {
                self.queue.borrow_mut().remove(locator);
            }
            self.environment.changed();
        }
        Ok(())
    }

    async fn enqueue(&self, arrivals: Vec<Waiting>) -> Result<(), OfficeError> {
        let joined: Vec<_> = arrivals.into_iter().map(|it| self.queue().joined(it)).collect();
        self.environment.keep_queue(&joined, &[]).await?;
        for waiting in joined {
            self.queue.borrow_mut().insert(waiting);
        }
        self.environment.changed();
        Ok(())
    }

    fn opener(
        &self,
        agency: &str,
        broker_keys: &KeySet,
    ) -> impl Fn(SealedRequest, Source, Timestamp) -> Result<Waiting, SealError> {
        let (secrets, now) = (self.keyring().inbox_secrets(), self.environment.now());
        move |sealed, source, received| {
            let submission = sealed.verify(agency, broker_keys, now)?.open(&secrets)?;
            Ok(Waiting::opened(sealed, submission, source, received))
        }
    }

    fn has_form(&self, locator: &Hash) -> bool {
        self.queue().get(locator).and_then(Waiting::submission).is_some()
            || self.register().get(locator).and_then(Release::submission).is_some()
    }

    /// Gives `release` the signed form that came with its request, if the queue has that.
    pub(super) fn attach_form(&self, release: &mut Release) {
        let queue = self.queue();
        if let Some(form) = queue.get(&release.request().locator()).and_then(Waiting::submission) {
            release.keep_submission(form);
        }
    }
}
