//! An agency's signing keys, past and present.

use std::collections::BTreeSet;

use attest::{
    inbox_key::InboxSecret,
    keys::{KeyId, KeySet, PublicKey, SigningKey},
};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use crate::format::Format;

/// It holds private keys: encrypt it before storing it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keyring {
    format: Format,
    /// Oldest first.
    keys: Vec<SigningKey>,
    compromised: BTreeSet<KeyId>,
}

/// How a desk's keys have fallen behind the site's. A colleague's keyring mends either.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StaleKeys {
    /// Every key here has been marked compromised, so the desk cannot sign.
    Compromised,
    /// A colleague has rotated the key, and the desk still signs with the old one.
    Rotated,
}

impl Keyring {
    pub fn of(key: SigningKey) -> Self {
        Self { keys: vec![key], ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Oldest first, compromised ones too.
    pub fn public_keys(&self) -> impl DoubleEndedIterator<Item = &PublicKey> {
        self.keys.iter().map(SigningKey::public)
    }

    /// The inbox key that goes with each key, so that a request sealed to an old one still opens.
    pub fn inbox_secrets(&self) -> Vec<InboxSecret> {
        self.keys.iter().map(InboxSecret::of).collect()
    }

    /// Adds a key that outranks every one here or on the site.
    pub fn rotate(&mut self, served: &KeySet, rng: &mut impl CryptoRng) {
        let newest = self.public_keys().chain(&served.keys).map(PublicKey::generation).max();
        self.keys.push(SigningKey::generate(newest.unwrap_or(0).saturating_add(1), rng));
    }

    /// Disowns a key, and makes a new one unless a newer one is here already.
    pub fn mark_compromised(&mut self, id: KeyId, served: &KeySet, rng: &mut impl CryptoRng) {
        self.compromised.insert(id);
        if self.keys.last().is_some_and(|key| self.compromised.contains(&key.public().id())) {
            self.rotate(served, rng);
        }
    }

    /// The key set to publish. It keeps what the site says already, because a colleague may have
    /// added or disowned a key that this desk has not heard of.
    pub fn key_set(&self, served: &KeySet) -> KeySet {
        let compromised: BTreeSet<KeyId> =
            self.compromised.iter().chain(&served.compromised).copied().collect();
        let mut keys: Vec<_> = self.public_keys().chain(&served.keys).cloned().collect();
        keys.retain(|key| !compromised.contains(&key.id()));
        keys.sort_by_key(|key| (key.generation(), key.id()));
        keys.dedup();
        KeySet { keys, compromised: compromised.into_iter().collect() }
    }

    /// Whether the site serves every key of this ring, and disowns every compromised one.
    pub fn is_served(&self, served: &KeySet) -> bool {
        self.key_set(served) == Self::default().key_set(served)
    }

    /// The newest key that the site serves, so that work goes on while a new key waits to be
    /// deployed. Failing that, the newest.
    pub fn signer(&self, served: &KeySet) -> Option<&SigningKey> {
        let trusted = self.key_set(served);
        let usable = self.keys.iter().filter(|key| trusted.trusted(key.public().id()).is_ok());
        usable.max_by_key(|key| served.trusted(key.public().id()).is_ok())
    }

    /// What is wrong with these keys, if the site shows that a colleague has changed them.
    pub fn staleness(&self, served: &KeySet) -> Option<StaleKeys> {
        if self.signer(served).is_none() {
            return (!self.is_empty()).then_some(StaleKeys::Compromised);
        }
        let newest = self.key_set(served).keys.pop()?;
        self.public_keys().all(|key| *key != newest).then_some(StaleKeys::Rotated)
    }

    pub fn merge(&mut self, other: &Self) {
        self.keys.extend(other.keys.iter().cloned());
        self.keys.sort_by_key(|key| (key.public().generation(), key.public().id()));
        self.keys.dedup();
        self.compromised.extend(other.compromised.iter().copied());
    }
}
