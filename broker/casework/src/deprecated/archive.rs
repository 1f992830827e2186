//! Cases in an encrypted file of format 1: one for a colleague, or all of them as a backup.

use attest::encoding::{from_json, to_json};
use screening::ledger::Entry;
use serde::{Deserialize, Serialize};
use vault::VaultError;

pub use crate::transfer::KIND;
use crate::{
    folder::{Folder, FolderError},
    settings::Settings,
};

pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Archive {
    format: u32,
    /// In a backup only.
    pub settings: Option<Settings>,
    pub cases: Vec<CaseFile>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseFile {
    pub folder: Folder,
    pub ledger: Vec<Entry>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    #[error(transparent)]
    Vault(#[from] VaultError),
    #[error(
        "The file's cases are in a format that this site does not read. The site needs an upgrade."
    )]
    Format,
}

/// What importing does with one case. It never shortens a ledger, and never joins two.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Arrival {
    /// It is not here, or the copy here is damaged.
    Added,
    /// The file's ledger carries on from the one here.
    Updated,
    /// The ledger here has all that the file's has.
    Kept,
    /// Each copy has something that the other lacks, so the one here stays.
    Diverged,
    Refused(FolderError),
}

impl Archive {
    pub fn new(settings: Option<Settings>, cases: Vec<CaseFile>) -> Self {
        Self { format: FORMAT, settings, cases }
    }

    /// What to seal as a file of [`KIND`].
    pub fn to_bytes(&self) -> Vec<u8> {
        to_json(self).into_bytes()
    }

    pub fn open(file: &[u8], passphrase: &str) -> Result<Self, ArchiveError> {
        let archive = from_json::<Self>(&vault::open_file(KIND, file, passphrase)?);
        archive.ok().filter(|archive| archive.format == FORMAT).ok_or(ArchiveError::Format)
    }
}

impl CaseFile {
    pub fn check(&self) -> Result<(), FolderError> {
        self.folder.ledger(self.ledger.clone()).map(drop)
    }

    /// Decides between this copy and the one that is `here` already.
    pub fn arrival(&self, here: Option<&Self>) -> Arrival {
        if let Err(error) = self.check() {
            return Arrival::Refused(error);
        }
        match here.filter(|here| here.check().is_ok()) {
            None => Arrival::Added,
            Some(here) if here.holds(self) => Arrival::Kept,
            Some(here) if self.holds(here) => Arrival::Updated,
            Some(_) => Arrival::Diverged,
        }
    }

    fn holds(&self, other: &Self) -> bool {
        let (mine, theirs) = (&self.folder, &other.folder);
        let same_details = (&mine.applicant, &mine.case) == (&theirs.applicant, &theirs.case);
        self.ledger.starts_with(&other.ledger)
            && (self.ledger.len() > other.ledger.len() || same_details)
    }
}
