//! The X25519 key to which an office encrypts its requests to an agency.
//!
//! Each of an agency's signing keys yields one. So every desk that can sign can also read the
//! inbox, and the two keys are backed up, rotated and disowned together.

#![warn(missing_docs)]

use std::fmt;

use hpke::{Kem as _, Serializable};
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use crate::{
    encoding::{self, Hash, to_base64},
    encryption::{Kem, PrivateKey},
    keys::{KeyId, KeySet, SigningKey},
};

/// The private half, which opens sealed requests.
#[derive(Clone)]
pub struct InboxSecret {
    pub(crate) private: PrivateKey,
    public: InboxKey,
}

impl InboxSecret {
    /// The inbox key that goes with `key`, by RFC 9180's `DeriveKeyPair`.
    pub fn of(key: &SigningKey) -> Self {
        let material = Zeroizing::new([b"attestry inbox key 1", &key.seed()[..]].concat());
        let (private, public) = Kem::derive_keypair(&material);
        let public = InboxKey { x: public.to_bytes().into(), signing_key: key.public().id() };
        Self { private, public }
    }

    /// The half to publish.
    pub fn public(&self) -> &InboxKey {
        &self.public
    }
}

impl fmt::Debug for InboxSecret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "InboxSecret({})", self.public.id())
    }
}

/// The public half. Its JSON is a JWK (RFC 8037) with one further member, `inbox_of`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Jwk", into = "Jwk")]
pub struct InboxKey {
    signing_key: KeyId,
    pub(crate) x: [u8; 32],
}

#[derive(Serialize, Deserialize)]
struct Jwk {
    kty: String,
    crv: String,
    #[serde(rename = "use")]
    purpose: String,
    #[serde(with = "encoding::base64")]
    x: [u8; 32],
    kid: KeyId,
    inbox_of: KeyId,
}

impl InboxKey {
    /// Its RFC 7638 thumbprint.
    pub fn id(&self) -> KeyId {
        let members = format!(r#"{{"crv":"X25519","kty":"OKP","x":"{}"}}"#, to_base64(&self.x));
        KeyId(Hash::of(members).0)
    }

    /// The signing key that it goes with.
    pub fn signing_key(&self) -> KeyId {
        self.signing_key
    }
}

impl TryFrom<Jwk> for InboxKey {
    type Error = &'static str;

    fn try_from(jwk: Jwk) -> Result<Self, Self::Error> {
        let key = Self { signing_key: jwk.inbox_of, x: jwk.x };
        let is_sound = jwk.kty == "OKP" && jwk.crv == "X25519" && key.id() == jwk.kid;
        is_sound.then_some(key).ok_or("an inbox key is damaged")
    }
}

impl From<InboxKey> for Jwk {
    fn from(key: InboxKey) -> Self {
        Self {
            kty: "OKP".into(),
            crv: "X25519".into(),
            purpose: "enc".into(),
            x: key.x,
            kid: key.id(),
            inbox_of: key.signing_key,
        }
    }
}

/// An agency's JWK Set with both kinds of key. Its JSON also reads as a [`KeySet`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PublishedKeys {
    /// The keys that sign releases.
    #[serde(flatten)]
    pub signing: KeySet,
    /// The inbox keys. They are a member of their own, because the first workbenches refuse a set
    /// that has anything but Ed25519 keys among its `keys`.
    #[serde(rename = "inbox_keys", default, skip_serializing_if = "Vec::is_empty")]
    pub inbox: Vec<InboxKey>,
}

impl PublishedKeys {
    /// Keeps each of `inbox` once, if its signing key is trusted.
    pub fn new(signing: KeySet, inbox: impl IntoIterator<Item = InboxKey>) -> Self {
        let mut kept = Vec::new();
        for key in inbox {
            if signing.trusted(key.signing_key).is_ok() && !kept.contains(&key) {
                kept.push(key);
            }
        }
        Self { signing, inbox: kept }
    }

    /// What an agency with just this key publishes.
    pub fn of(key: &SigningKey) -> Self {
        Self::new(KeySet::of(key), [InboxSecret::of(key).public])
    }

    /// The key to encrypt to: that of the newest trusted signing key that has one.
    pub fn current_inbox(&self) -> Option<&InboxKey> {
        let with_generation =
            |key| Some((self.signing.trusted(InboxKey::signing_key(key)).ok()?.generation(), key));
        self.inbox.iter().filter_map(with_generation).max().map(|(_, key)| key)
    }
}
