//! Unfinished work on a case. It is no part of the history, so it is not exported, each save erases
//! the last, and deleting the case erases it.

use serde::{Serialize, de::DeserializeOwned};
use vault::records::{Batch, Records};

use super::{CaseWriter, keys};
use crate::StorageError;

impl<R: Records + Clone> CaseWriter<R> {
    /// What was last saved under `name`.
    pub async fn local<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StorageError> {
        self.store.get(&self.local_key(name)).await
    }

    /// Saves `value` under `name`. `None` erases what is there.
    pub async fn save_local(
        &self,
        name: &str,
        value: Option<&impl Serialize>,
    ) -> Result<(), StorageError> {
        let mut batch = Batch::new();
        match value {
            Some(value) => batch.put(self.local_key(name), value),
            None => batch.delete(self.local_key(name)),
        };
        Ok(self.store.records().commit(&batch).await.map(drop)?)
    }

    fn local_key(&self, name: &str) -> String {
        keys::local(&self.folder().case.id) + name
    }
}
