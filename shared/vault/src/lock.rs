//! A vault's key, wrapped under a key that Argon2id derives from the passphrase.

use argon2::{Algorithm, Argon2, Params, Version};
use attest::encoding::{self, random_bytes};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use crate::{FORMAT, VaultError, cipher::Key};

const PURPOSE: &str = "vault key";

/// What one guess at the passphrase costs. Each lock records its own, so it can rise later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    memory_kib: u32,
    passes: u32,
}

impl Cost {
    pub const STANDARD: Self = Self { memory_kib: 64 * 1024, passes: 2 };
    /// For a passphrase that is public anyway: demonstrations and tests.
    pub const TRIVIAL: Self = Self { memory_kib: 8, passes: 1 };
    /// A file names its own cost, and must not be able to hang the page that opens it.
    const HIGHEST: Self = Self { memory_kib: 512 * 1024, passes: 16 };

    pub(crate) fn at_least(self, least: Self) -> Self {
        let memory_kib = self.memory_kib.max(least.memory_kib);
        Self { memory_kib, passes: self.passes.max(least.passes) }
    }

    fn derive(self, passphrase: &str, salt: &[u8]) -> Result<Key, VaultError> {
        if self.memory_kib > Self::HIGHEST.memory_kib || self.passes > Self::HIGHEST.passes {
            return Err(VaultError::Damaged);
        }
        // Keyboards differ in whether "ñ" is one code point or two.
        let passphrase = Zeroizing::new(unicode::nfkd(passphrase));
        let mut key = Zeroizing::new([0; 32]);
        Params::new(self.memory_kib, self.passes, 1, None)
            .map(|params| Argon2::new(Algorithm::Argon2id, Version::V0x13, params))
            .and_then(|argon2| argon2.hash_password_into(passphrase.as_bytes(), salt, &mut *key))
            .map_err(|_| VaultError::Damaged)?;
        Ok(Key(key))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    format: u8,
    argon2id: Cost,
    #[serde(with = "encoding::base64")]
    salt: [u8; 16],
    #[serde(with = "encoding::base64")]
    wrapped_key: Vec<u8>,
}

impl Lock {
    pub(crate) fn new(
        key: &Key,
        passphrase: &str,
        cost: Cost,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, VaultError> {
        let salt = random_bytes(rng);
        let wrapped_key = cost.derive(passphrase, &salt)?.seal(PURPOSE, &*key.0, rng);
        Ok(Self { format: FORMAT, argon2id: cost, salt, wrapped_key })
    }

    pub(crate) fn open(&self, passphrase: &str) -> Result<Key, VaultError> {
        if self.format > FORMAT {
            return Err(VaultError::Format(self.format));
        }
        let wrapping = self.argon2id.derive(passphrase, &self.salt)?;
        let key = wrapping.open(PURPOSE, &self.wrapped_key);
        let key = Zeroizing::new(key.map_err(|_| VaultError::WrongPassphrase)?);
        Ok(Key(Zeroizing::new(key[..].try_into().map_err(|_| VaultError::Damaged)?)))
    }

    pub(crate) fn cost(&self) -> Cost {
        self.argon2id
    }
}
