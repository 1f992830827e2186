//! What offices, households and clerks say to an agency's host, and what it replies.

#![warn(missing_docs)]

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    calendar::Timestamp,
    encoding::{self, Hash, from_json, to_json},
    inbox_key::{InboxKey, PublishedKeys},
    keys::{KeyId, KeySet, SignatureError, SigningKey},
    release, request,
    withdrawal::Commitment,
};

/// Where an agency's site says what it can take: its [`Features`].
pub const OFFER_PATH: &str = "/.well-known/attestry-offer.json";
/// Where an agency's site lists the keys of the office that it takes requests from: a [`KeySet`].
pub const BROKER_KEYS_PATH: &str = "/.well-known/broker-keys.json";
/// Takes a clerk's [`Call`] as a `POST`.
pub const CLERKS_PATH: &str = "/inbox";
/// With a locator after it, takes a sealed request as a `PUT`.
pub const INBOX: &str = "/inbox/";
/// With a locator after it, takes a household's secret as a `PUT`.
pub const WITHDRAWALS: &str = "/withdrawals/";
/// With a locator after it, gives that request's [`Progress`].
pub const PROGRESS: &str = "/progress/";

/// The most requests that one [`Action`] may name.
pub const MOST_IN_A_CALL: usize = 50;
/// How far a clerk's clock may be from the host's, and so how long a call can be used.
pub const CALL_LASTS_SECONDS: i64 = 300;

const CALL_FORMAT: u8 = 1;
const CALL_CONTEXT: &[u8] = b"attestry inbox call 1";

/// The part of an agency's manifest that pages on other origins may read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Features {
    /// The formats of request that its desk and frame read.
    pub request_formats: Vec<u8>,
    /// The formats of sealed request that its desk opens.
    pub sealed_formats: Vec<u8>,
    /// Whether its host takes sealed requests and households' withdrawals.
    pub inbox: bool,
}

impl Features {
    /// Those of a site that this version builds.
    pub fn current(inbox: bool) -> Self {
        let request_formats = vec![request::FORMAT, request::WITHDRAWABLE_FORMAT];
        Self { request_formats, sealed_formats: vec![1], inbox }
    }
}

/// All that an agency publishes about taking requests. The default is a site that takes only paper.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// What its site can take.
    pub features: Features,
    /// Its own keys.
    pub keys: PublishedKeys,
    /// The keys of the office that it takes requests from.
    pub broker_keys: KeySet,
}

/// Why an office cannot send an agency sealed requests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotOffered {
    /// Its site is older than sealed requests.
    #[error("This agency takes only paper forms until its site is upgraded.")]
    PaperOnly,
    /// Its `jwks.json` has no inbox key.
    #[error(
        "This agency has not published an inbox key. Ask it to save its keys at its desk, and to \
         publish them again."
    )]
    NoInboxKey,
    /// It does not list the office's key.
    #[error("This agency does not have this office's key yet. Send it the office's public keys.")]
    OfficeUnknown,
    /// It lists the office's key as compromised.
    #[error("This agency has been told that this office's key is compromised. Use a new key.")]
    OfficeCompromised,
}

impl Offer {
    /// Puts together what a site serves.
    pub fn new(features: Features, keys: PublishedKeys, broker_keys: KeySet) -> Self {
        Self { features, keys, broker_keys }
    }

    /// Whether the agency reads a request that commits to a withdrawal secret.
    pub fn takes_withdrawable(&self) -> bool {
        self.features.request_formats.contains(&request::WITHDRAWABLE_FORMAT)
    }

    /// Whether its host takes sealed requests and withdrawals. If not, requests go by file.
    pub fn has_inbox(&self) -> bool {
        self.features.inbox
    }

    /// The key to seal requests to, if the agency takes those that `office` signs.
    pub fn key_for(&self, office: KeyId) -> Result<&InboxKey, NotOffered> {
        if !self.features.sealed_formats.contains(&1) {
            return Err(NotOffered::PaperOnly);
        }
        match self.broker_keys.trusted(office) {
            Ok(_) => self.keys.current_inbox().ok_or(NotOffered::NoInboxKey),
            Err(SignatureError::CompromisedKey) => Err(NotOffered::OfficeCompromised),
            Err(_) => Err(NotOffered::OfficeUnknown),
        }
    }
}

/// How far a request has come, as its host knows it. It says nothing of what was decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Progress {
    /// The host has nothing. The request may have gone on paper or by file.
    Unknown,
    /// It is in the inbox.
    Waiting,
    /// A desk has fetched it.
    Received,
    /// A release is published.
    Replied,
    /// The household has shown its secret.
    Withdrawn,
}

impl Progress {
    /// Reads the reply at [`PROGRESS`]. A static host serves the release there, if it has one.
    pub fn of_reply(status: u16, body: &[u8]) -> Result<Self, Failure> {
        match status {
            200 if body.starts_with(release::MAGIC) => Ok(Self::Replied),
            403 | 404 => Ok(Self::Unknown),
            _ => Failure::or_json(status, body),
        }
    }
}

