//! Encryption to a public key. Releases, sealed requests and a team's keys all use this one suite of
//! HPKE (RFC 9180): X25519, HKDF-SHA-256 and ChaCha20-Poly1305, in base mode.

#![warn(missing_docs)]

use hpke::{
    Deserializable, OpModeR, OpModeS, Serializable, aead::ChaCha20Poly1305, kdf::HkdfSha256,
};
use rand_core::CryptoRng;

/// The key encapsulation, which also makes and derives key pairs.
pub type Kem = hpke::kem::X25519HkdfSha256;
/// The private half of one of its pairs.
pub type PrivateKey = <Kem as hpke::Kem>::PrivateKey;

/// The size of an encapsulated key, in bytes.
pub(crate) const ENCAPSULATED_KEY: usize = 32;

/// Gives the encapsulated key and the ciphertext, or `None` if `recipient` is not a usable key.
/// They open only with the same `info` and `associated` data.
pub fn seal(
    recipient: &[u8; 32],
    info: &[u8],
    plaintext: &[u8],
    associated: &[u8],
    mut rng: &mut dyn CryptoRng,
) -> Option<([u8; ENCAPSULATED_KEY], Vec<u8>)> {
    let recipient = Deserializable::from_bytes(recipient).ok()?;
    let sealed = hpke::single_shot_seal_with_rng::<ChaCha20Poly1305, HkdfSha256, Kem>(
        &OpModeS::Base,
        &recipient,
        info,
        plaintext,
        associated,
        &mut rng,
    );
    let (encapsulated, ciphertext) = sealed.ok()?;
    Some((encapsulated.to_bytes().into(), ciphertext))
}

/// Reverses [`seal`]. `None` if it was sealed to another key, or anything has been changed.
pub fn open(
    key: &PrivateKey,
    info: &[u8],
    encapsulated: &[u8],
    ciphertext: &[u8],
    associated: &[u8],
) -> Option<Vec<u8>> {
    let encapsulated = Deserializable::from_bytes(encapsulated).ok()?;
    let opened = hpke::single_shot_open::<ChaCha20Poly1305, HkdfSha256, Kem>(
        &OpModeR::Base,
        key,
        &encapsulated,
        info,
        ciphertext,
        associated,
    );
    opened.ok()
}
