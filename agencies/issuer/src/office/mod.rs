//! A desk's operations. A decision is stored first, then published, then read back from the host.

mod household;
mod intake;
mod merge;
mod publish;
mod together;
mod withdraw;

use std::{
    cell::{Ref, RefCell},
    collections::BTreeMap,
};

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    inbox_key::{InboxKey, PublishedKeys},
    keys::{KeyId, KeySet, SigningKey},
    release::{Decision, ReleaseError},
    request::Request,
};
use rand_core::CryptoRng;
use screening::site::Publishing;

pub use intake::{Inbox, InboxError};
pub use merge::Merged;
pub use publish::PublishScope;
pub use together::Granted;

#[expect(deprecated, reason = "these are their released paths")]
pub use crate::deprecated::{Change, Outside, Round};
use crate::{
    keyring::Keyring,
    queue::{Queue, Waiting},
    register::{
        Act, Publication, PublishError, RecordWithdrawals, Register, Release, Signer, Subject,
    },
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OfficeError {
    #[error("{0}")]
    Storage(String),
    #[error("The agency's site cannot be reached ({0}).")]
    Unreachable(String),
    #[error("The agency's site refused the file: {0}")]
    Refused(String),
    #[error("The agency's site took the file, but does not serve it.")]
    NotServed,
    #[error("The agency's site does not serve this desk's key yet. Publish the public key first.")]
    KeyNotServed,
    #[error(
        "This desk has no key that may sign. Get a colleague's keys, through your team or their latest backup, or make a new key."
    )]
    NoKey,
    #[error(transparent)]
    Publish(#[from] PublishError),
}

impl From<ReleaseError> for OfficeError {
    fn from(error: ReleaseError) -> Self {
        Self::Publish(error.into())
    }
}

/// Gives a release's new state from its stored one, or `None` to leave it unchanged. It is called
/// again if another tab writes first.
pub type ReleaseUpdate<'a> =
    dyn Fn(&Hash, Option<Release>) -> Result<Option<Release>, OfficeError> + 'a;

/// The clock, the agency's site and the desk's storage.
#[expect(async_fn_in_trait, reason = "a desk has one thread")]
pub trait Environment {
    fn now(&self) -> Timestamp;
    fn rng(&self) -> impl CryptoRng;
    /// Fetches a file of the site, bypassing every cache, or `None` if it has none at `path`.
    /// For a release that its household has withdrawn, it gives the body of the host's 410.
    async fn get(&self, path: &str) -> Result<Option<Vec<u8>>, OfficeError>;
    /// Uploads a file. A conflict with the file that the site holds is not an error.
    async fn put(&self, path: &str, bytes: &[u8]) -> Result<(), OfficeError>;
    /// Changes stored releases, all or none, whatever another tab does meanwhile, and returns them.
    async fn change(
        &self,
        locators: &[Hash],
        change: &ReleaseUpdate,
    ) -> Result<Vec<Release>, OfficeError>;
    /// Merges `keyring` into the stored one, and returns the result.
    async fn keep_keys(&self, keyring: &Keyring) -> Result<Keyring, OfficeError>;
    /// Merges `withdrawals` into the stored ones, and returns the result. Without a store of its
    /// own for them, an office remembers them only while it is open.
    async fn keep_withdrawals(
        &self,
        withdrawals: &RecordWithdrawals,
    ) -> Result<RecordWithdrawals, OfficeError> {
        Ok(withdrawals.clone())
    }
    /// The stored queue. Without a store for it, an office remembers it only while it is open.
    async fn stored_queue(&self) -> Result<Vec<Waiting>, OfficeError> {
        Ok(Vec::new())
    }
    /// Stores some entries of the queue and deletes others, all or none.
    async fn keep_queue(&self, _added: &[Waiting], _removed: &[Hash]) -> Result<(), OfficeError> {
        Ok(())
    }
    /// Called when the pages need redrawing.
    fn changed(&self);
}

