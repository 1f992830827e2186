//! The keys with which an office signs its requests.

use std::cmp::Reverse;

use attest::{
    inbox::{NotOffered, Offer},
    inbox_key::InboxKey,
    keys::{KeyId, KeySet, SigningKey},
};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

/// The name under which a team shares its [`OfficeKeys`].
pub const OFFICE_KEYS: &str = "office-keys";

const FORMAT: u32 = 1;

/// Every key that the office has made. Copies merge by union, and equal copies serialise alike.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OfficeKeys {
    format: u32,
    /// Newest first.
    keys: Vec<SigningKey>,
    compromised: Vec<KeyId>,
}

impl Default for OfficeKeys {
    fn default() -> Self {
        Self { format: FORMAT, keys: Vec::new(), compromised: Vec::new() }
    }
}

impl From<SigningKey> for OfficeKeys {
    fn from(key: SigningKey) -> Self {
        Self { keys: vec![key], ..Self::default() }
    }
}

impl OfficeKeys {
    /// Whether the office has yet to make a key.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub(crate) fn is_newer(&self) -> bool {
        self.format > FORMAT
    }

    /// A new key, with every one of these marked as compromised. Merge it in.
    #[must_use]
    pub fn successor(&self, rng: &mut impl CryptoRng) -> Self {
        let latest = self.keys.first().map_or(0, |key| key.public().generation());
        let mut successor = Self::from(SigningKey::generate(latest.saturating_add(1), rng));
        successor.compromised = self.keys.iter().map(|key| key.public().id()).collect();
        successor
    }

    /// Takes in the keys of `other`, and what it has marked as compromised.
    pub fn merge(&mut self, other: &Self) {
        self.keys.extend_from_slice(&other.keys);
        self.keys.sort_by_key(|key| (Reverse(key.public().generation()), key.public().id()));
        self.keys.dedup();
        self.compromised.extend(&other.compromised);
        self.compromised.sort();
        self.compromised.dedup();
    }

    /// What the agencies are given.
    pub fn public(&self) -> KeySet {
        let keys = self.usable().map(|key| key.public().clone()).collect();
        KeySet { keys, compromised: self.compromised.clone() }
    }

    /// The newest key that the agency takes, with the agency's key to encrypt to.
    pub fn for_offer<'a>(
        &'a self,
        offer: &'a Offer,
    ) -> Result<(&'a SigningKey, &'a InboxKey), NotOffered> {
        let pairs = self.usable().map(|key| Ok((key, offer.key_for(key.public().id())?)));
        let first_success = pairs.reduce(Result::or);
        first_success.unwrap_or(Err(NotOffered::OfficeUnknown))
    }

    fn usable(&self) -> impl Iterator<Item = &SigningKey> {
        self.keys.iter().filter(|key| !self.compromised.contains(&key.public().id()))
    }
}
