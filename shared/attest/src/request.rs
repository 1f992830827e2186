//! What the broker asks one agency to release. A request holds no name and no amount.

use std::{fmt, str::FromStr};

use hpke::{Deserializable, Kem as _, Serializable};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};
use zeroize::Zeroize;

use crate::{
    calendar::{self, Day, Timestamp},
    collections::VecMap,
    encoding::{self, BASE32_ALPHABET, Hash, Unreadable, random_bytes},
    encryption::{Kem, PrivateKey},
    identity::{IdentityCheck, Name},
    withdrawal::{Commitment, WithdrawalSecret},
};

pub const FORMAT: u8 = 1;
/// The format of a request that commits to a [`WithdrawalSecret`].
pub const WITHDRAWABLE_FORMAT: u8 = 2;
/// How long a request lasts unless the caseworker chooses otherwise.
pub const DEFAULT_DAYS: i32 = 90;
pub const LONGEST_DAYS: i32 = 366;

/// The name of the term that is the declared household size.
pub const HOUSEHOLD_SIZE: &str = "household_size";

/// Names a case without saying anything about it. It is safe in a URL and as a file name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CaseId(String);

impl CaseId {
    /// Sixty random bits, written `7KQ2-M9XD-4TFA`.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        let mut group = || -> String {
            random_bytes::<4>(rng)
                .iter()
                .map(|byte| char::from(BASE32_ALPHABET.as_bytes()[usize::from(byte % 32)]))
                .collect()
        };
        Self([group(), group(), group()].join("-"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for CaseId {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let plain = text.len() <= 64
            && text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b));
        plain.then(|| Self(text.to_owned())).ok_or_else(|| {
            Unreadable::new(
                text,
                "a case id of at most 64 letters, digits, dashes, dots and underscores",
            )
        })
    }
}

serde_as_text!(CaseId);

/// One version of one rule pack, written `massachusetts@1f0c9a4be27d`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackId {
    pub name: String,
    /// The start of the pack's hash. It selects among a party's own copies and is never trusted
    /// for more.
    fingerprint: [u8; 6],
}

impl PackId {
    pub fn new(name: &str, hash: &Hash) -> Self {
        Self { name: name.to_owned(), fingerprint: hash.prefix() }
    }
}

impl fmt::Display for PackId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}@{}", self.name, base16ct::lower::encode_string(&self.fingerprint))
    }
}

impl FromStr for PackId {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let read = || {
            let (name, hex) = text.split_once('@')?;
            Some(Self {
                name: name.to_owned(),
                fingerprint: base16ct::lower::decode_vec(hex).ok()?.try_into().ok()?,
            })
        };
        read().ok_or_else(|| Unreadable::new(text, "a rule pack's name and fingerprint"))
    }
}

serde_as_text!(PackId);

/// What the household declares, from which both sides work out the questions.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub screening_date: Day,
    /// A value for each term that the rule pack declares, such as [`HOUSEHOLD_SIZE`].
    #[serde(deserialize_with = "encoding::unique_keys")]
    pub declared: VecMap<String, u32>,
}

impl Terms {
    pub fn for_household(size: u32, screening_date: Day) -> Self {
        Self { screening_date, declared: VecMap::from([(HOUSEHOLD_SIZE.to_owned(), size)]) }
    }

    pub fn household_size(&self) -> Option<u32> {
        self.declared.get(HOUSEHOLD_SIZE).copied()
    }
}

/// Which of a rule pack's questions a request covers: bit `i` is the pack's question `i`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope(pub u64);

impl Scope {
    pub fn contains(self, index: usize) -> bool {
        index < 64 && self.0 >> index & 1 == 1
    }
}

/// The public halves of a request's secrets: of its X25519 key pair, and of any withdrawal secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RequestKey {
    pub(crate) x25519: [u8; 32],
    /// [`Request::to_bytes`] writes it before the fields, which are the same in both formats.
    #[serde(skip)]
    commitment: Option<Commitment>,
}

impl RequestKey {
    /// The check that ties a request to a person. The key is its salt.
    pub fn identity_check(&self, name: &str, birth_date: Day) -> IdentityCheck {
        IdentityCheck::new(&self.x25519, name, birth_date)
    }
}

/// The private half. It opens the release of one request and no other.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequestSecret(#[serde(with = "encoding::base64")] [u8; 32]);

impl RequestSecret {
    pub fn generate(rng: &mut impl CryptoRng) -> (Self, RequestKey) {
        let (private, public) = Kem::gen_keypair_with_rng(rng);
        let key = RequestKey { x25519: public.to_bytes().into(), commitment: None };
        (Self(private.to_bytes().into()), key)
    }

