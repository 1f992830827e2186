//! XChaCha20-Poly1305, laid out as the format's number, the nonce and the ciphertext.

use attest::encoding::random_bytes;
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305,
    aead::{Aead, Payload},
};
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use crate::{FORMAT, VaultError};

/// Long enough to be chosen at random for every write.
const NONCE: usize = 24;

#[derive(Clone)]
pub(crate) struct Key(pub(crate) Zeroizing<[u8; 32]>);

impl Key {
    pub(crate) fn generate(rng: &mut impl CryptoRng) -> Self {
        Self(Zeroizing::new(random_bytes(rng)))
    }

    pub(crate) fn seal(&self, purpose: &str, contents: &[u8], rng: &mut impl CryptoRng) -> Vec<u8> {
        let nonce = random_bytes::<NONCE>(rng);
        let ciphertext = self
            .cipher()
            .encrypt(&nonce.into(), Payload { msg: contents, aad: purpose.as_bytes() })
            .expect("the cipher's limit is far beyond what fits in memory");
        [&[FORMAT], &nonce[..], &ciphertext].concat()
    }

    pub(crate) fn open(&self, purpose: &str, sealed: &[u8]) -> Result<Vec<u8>, VaultError> {
        let (&format, rest) = sealed.split_first().ok_or(VaultError::Damaged)?;
        if format > FORMAT {
            return Err(VaultError::Format(format));
        } else if format == 0 {
            return Err(VaultError::Damaged);
        }
        let (nonce, ciphertext) = rest.split_first_chunk::<NONCE>().ok_or(VaultError::Damaged)?;
        self.cipher()
            .decrypt(nonce.into(), Payload { msg: ciphertext, aad: purpose.as_bytes() })
            .map_err(|_| VaultError::Damaged)
    }

    pub(crate) fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new((&*self.0).into())
    }
}
