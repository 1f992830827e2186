//! Files of cases, made and read without a browser.

use std::{fs, io::BufWriter, path::Path};

use anyhow::{Result, ensure};
use attest::{calendar::Timestamp, encoding::Hash};
use casework::{store::CaseStore, transfer};
use tempfile::NamedTempFile;
use vault::{Cost, Vault, memory::MemoryRecords, stream::Sealer};

pub struct CaseFile {
    pub store: CaseStore<MemoryRecords>,
}

impl CaseFile {
    pub fn empty() -> Self {
        let now = || {
            let elapsed = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
            Timestamp::from_unix(elapsed.as_secs().cast_signed())
        };
        Self { store: CaseStore::new(MemoryRecords::default(), now, || Hash(rand::random())) }
    }

    /// Fails unless all of the file can be read.
    pub async fn open(file: &Path, passphrase: &str) -> Result<Self> {
        let cases = Self::empty();
        let report = transfer::import(&cases.store, &fs::read(file)?[..], passphrase).await?;
        ensure!(report.problems.is_empty(), "{}", report.problems.join(" "));
        Ok(cases)
    }

    pub async fn save(&self, passphrase: &str) -> Result<NamedTempFile> {
        let file = NamedTempFile::new()?;
        let vault = Vault::create(passphrase, Cost::TRIVIAL, &mut rand::rng())?;
        let mut sealer =
            Sealer::new(&vault, transfer::KIND, BufWriter::new(file.reopen()?), &mut rand::rng())?;
        transfer::export(&self.store, &self.store.ids().await?, None, &mut sealer).await?;
        sealer.finish()?;
        Ok(file)
    }
}