    pub(crate) fn private_key(&self) -> PrivateKey {
        Deserializable::from_bytes(&self.0).expect("any 32 bytes are an X25519 private key")
    }
}

impl fmt::Debug for RequestSecret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("RequestSecret(..)")
    }
}

impl Drop for RequestSecret {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// Its JSON form is the base64url of [`Request::to_bytes`]. People carry it as
/// [`Request::code`] or [`Request::link`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Request {
    pub key: RequestKey,
    pub case_id: CaseId,
    pub agency: String,
    pub pack: PackId,
    pub terms: Terms,
    pub scope: Scope,
    #[serde(with = "calendar::unix")]
    pub expires: Timestamp,
    pub check: IdentityCheck,
}

/// A request's fields in order, as its binary form has them.
#[derive(Serialize, Deserialize)]
struct Fields(#[serde(with = "Request")] Request);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    #[error("The code is empty.")]
    Empty,
    #[error("The code contains \"{0}\", which no request code has. Compare it with the form.")]
    StrayCharacter(char),
    #[error(
        "The code has a typing mistake, or part of it is missing. Compare it with the form, group by group."
    )]
    Checksum,
    #[error(
        "The request is in format {0}, and this site reads formats {FORMAT} and {WITHDRAWABLE_FORMAT}. The site needs an upgrade."
    )]
    Format(u8),
    #[error("The request is damaged. Ask the caseworker for a new one.")]
    Damaged,
}

impl Request {
    /// The format's number, in format 2 the commitment, then the fields in the postcard wire format.
    pub fn to_bytes(&self) -> Vec<u8> {
        let start = match self.commitment() {
            Some(commitment) => [&[WITHDRAWABLE_FORMAT], &commitment.0[..]].concat(),
            None => vec![FORMAT],
        };
        postcard::to_extend(&Fields(self.clone()), start).expect("every field has a known length")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RequestError> {
        let (commitment, fields) = match bytes.split_first() {
            Some((&FORMAT, fields)) => (None, fields),
            Some((&WITHDRAWABLE_FORMAT, rest)) => {
                let (commitment, fields) = rest.split_first_chunk().ok_or(RequestError::Damaged)?;
                (Some(Commitment(*commitment)), fields)
            }
            Some((&other, _)) => return Err(RequestError::Format(other)),
            None => return Err(RequestError::Empty),
        };
        let Fields(mut request) =
            postcard::from_bytes(fields).map_err(|_| RequestError::Damaged)?;
        request.key.commitment = commitment;
        // One request must have one locator, so other spellings of the same fields are refused.
        (request.to_bytes() == bytes).then_some(request).ok_or(RequestError::Damaged)
    }

    /// The same request in format 2, which `secret` ends. It has another locator.
    #[must_use]
    pub fn committed_to(mut self, secret: &WithdrawalSecret) -> Self {
        self.key.commitment = Some(secret.commitment());
        self
    }

    /// The same request, which whatever ends `earlier` ends too.
    #[must_use]
    pub fn committed_like(mut self, earlier: &Self) -> Self {
        self.key.commitment = earlier.key.commitment;
        self
    }

    /// That of the secret that ends this request, if it is in format 2.
    pub fn commitment(&self) -> Option<Commitment> {
        self.key.commitment
    }

    /// Where the release is published: `releases/<locator>` on the agency's origin. It is the
    /// request's hash, with any commitment in place of the first half.
    pub fn locator(&self) -> Hash {
        let hash = Hash::of(self.to_bytes());
        self.commitment().map_or(hash, |commitment| commitment.locator(hash))
    }

    /// Whether this may be the person for whom the request was made. The check holds one spelling
    /// of the name, so the likely others are tried too: other spacing, a suffix, a middle initial.
    pub fn fits(&self, name: &str, birth_date: Day) -> bool {
        let fits = |spelling: &String| self.fits_exactly(spelling, birth_date);
        self.fits_exactly(name, birth_date) || Name::new(name).spellings().iter().any(fits)
    }

    /// Like [`Self::fits`] for this one spelling. Use it to look through many people, among whom
    /// some other spelling would fit by chance.
    pub fn fits_exactly(&self, name: &str, birth_date: Day) -> bool {
        self.key.identity_check(name, birth_date) == self.check
    }
}

impl Serialize for Request {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        encoding::base64::serialize(&self.to_bytes(), to)
    }
}

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let bytes: Vec<u8> = encoding::base64::deserialize(from)?;
        Self::from_bytes(&bytes).map_err(serde::de::Error::custom)
    }
}
