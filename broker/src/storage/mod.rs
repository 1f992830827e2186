//! Cases in the encrypted store.
//!
//! | Key | Record |
//! |---|---|
//! | `case/<id>/folder` | The folder. Every write to a case requires its revision. |
//! | `case/<id>/ledger/<number>` | One entry, never overwritten. |
//! | `list/<age>/<id>` | The summary, newest first, so a page of the list reads only that page. |
//! | `news/<id>` | The summary again, while the case has news. |
//! | `draft` | The form of a new case that is still being typed. |
//! | `settings` | The caseworker's settings. |

mod claim;
mod drawer;

use attest::request::CaseId;
use casework::{
    archive::{Arrival, CaseFile},
    folder::{Folder, FolderError},
    intake::SavedDraft,
    settings::Settings,
    summary::Summary,
};
use screening::ledger::{Entry, Ledger};
use ui::store::{Batch, Revision, Store, StoreError};

pub(crate) use claim::Claim;
pub(crate) use drawer::Drawer;

const SETTINGS: &str = "settings";
const DRAFT: &str = "draft";
const LIST: &str = "list/";
const NEWS: &str = "news/";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CabinetError {
    #[error(
        "There is no case {0} in this browser. It may have been deleted, or made on another computer."
    )]
    Missing(CaseId),
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

#[derive(Clone)]
pub(crate) struct Cabinet(pub Store);

impl Cabinet {
    /// The newest `limit` cases.
    pub(crate) async fn summaries(&self, limit: u32) -> Result<Vec<Summary>, StoreError> {
        self.summaries_under(LIST, limit).await
    }

    pub(crate) async fn news(&self, limit: u32) -> Result<Vec<Summary>, StoreError> {
        self.summaries_under(NEWS, limit).await
    }

    async fn summaries_under(&self, prefix: &str, limit: u32) -> Result<Vec<Summary>, StoreError> {
        Ok(self.0.first(prefix, limit).await?.into_iter().map(|(_, summary)| summary).collect())
    }

    /// Every case, newest first, without decrypting any.
    pub(crate) async fn ids(&self) -> Result<Vec<CaseId>, StoreError> {
        let keys = self.0.keys(LIST).await?;
        Ok(keys.iter().filter_map(|key| key.rsplit('/').next()?.parse().ok()).collect())
    }

    pub(crate) async fn folder(&self, id: &CaseId) -> Result<(Folder, Revision), CabinetError> {
        self.0
            .get_with_revision(&folder_key(id))
            .await?
            .ok_or_else(|| CabinetError::Missing(id.clone()))
    }

    /// A case as it is stored, sound or not.
    pub(crate) async fn file(&self, id: &CaseId) -> Result<(CaseFile, Revision), CabinetError> {
        loop {
            let (folder, revision) = self.folder(id).await?;
            let entries = self.0.list(&format!("case/{id}/ledger/")).await?;
            // Another tab may have written between the two reads.
            if self.folder(id).await?.1 == revision {
                let ledger = entries.into_iter().map(|(_, entry)| entry).collect();
                return Ok((CaseFile { folder, ledger }, revision));
            }
        }
    }

    /// A case whose ledger has been checked, ready to be written to.
    pub(crate) async fn open(&self, id: &CaseId) -> Result<(Drawer, Ledger), CabinetError> {
        let (CaseFile { folder, ledger }, revision) = self.file(id).await?;
        let ledger = folder.ledger(ledger)?;
        Ok((Drawer::new(self.0.clone(), folder, revision), ledger))
    }

    /// Stores a case, unless that would lose something of the copy that is here.
    pub(crate) async fn import(&self, file: &CaseFile) -> Result<Arrival, CabinetError> {
        let id = &file.folder.case.id;
        let mut batch = Batch::new();
        let arrival = match self.file(id).await {
            Ok((here, revision)) => {
                batch.require(folder_key(id), Some(revision)).delete(list_key(&here.folder));
                file.arrival(Some(&here))
            }
            Err(CabinetError::Missing(_)) => {
                batch.require(folder_key(id), None);
                file.arrival(None)
            }
            Err(CabinetError::Store(StoreError::Vault(_))) => file.arrival(None),
            Err(error) => return Err(error),
        };
        if matches!(arrival, Arrival::Added | Arrival::Updated) {
            batch.delete_prefix(format!("case/{id}/"));
            for entry in &file.ledger {
                batch.put(entry_key(id, entry), entry);
            }
            list(&file.folder, &mut batch);
            write(&self.0, &file.folder, &batch).await?;
        }
        Ok(arrival)
    }

    /// Works on a damaged case too.
    pub(crate) async fn delete(&self, id: &CaseId) -> Result<(), StoreError> {
        let mut batch = Batch::new();
        batch.delete_prefix(format!("case/{id}/")).delete(format!("{NEWS}{id}"));
        let ending = format!("/{id}");
        for key in self.0.keys(LIST).await?.into_iter().filter(|key| key.ends_with(&ending)) {
            batch.delete(key);
        }
        self.0.write(&batch).await
    }

    pub(crate) async fn draft(&self) -> Result<Option<SavedDraft>, StoreError> {
        self.0.get(DRAFT).await
    }

    /// `None` deletes the stored draft.
    pub(crate) async fn save_draft(&self, draft: Option<&SavedDraft>) -> Result<(), StoreError> {
        let mut batch = Batch::new();
        match draft {
            Some(draft) => batch.put(DRAFT, draft),
            None => batch.delete(DRAFT),
        };
        self.0.write(&batch).await
    }

    pub(crate) async fn settings(&self) -> Result<Settings, StoreError> {
        Ok(self.0.get(SETTINGS).await?.unwrap_or_default())
    }

    pub(crate) async fn save_settings(&self, settings: &Settings) -> Result<(), StoreError> {
        self.0.write(Batch::new().put(SETTINGS, settings)).await
    }
}

/// Stores a folder along with `batch`.
async fn write(store: &Store, folder: &Folder, batch: &Batch) -> Result<Revision, StoreError> {
    store.write_with(&folder_key(&folder.case.id), folder, batch).await
}

/// Adds what the lists show of a folder.
fn list(folder: &Folder, batch: &mut Batch) {
    let (summary, news) = (folder.summary(), format!("{NEWS}{}", folder.case.id));
    batch.put(list_key(folder), &summary);
    if folder.news {
        batch.put(news, &summary)
    } else {
        batch.delete(news)
    };
}

fn folder_key(id: &CaseId) -> String {
    format!("case/{id}/folder")
}

fn entry_key(id: &CaseId, entry: &Entry) -> String {
    format!("case/{id}/ledger/{:010}", entry.number)
}

fn list_key(folder: &Folder) -> String {
    format!("{LIST}{:012}/{}", 999_999_999_999 - folder.opened.unix(), folder.case.id)
}
