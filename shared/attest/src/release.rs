//! The one static file that an agency publishes for a request.
//!
//! | Bytes | Holds |
//! |--:|---|
//! | 8 | `ATTESTR` and the format's number |
//! | 32 | the request's locator |
//! | 32 | the signing key's id |
//! | 8 | the sequence number, big-endian |
//! | 32 | the hash of the file that this one replaces; random in a first file |
//! | 32 | the HPKE encapsulated key |
//! | 7,984 | the decision as JSON, padded with spaces and encrypted to the request's key |
//! | 64 | an Ed25519 signature of everything before it |
//!
//! Every file has the same size, so only the holder of the request's key can tell a grant from a
//! refusal or a withdrawal.

use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use crate::{
    calendar::{Day, Timestamp},
    encoding::{self, Hash, from_json, to_json},
    encryption::{self, ENCAPSULATED_KEY},
    keys::{KeyId, KeySet, SignatureError, SigningKey},
    question::Question,
    request::{Request, RequestSecret},
    token::{self, Claims, Reference},
};

/// The size of every release file, in bytes.
pub const SIZE: usize = 8192;
/// The folder of an agency's site that holds its releases.
pub const FOLDER: &str = "releases";
/// How every release file starts. The next byte is its format's number.
pub const MAGIC: &[u8; 7] = b"ATTESTR";

const FORMAT: u8 = 1;
const HEADER: usize = 112;
const TAG: usize = 16;
const SIGNATURE: usize = 64;
const PLAINTEXT: usize = SIZE - HEADER - ENCAPSULATED_KEY - TAG - SIGNATURE;
const HPKE_INFO: &[u8] = b"attestry release 1";

/// The path of a request's release on its agency's origin.
pub fn path(locator: &Hash) -> String {
    format!("/{FOLDER}/{locator}")
}

/// Whether `decision` fits in a file that has this sequence number. Nothing is encrypted, so this is
/// much quicker than trying [`ReleaseFile::seal`].
pub fn fits(
    request: &Request,
    decision: &Decision,
    sequence: u64,
    key: &SigningKey,
    now: Timestamp,
    rng: &mut impl CryptoRng,
) -> bool {
    Plaintext::new(request, decision, sequence, key, now, rng).padded().is_some()
}

/// What agency staff decided about a request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Granted(Grant),
    Declined,
    NoRecord,
    Withdrawn,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Grant {
    pub answers: Vec<(Question, bool)>,
    /// Questions that staff released but that the record cannot answer.
    pub not_on_record: Vec<Question>,
    pub data_as_of: Day,
}

/// A [`Decision`] as it is encrypted.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Plaintext {
    Granted { token: String, not_on_record: Vec<Question> },
    Declined,
    NoRecord,
    Withdrawn,
}

/// A [`Decision`] as a frame reads it.
#[derive(Debug, Clone, PartialEq)]
pub enum Contents {
    Granted { answers: Vec<(Question, bool, Reference)>, not_on_record: Vec<Question> },
    Declined,
    NoRecord,
    Withdrawn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ReleaseError {
    #[error("it is not a release file")]
    NotARelease,
    #[error("it is in format {0}, and this site reads format {FORMAT}")]
    Format(u8),
    #[error(transparent)]
    Signature(#[from] SignatureError),
    #[error("it is the release of another request")]
    Misplaced,
    #[error("it does not open with this request's key")]
    Sealed,
    #[error("the request's key is not one that can be encrypted to")]
    BadRequestKey,
    #[error("the answers do not fit in one release file")]
    TooLarge,
    #[error("the file that it follows has the last sequence number there is")]
    SequenceExhausted,
}

/// Bytes with the shape of a release. Nothing in them counts until [`ReleaseFile::verify`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReleaseFile(Box<[u8; SIZE]>);

impl Serialize for ReleaseFile {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        encoding::base64::serialize(&self.as_bytes(), to)
    }
}

impl<'de> Deserialize<'de> for ReleaseFile {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_bytes(encoding::base64::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}

/// A file that its agency has signed. Only [`ReleaseFile::verify`] makes one.
#[derive(Debug, Clone, Copy)]
pub struct SignedRelease<'a> {
    file: &'a ReleaseFile,
    generation: u32,
}

impl ReleaseFile {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ReleaseError> {
        match bytes.strip_prefix(MAGIC).and_then(<[u8]>::first) {
            Some(&FORMAT) => bytes.try_into().map(Self).map_err(|_| ReleaseError::NotARelease),
            Some(&other) => Err(ReleaseError::Format(other)),
            None => Err(ReleaseError::NotARelease),
        }
    }

