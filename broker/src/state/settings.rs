//! The caseworker's settings, as they were last read from the store.

use std::rc::Rc;

use casework::{StorageError, settings::Settings};
use ui::Watched;

use crate::storage::CaseStore;

pub(crate) struct SettingsKeeper {
    store: CaseStore,
    pub current: Watched<Settings>,
    /// Whether the browser has agreed never to clear the storage by itself, once it has said.
    pub is_persistent: Watched<Option<bool>>,
}

impl SettingsKeeper {
    pub(super) fn start(store: CaseStore) -> Rc<Self> {
        let keeper =
            Rc::new(Self { store, current: Watched::default(), is_persistent: Watched::default() });
        let reader = keeper.clone();
        web::spawn(async move {
            // If storage fails here, the page's own reading of it says so.
            reader.change(&|_| ()).await.ok();
            reader.is_persistent.set(Some(ui::store::persist().await));
        });
        keeper
    }

    /// Starts from what is stored, which another tab may have changed.
    pub(crate) async fn change(&self, change: &dyn Fn(&mut Settings)) -> Result<(), StorageError> {
        self.current.set(self.store.change_settings(change).await?);
        Ok(())
    }

    /// Starts the clock for the reminder to back up, unless it is running.
    pub(crate) async fn note_unsaved_work(&self) -> Result<(), StorageError> {
        let now = web::now();
        self.change(&|settings| _ = settings.unsaved_since.get_or_insert(now)).await
    }
}
