//! A [`Submission`], encrypted to an agency and signed by the office.
//!
//! | Bytes | Holds |
//! |--:|---|
//! | 8 | `ATTESTS` and the format's number |
//! | varies | the header, in the postcard wire format: locator, agency, expiry and two key ids |
//! | 32 | the HPKE encapsulated key |
//! | varies | the submission as JSON, padded with spaces and encrypted to the agency's inbox key |
//! | 64 | an Ed25519 signature of everything before it |
//!
//! A host checks the signature and the header, and can read nothing else. The header is also the
//! encryption's associated data, so nobody can pass off another's request under their own key.

#![warn(missing_docs)]

use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use crate::{
    calendar::{self, Timestamp},
    encoding::{self, Hash, from_json, to_json},
    encryption::{self, ENCAPSULATED_KEY},
    inbox_key::{InboxKey, InboxSecret},
    keys::{KeyId, KeySet, SignatureError, SigningKey},
    submission::Submission,
};

/// The most bytes in a sealed request.
pub const LARGEST: usize = 128 * 1024;
/// The most requests in one file.
pub const MOST_IN_A_FILE: usize = 2000;
/// The most bytes in one file.
pub const LARGEST_FILE: usize = MOST_IN_A_FILE * (LARGEST + 8);
/// How the name of a file of requests ends.
pub const FILE_EXTENSION: &str = "attestry-requests";

const MAGIC: &[u8; 7] = b"ATTESTS";
const FILE_MAGIC: &[u8; 7] = b"ATTESTB";
const FORMAT: u8 = 1;
const SIGNATURE: usize = 64;
/// The plaintext is padded to a multiple of this, so that its size does not give away a name's.
const PADDING: usize = 4096;
const HPKE_INFO: &[u8] = b"attestry sealed request 1";

/// Why a sealed request cannot be made, or is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SealError {
    /// It does not have the shape of one, as a bare request does not.
    #[error("it is not a request that an office has signed")]
    NotSealed,
    /// A later version made it.
    #[error("it is in format {0}, and this site reads format {FORMAT}")]
    Format(u8),
    /// See [`LARGEST`].
    #[error("it is larger than {} KiB", LARGEST / 1024)]
    TooLarge,
    /// Its key is not among the broker's.
    #[error("it is signed by an office that this agency has not agreed to take requests from")]
    OtherBroker,
    /// The broker has disowned its key.
    #[error("it is signed with a key that the office has marked compromised")]
    CompromisedKey,
    /// Its signature does not match.
    #[error("it was changed after the office signed it")]
    Altered,
    /// Its header names another agency.
    #[error("it is for another agency")]
    OtherAgency,
    /// It was sent to a locator that is not its own.
    #[error("it was sent to the address of another request")]
    Misplaced,
    /// The request's last day has passed.
    #[error("it has expired")]
    Expired,
    /// Whoever keeps the requests has had this one before.
    #[error("it has been received before")]
    Replayed,
    /// The agency's published key is not one that can be encrypted to.
    #[error("the agency's inbox key is damaged")]
    BadInboxKey,
    /// None of the desk's keys is the one that it was encrypted to.
    #[error("it is encrypted to a key that this desk does not have")]
    OtherKey,
    /// It does not decrypt, or is not the request that its header names.
    #[error("its contents are damaged")]
    Damaged,
    /// See [`Submission::is_signed`].
    #[error("an adult whose record it asks for has not signed the form")]
    FormUnsigned,
    /// The identity does not fit the request's check.
    #[error("the request was made for someone other than the person on the form")]
    OtherPerson,
}

