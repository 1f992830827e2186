//! A member's records while one call works on them. Nothing counts until it is committed.

use std::{collections::BTreeMap, mem, rc::Rc};

use attest::encoding::Hash;
use rand_chacha::ChaCha20Rng;
use serde::de::DeserializeOwned;
use vault::records::{Batch, Records, Revision};

use super::{
    Team,
    records::{Item, State, item_key, log_key, read, roster_key},
};
use crate::{
    Identity, Roster, SyncError,
    encoding::{decode, encode},
    entry::{Delivery, Entry, ITEM_KEY, Tip},
    identity::Signed,
    outbox::STATE,
    protocol::{self, Link, Request},
    roster::{Opened, Seating},
};

pub(super) struct Session<'a, R> {
    pub team: &'a Team<R>,
    pub identity: Identity,
    pub rng: ChaCha20Rng,
    pub state: State,
    pub latest_roster: Option<Signed<Seating>>,
    pub batch: Batch,
    /// The items that have changed since the last commit.
    items: BTreeMap<Hash, Item>,
    /// `None` until the state is first stored.
    stored: Option<(State, Revision)>,
}

impl<R: Records> Team<R> {
    pub(super) async fn session(&self) -> Result<Session<'_, R>, SyncError> {
        let record = self.records.read(STATE).await?.ok_or(SyncError::NoTeam)?;
        let state: State = decode(&record.contents?)?;
        let mut session = self.unstored_session(state.clone()).await?;
        if let Some(number) = state.rosters.checked_sub(1) {
            session.latest_roster = Some(session.required(&roster_key(number)).await?);
        }
        session.stored = Some((state, record.revision));
        Ok(session)
    }

    /// For a computer that is about to enter a team.
    pub(super) async fn first_session(&self, state: State) -> Result<Session<'_, R>, SyncError> {
        if self.records.read(STATE).await?.is_some() {
            return Err(SyncError::InTeam);
        }
        self.unstored_session(state).await
    }

    async fn unstored_session(&self, state: State) -> Result<Session<'_, R>, SyncError> {
        Ok(Session {
            team: self,
            identity: self.identity().await?,
            rng: self.rng(),
            state,
            latest_roster: None,
            batch: Batch::new(),
            items: BTreeMap::new(),
            stored: None,
        })
    }
}

impl<R: Records> Session<'_, R> {
    pub(super) fn records(&self) -> &R {
        &self.team.records
    }

    pub(super) async fn required<T: DeserializeOwned>(&self, key: &str) -> Result<T, SyncError> {
        read(self.records(), key).await?.ok_or(SyncError::Damaged)
    }

    pub(super) async fn call(
        &self,
        link: &impl Link,
        request: Request,
    ) -> Result<Vec<u8>, SyncError> {
        protocol::call(link, &self.identity, self.state.team, request).await
    }

    /// Stores everything that has changed, in one transaction.
    pub(super) async fn commit(&mut self) -> Result<(), SyncError> {
        let mut batch = mem::take(&mut self.batch);
        for (id, item) in mem::take(&mut self.items) {
            batch.put_bytes(item_key(id), encode(&item));
        }
        let (state, revision) = self.stored.clone().unzip();
        if !batch.operations().is_empty() || state.as_ref() != Some(&self.state) {
            batch.require(STATE, revision).put_bytes(STATE, encode(&self.state));
            let revision = self.records().commit(&batch).await?;
            self.stored = revision.map(|revision| (self.state.clone(), revision));
        }
        Ok(())
    }

    /// The latest roster, if this computer is in it.
    pub(super) fn opened(&self) -> Result<Rc<Opened>, SyncError> {
        let signed = self.latest_roster.as_ref().ok_or(SyncError::NotAdmitted)?;
        let mut cached = self.team.opened.borrow_mut();
        let is_fresh = |opened: &Rc<Opened>| {
            opened.digest == signed.digest() && opened.seating.admits(&self.identity.card())
        };
        match cached.clone().filter(is_fresh) {
            Some(opened) => Ok(opened),
            None => Ok(cached.insert(Rc::new(Opened::of(signed, &self.identity)?)).clone()),
        }
    }

    /// The last roster that a removed member can read.
    pub(super) async fn roster_before_removal(&self) -> Result<Roster, SyncError> {
        for number in (0..self.state.rosters).rev() {
            let signed = self.required(&roster_key(number)).await?;
            if let Ok(Opened { mut roster, .. }) = Opened::of(&signed, &self.identity) {
                roster.remove(self.identity.id());
                return Ok(roster);
            }
        }
        Err(SyncError::Damaged)
    }

    /// The stored rosters from this number on.
    pub(super) async fn rosters_from(&self, first: u32) -> Result<Vec<Signed<Seating>>, SyncError> {
        let mut rosters = Vec::new();
        for number in first..self.state.rosters {
            rosters.push(self.required(&roster_key(number)).await?);
        }
        Ok(rosters)
    }

    pub(super) async fn item(&self, id: Hash) -> Result<Item, SyncError> {
        match self.items.get(&id) {
            Some(item) => Ok(item.clone()),
            None => Ok(read(self.records(), &item_key(id)).await?.unwrap_or_default()),
        }
    }

    /// The item that has this name now. One that is brought back after an erasure is a new item, so
    /// that nothing written for the old one applies to it.
    pub(super) async fn item_named(&self, name: &str) -> Result<(Hash, Item), SyncError> {
        let (opened, mut erasures) = (self.opened()?, 0);
        loop {
            let id = opened.disguise(&format!("item {erasures} {name}"));
            let item = self.item(id).await?;
            if !item.is_erased {
                return Ok((id, item));
            }
            erasures += 1;
        }
    }

    pub(super) fn set_item(&mut self, id: Hash, item: Item) {
        self.items.insert(id, item);
    }

    /// Adds an entry to this computer's log.
    pub(super) fn append(&mut self, signed: &Signed<Entry>, number: u64) {
        self.batch.put_bytes(log_key(self.state.log_length), encode(signed));
        self.state.log_length += 1;
        self.state.tips.insert(signed.signer.id(), Tip { number, digest: signed.digest() });
    }

    /// A stored entry with its keys, to pass on.
    pub(super) async fn delivery(&mut self, signed: Signed<Entry>) -> Result<Delivery, SyncError> {
        let (entry, opened, mut keys) = (signed.read_stored()?, self.opened()?, Vec::new());
        for name in entry.new_keys {
            if let Some(key) = self.item(name.item).await?.key(name.key) {
                keys.push((name, opened.key(entry.team_key)?.seal(ITEM_KEY, key, &mut self.rng)));
            }
        }
        Ok(Delivery { entry: signed, keys })
    }
}
