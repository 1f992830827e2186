//! An agency's Ed25519 keys: the signing key at its desk, and the set that it publishes.

use std::fmt;

use ed25519_dalek::{Signature, Signer, VerifyingKey};
use rand_core::CryptoRng;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::{Map, Value};

use crate::encoding::{self, Hash, random_bytes, to_base64};

/// Where an agency publishes its [`KeySet`].
pub const PATH: &str = "/.well-known/jwks.json";

/// The RFC 7638 thumbprint of a public key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct KeyId(#[serde(with = "encoding::base64")] pub(crate) [u8; 32]);

impl fmt::Display for KeyId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&to_base64(&self.0))
    }
}

/// A private key. Its serialised form is the secret itself, so encrypt it before storing it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredKey", into = "StoredKey")]
pub struct SigningKey {
    secret: ed25519_dalek::SigningKey,
    public: PublicKey,
}

#[derive(Serialize, Deserialize)]
struct StoredKey {
    #[serde(with = "encoding::base64")]
    seed: [u8; 32],
    generation: u32,
}

impl SigningKey {
    /// A key that replaces another takes a higher `generation`.
    pub fn generate(generation: u32, rng: &mut impl CryptoRng) -> Self {
        StoredKey { seed: random_bytes(rng), generation }.into()
    }

    pub fn public(&self) -> &PublicKey {
        &self.public
    }

    pub(crate) fn seed(&self) -> &[u8; 32] {
        self.secret.as_bytes()
    }

    pub(crate) fn sign(&self, message: &[u8]) -> [u8; 64] {
        self.secret.sign(message).to_bytes()
    }
}

impl From<StoredKey> for SigningKey {
    fn from(stored: StoredKey) -> Self {
        let secret = ed25519_dalek::SigningKey::from_bytes(&stored.seed);
        Self { public: PublicKey::new(secret.verifying_key(), stored.generation), secret }
    }
}

impl From<SigningKey> for StoredKey {
    fn from(key: SigningKey) -> Self {
        Self { seed: key.secret.to_bytes(), generation: key.public.generation }
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "SigningKey({})", self.public.id)
    }
}

/// A public key. Its JSON is a JWK (RFC 8037) with one further member, `generation`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Jwk", into = "Jwk")]
pub struct PublicKey {
    key: VerifyingKey,
    id: KeyId,
    generation: u32,
}

#[derive(Serialize, Deserialize)]
struct Jwk {
    kty: String,
    crv: String,
    #[serde(with = "encoding::base64")]
    x: [u8; 32],
    kid: KeyId,
    generation: u32,
}

impl PublicKey {
    fn new(key: VerifyingKey, generation: u32) -> Self {
        let members =
            format!(r#"{{"crv":"Ed25519","kty":"OKP","x":"{}"}}"#, to_base64(key.as_bytes()));
        Self { key, id: KeyId(Hash::of(members).0), generation }
    }

    pub fn id(&self) -> KeyId {
        self.id
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }
}

impl TryFrom<Jwk> for PublicKey {
    type Error = &'static str;

    fn try_from(jwk: Jwk) -> Result<Self, Self::Error> {
        let key = VerifyingKey::from_bytes(&jwk.x)
            .ok()
            .filter(|_| jwk.kty == "OKP" && jwk.crv == "Ed25519");
        let key = Self::new(key.ok_or("not an Ed25519 public key")?, jwk.generation);
        (key.id == jwk.kid).then_some(key).ok_or("kid is not the key's thumbprint")
    }
}

impl From<PublicKey> for Jwk {
    fn from(key: PublicKey) -> Self {
        Self {
            kty: "OKP".into(),
            crv: "Ed25519".into(),
            x: key.key.to_bytes(),
            kid: key.id,
            generation: key.generation,
        }
    }
}

/// What an agency publishes: a JWK Set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeySet {
    /// The current key, and the retired ones whose signatures still count.
    #[serde(deserialize_with = "signing_keys_among")]
    pub keys: Vec<PublicKey>,
    /// Listed by id alone, so that a verifier that knows nothing of this member refuses them too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub compromised: Vec<KeyId>,
}

/// Passes over the keys that a site publishes for other purposes, as RFC 7517, section 5, asks.
/// An agency's signing key is an Ed25519 key with a `generation`, and a damaged one is an error.
fn signing_keys_among<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<PublicKey>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Member {
        Object(#[serde(deserialize_with = "encoding::unique_keys")] Map<String, Value>),
        /// Not an object, or one that repeats a name.
        Malformed(Value),
    }
    let mut keys = Vec::new();
    for member in Vec::deserialize(from)? {
        let jwk = match member {
            Member::Object(fields) => Value::Object(fields),
            Member::Malformed(jwk) if is_signing_key(&jwk) => {
                return Err(Error::custom("a key has a duplicate field"));
            }
            Member::Malformed(_) => continue,
        };
        if is_signing_key(&jwk) {
            keys.push(PublicKey::deserialize(&jwk).map_err(Error::custom)?);
        }
    }
    Ok(keys)
}

/// Whether a member of a JWK Set is meant as an agency's signing key.
pub fn is_signing_key(jwk: &Value) -> bool {
    jwk["kty"] == "OKP" && jwk["crv"] == "Ed25519" && jwk.get("generation").is_some()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SignatureError {
    #[error("it is signed with a key that the agency has not published")]
    UnknownKey,
    #[error("it is signed with a key that the agency has marked compromised")]
    CompromisedKey,
    #[error("its signature does not match")]
    Forged,
}

impl KeySet {
    pub fn of(key: &SigningKey) -> Self {
        Self { keys: vec![key.public.clone()], compromised: Vec::new() }
    }

    /// The key with this id, if its signatures count.
    pub fn trusted(&self, id: KeyId) -> Result<&PublicKey, SignatureError> {
        if self.compromised.contains(&id) {
            return Err(SignatureError::CompromisedKey);
        }
        self.keys.iter().find(|key| key.id == id).ok_or(SignatureError::UnknownKey)
    }

    pub(crate) fn verify(
        &self,
        id: KeyId,
        message: &[u8],
        signature: &[u8; 64],
    ) -> Result<&PublicKey, SignatureError> {
        let signer = self.trusted(id)?;
        signer
            .key
            .verify_strict(message, &Signature::from_bytes(signature))
            .map_err(|_| SignatureError::Forged)?;
        Ok(signer)
    }
}