impl From<SignatureError> for SealError {
    fn from(error: SignatureError) -> Self {
        match error {
            SignatureError::UnknownKey => Self::OtherBroker,
            SignatureError::CompromisedKey => Self::CompromisedKey,
            SignatureError::Forged => Self::Altered,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Header {
    #[serde(with = "encoding::hash_bytes")]
    locator: Hash,
    agency: String,
    #[serde(with = "calendar::unix")]
    expires: Timestamp,
    signer: KeyId,
    recipient: KeyId,
}

impl Header {
    fn of(submission: &Submission, signer: KeyId, recipient: KeyId) -> Self {
        let request = &submission.request;
        Self {
            locator: request.locator(),
            agency: request.agency.clone(),
            expires: request.expires,
            signer,
            recipient,
        }
    }
}

/// Bytes with the shape of a sealed request. Nothing in them counts until [`Self::verify`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SealedRequest {
    bytes: Vec<u8>,
    header: Header,
    header_end: usize,
}

/// A sealed request that the broker signed for this agency. Only [`SealedRequest::verify`] makes one.
#[derive(Debug, Clone, Copy)]
pub struct SignedRequest<'a>(&'a SealedRequest);

impl SealedRequest {
    /// Encrypts `submission` to `recipient`, and signs it with the office's `key`.
    pub fn seal(
        submission: &Submission,
        recipient: &InboxKey,
        key: &SigningKey,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, SealError> {
        check(submission)?;
        let header = Header::of(submission, key.public().id(), recipient.id());
        Self::seal_under(&header, submission, recipient, key, rng)
    }

    fn seal_under(
        header: &Header,
        submission: &Submission,
        recipient: &InboxKey,
        key: &SigningKey,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, SealError> {
        let mut bytes = postcard::to_extend(header, [&MAGIC[..], &[FORMAT]].concat())
            .expect("every field has a known length");
        let mut plaintext = to_json(submission).into_bytes();
        plaintext.resize(plaintext.len().next_multiple_of(PADDING), b' ');
        let (encapsulated, ciphertext) =
            encryption::seal(&recipient.x, HPKE_INFO, &plaintext, &bytes, rng)
                .ok_or(SealError::BadInboxKey)?;
        bytes.extend(encapsulated);
        bytes.extend(ciphertext);
        bytes.extend(key.sign(&bytes));
        Self::from_bytes(bytes)
    }

    /// Reads [`Self::as_bytes`].
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, SealError> {
        let fields = match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
            Some((&FORMAT, _)) if bytes.len() > LARGEST => return Err(SealError::TooLarge),
            Some((&FORMAT, fields)) => fields,
            Some((&other, _)) => return Err(SealError::Format(other)),
            None => return Err(SealError::NotSealed),
        };
        let (header, rest) = postcard::take_from_bytes(fields).or(Err(SealError::NotSealed))?;
        if rest.len() < ENCAPSULATED_KEY + SIGNATURE {
            return Err(SealError::NotSealed);
        }
        Ok(Self { header, header_end: bytes.len() - rest.len(), bytes })
    }

    /// What is sent.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The locator of the request inside.
    pub fn locator(&self) -> Hash {
        self.header.locator
    }

    /// When the request inside expires.
    pub fn expires(&self) -> Timestamp {
        self.header.expires
    }

    /// Checks that one of `broker_keys` signed this for `agency`, and that it has not expired.
    pub fn verify(
        &self,
        agency: &str,
        broker_keys: &KeySet,
        now: Timestamp,
    ) -> Result<SignedRequest<'_>, SealError> {
        let (signed, signature) = self.bytes.split_last_chunk().ok_or(SealError::NotSealed)?;
        broker_keys.verify(self.header.signer, signed, signature)?;
        if self.header.agency != agency {
            return Err(SealError::OtherAgency);
        }
        if now >= self.header.expires {
            return Err(SealError::Expired);
        }
        Ok(SignedRequest(self))
    }
}

impl SignedRequest<'_> {
    /// Decrypts it with whichever of `secrets` it is for, and checks that its parts agree.
    pub fn open(&self, secrets: &[InboxSecret]) -> Result<Submission, SealError> {
        let SealedRequest { bytes, header, header_end } = self.0;
        let secret = secrets.iter().find(|secret| secret.public().id() == header.recipient);
        let secret = secret.ok_or(SealError::OtherKey)?;
        let (associated, rest) = bytes[..bytes.len() - SIGNATURE].split_at(*header_end);
        let (encapsulated, ciphertext) = rest.split_at(ENCAPSULATED_KEY);
        let plaintext =
            encryption::open(&secret.private, HPKE_INFO, encapsulated, ciphertext, associated)
                .ok_or(SealError::Damaged)?;
        let submission = from_json(plaintext.trim_ascii_end()).or(Err(SealError::Damaged))?;
        if Header::of(&submission, header.signer, header.recipient) != *header {
            return Err(SealError::Damaged);
        }
        check(&submission)?;
        Ok(submission)
    }
}