    /// Signs and encrypts `decision` as the file that follows `previous`.
    pub fn seal(
        request: &Request,
        decision: &Decision,
        previous: Option<&Self>,
        key: &SigningKey,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, ReleaseError> {
        let link = previous.map(|file| Link { after: file.sequence(), replaces: file.hash() });
        Self::seal_after(request, decision, link, key, now, rng)
    }

    /// Like [`Self::seal`], for a desk that has only a note of the previous file, or that must
    /// replace what a rolled-back host holds and still outrank what it published before.
    pub fn seal_after(
        request: &Request,
        decision: &Decision,
        link: Option<Link>,
        key: &SigningKey,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, ReleaseError> {
        // A count from zero, or an empty predecessor, would tell an onlooker which releases have
        // been withdrawn. Forty-eight bits stay exact as a JSON number.
        let Link { after, replaces } = link.unwrap_or_else(|| Link {
            after: rng.next_u64() >> 16,
            replaces: Hash(encoding::random_bytes(rng)),
        });
        let sequence = after.checked_add(1).ok_or(ReleaseError::SequenceExhausted)?;

        let plaintext = Plaintext::new(request, decision, sequence, key, now, rng);
        let plaintext = plaintext.padded().ok_or(ReleaseError::TooLarge)?;

        let mut bytes = [
            &MAGIC[..],
            &[FORMAT],
            &request.locator().0,
            &key.public().id().0,
            &sequence.to_be_bytes(),
            &replaces.0,
        ]
        .concat();
        let (encapsulated, ciphertext) =
            encryption::seal(&request.key.x25519, HPKE_INFO, &plaintext, &bytes, rng)
                .ok_or(ReleaseError::BadRequestKey)?;
        bytes.extend(encapsulated);
        bytes.extend(ciphertext);
        bytes.extend(key.sign(&bytes));
        Self::from_bytes(bytes)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..]
    }

    pub fn hash(&self) -> Hash {
        Hash::of(self.as_bytes())
    }

    pub fn locator(&self) -> Hash {
        Hash(self.field(8))
    }

    pub fn key(&self) -> KeyId {
        KeyId(self.field(40))
    }

    pub fn sequence(&self) -> u64 {
        u64::from_be_bytes(self.field(72))
    }

    pub fn replaces(&self) -> Hash {
        Hash(self.field(80))
    }

    fn field<const N: usize>(&self, offset: usize) -> [u8; N] {
        std::array::from_fn(|index| self.0[offset + index])
    }

    /// Checks that one of `keys` signed this file for the place where it was found.
    pub fn verify(&self, locator: &Hash, keys: &KeySet) -> Result<SignedRelease<'_>, ReleaseError> {
        let signer =
            keys.verify(self.key(), &self.0[..SIZE - SIGNATURE], &self.field(SIZE - SIGNATURE))?;
        if self.locator() != *locator {
            return Err(ReleaseError::Misplaced);
        }
        Ok(SignedRelease { file: self, generation: signer.generation() })
    }
}

/// How a new file follows earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    /// The highest sequence number so far.
    pub after: u64,
    /// The hash of the file that the host holds.
    pub replaces: Hash,
}

