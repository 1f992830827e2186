//! Keys that several members hold: the team's, and each item's.

use attest::encoding::{Hash, random_bytes};
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305,
    aead::{Aead, Payload},
};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use zeroize::Zeroize;

use crate::{
    SyncError,
    encoding::{Bytes, decode, encode},
};

const NONCE: usize = 24;

/// An XChaCha20-Poly1305 key.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SharedKey([u8; 32]);

impl SharedKey {
    pub(crate) fn generate(rng: &mut impl CryptoRng) -> Self {
        Self(random_bytes(rng))
    }

    /// Names the key without revealing it.
    pub(crate) fn id(&self) -> Hash {
        Hash::of([b"attestry key id 1", &self.0[..]].concat())
    }

    /// The result opens for the same `purpose` only.
    pub(crate) fn seal(
        &self,
        purpose: &str,
        value: &impl Serialize,
        rng: &mut impl CryptoRng,
    ) -> Bytes {
        let nonce = random_bytes::<NONCE>(rng);
        let payload = Payload { msg: &encode(value), aad: purpose.as_bytes() };
        let ciphertext = (self.cipher().encrypt(&nonce.into(), payload))
            .expect("the cipher's limit is far beyond what fits in memory");
        Bytes([&nonce[..], &ciphertext].concat())
    }

    pub(crate) fn open<T: DeserializeOwned>(
        &self,
        purpose: &str,
        sealed: &Bytes,
    ) -> Result<T, SyncError> {
        let (nonce, msg) = sealed.0.split_first_chunk::<NONCE>().ok_or(SyncError::Damaged)?;
        let opened = self.cipher().decrypt(nonce.into(), Payload { msg, aad: purpose.as_bytes() });
        decode(&opened.map_err(|_| SyncError::Damaged)?)
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new((&self.0).into())
    }
}

impl Drop for SharedKey {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}