fn check(submission: &Submission) -> Result<(), SealError> {
    let Submission { request, identity, .. } = submission;
    if !submission.is_signed() {
        Err(SealError::FormUnsigned)
    } else if request.fits(&identity.name, identity.birth_date) {
        Ok(())
    } else {
        Err(SealError::OtherPerson)
    }
}

impl Serialize for SealedRequest {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        encoding::base64::serialize(&self.bytes, to)
    }
}

impl<'de> Deserialize<'de> for SealedRequest {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_bytes(encoding::base64::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}

/// Why a file of requests cannot be read at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It is some other kind of file.
    #[error("This is not a file of requests. Choose one whose name ends in .{FILE_EXTENSION}.")]
    OtherKind,
    /// A later version made it.
    #[error("The file is in format {0}, and this site reads format {FORMAT}. It needs an upgrade.")]
    Format(u8),
    /// It was cut short, or changed on its way.
    #[error("The file is incomplete. Ask the office to send it again.")]
    Incomplete,
    /// See [`MOST_IN_A_FILE`].
    #[error("The file has more than {MOST_IN_A_FILE} requests. Ask the office for smaller files.")]
    TooMany,
}

/// Many requests as one file: `ATTESTB`, the format's number, and their list in the postcard wire
/// format.
pub fn to_file(requests: &[SealedRequest]) -> Vec<u8> {
    postcard::to_extend(requests, [&FILE_MAGIC[..], &[FORMAT]].concat())
        .expect("every field has a known length")
}

/// Reads [`to_file`]. One request that is damaged costs none of the others.
pub fn from_file(file: &[u8]) -> Result<Vec<Result<SealedRequest, SealError>>, FileError> {
    let list = match file.strip_prefix(FILE_MAGIC).and_then(<[u8]>::split_first) {
        Some((&FORMAT, list)) => list,
        Some((&other, _)) => return Err(FileError::Format(other)),
        None => return Err(FileError::OtherKind),
    };
    if postcard::from_bytes(list).is_ok_and(|count: usize| count > MOST_IN_A_FILE) {
        return Err(FileError::TooMany);
    }
    let requests: Vec<&[u8]> = postcard::from_bytes(list).or(Err(FileError::Incomplete))?;
    Ok(requests.into_iter().map(|bytes| SealedRequest::from_bytes(bytes.to_vec())).collect())
}

#[cfg(test)]
mod tests {
    use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

    use super::*;

    /// What a desk makes of the sample, if an office changes it and skips its own checks.
    fn opened(change: impl FnOnce(&mut Submission, &mut Header)) -> Result<Submission, SealError> {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let sample = include_bytes!("../tests/samples/paperless-1/submission.json");
        let mut submission: Submission = from_json(sample).expect("the sample opens");
        let key = SigningKey::generate(1, rng);
        let inbox = InboxSecret::of(&key);
        let mut header = Header::of(&submission, key.public().id(), inbox.public().id());
        change(&mut submission, &mut header);
        let sealed = SealedRequest::seal_under(&header, &submission, inbox.public(), &key, rng)?;
        sealed.verify("revenue", &KeySet::of(&key), submission.form.signed)?.open(&[inbox])
    }

    #[test]
    fn a_desk_does_not_rely_on_the_offices_checks() {
        assert!(opened(|_, _| ()).is_ok());
        assert_eq!(opened(|it, _| it.form.signatures.clear()), Err(SealError::FormUnsigned));
        assert_eq!(
            opened(|it, _| it.identity.name = "Ann Lee".into()),
            Err(SealError::OtherPerson)
        );
        assert_eq!(opened(|it, _| it.request.agency = "health".into()), Err(SealError::Damaged));
        assert_eq!(opened(|_, header| header.locator = Hash::default()), Err(SealError::Damaged));
    }
}
