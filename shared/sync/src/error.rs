//! Why work could not be shared.

use vault::{VaultError, records::RecordError};

/// Each message is written for the member who sees it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyncError {
    /// The site takes no uploads, or has not published this team's key.
    #[error("This site's host does not keep the team's work. It needs the team's key published.")]
    NoHost,
    /// No reply came, or the host failed.
    #[error("The host cannot be reached. Your work is saved here, and is sent when it can be.")]
    Unreachable,
    /// The host gave this reason, such as a limit.
    #[error("The host refused. {0}")]
    Refused(String),
    /// The host does not know this member.
    #[error("No supervisor has admitted this computer to the team yet.")]
    NotAdmitted,
    /// A roster says so.
    #[error("A supervisor has removed this computer from the team.")]
    Removed,
    /// The host has something that this member had not read when it wrote.
    #[error("A colleague changed the team at the same moment. Try again.")]
    Behind,
    /// An entry or a key that must exist was not delivered.
    #[error(
        "Some of the team's changes are missing from what was delivered, so later ones were not \
         taken in. If they came from the host, tell whoever runs it."
    )]
    Dropped,
    /// A signature does not match, or its maker had no right to sign.
    #[error("Something that no member signed was delivered, and refused. Tell a supervisor.")]
    Forged,
    /// Two different entries or rosters have one number.
    #[error(
        "Two different changes carry the same number, as when a browser's profile has been copied \
         or restored. Save a backup, leave the team, and join it again."
    )]
    Forked,
    /// It is signed, but for another team.
    #[error("This belongs to another team.")]
    OtherTeam,
    /// The action needs a team.
    #[error("This computer is in no team.")]
    NoTeam,
    /// The action needs a computer that is in no team.
    #[error("This computer is in a team already. Leave that one first.")]
    InTeam,
    /// The change to the roster is not allowed, for this reason.
    #[error("{0}")]
    Roster(&'static str),
    /// What was typed or chosen is not what it should be, for this reason.
    #[error("{0}")]
    Input(&'static str),
    /// A colleague's file is not on the host.
    #[error("This file is only on a colleague's computer so far. Try again once they are online.")]
    FileMissing,
    /// It does not decrypt or parse.
    #[error("The team's data is damaged, and was not taken in.")]
    Damaged,
    /// It is in a later format.
    #[error("A newer version of Attestry wrote the team's data. Reload the page to upgrade.")]
    Newer,
    /// The member's own store failed.
    #[error(transparent)]
    Records(#[from] RecordError),
}

impl From<VaultError> for SyncError {
    fn from(error: VaultError) -> Self {
        if matches!(error, VaultError::Format(_)) { Self::Newer } else { Self::Damaged }
    }
}

impl From<std::io::Error> for SyncError {
    fn from(error: std::io::Error) -> Self {
        RecordError::Storage(error.to_string()).into()
    }
}
