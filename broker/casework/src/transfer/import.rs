//! Reading a file of cases, of any format, and merging each case into the store.

use attest::{encoding::Hash, request::CaseId};
use screening::ledger::Chain;
use serde::Deserialize;
use vault::{
    VaultError,
    records::Records,
    stream::{Opener, Source, StreamError},
};

use super::{
    KIND,
    items::{FORMAT, Item, read_frame},
};
use crate::{
    StorageError,
    copy::CaseCopy,
    fields::CurrentFields,
    folder::{Folder, FolderError},
    settings::Settings,
    store::{CaseStore, Merged, kept_blobs},
};

/// A format 1 file is one message, which can only be decrypted in memory. A page has 4 GB.
const LARGEST_FORMAT_1_MEGABYTES: u64 = 900;

/// What an import did.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportReport {
    /// How many cases were not here.
    pub added: usize,
    /// How many gained something, or were repaired.
    pub updated: usize,
    /// How many were here with all that the file has.
    pub unchanged: usize,
    /// The cases in which two people have given one field different values.
    pub with_conflicts: Vec<CaseId>,
    /// A sentence for each thing that was not imported.
    pub problems: Vec<String>,
    /// A backup's settings.
    pub settings: Option<Settings>,
}

/// Why a file cannot be read, or cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// It could not be read or decrypted.
    #[error(transparent)]
    Stream(#[from] StreamError),
    /// Its contents are in a later format.
    #[error("A newer version of Attestry made this file. The site needs an upgrade to read it.")]
    Newer,
    /// It is no stream, and too large to be read whole.
    #[error(
        "This is not a file of cases, or it is one of over {LARGEST_FORMAT_1_MEGABYTES} MB in the earliest format. If it is, save a new backup where it was made."
    )]
    TooLarge,
}

impl From<VaultError> for ImportError {
    fn from(error: VaultError) -> Self {
        Self::Stream(error.into())
    }
}

/// Merges every case of `file` into `store`. Each case is one transaction, and importing a file
/// twice is harmless, so an import that is cut short can simply be repeated.
pub async fn import<R: Records + Clone>(
    store: &CaseStore<R>,
    file: &(impl Source + ?Sized),
    passphrase: &str,
) -> Result<ImportReport, ImportError> {
    let mut importer = Importer { store, report: ImportReport::default(), wanted_blobs: None };
    let Some(mut stream) = Opener::new(file, KIND, passphrase).await? else {
        importer.read_format_1(file, passphrase).await?;
        return Ok(importer.report);
    };
    match serde_json::from_slice(&read_frame(&mut stream).await?) {
        Ok(Item::Start { format: ..=FORMAT, settings, office_keys }) => {
            importer.report.settings = settings;
            if let Some(keys) = office_keys
                && let Err(error) = store.merge_office_keys(&keys).await
            {
                importer
                    .report
                    .problems
                    .push(format!("The office's key was not restored. {error}"));
            }
        }
        _ => return Err(ImportError::Newer),
    }
    if let Err(error) = importer.read_items(&mut stream).await {
        importer.report.problems.push(format!("The rest of the file was not imported. {error}"));
    }
    Ok(importer.report)
}

struct Importer<'a, R> {
    store: &'a CaseStore<R>,
    report: ImportReport,
    /// The case that was last merged, and the blobs that it now has.
    wanted_blobs: Option<(CaseId, Vec<Hash>)>,
}

/// A format 1 file, inside its encryption.
#[derive(Deserialize)]
struct FileV1 {
    format: u32,
    settings: Option<Settings>,
    cases: Vec<CaseV1>,
}

#[derive(Deserialize)]
struct CaseV1 {
    folder: Folder,
    ledger: Vec<screening::ledger::Entry>,
}

impl CaseV1 {
    fn into_copy(self) -> Result<CaseCopy, StorageError> {
        let ledger = self.folder.ledger(self.ledger).map_err(|error| match error {
            FolderError::Broken(broken) => broken.into(),
            FolderError::Format(_) => StorageError::Newer,
        })?;
        let chain = ledger.chains().pop().unwrap_or_else(|| Chain::new(&self.folder.case.id, None));
        Ok(CaseCopy::from_format_1(&self.folder, chain))
    }
}

impl<R: Records + Clone> Importer<'_, R> {
    async fn read_format_1(
        &mut self,
        file: &(impl Source + ?Sized),
        passphrase: &str,
    ) -> Result<(), ImportError> {
        let size = usize::try_from(file.size()).ok();
        let size = size.filter(|_| file.size() <= LARGEST_FORMAT_1_MEGABYTES * 1_000_000);
        let contents = {
            let sealed = file.read_at(0, size.ok_or(ImportError::TooLarge)?).await;
            vault::open_file(KIND, &sealed.map_err(StreamError::from)?, passphrase)?
        };
        let Ok(FileV1 { format: 1, settings, cases }) = serde_json::from_slice(&contents) else {
            return Err(ImportError::Newer);
        };
        self.report.settings = settings;
        for case in cases {
            self.take_case(case.folder.case.id.clone(), case.into_copy()).await;
        }
        Ok(())
    }

    async fn read_items(
        &mut self,
        stream: &mut Opener<'_, impl Source + ?Sized>,
    ) -> Result<(), ImportError> {
        while !stream.is_at_end().await? {
            match serde_json::from_slice(&read_frame(stream).await?) {
                Ok(Item::Case(case)) => self.take_case(case.id.clone(), case.into_copy()).await,
                Ok(Item::Blob(hash)) => self.take_blob(hash, stream).await?,
                _ => return Err(ImportError::Newer),
            }
        }
        Ok(())
    }

    async fn take_case(&mut self, id: CaseId, copy: Result<CaseCopy, StorageError>) {
        self.wanted_blobs = None;
        if let Err(error) = self.merge(&id, copy).await {
            self.report.problems.push(format!("Case {id} was not imported. {error}"));
        }
    }

    async fn merge(
        &mut self,
        id: &CaseId,
        copy: Result<CaseCopy, StorageError>,
    ) -> Result<(), StorageError> {
        match self.store.merge(copy?).await? {
            Merged::Added => self.report.added += 1,
            Merged::Updated | Merged::Repaired => self.report.updated += 1,
            Merged::Unchanged => self.report.unchanged += 1,
        }
        let history = self.store.history(id).await?;
        if !CurrentFields::of(&history).disputed().is_empty() {
            self.report.with_conflicts.push(id.clone());
        }
        self.wanted_blobs = Some((id.clone(), kept_blobs(&history)));
        Ok(())
    }

    /// Reads all of the blob's frames, even if it is not wanted or cannot be stored.
    async fn take_blob(
        &mut self,
        hash: Hash,
        stream: &mut Opener<'_, impl Source + ?Sized>,
    ) -> Result<(), ImportError> {
        let case = self.wanted_blobs.as_ref().filter(|(_, wanted)| wanted.contains(&hash));
        let mut writer = match case {
            Some((id, _)) => self.store.blob_writer(id, hash).await,
            None => Ok(None),
        };
        loop {
            let chunk = read_frame(stream).await?;
            if chunk.is_empty() {
                break;
            }
            if let Ok(Some(blob)) = &mut writer
                && let Err(error) = blob.push(chunk).await
            {
                writer = Err(error);
            }
        }
        let stored = match writer {
            Ok(Some(blob)) => blob.finish().await,
            other => other.map(drop),
        };
        if let (Err(error), Some((id, _))) = (stored, case) {
            self.report.problems.push(format!("A file of case {id} was not imported. {error}"));
        }
        Ok(())
    }
}
