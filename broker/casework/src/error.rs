//! Why a stored or imported case cannot be used.

use attest::request::CaseId;
use screening::{case::CaseError, ledger::Broken};
use vault::{VaultError, records::RecordError};

/// Each message is written for the caseworker.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// No case has this id here.
    #[error(
        "There is no case {0} in this browser. It may have been deleted, or made on another computer."
    )]
    Missing(CaseId),
    /// The data decrypts, so it is not damaged, but this version does not know its format.
    #[error(
        "A newer version of Attestry saved this case, so it was left as it is. Reload the page. If this message stays, the site needs an upgrade."
    )]
    Newer,
    /// A record does not decrypt, or the history has lost an entry.
    #[error("Part of the case is damaged or missing. Import a backup or an export to repair it.")]
    Damaged,
    /// A ledger's hashes do not fit.
    #[error(transparent)]
    Ledger(#[from] Broken),
    /// The store failed.
    #[error(transparent)]
    Records(#[from] RecordError),
    /// A change was refused.
    #[error(transparent)]
    Case(#[from] CaseError),
}

impl From<VaultError> for StorageError {
    fn from(error: VaultError) -> Self {
        if matches!(error, VaultError::Format(_)) { Self::Newer } else { Self::Damaged }
    }
}

/// Everything that is parsed has been authenticated, so what does not parse is of a later format.
impl From<serde_json::Error> for StorageError {
    fn from(_: serde_json::Error) -> Self {
        Self::Newer
    }
}
