//! Cases in a store of encrypted records. The store and the clock are passed in, so tests run the
//! code that the workbench runs.

mod blobs;
mod head;
mod keys;
mod list;
mod local;
mod merging;
mod paperless;
mod reading;
mod sharing;
mod writer;

use std::rc::Rc;

use attest::{calendar::Timestamp, encoding::Hash, request::CaseId};
use futures_util::future::LocalBoxFuture;
use screening::ledger::{Actor, Ledger};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use vault::records::{Batch, RecordError, Records};

pub(crate) use blobs::kept_blobs;
pub use list::Listing;
pub use merging::Merged;
pub use sharing::{item_name, named_case};
pub use writer::CaseWriter;

use crate::{
    StorageError,
    copy::CaseCopy,
    folder::Folder,
    history::{Act, Author, Fields, History, Occurrence},
    intake::SavedDraft,
    settings::Settings,
};
use reading::StoredCase;

/// One device's cases and settings. Clones share them.
#[derive(Clone)]
pub struct CaseStore<R> {
    records: R,
    clock: Rc<dyn Fn() -> Timestamp>,
    random: Rc<dyn Fn() -> Hash>,
    fetch_blob: Option<Rc<dyn Fn(CaseId, Hash) -> Fetching>>,
}

/// A blob on its way from elsewhere.
pub type Fetching = LocalBoxFuture<'static, Result<Vec<u8>, StorageError>>;

/// What identifies this browser profile. No backup has it, so a restored one is another device.
#[derive(Serialize, Deserialize)]
struct Device {
    id: Hash,
    /// Keeps the names of records from showing which files the cases hold.
    blob_salt: Hash,
}

impl<R: Records + Clone> CaseStore<R> {
    /// `random` must give 32 bytes that nobody can guess.
    pub fn new(
        records: R,
        clock: impl Fn() -> Timestamp + 'static,
        random: impl Fn() -> Hash + 'static,
    ) -> Self {
        Self { records, clock: Rc::new(clock), random: Rc::new(random), fetch_blob: None }
    }

    /// Has a blob that is not on this device fetched, and kept, when it is first read.
    #[must_use]
    pub fn fetching_blobs(self, fetch: impl Fn(CaseId, Hash) -> Fetching + 'static) -> Self {
        Self { fetch_blob: Some(Rc::new(fetch)), ..self }
    }

    /// The store underneath.
    pub fn records(&self) -> &R {
        &self.records
    }

    /// Stores a new case. It is a conflict if one has its id.
    pub async fn add(&self, folder: Folder) -> Result<(), StorageError> {
        CaseWriter::start(self.clone(), folder, true).await.map(drop)
    }

    /// A case that is never stored, and so is in no list or backup.
    pub async fn scratch(&self, folder: Folder) -> Result<(CaseWriter<R>, Ledger), StorageError> {
        let ledger = Ledger::new(&folder.case.id);
        Ok((CaseWriter::start(self.clone(), folder, false).await?, ledger))
    }

    /// A case that has been checked, ready to be written to. One in format 1 is migrated by its
    /// first write, in the same transaction.
    pub async fn open(&self, id: &CaseId) -> Result<(CaseWriter<R>, Ledger), StorageError> {
        CaseWriter::resume(self.clone(), self.read(id).await?.sound()?)
    }

    /// A case as it would travel to another device.
    pub async fn copy(&self, id: &CaseId) -> Result<CaseCopy, StorageError> {
        Ok(self.read(id).await?.sound()?.copy())
    }

    /// A case's folder, without the cost of reading and checking its ledger.
    pub async fn folder(&self, id: &CaseId) -> Result<Folder, StorageError> {
        self.read_without_ledger(id).await?.folder()
    }

    pub(crate) async fn history(&self, id: &CaseId) -> Result<History, StorageError> {
        Ok(self.read_without_ledger(id).await?.history)
    }

    async fn read_without_ledger(&self, id: &CaseId) -> Result<StoredCase, StorageError> {
        StoredCase::of(id, self.records.read_range(&keys::head(id), u32::MAX).await?)
    }

    async fn read(&self, id: &CaseId) -> Result<StoredCase, StorageError> {
        StoredCase::of(id, self.records.read_range(&keys::case(id), u32::MAX).await?)
    }

    /// The new case that was last being typed.
    pub async fn draft(&self) -> Result<Option<SavedDraft>, StorageError> {
        self.get(keys::DRAFT).await
    }

    /// `None` deletes the stored draft.
    pub async fn save_draft(&self, draft: Option<&SavedDraft>) -> Result<(), StorageError> {
        let mut batch = Batch::new();
        match draft {
            Some(draft) => batch.put(keys::DRAFT, draft),
            None => batch.delete(keys::DRAFT),
        };
        Ok(self.records.commit(&batch).await.map(drop)?)
    }

    /// Changes the settings as they are stored, which another tab may have changed, and gives them.
    pub async fn change_settings(
        &self,
        change: &dyn Fn(&mut Settings),
    ) -> Result<Settings, StorageError> {
        let as_read: Value = self.get(keys::SETTINGS).await?.unwrap_or_else(|| json!({}));
        let stored = Settings::deserialize(&as_read)?;
        let mut settings = stored.clone();
        change(&mut settings);
        if settings != stored {
            let record = with_unknown_members(&settings, &as_read);
            self.records.commit(Batch::new().put(keys::SETTINGS, &record)).await?;
        }
        Ok(settings)
    }

    /// An act of this device's, as of now.
    async fn act(
        &self,
        actor: Actor,
        fields: Fields,
        occurrence: Option<Occurrence>,
    ) -> Result<Act, StorageError> {
        // A withdrawal must be recorded even if the settings cannot be read.
        let settings: Option<Settings> = self.get(keys::SETTINGS).await.unwrap_or_default();
        let name = settings.unwrap_or_default().caseworker;
        let author = Author { device: self.device().await?.id, name, actor };
        Ok(Act { at: (self.clock)(), author: Some(author), fields, occurrence })
    }

    async fn device(&self) -> Result<Device, StorageError> {
        loop {
            if let Some(device) = self.get(keys::DEVICE).await? {
                return Ok(device);
            }
            let device = Device { id: (self.random)(), blob_salt: (self.random)() };
            match self.records.commit(Batch::new().insert(keys::DEVICE, &device)).await {
                // Another tab has just made one.
                Err(RecordError::Conflict) => {}
                other => return Ok(other.map(|_| device)?),
            }
        }
    }

    async fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, StorageError> {
        let Some(record) = self.records.read(key).await? else { return Ok(None) };
        Ok(Some(serde_json::from_slice(&record.contents?)?))
    }
}

/// `known` as JSON, with the members of `as_read` that it lacks. A later version may have added
/// them, and saving here must not drop them.
fn with_unknown_members(known: &impl Serialize, as_read: &Value) -> Value {
    let mut record = json!(known);
    for (name, value) in as_read.as_object().into_iter().flatten() {
        if record.get(name).is_none() {
            record[name] = value.clone();
        }
    }
    record
}
