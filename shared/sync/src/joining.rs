//! What a team and a newcomer give each other. None of it is secret: the short code that both
//! compare shows that neither was swapped on the way.

use std::str::FromStr;

use attest::encoding::{Hash, from_base64, to_base64};
use base32::Alphabet::Crockford;
use serde::{Deserialize, Serialize};

use crate::{
    Card, MemberId, SyncError,
    encoding::{FORMAT, decode, encode},
};

const CHECKSUM: usize = 4;
/// With five bits a symbol, a forger needs 2^60 tries to match a short code.
const SHORT_CODE_SYMBOLS: usize = 12;

/// The hash of a team's root key. As JSON it is the file that a site publishes at [`Self::PATH`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamKey {
    format: u8,
    team: MemberId,
}

impl TeamKey {
    /// Where a site says which team its host serves.
    pub const PATH: &str = "/.well-known/team.json";

    pub(crate) fn of(root: &Card) -> Self {
        Self { format: FORMAT, team: root.id() }
    }

    /// The text that ends an invitation's link.
    pub fn code(&self) -> String {
        self.team.to_string()
    }
}

/// Reads an invitation's link, or the code that ends it.
impl FromStr for TeamKey {
    type Err = SyncError;

    fn from_str(link: &str) -> Result<Self, SyncError> {
        let team = last_segment(link).to_ascii_lowercase().parse().map_err(|_| {
            SyncError::Input("This is not a whole invitation. Copy all of the link again.")
        })?;
        Ok(Self { format: FORMAT, team })
    }
}

/// A newcomer's reply to an invitation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JoinRequest {
    /// The team that they were invited to.
    pub team: TeamKey,
    /// Their public keys.
    pub card: Card,
    /// As they typed it.
    pub name: String,
}

impl JoinRequest {
    /// The text that ends the reply's link.
    pub fn code(&self) -> String {
        let mut bytes = encode(self);
        bytes.extend(Hash::of(&bytes).prefix::<CHECKSUM>());
        to_base64(&bytes)
    }

    /// What the newcomer and the supervisor read to each other, such as `7KQ2-M9XD-04TB`.
    pub fn short_code(&self) -> String {
        let hash = Hash::of([b"attestry short code 1", &encode(self)[..]].concat());
        let mut code = in_groups(&hash.0, 10);
        code.truncate(SHORT_CODE_SYMBOLS + 2);
        code
    }
}

/// Reads a reply's link, or the code that ends it.
impl FromStr for JoinRequest {
    type Err = SyncError;

    fn from_str(link: &str) -> Result<Self, SyncError> {
        let bytes = from_base64(&last_segment(link)).unwrap_or_default();
        match bytes.split_last_chunk::<CHECKSUM>() {
            Some((request, checksum)) if Hash::of(request).prefix() == *checksum => decode(request),
            _ => Err(SyncError::Input(
                "This is not a whole reply to an invitation. Copy all of the newcomer's link again.",
            )),
        }
    }
}

/// Mail programs break long links across lines, and put brackets around them.
fn last_segment(link: &str) -> String {
    let segment = link.trim().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    segment.chars().filter(|&c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')).collect()
}

/// The first `length` bytes in Crockford's base 32, with a dash after every four symbols.
pub(crate) fn in_groups(bytes: &[u8], length: usize) -> String {
    let symbols = base32::encode(Crockford, &bytes[..length]);
    let groups: Vec<_> = symbols.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
    groups.join("-")
}
