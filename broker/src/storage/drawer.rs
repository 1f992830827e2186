//! One stored case, and the only way to write to it.

use std::cell::{Cell, Ref, RefCell};

use casework::folder::Folder;
use futures_util::lock::Mutex;
use screening::{case::Case, ledger::Entry, screener};
use ui::store::{Batch, Revision, Store, StoreError};

use super::{entry_key, folder_key, list, write};
use crate::route::Route;

/// Once anything else has written to the case or deleted it, every write here fails. So a ledger
/// cannot fork, and a stale tab cannot undo a withdrawal.
pub(crate) struct Drawer {
    /// `None` for a case that exists only in memory.
    stored: Option<(Store, Cell<Revision>)>,
    folder: RefCell<Folder>,
    /// Held from reading the folder to storing its changed copy, so that no change is lost.
    changing: Mutex<()>,
}

impl Drawer {
    pub(super) fn new(store: Store, folder: Folder, revision: Revision) -> Self {
        Self { stored: Some((store, Cell::new(revision))), ..Self::unstored(folder) }
    }

    /// For a case that is never stored, and so is in no list or backup.
    pub(crate) fn unstored(folder: Folder) -> Self {
        Self { stored: None, folder: RefCell::new(folder), changing: Mutex::new(()) }
    }

    /// The folder as it was last stored. Do not hold this across an `await`.
    pub(crate) fn folder(&self) -> Ref<'_, Folder> {
        self.folder.borrow()
    }

    /// Changes the folder, and stores it if it differs. This is safe beside an open case's screener,
    /// which owns `folder.case`: leave that as it is.
    pub(crate) async fn change(&self, change: &dyn Fn(&mut Folder)) -> Result<(), StoreError> {
        let _changing = self.changing.lock().await;
        let mut folder = self.folder().clone();
        change(&mut folder);
        if folder == *self.folder() {
            return Ok(());
        }
        self.put(folder, &[]).await
    }

    /// Stores what an open case's screener has found. A case stays open while other pages are
    /// shown, and what an agency decides then is news.
    async fn follow(
        &self,
        case: Option<&Case>,
        entries: &[Entry],
    ) -> Result<(), screener::StoreError> {
        let _changing = self.changing.lock().await;
        let mut folder = self.folder().clone();
        if let Some(case) = case {
            folder.case = case.clone();
        }
        if !Route::shows(&folder.case.id) {
            let mut noted = folder.clone();
            for entry in entries {
                noted.note(entry);
            }
            folder.news |= noted.has_news_since(&self.folder());
        }
        self.put(folder, entries).await.map_err(|error| screener::StoreError(error.to_string()))
    }

    /// Stores `folder` and `entries` in one transaction.
    pub(crate) async fn put(
        &self,
        mut folder: Folder,
        entries: &[Entry],
    ) -> Result<(), StoreError> {
        let mut batch = Batch::new();
        for entry in entries {
            batch.insert(entry_key(&folder.case.id, entry), entry);
            folder.note(entry);
        }
        if !folder.is_listed_like(&self.folder()) {
            list(&folder, &mut batch);
        }
        if let Some((store, revision)) = &self.stored {
            batch.require(folder_key(&folder.case.id), Some(revision.get()));
            revision.set(write(store, &folder, &batch).await?);
        }
        self.folder.replace(folder);
        Ok(())
    }
}

impl screener::Store for Drawer {
    async fn save(&self, case: &Case) -> Result<(), screener::StoreError> {
        self.follow(Some(case), &[]).await
    }

    async fn append(&self, entries: &[Entry]) -> Result<(), screener::StoreError> {
        self.follow(None, entries).await
    }
}
