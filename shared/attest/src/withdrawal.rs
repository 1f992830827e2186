//! The secret with which a household ends its requests to one agency, with no clerk's help.
//!
//! A format 2 request commits to the secret, and its locator starts with that [`Commitment`]. So a
//! host or a frame can check the secret against a locator alone. The secret is random: it says
//! nothing about the household, and has no part in opening a release.

#![warn(missing_docs)]

use std::{fmt, str::FromStr};

use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use crate::encoding::{self, Hash, Unreadable, random_bytes};

const MAGIC: &[u8; 7] = b"ATTESTW";
const FORMAT: u8 = 1;

/// The one secret on a household's handout. No agency is ever shown it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseholdSecret(#[serde(with = "encoding::base64")] [u8; 16]);

impl HouseholdSecret {
    /// A new household's secret.
    pub fn generate(rng: &mut impl CryptoRng) -> Self {
        Self(random_bytes(rng))
    }

    /// The secret for one agency, which is of no use at another.
    ///
    /// It ends every request that commits to it, even a later one, so a handout also covers a
    /// correction. A household that withdraws and then consents again needs a higher `round`.
    pub fn for_agency(&self, agency: &str, round: u8) -> WithdrawalSecret {
        let input = [b"attestry withdrawal secret 1", &self.0[..], &[round], agency.as_bytes()];
        WithdrawalSecret(Hash::of(input.concat()).0)
    }

    /// The secret, of whichever round, that ends the request at `locator`.
    pub fn for_locator(&self, agency: &str, locator: &Hash) -> Option<WithdrawalSecret> {
        (0..=u8::MAX).map(|round| self.for_agency(agency, round)).find(|it| it.fits(locator))
    }
}

impl fmt::Debug for HouseholdSecret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("HouseholdSecret(..)")
    }
}

/// What a household shows one agency's host, as proof that it withdraws.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WithdrawalSecret(#[serde(with = "encoding::base64")] [u8; 32]);

/// Why some bytes withdraw nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// They have another shape.
    #[error("it is not a household's withdrawal")]
    NotAProof,
    /// A later version made them.
    #[error("it is in format {0}, and this site reads format {FORMAT}")]
    Format(u8),
    /// The locator does not commit to the secret.
    #[error("its secret is not the one for this request")]
    WrongSecret,
}

impl WithdrawalSecret {
    /// The length of [`Self::to_bytes`].
    pub const SIZE: usize = 40;

    /// `ATTESTW`, the format's number and the secret.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&MAGIC[..], &[FORMAT], &self.0].concat()
    }

    /// Reads [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ProofError> {
        match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
            Some((&FORMAT, secret)) => secret.try_into().map(Self).or(Err(ProofError::NotAProof)),
            Some((&other, _)) => Err(ProofError::Format(other)),
            None => Err(ProofError::NotAProof),
        }
    }

    /// Reads [`Self::to_bytes`], if the secret ends the request at `locator`.
    pub fn proving(locator: &Hash, bytes: &[u8]) -> Result<Self, ProofError> {
        Some(Self::from_bytes(bytes)?).filter(|it| it.fits(locator)).ok_or(ProofError::WrongSecret)
    }

    /// What a request holds in place of the secret.
    pub fn commitment(&self) -> Commitment {
        Commitment(Hash::of([b"attestry withdrawal commitment 1", &self.0[..]].concat()).prefix())
    }

    /// Whether this ends the request at `locator`.
    pub fn fits(&self, locator: &Hash) -> bool {
        self.commitment().covers(locator)
    }
}

impl fmt::Debug for WithdrawalSecret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("WithdrawalSecret(..)")
    }
}

/// The start of a [`WithdrawalSecret`]'s hash. Its text is lower-case hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Commitment(pub(crate) [u8; 16]);

impl Commitment {
    /// The commitment in a locator. For a format 1 request it is one whose secret nobody knows.
    pub fn of(locator: &Hash) -> Self {
        Self(locator.prefix())
    }

    /// Whether the request at `locator` has this commitment.
    pub fn covers(self, locator: &Hash) -> bool {
        self == Self::of(locator)
    }

    /// The locator of the request that has this commitment and this hash.
    pub(crate) fn locator(self, mut request: Hash) -> Hash {
        request.0[..self.0.len()].copy_from_slice(&self.0);
        request
    }
}

impl fmt::Display for Commitment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&base16ct::lower::encode_string(&self.0))
    }
}

impl FromStr for Commitment {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let bytes = base16ct::lower::decode_vec(text).ok().and_then(|bytes| bytes.try_into().ok());
        bytes.map(Self).ok_or_else(|| Unreadable::new(text, "32 lower-case hex digits"))
    }
}

serde_as_text!(Commitment);
