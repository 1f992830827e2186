//! What an agency's tool returns, and the checks that turn it into an answer.

use serde::{Deserialize, Serialize};

use crate::{
    calendar::Timestamp,
    encoding::{from_json_object, to_json},
    keys::KeySet,
    question::Question,
    request::Request,
    token::{Attestation, Reference, TokenError},
    tool::Refusal,
    version::Version,
};

/// An answer as it crosses: exactly these five keys.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Envelope {
    pub attested: bool,
    pub predicate: Question,
    pub agency: String,
    #[serde(rename = "ref")]
    pub reference: Reference,
    pub ts: Timestamp,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Refused {
    error: Refusal,
}

/// All that a tool may return.
#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    Answer(Envelope),
    Refusal(Refusal),
}

/// Why a reply does not count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("it is not an answer with exactly the five agreed keys")]
    Malformed,
    #[error(transparent)]
    Token(#[from] TokenError),
    #[error("it was signed for another case")]
    OtherCase,
    #[error("it is from another agency")]
    OtherAgency,
    #[error("it was signed for another rule pack, household size or date")]
    OtherTerms,
    #[error("it is from another release than the current one")]
    OtherRelease,
    #[error("it answers another question")]
    OtherQuestion,
    #[error("it says the opposite of what the agency signed")]
    Altered,
    #[error("its release has expired")]
    Expired,
}

impl Reply {
    pub fn parse(text: &str) -> Result<Self, Rejection> {
        let json = text.as_bytes();
        from_json_object(json)
            .map(Self::Answer)
            .or_else(|| from_json_object(json).map(|Refused { error }| Self::Refusal(error)))
            .ok_or(Rejection::Malformed)
    }

    pub fn to_json(&self) -> String {
        match self {
            Self::Answer(envelope) => to_json(envelope),
            Self::Refusal(error) => to_json(&Refused { error: *error }),
        }
    }
}

impl From<Result<Envelope, Refusal>> for Reply {
    fn from(result: Result<Envelope, Refusal>) -> Self {
        result.map_or_else(Self::Refusal, Self::Answer)
    }
}

/// What the broker knows before it looks at a reply.
#[derive(Debug, Clone, Copy)]
pub struct Expected<'a> {
    pub question: &'a Question,
    pub request: &'a Request,
    pub release: &'a Version,
    pub keys: &'a KeySet,
}

/// An answer whose signature, case, terms and release have been checked. Only
/// [`Envelope::verify`] makes one.
#[derive(Debug, Clone, PartialEq)]
pub struct Verified {
    envelope: Envelope,
    attestation: Attestation,
}

impl Envelope {
    pub fn verify(self, expected: Expected, now: Timestamp) -> Result<Verified, Rejection> {
        self.verify_beside(None, expected, now)
    }

    /// Like [`Self::verify`]. A release's answers share one signature, so given one of them as
    /// `sibling`, that signature is not worked out again. Every other check is made.
    pub fn verify_beside(
        self,
        sibling: Option<&Verified>,
        expected: Expected,
        now: Timestamp,
    ) -> Result<Verified, Rejection> {
        let Expected { question, request, release, keys } = expected;
        let signed = match sibling {
            Some(Verified { envelope, attestation }) => {
                self.reference.verify_beside(&envelope.reference, attestation, keys)
            }
            None => self.reference.verify(keys),
        }?;
        let claims = &signed.claims;
        let checks = [
            (claims.case_id == request.case_id, Rejection::OtherCase),
            (
                claims.agency == request.agency && self.agency == request.agency,
                Rejection::OtherAgency,
            ),
            (claims.pack == request.pack && claims.terms == request.terms, Rejection::OtherTerms),
            (
                claims.sequence == release.sequence && signed.key == release.key,
                Rejection::OtherRelease,
            ),
            (signed.question == *question && self.predicate == *question, Rejection::OtherQuestion),
            (signed.attested == self.attested, Rejection::Altered),
            (now < claims.expires, Rejection::Expired),
        ];
        match checks.into_iter().find(|(holds, _)| !holds) {
            Some((_, rejection)) => Err(rejection),
            None => Ok(Verified { envelope: self, attestation: signed }),
        }
    }
}

impl Verified {
    pub fn envelope(&self) -> &Envelope {
        &self.envelope
    }

    pub fn attestation(&self) -> &Attestation {
        &self.attestation
    }
}
