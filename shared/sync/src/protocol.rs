//! What a member and the host say to each other: a signed call in a `POST`, and its reply.

use std::collections::BTreeMap;

use attest::encoding::Hash;
use serde::{Deserialize, Serialize};

use crate::{
    Identity, MemberId, SyncError, TeamKey,
    encoding::{Bytes, encode},
    entry::Delivery,
    identity::{Signable, Signed},
    roster::Seating,
};

/// Where a host takes calls.
pub const PATH: &str = "/team";
/// The largest call that a host takes, in bytes.
pub const LARGEST_CALL: usize = 16_000_000;
/// How many calls a host takes from one member in a minute. An idle member makes 30.
pub const CALLS_PER_MINUTE: u32 = 1200;
/// Once a call, an entry or a reply has this many bytes, the rest goes in another.
pub(crate) const FULL: usize = 2_000_000;

/// The way to the host.
#[expect(async_fn_in_trait, reason = "a member never leaves its thread")]
pub trait Link {
    /// Posts `call` to [`PATH`]. Gives the status and the body, or `None` if no reply came.
    async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)>;
}

/// It carries no time. A copy that is sent again changes nothing, and gets only ciphertext.
#[derive(Serialize, Deserialize)]
pub(crate) struct Call {
    pub team: TeamKey,
    pub request: Request,
}

impl Signable for Call {
    const PURPOSE: &str = "call 1";
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// Gives the [`News`] for a member that has read this far.
    Read {
        after: Place,
        rosters: u32,
    },
    AddRosters(Vec<Signed<Seating>>),
    AddEntries(Vec<Delivery>),
    /// Gives the piece's bytes, or none.
    ReadPiece(PieceName),
    AddPiece(PieceName, Bytes),
    RemoveFile {
        item: Hash,
        file: Hash,
    },
}

/// A place in the host's log. The mark depends on all that came before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub position: u64,
    pub mark: Hash,
}

/// One piece of one of an item's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PieceName {
    pub item: Hash,
    pub file: Hash,
    pub index: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct News {
    /// The log no longer has the place that the member had read to.
    pub is_rewound: bool,
    pub new_rosters: Vec<Signed<Seating>>,
    pub entries: Vec<Delivery>,
    /// Where `entries` end.
    pub place: Place,
    /// How many rosters the host has, and how many entries of each member. `None` if there is more
    /// to read.
    pub totals: Option<(u32, BTreeMap<MemberId, u64>)>,
}

/// Makes one call, and gives the body of its reply.
pub(crate) async fn call(
    link: &impl Link,
    caller: &Identity,
    team: TeamKey,
    request: Request,
) -> Result<Vec<u8>, SyncError> {
    let call = encode(&Signed::new(&Call { team, request }, caller));
    match link.post(&call).await.ok_or(SyncError::Unreachable)? {
        (200, body) => Ok(body),
        (404 | 405 | 501, _) => Err(SyncError::NoHost),
        (409, _) => Err(SyncError::Behind),
        // A page of HTML is from a proxy, which never reached the host.
        (_, body) if body.contains(&b'<') => Err(SyncError::Unreachable),
        (403, _) => Err(SyncError::NotAdmitted),
        (400 | 413 | 429 | 507, body) => {
            let reason = String::from_utf8_lossy(&body);
            Err(SyncError::Refused(reason.trim().chars().take(300).collect()))
        }
        _ => Err(SyncError::Unreachable),
    }
}
