//! All that a desk keeps, as one document for a colleague or a new computer.

use attest::encoding::{from_json, to_json};
use serde::{Deserialize, Serialize};

pub use crate::format::Format;
use crate::{
    extract::Mapping,
    keyring::Keyring,
    register::{RecordWithdrawals, Release},
};

/// It holds private keys and names: encrypt it before it leaves the page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Backup {
    pub format: Format,
    pub agency: String,
    pub keyring: Keyring,
    pub releases: Vec<Release>,
    pub mapping: Mapping,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BackupError {
    #[error("The backup cannot be read: {0}.")]
    Unreadable(String),
    #[error("This is a backup of another agency's desk, \"{0}\". Nothing was merged.")]
    OtherAgency(String),
}

impl Backup {
    pub fn to_bytes(&self) -> Vec<u8> {
        to_json(self).into_bytes()
    }

    pub fn from_bytes(bytes: &[u8], agency: &str) -> Result<Self, BackupError> {
        let backup: Self =
            from_json(bytes).map_err(|error| BackupError::Unreadable(error.to_string()))?;
        if backup.agency != agency {
            return Err(BackupError::OtherAgency(backup.agency));
        }
        Ok(backup)
    }
}

/// A [`Backup`], and beside its members the withdrawals of whole records. A desk that predates
/// those reads the rest and passes over them.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FullBackup {
    /// The keys, the releases and the column mapping.
    #[serde(flatten)]
    pub backup: Backup,
    /// They apply to the releases of whichever desk merges them.
    pub record_withdrawals: RecordWithdrawals,
}

impl FullBackup {
    /// JSON, still to be encrypted.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_json(self).into_bytes()
    }

    /// Reads a backup of `agency`'s desk, with or without withdrawals of whole records.
    pub fn from_bytes(bytes: &[u8], agency: &str) -> Result<Self, BackupError> {
        #[derive(Deserialize)]
        struct Further {
            #[serde(default)]
            record_withdrawals: RecordWithdrawals,
        }
        let backup = Backup::from_bytes(bytes, agency)?;
        let Further { record_withdrawals } =
            from_json(bytes).map_err(|error| BackupError::Unreadable(error.to_string()))?;
        Ok(Self { backup, record_withdrawals })
    }
}
