//! An agency's answers as one SD-JWT (RFC 9901), with a disclosure for each answer.
//!
//! The profile is small: Ed25519, SHA-256, top-level claims only, no key binding. A claim's name
//! is the question and its value is the answer.

use std::{collections::BTreeSet, fmt};

use rand_core::CryptoRng;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    calendar::{self, Day, Timestamp},
    encoding::{Hash, from_base64, from_json, from_json_object, random_bytes, to_base64, to_json},
    keys::{KeyId, KeySet, SignatureError, SigningKey},
    question::Question,
    request::{CaseId, PackId, Terms},
};

const ALGORITHM: &str = "EdDSA";
const DIGEST: &str = "sha-256";
/// Names the format and its version.
const TYPE: &str = "attestry-1+sd-jwt";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    alg: String,
    typ: String,
    kid: KeyId,
}

/// The signed part, which every answer of a release shares.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claims {
    #[serde(rename = "iss")]
    pub agency: String,
    #[serde(rename = "sub")]
    pub case_id: CaseId,
    pub pack: PackId,
    pub terms: Terms,
    /// How recent the agency's data was.
    pub data_as_of: Day,
    /// The sequence number of the release, so that its answers end with it.
    pub sequence: u64,
    #[serde(rename = "iat", with = "calendar::unix")]
    pub issued: Timestamp,
    #[serde(rename = "exp", with = "calendar::unix")]
    pub expires: Timestamp,
    #[serde(rename = "_sd")]
    pub(crate) digests: Vec<String>,
    #[serde(rename = "_sd_alg")]
    pub(crate) digest_algorithm: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TokenError {
    #[error("it is not an Attestry ref")]
    Malformed,
    #[error(transparent)]
    Signature(#[from] SignatureError),
    #[error("its answer is not one that the agency signed")]
    NotSigned,
}

/// Signs `answers`, and gives the SD-JWT with every disclosure.
pub(crate) fn issue(
    mut claims: Claims,
    answers: &[(Question, bool)],
    key: &SigningKey,
    rng: &mut impl CryptoRng,
) -> String {
    let mut disclose = |(question, yes): &(Question, bool)| {
        encode(&(to_base64(&random_bytes::<16>(rng)), question, yes))
    };
    let disclosures: Vec<_> = answers.iter().map(&mut disclose).collect();
    claims.digest_algorithm = DIGEST.into();
    claims.digests = disclosures.iter().map(|disclosure| digest(disclosure)).collect();
    // In the order of the questions, the digests would say which question each one hides.
    claims.digests.sort_unstable();
    let header = Header { alg: ALGORITHM.into(), typ: TYPE.into(), kid: key.public().id() };
    let signed = format!("{}.{}", encode(&header), encode(&claims));
    let jwt = format!("{signed}.{}~", to_base64(&key.sign(signed.as_bytes())));
    disclosures.iter().fold(jwt, |token, disclosure| token + disclosure + "~")
}

/// Splits a token into one [`Reference`] for each answer, without checking its signature.
pub(crate) fn split(token: &str) -> Option<Vec<(Question, bool, Reference)>> {
    let (jwt, disclosures) = token.split_once('~')?;
    let answer = |disclosure: &str| {
        let (question, yes) = read_disclosure(disclosure)?;
        Some((question, yes, Reference(format!("{jwt}~{disclosure}~"))))
    };
    disclosures.split_terminator('~').map(answer).collect()
}

/// A `ref`: the SD-JWT with one disclosure. It proves nothing until it is verified.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference(pub String);

/// One answer whose signature has been checked. Only [`Reference::verify`] makes one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Attestation {
    pub claims: Claims,
    pub key: KeyId,
    pub question: Question,
    pub attested: bool,
}

impl Reference {
    /// The agency that the ref says it is from, which tells a verifier whose keys to fetch.
    pub fn claimed_agency(&self) -> Result<String, TokenError> {
        let claims = self.0.split('.').nth(1).and_then(decode::<Claims>);
        claims.map(|claims| claims.agency).ok_or(TokenError::Malformed)
    }

    pub fn verify(&self, keys: &KeySet) -> Result<Attestation, TokenError> {
        let (jwt, disclosure) = self.parts().ok_or(TokenError::Malformed)?;
        let jwt = Jwt::read(jwt).ok_or(TokenError::Malformed)?;
        keys.verify(jwt.key, jwt.signed.as_bytes(), &jwt.signature)?;
        let claims: Claims = decode(jwt.payload).ok_or(TokenError::Malformed)?;
        // RFC 9901, section 7.1, rejects a token in which a digest is repeated.
        let mut digests = BTreeSet::new();
        if !claims.digests.iter().all(|digest| digests.insert(digest)) {
            return Err(TokenError::Malformed);
        }
        disclose(claims, jwt.key, disclosure)
    }