/// Why a host did not do what it was asked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// There was no reply, or none from Attestry's host.
    #[error("The agency's site could not be reached.")]
    Unreachable,
    /// The site is only files.
    #[error("The agency's site takes no uploads.")]
    NoUploads,
    /// The host cannot take it now, and says why.
    #[error("{0}")]
    Busy(String),
    /// The host will not take it, and says why.
    #[error("{0}")]
    Refused(String),
}

impl Failure {
    /// Whether the same call may succeed later with nothing changed.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable | Self::Busy(_))
    }

    /// The body of a reply that is a success.
    pub fn or_body(status: u16, body: &[u8]) -> Result<&[u8], Self> {
        // A proxy's error page is not the host's reason.
        let reason = str::from_utf8(body).ok().map(str::trim);
        let reason = reason.filter(|it| (1..400).contains(&it.len()) && !it.starts_with('<'));
        Err(match (status, reason.map(str::to_owned)) {
            (200, _) => return Ok(body),
            (404 | 405 | 501, _) => Self::NoUploads,
            (408 | 429 | 500.., Some(reason)) => Self::Busy(reason),
            (400.., Some(reason)) => Self::Refused(reason),
            _ => Self::Unreachable,
        })
    }

    /// The JSON of a reply that is a success. Some sites answer 200 to anything, with a page.
    pub fn or_json<T: DeserializeOwned>(status: u16, body: &[u8]) -> Result<T, Self> {
        from_json(Self::or_body(status, body)?).or(Err(Self::Unreachable))
    }
}

/// What a clerk asks of the agency's host.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// The reply is a [`Listing`].
    List,
    /// The reply is a [file](crate::sealed::to_file) of those of these requests that still wait.
    Fetch(Vec<Hash>),
    /// Takes these requests out of the inbox for good. The reply is `null`.
    Clear(Vec<Hash>),
}

/// An [`Action`], signed with the agency's key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    format: u8,
    at: Timestamp,
    action: Action,
    key: KeyId,
    #[serde(with = "encoding::base64")]
    signature: [u8; 64],
}

/// Why a host refuses a [`Call`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CallError {
    /// It has another shape or format.
    #[error("it is not a call that a desk has signed")]
    NotACall,
    /// The agency did not sign it.
    #[error(transparent)]
    Signature(#[from] SignatureError),
    /// See [`CALL_LASTS_SECONDS`].
    #[error("its time is more than five minutes from the host's. Check this computer's clock")]
    Stale,
    /// See [`MOST_IN_A_CALL`].
    #[error("it names more than {MOST_IN_A_CALL} requests")]
    TooMany,
}

impl Call {
    /// Signs `action` for the host of `agency`.
    pub fn sign(action: Action, agency: &str, key: &SigningKey, now: Timestamp) -> Self {
        let signature = key.sign(&Self::message(agency, now, &action));
        Self { format: CALL_FORMAT, at: now, action, key: key.public().id(), signature }
    }

    /// The action in the JSON of a call, if one of `keys` signed it for `agency` just now.
    pub fn verify(
        json: &[u8],
        agency: &str,
        keys: &KeySet,
        now: Timestamp,
    ) -> Result<Action, CallError> {
        let call = from_json(json).ok().filter(|call: &Self| call.format == CALL_FORMAT);
        let Self { at, action, key, signature, .. } = call.ok_or(CallError::NotACall)?;
        keys.verify(key, &Self::message(agency, at, &action), &signature)?;
        match &action {
            _ if (now.unix() - at.unix()).abs() > CALL_LASTS_SECONDS => Err(CallError::Stale),
            Action::Fetch(named) | Action::Clear(named) if named.len() > MOST_IN_A_CALL => {
                Err(CallError::TooMany)
            }
            _ => Ok(action),
        }
    }

    fn message(agency: &str, at: Timestamp, action: &Action) -> Vec<u8> {
        [CALL_CONTEXT, to_json(&(agency, at, action)).as_bytes()].concat()
    }
}

/// What an agency's host holds for its clerks.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The requests that no clerk has cleared, oldest first.
    pub waiting: Vec<Arrival>,
    /// The secrets that have been shown. Anyone can show one, so some may cover no request.
    pub withdrawn: Vec<Withdrawal>,
}

/// A request in the inbox.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The request's locator.
    pub locator: Hash,
    /// When the host took it.
    pub at: Timestamp,
}

impl Arrival {
    /// The request at `locator` came at `at`.
    pub fn new(locator: Hash, at: Timestamp) -> Self {
        Self { locator, at }
    }
}

/// A household's withdrawal of every request that has one commitment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Withdrawal {
    /// That of the secret that was shown.
    pub commitment: Commitment,
    /// When the host took it.
    pub at: Timestamp,
}

impl Withdrawal {
    /// The secret of `commitment` was shown at `at`.
    pub fn new(commitment: Commitment, at: Timestamp) -> Self {
        Self { commitment, at }
    }
}
