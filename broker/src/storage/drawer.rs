//! One stored case, and the only way to write to it.

use std::cell::{Cell, Ref, RefCell};

use casework::folder::Folder;
use screening::{case::Case, ledger::Entry, screener};
use ui::store::{Batch, Revision, Store, StoreError};

use super::{entry_key, folder_key, list, write};

/// Once anything else has written to the case or deleted it, every write here fails. So a ledger
/// cannot fork, and a stale tab cannot undo a withdrawal.
pub(crate) struct Drawer {
    store: Store,
    folder: RefCell<Folder>,
    revision: Cell<Revision>,
}

impl Drawer {
    pub(super) fn new(store: Store, folder: Folder, revision: Revision) -> Self {
        Self { store, folder: RefCell::new(folder), revision: Cell::new(revision) }
    }

    /// The folder as it was last stored. Do not hold this across an `await`.
    pub(crate) fn folder(&self) -> Ref<'_, Folder> {
        self.folder.borrow()
    }

    /// Stores `folder` and `entries` in one transaction.
    pub(crate) async fn put(
        &self,
        mut folder: Folder,
        entries: &[Entry],
    ) -> Result<(), StoreError> {
        let mut batch = Batch::new();
        batch.require(folder_key(&folder.case.id), Some(self.revision.get()));
        for entry in entries {
            batch.insert(entry_key(&folder.case.id, entry), entry);
            folder.note(entry);
        }
        if !folder.is_listed_like(&self.folder()) {
            list(&folder, &mut batch);
        }
        self.revision.set(write(&self.store, &folder, &batch).await?);
        self.folder.replace(folder);
        Ok(())
    }
}

impl screener::Store for Drawer {
    async fn save(&self, case: &Case) -> Result<(), screener::StoreError> {
        let mut folder = self.folder().clone();
        folder.case = case.clone();
        self.put(folder, &[]).await.map_err(|error| screener::StoreError(error.to_string()))
    }

    async fn append(&self, entries: &[Entry]) -> Result<(), screener::StoreError> {
        let folder = self.folder().clone();
        self.put(folder, entries).await.map_err(|error| screener::StoreError(error.to_string()))
    }
}
