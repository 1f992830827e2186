//! Encryption under a passphrase, for stored records and for files.
//!
//! A [`Vault`] holds a random XChaCha20-Poly1305 key. Its [`Lock`] is that key wrapped under
//! Argon2id of the passphrase, and is stored beside what the key encrypts.

mod cipher;
mod file;
mod label;
mod lock;
pub mod memory;
pub mod records;
pub mod stream;

use rand_core::CryptoRng;

pub use file::open_file;
pub use lock::{Cost, Lock};

use cipher::Key;

/// The version of locks, records and sealed files.
pub const FORMAT: u8 = 1;
/// In characters.
pub const SHORTEST_PASSPHRASE: usize = 12;
/// What a demonstration is locked with, and so what opens its backups.
pub const DEMO_PASSPHRASE: &str = "attestry demonstration";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum VaultError {
    #[error("That is not the passphrase. Check Caps Lock and try again.")]
    WrongPassphrase,
    #[error(
        "Use at least {SHORTEST_PASSPHRASE} characters. Four unrelated words are easy to remember."
    )]
    ShortPassphrase,
    #[error("The encrypted data is damaged or was altered. Use another copy, such as a backup.")]
    Damaged,
    #[error("This is not a file that Attestry encrypted, or only part of one.")]
    NotSealed,
    #[error("This file is a {found}, and a {expected} is needed here.")]
    OtherKind { found: String, expected: String },
    #[error(
        "The data is in format {0}, from a newer version of Attestry, and was left as it is. The site needs an upgrade."
    )]
    Format(u8),
}

/// An unlocked vault. Its key is wiped when it is dropped.
#[derive(Clone)]
pub struct Vault {
    key: Key,
    lock: Lock,
}

impl Vault {
    /// A vault with a new key.
    pub fn create(
        passphrase: &str,
        cost: Cost,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, VaultError> {
        Self::around(Key::generate(rng), passphrase, cost, rng)
    }

    pub fn unlock(lock: Lock, passphrase: &str) -> Result<Self, VaultError> {
        Ok(Self { key: lock.open(passphrase)?, lock })
    }

    /// A new key under another passphrase, at today's cost or this vault's if that is higher. What
    /// this vault encrypted must be encrypted again.
    pub fn successor(
        &self,
        passphrase: &str,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, VaultError> {
        Self::create(passphrase, self.lock.cost().at_least(Cost::STANDARD), rng)
    }

    /// The same key under another passphrase. Any copy of the old lock, as in a backup, still gives
    /// that key to the old passphrase: to shut that out, use [`Self::successor`].
    pub fn with_passphrase(
        &self,
        passphrase: &str,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, VaultError> {
        Self::around(self.key.clone(), passphrase, self.lock.cost(), rng)
    }

    /// This vault with a lock that [`Self::with_passphrase`] made for it elsewhere.
    #[must_use]
    pub fn relocked(self, lock: Lock) -> Self {
        Self { lock, ..self }
    }

    fn around(
        key: Key,
        passphrase: &str,
        cost: Cost,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, VaultError> {
        check_passphrase(passphrase)?;
        Ok(Self { lock: Lock::new(&key, passphrase, cost, rng)?, key })
    }

    /// What to store beside the records. It holds no secret in the clear.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// Encrypts a record. It opens under the same `name` only, so records cannot be swapped.
    pub fn seal(&self, name: &str, contents: &[u8], rng: &mut impl CryptoRng) -> Vec<u8> {
        self.key.seal(&format!("record {name}"), contents, rng)
    }

    pub fn open(&self, name: &str, sealed: &[u8]) -> Result<Vec<u8>, VaultError> {
        self.key.open(&format!("record {name}"), sealed)
    }
}

/// Whether a new passphrase is acceptable.
pub fn check_passphrase(passphrase: &str) -> Result<(), VaultError> {
    let long_enough = passphrase.trim().chars().count() >= SHORTEST_PASSPHRASE;
    long_enough.then_some(()).ok_or(VaultError::ShortPassphrase)
}
