//! The host's side: it checks signatures and numbers, and stores what it cannot read.
//!
//! Everything is an object that is written once. The log's next object is the only thing that hosts
//! race for, so any number of them can share a store with no lock.

mod log;
mod memory;

use std::io;

pub use memory::MemoryHost;

use crate::{
    MemberId, SyncError, TeamKey,
    encoding::{decode, encode},
    identity::Signed,
    protocol::{CALLS_PER_MINUTE, Call, Request},
};
use log::Log;
pub use log::Positions;

/// Where a host keeps its teams: a folder or a bucket. Names have parts that `/` separates.
pub trait Objects {
    /// The object's bytes, if it exists.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Stores the object for good, unless it exists. Then this changes nothing and gives `false`.
    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<bool>;

    /// Deletes every object whose name starts with `folder` and a slash.
    fn delete_folder(&self, folder: &str) -> io::Result<()>;
}

/// What only the operator's program can decide.
pub trait Policy {
    /// Whether the site has published this team's key.
    fn serves(&self, team: TeamKey) -> bool;

    /// Counts a call, and says whether the member is within [`CALLS_PER_MINUTE`].
    fn is_within_rate(&self, member: MemberId) -> bool;
}

/// Why a call was not carried out. The text is the reply's body.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// See [`Policy::serves`].
    #[error("This site has not published that team's key.")]
    OtherTeam,
    /// The caller is not in the latest roster.
    #[error("Only the team's members may read or add to its work.")]
    NotMember,
    /// The caller must read first.
    #[error("It does not follow what the host has.")]
    Behind,
    /// See [`Policy::is_within_rate`].
    #[error("It takes {CALLS_PER_MINUTE} calls a minute from each member. Work goes on shortly.")]
    TooFast,
    /// It does not parse, or a signature is wrong.
    #[error("The call is damaged, or is not signed as it must be.")]
    Invalid,
    /// It is in a later format.
    #[error("It runs an older version of Attestry than the page. Tell whoever runs the site.")]
    Newer,
    /// The store failed.
    #[error("It cannot use its store. Tell whoever runs the site.")]
    Store(#[from] io::Error),
}

impl Refusal {
    /// The reply's HTTP status.
    pub fn status(&self) -> u16 {
        match self {
            Self::Invalid | Self::Newer => 400,
            Self::NotMember => 403,
            Self::OtherTeam => 404,
            Self::Behind => 409,
            Self::TooFast => 429,
            Self::Store(error) if error.kind() == io::ErrorKind::StorageFull => 507,
            Self::Store(_) => 503,
        }
    }
}

impl From<SyncError> for Refusal {
    fn from(error: SyncError) -> Self {
        match error {
            SyncError::Dropped | SyncError::Forked => Self::Behind,
            SyncError::Newer => Self::Newer,
            _ => Self::Invalid,
        }
    }
}

/// Carries out one call, and gives the body of its reply. A write that this acknowledges is stored.
pub fn answer(
    call: &[u8],
    objects: &dyn Objects,
    policy: &dyn Policy,
    positions: &Positions,
) -> Result<Vec<u8>, Refusal> {
    let signed: Signed<Call> = decode(call)?;
    let (caller, Call { team, request }) = (signed.signer, signed.verify()?);
    if !policy.serves(team) {
        return Err(Refusal::OtherTeam);
    }
    let mut log = Log::open(team, objects, positions)?;
    let seating = log.seating()?;
    let is_member = seating.as_ref().is_some_and(|it| it.admits(&caller));
    let is_known = is_member || seating.is_some_and(|it| it.standing(caller.id()).is_some());
    if is_known && !policy.is_within_rate(caller.id()) {
        return Err(Refusal::TooFast);
    }
    match request {
        Request::Read { after, rosters } if is_member => {
            return Ok(encode(&log.news(after, rosters)?));
        }
        Request::Read { rosters, .. } if is_known => {
            return Ok(encode(&log.news_of_removal(caller.id(), rosters)?));
        }
        // Rosters prove themselves. That lets any member fill a host that is new, or was emptied.
        Request::AddRosters(rosters) if is_member || !is_known => log.add_rosters(&rosters)?,
        _ if !is_member => return Err(Refusal::NotMember),
        Request::AddEntries(entries) => entries.iter().try_for_each(|it| log.add_entry(it))?,
        Request::ReadPiece(name) => return Ok(log.piece(name)?.unwrap_or_default()),
        Request::AddPiece(name, piece) => log.add_piece(name, &piece.0)?,
        Request::RemoveFile { item, file } => log.remove_file(item, file)?,
        Request::Read { .. } | Request::AddRosters(_) => return Err(Refusal::NotMember),
    }
    Ok(Vec::new())
}