impl SignedRelease<'_> {
    /// The later file has the higher rank: the newer key first, then the higher sequence number.
    pub fn rank(&self) -> (u32, u64) {
        (self.generation, self.file.sequence())
    }

    /// Whether a host that holds `current` takes this file in its place. A file whose key no
    /// longer counts holds back nothing.
    pub fn may_replace(&self, current: &ReleaseFile, keys: &KeySet) -> bool {
        keys.trusted(current.key()).map_or(true, |signer| {
            self.file.replaces() == current.hash()
                && self.rank() > (signer.generation(), current.sequence())
        })
    }

    /// Whether `attestry publish` puts this file in place of `current`: the higher rank wins, and
    /// on a tie `current` stays.
    ///
    /// Unlike [`Self::may_replace`], this ignores which file it names as its predecessor. A desk
    /// that saves files cannot know which of them will have been deployed, and its withdrawal
    /// must go through whichever were.
    ///
    /// A `current` that no longer verifies answers nothing, but it may be a withdrawal. It gives
    /// way to any file under the agency's newest key, and not to an earlier file under an old one.
    pub fn outranks(&self, current: &ReleaseFile, keys: &KeySet) -> bool {
        if let Ok(current) = current.verify(&self.file.locator(), keys) {
            return self.rank() > current.rank();
        }
        let mut trusted = keys.keys.iter().filter(|key| keys.trusted(key.id()).is_ok());
        let has_newest_key = trusted.all(|key| key.generation() <= self.generation);
        has_newest_key || self.file.sequence() >= current.sequence()
    }

    pub fn open(&self, secret: &RequestSecret) -> Result<Contents, ReleaseError> {
        let (header, rest) = self.file.0[..SIZE - SIGNATURE].split_at(HEADER);
        let (encapsulated, ciphertext) = rest.split_at(ENCAPSULATED_KEY);
        let plaintext =
            encryption::open(&secret.private_key(), HPKE_INFO, encapsulated, ciphertext, header)
                .ok_or(ReleaseError::Sealed)?;
        Ok(match from_json(plaintext.trim_ascii_end()).map_err(|_| ReleaseError::NotARelease)? {
            Plaintext::Granted { token, not_on_record } => Contents::Granted {
                answers: token::split(&token).ok_or(ReleaseError::NotARelease)?,
                not_on_record,
            },
            Plaintext::Declined => Contents::Declined,
            Plaintext::NoRecord => Contents::NoRecord,
            Plaintext::Withdrawn => Contents::Withdrawn,
        })
    }
}

impl Plaintext {
    fn new(
        request: &Request,
        decision: &Decision,
        sequence: u64,
        key: &SigningKey,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Self {
        match decision {
            Decision::Granted(grant) => {
                let claims = Claims {
                    agency: request.agency.clone(),
                    case_id: request.case_id.clone(),
                    pack: request.pack.clone(),
                    terms: request.terms.clone(),
                    data_as_of: grant.data_as_of,
                    sequence,
                    issued: now,
                    expires: request.expires,
                    digests: Vec::new(),
                    digest_algorithm: String::new(),
                };
                Self::Granted {
                    token: token::issue(claims, &grant.answers, key, rng),
                    not_on_record: grant.not_on_record.clone(),
                }
            }
            Decision::Declined => Self::Declined,
            Decision::NoRecord => Self::NoRecord,
            Decision::Withdrawn => Self::Withdrawn,
        }
    }

    /// Its JSON, padded to the one size that all have. `None` if it is larger.
    fn padded(&self) -> Option<Vec<u8>> {
        let mut json = to_json(self).into_bytes();
        if json.len() > PLAINTEXT {
            return None;
        }
        json.resize(PLAINTEXT, b' ');
        Some(json)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_that_repeats_a_key_is_refused() {
        let is_read = |json: &str| from_json::<Plaintext>(json.as_bytes()).is_ok();
        assert!(is_read(r#"{"granted":{"token":"a","not_on_record":[]}}"#));
        assert!(!is_read(r#"{"granted":{"token":"a","token":"b","not_on_record":[]}}"#));
        assert!(!is_read(r#"{"withdrawn":null,"granted":{"token":"a","not_on_record":[]}}"#));
    }
}