    /// Like [`Self::verify`]. If the JWT is byte for byte that of `sibling`, which gave `proved`,
    /// then its signature has been checked already.
    pub(crate) fn verify_beside(
        &self,
        sibling: &Self,
        proved: &Attestation,
        keys: &KeySet,
    ) -> Result<Attestation, TokenError> {
        match self.parts().zip(sibling.parts()) {
            Some(((jwt, disclosure), (checked, _))) if jwt == checked => {
                keys.trusted(proved.key)?;
                disclose(proved.claims.clone(), proved.key, disclosure)
            }
            _ => self.verify(keys),
        }
    }

    /// The JWT, and the one disclosure.
    fn parts(&self) -> Option<(&str, &str)> {
        self.0.strip_suffix('~')?.split_once('~').filter(|(_, rest)| !rest.contains('~'))
    }
}

/// The answer in `disclosure`, if the `claims` that `key` has signed hold its digest.
fn disclose(claims: Claims, key: KeyId, disclosure: &str) -> Result<Attestation, TokenError> {
    if claims.digest_algorithm != DIGEST || !claims.digests.contains(&digest(disclosure)) {
        return Err(TokenError::NotSigned);
    }
    let (question, attested) = read_disclosure(disclosure).ok_or(TokenError::Malformed)?;
    Ok(Attestation { claims, key, question, attested })
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

struct Jwt<'a> {
    key: KeyId,
    signed: &'a str,
    payload: &'a str,
    signature: [u8; 64],
}

impl<'a> Jwt<'a> {
    fn read(jwt: &'a str) -> Option<Self> {
        let (signed, signature) = jwt.rsplit_once('.')?;
        let (header, payload) = signed.split_once('.')?;
        let header: Header = decode(header)?;
        let signature = from_base64(signature)?.try_into().ok()?;
        (header.alg == ALGORITHM && header.typ == TYPE).then_some(Self {
            key: header.kid,
            signed,
            payload,
            signature,
        })
    }
}

fn read_disclosure(disclosure: &str) -> Option<(Question, bool)> {
    let (_salt, question, yes): (String, _, _) = from_json(&from_base64(disclosure)?).ok()?;
    Some((question, yes))
}

fn digest(disclosure: &str) -> String {
    to_base64(&Hash::of(disclosure).0)
}

fn encode(value: &impl Serialize) -> String {
    to_base64(to_json(value).as_bytes())
}

/// Reads a JWT's header or its claims.
fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    from_json_object(&from_base64(text)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signed_token_that_repeats_a_digest_is_rejected() {
        let key: SigningKey =
            from_json(include_bytes!("../tests/samples/1/signing-key.json")).unwrap();
        let sample = Reference(include_str!("../tests/samples/1/ref.txt").trim().to_owned());
        let (jwt, disclosure) = sample.parts().unwrap();
        let (header, _) = jwt.split_once('.').unwrap();
        let verify_signed = |claims: &Claims| {
            let signed = format!("{header}.{}", encode(claims));
            let signature = to_base64(&key.sign(signed.as_bytes()));
            Reference(format!("{signed}.{signature}~{disclosure}~")).verify(&KeySet::of(&key))
        };
        let mut claims = sample.verify(&KeySet::of(&key)).unwrap().claims;
        assert!(verify_signed(&claims).is_ok());
        claims.digests.push(claims.digests[0].clone());
        assert_eq!(verify_signed(&claims), Err(TokenError::Malformed));
    }

    #[test]
    fn a_signed_token_that_repeats_a_key_or_is_no_object_is_rejected() {
        let key: SigningKey =
            from_json(include_bytes!("../tests/samples/1/signing-key.json")).unwrap();
        let sample = Reference(include_str!("../tests/samples/1/ref.txt").trim().to_owned());
        let (jwt, disclosure) = sample.parts().unwrap();
        let part = |index| {
            String::from_utf8(from_base64(jwt.split('.').nth(index).unwrap()).unwrap()).unwrap()
        };
        let verify_signed = |header: &str, claims: &str| {
            let signed = [header, claims].map(|json| to_base64(json.as_bytes())).join(".");
            let signature = to_base64(&key.sign(signed.as_bytes()));
            Reference(format!("{signed}.{signature}~{disclosure}~")).verify(&KeySet::of(&key))
        };
        let (header, claims) = (part(0), part(1));
        assert!(verify_signed(&header, &claims).is_ok());
        for (header, claims) in [
            (header.replacen('{', r#"{"alg":"none","#, 1), claims.clone()),
            (to_json(&(ALGORITHM, TYPE, key.public().id())), claims.clone()),
            (header.clone(), claims.replacen('{', r#"{"sub":"OTHER","#, 1)),
            (header, claims.replace(r#""declared":{"#, r#""declared":{"household_size":9,"#)),
        ] {
            assert_eq!(verify_signed(&header, &claims), Err(TokenError::Malformed), "{claims}");
        }
    }
}