pub struct Office<O> {
    environment: O,
    publishing: Publishing,
    keyring: RefCell<Keyring>,
    register: RefCell<Register>,
    queue: RefCell<Queue>,
    /// The site's key set, once it has been read.
    served: RefCell<Option<KeySet>>,
    served_inbox_keys: RefCell<Vec<InboxKey>>,
    /// Why each release could not be published, or compared with the host, at the last try.
    failures: RefCell<BTreeMap<Hash, OfficeError>>,
    /// What the host held for requests that were not in the register when it was last asked, so
    /// that a merge cannot bring in an older account of it.
    seen_unregistered: RefCell<BTreeMap<Hash, Option<Hash>>>,
}

impl<O: Environment> Office<O> {
    pub fn new(
        environment: O,
        publishing: Publishing,
        keyring: Keyring,
        register: Register,
    ) -> Self {
        Self {
            environment,
            publishing,
            keyring: keyring.into(),
            register: register.into(),
            queue: RefCell::default(),
            served: RefCell::default(),
            served_inbox_keys: RefCell::default(),
            failures: RefCell::default(),
            seen_unregistered: RefCell::default(),
        }
    }

    pub fn environment(&self) -> &O {
        &self.environment
    }

    pub fn keyring(&self) -> Ref<'_, Keyring> {
        self.keyring.borrow()
    }

    pub fn register(&self) -> Ref<'_, Register> {
        self.register.borrow()
    }

    /// The requests that wait for a decision.
    pub fn queue(&self) -> Ref<'_, Queue> {
        self.queue.borrow()
    }

    /// The site's key set, unless the site has yet to answer.
    pub fn served(&self) -> Option<KeySet> {
        self.served.borrow().clone()
    }

    /// The key set that the site should serve.
    pub fn key_set(&self) -> KeySet {
        self.keyring().key_set(&self.served().unwrap_or_default())
    }

    /// [`Self::key_set`] with the inbox keys: the `jwks.json` that the site should serve.
    pub fn keys_to_publish(&self) -> PublishedKeys {
        let own = self.keyring().inbox_secrets().into_iter().map(|secret| secret.public().clone());
        PublishedKeys::new(self.key_set(), own.chain(self.served_inbox_keys.borrow().clone()))
    }

    /// Whether the site serves a signing key and no inbox key, as it does if an earlier version
    /// saved its key file. The broker can then send only paper.
    pub fn lacks_inbox_key(&self) -> bool {
        self.served().is_some_and(|served| !served.keys.is_empty())
            && self.served_inbox_keys.borrow().is_empty()
    }

    /// The keys under which a file is live: the site's, less those that this desk has disowned.
    /// Until the site has answered, the desk's own.
    pub fn live_keys(&self) -> KeySet {
        let mut keys = self.key_set();
        if let Some(served) = &*self.served.borrow() {
            keys.keys.retain(|key| served.keys.contains(key));
        }
        keys
    }

    /// Why the last try to publish a release, or to compare it with the host, failed.
    pub fn failure(&self, locator: &Hash) -> Option<OfficeError> {
        self.failures.borrow().get(locator).cloned()
    }

    /// The unexpired releases whose standing decision the host does not serve.
    pub fn unsettled(&self) -> Vec<(Hash, Publication)> {
        let (trusted, now) = (self.live_keys(), self.environment.now());
        let register = self.register();
        let current = register.iter().filter(|(_, release)| !release.has_expired(now));
        current
            .map(|(locator, release)| (*locator, release.publication(&trusted)))
            .filter(|(_, publication)| *publication != Publication::Live)
            .collect()
    }

    /// The withdrawals that have not taken effect, because the host does not serve them yet. One
    /// that a household made at the host is in effect whether or not this desk has signed it.
    pub fn unpublished_withdrawals(&self) -> Vec<Hash> {
        let register = self.register();
        let is_withdrawal =
            |locator: &Hash| register.get(locator).is_some_and(Release::is_withdrawn_at_desk);
        let prepared = self.unsettled().into_iter().filter(|(_, it)| *it == Publication::Prepared);
        prepared.map(|(locator, _)| locator).filter(is_withdrawal).collect()
    }

    /// Signs and stores a decision. It is then prepared, and [`Self::publish`] makes it live.
    /// A withdrawal that cannot be signed is stored all the same, and signed when it can be.
    pub async fn decide(&self, request: &Request, act: Act) -> Result<(), OfficeError> {
        self.decide_jointly(request, act, &[]).await
    }

    /// Like [`Self::decide`], for a decision that covers `others` together with the act's subject.
    /// It is found under each of them, and ends when any of them withdraws everything.
    pub async fn decide_jointly(
        &self,
        request: &Request,
        mut act: Act,
        others: &[Subject],
    ) -> Result<(), OfficeError> {
        let mut subjects = act.subject.take().into_iter().chain(others.iter().cloned());
        act.subject = subjects.next();
        let others: Vec<_> = subjects.collect();
        let decide = |_: &Hash, earlier: Option<Release>| {
            let mut release = earlier.unwrap_or_else(|| Release::blank(request));
            self.add_decision(&mut release, act.clone(), others.clone())?;
            Ok(Some(release))
        };
        self.failures.borrow_mut().remove(&request.locator());
        self.change(&[request.locator()], &decide).await
    }

    fn add_decision(
        &self,
        release: &mut Release,
        mut act: Act,
        others: Vec<Subject>,
    ) -> Result<(), OfficeError> {
        Self::check_not_withdrawn(release, &act.decision)?;
        self.attach_form(release);
        if act.subject.is_none() && release.history().is_empty() {
            act.subject = release.applicant();
        }
        let (now, rng) = (self.environment.now(), &mut self.environment.rng());
        let over = act.over;
        let is_withdrawal = act.decision == Decision::Withdrawn;
        release.record(act, others, now, rng);
        release.note_known_withdrawals(self.register().withdrawals());
        let signed = self
            .signing_key()
            .and_then(|key| Ok(release.prepare(over, self.signer(&key), now, rng)?));
        if is_withdrawal { Ok(()) } else { signed }
    }

    fn signing_key(&self) -> Result<SigningKey, OfficeError> {
        let served = self.served().unwrap_or_default();
        self.keyring().signer(&served).cloned().ok_or(OfficeError::NoKey)
    }

    fn signer<'a>(&self, key: &'a SigningKey) -> Signer<'a> {
        Signer { key, publishing: self.publishing }
    }

    /// Makes the first key, or a newer one.
    pub async fn rotate_key(&self) -> Result<(), OfficeError> {
        let mut keyring = self.keyring().clone();
        keyring.rotate(&self.served().unwrap_or_default(), &mut self.environment.rng());
        self.merge_keys(&keyring).await
    }

    /// Disowns a key. Its releases are no longer live, and are signed afresh when they are next due.
    pub async fn mark_compromised(&self, id: KeyId) -> Result<(), OfficeError> {
        let mut keyring = self.keyring().clone();
        keyring.mark_compromised(
            id,
            &self.served().unwrap_or_default(),
            &mut self.environment.rng(),
        );
        self.merge_keys(&keyring).await
    }

    pub async fn merge_keys(&self, keyring: &Keyring) -> Result<(), OfficeError> {
        let kept = self.environment.keep_keys(keyring).await?;
        self.keyring.borrow_mut().merge(&kept);
        self.environment.changed();
        Ok(())
    }

    /// Reads releases again that another tab has changed.
    pub async fn reload(&self, locators: &[Hash]) -> Result<(), OfficeError> {
        self.change(locators, &|_, _| Ok(None)).await
    }

    async fn change(
        &self,
        locators: &[Hash],
        change: &ReleaseUpdate<'_>,
    ) -> Result<(), OfficeError> {
        let mut changed = false;
        for release in self.environment.change(locators, change).await? {
            changed |= self.register().get(&release.request().locator()) != Some(&release);
            self.register.borrow_mut().insert(release);
        }
        if changed {
            self.environment.changed();
        }
        Ok(())
    }
}
