//! A member's keys: Ed25519 to sign with, and X25519 to receive the team's key with.

use std::{fmt, marker::PhantomData, str::FromStr};

use attest::{
    encoding::{self, Hash, Unreadable, random_bytes},
    encryption::{self, Kem},
};
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use hpke::{Kem as _, Serializable};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use zeroize::Zeroizing;

use crate::{
    SyncError,
    cipher::SharedKey,
    encoding::{Bytes, decode, encode},
};

const HPKE_INFO: &[u8] = b"attestry team key 1";

/// One browser profile's private keys. Its serialised form is the secret itself.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "[u8; 32]", into = "[u8; 32]")]
pub struct Identity {
    seed: Zeroizing<[u8; 32]>,
    signing: SigningKey,
    card: Card,
}

/// The public half of an [`Identity`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    #[serde(with = "encoding::base64")]
    signing: [u8; 32],
    #[serde(with = "encoding::base64")]
    encryption: [u8; 32],
}

/// The hash of a [`Card`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub(crate) Hash);

/// An Ed25519 signature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature(#[serde(with = "encoding::base64")] [u8; 64]);

/// A key that only one member can open.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Wrapped {
    encapsulated: Bytes,
    ciphertext: Bytes,
}

impl Identity {
    /// New keys.
    pub fn generate(rng: &mut impl CryptoRng) -> Self {
        random_bytes::<32>(rng).into()
    }

    /// The public keys.
    pub fn card(&self) -> Card {
        self.card
    }

    /// The id of the public keys.
    pub fn id(&self) -> MemberId {
        self.card.id()
    }

    /// Signs `message`. The signature counts for the same `purpose` only, such as `review act 1`.
    pub fn sign(&self, purpose: &str, message: &[u8]) -> Signature {
        Signature(self.signing.sign(&signed_text(purpose, message)).to_bytes())
    }

    pub(crate) fn has_seed(&self, seed: &[u8; 32]) -> bool {
        *self.seed == *seed
    }

    pub(crate) fn unwrap_key(&self, wrapped: &Wrapped) -> Result<SharedKey, SyncError> {
        let (private, _) = Kem::derive_keypair(&*derive(&self.seed, "encryption"));
        let Wrapped { encapsulated, ciphertext } = wrapped;
        let opened = encryption::open(&private, HPKE_INFO, &encapsulated.0, &ciphertext.0, &[]);
        decode(&Zeroizing::new(opened.ok_or(SyncError::Damaged)?))
    }
}

impl From<[u8; 32]> for Identity {
    fn from(seed: [u8; 32]) -> Self {
        let signing = SigningKey::from_bytes(&derive(&seed, "signing"));
        let encryption = Kem::derive_keypair(&*derive(&seed, "encryption")).1.to_bytes().into();
        let card = Card { signing: signing.verifying_key().to_bytes(), encryption };
        Self { seed: Zeroizing::new(seed), signing, card }
    }
}

impl From<Identity> for [u8; 32] {
    fn from(identity: Identity) -> Self {
        *identity.seed
    }
}

impl Card {
    /// What names this member in rosters and entries.
    pub fn id(&self) -> MemberId {
        MemberId(Hash::of([self.signing, self.encryption].concat()))
    }

    /// Whether this member signed `message` for `purpose`.
    pub fn verifies(&self, purpose: &str, message: &[u8], signature: &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_bytes(&signature.0);
        VerifyingKey::from_bytes(&self.signing)
            .and_then(|key| key.verify_strict(&signed_text(purpose, message), &signature))
            .is_ok()
    }

    pub(crate) fn wrap_key(
        &self,
        key: &SharedKey,
        rng: &mut impl CryptoRng,
    ) -> Result<Wrapped, SyncError> {
        let plaintext = Zeroizing::new(encode(key));
        let sealed = encryption::seal(&self.encryption, HPKE_INFO, &plaintext, &[], rng);
        let (encapsulated, ciphertext) = sealed.ok_or(SyncError::Damaged)?;
        Ok(Wrapped { encapsulated: Bytes(encapsulated.into()), ciphertext: Bytes(ciphertext) })
    }
}

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for MemberId {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        text.parse().map(Self)
    }
}

/// What can be [`Signed`].
pub(crate) trait Signable: Serialize + DeserializeOwned {
    /// Keeps a signature on one kind of thing from counting for another.
    const PURPOSE: &str;
}

/// A value as the very bytes that were signed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Signed<T> {
    pub signer: Card,
    body: Bytes,
    signature: Signature,
    #[serde(skip)]
    kind: PhantomData<T>,
}

impl<T: Signable> Signed<T> {
    pub(crate) fn new(value: &T, identity: &Identity) -> Self {
        let body = Bytes(encode(value));
        let signature = identity.sign(T::PURPOSE, &body.0);
        Self { signer: identity.card, body, signature, kind: PhantomData }
    }

    /// The value, if [`Self::signer`] signed it. Whether they were entitled to is another check.
    pub(crate) fn verify(&self) -> Result<T, SyncError> {
        if !self.signer.verifies(T::PURPOSE, &self.body.0, &self.signature) {
            return Err(SyncError::Forged);
        }
        self.read_stored()
    }

    /// The value of one that was verified before it was stored.
    pub(crate) fn read_stored(&self) -> Result<T, SyncError> {
        decode(&self.body.0)
    }

    pub(crate) fn digest(&self) -> Hash {
        Hash::of([self.signer.id().0.0, Hash::of(&self.body.0).0].concat())
    }

    pub(crate) fn size(&self) -> usize {
        self.body.0.len()
    }
}

fn derive(seed: &[u8; 32], purpose: &str) -> Zeroizing<[u8; 32]> {
    let input = Zeroizing::new([b"attestry member 1 ", purpose.as_bytes(), seed].concat());
    Zeroizing::new(Hash::of(&*input).0)
}

fn signed_text(purpose: &str, message: &[u8]) -> Vec<u8> {
    [b"attestry ", purpose.as_bytes(), b"\0", message].concat()
}
