//! The lists of cases, which are derived from the cases and stored with each change to them.

mod due;
mod office;

use attest::{calendar::Timestamp, request::CaseId};
use serde::Deserialize;
use vault::records::{Batch, Record, Records};

use super::{CaseStore, keys};
use crate::{
    StorageError, fields::values::OPENED, folder::Folder, history::History, summary::Summary,
};

/// Part of a list.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The cases whose summaries could be read.
    pub cases: Vec<Summary>,
    /// The others. Opening such a case writes its summary again.
    pub unreadable: Vec<CaseId>,
}

impl<R: Records + Clone> CaseStore<R> {
    /// The newest `limit` cases.
    pub async fn list(&self, limit: u32) -> Result<Listing, StorageError> {
        self.listing(keys::LIST, limit).await
    }

    /// The cases on which an agency has decided something since they were last opened.
    pub async fn news(&self, limit: u32) -> Result<Listing, StorageError> {
        self.listing(keys::NEWS, limit).await
    }

    /// Every case, newest first, without decrypting any.
    pub async fn ids(&self) -> Result<Vec<CaseId>, StorageError> {
        let keys = self.records.read_keys(keys::LIST).await?;
        Ok(keys.iter().filter_map(|key| keys::listed_id(key)).collect())
    }

    async fn listing(&self, prefix: &str, limit: u32) -> Result<Listing, StorageError> {
        let mut listing = Listing::default();
        for record in self.records.read_range(prefix, limit).await? {
            match summary_in(&record) {
                Some(summary) => listing.cases.push(summary),
                None => listing.unreadable.extend(keys::listed_id(&record.key)),
            }
        }
        Ok(listing)
    }

    /// Takes a case out of the lists, even if nothing of it can be read. Only then are the lists
    /// searched: a whole history tells under which keys its case can be.
    pub(super) async fn unlist(&self, id: &CaseId, batch: &mut Batch) -> Result<(), StorageError> {
        batch.delete(keys::news(id));
        match self.read_without_ledger(id).await {
            Ok(case)
                if !case.head.history.is_empty() && case.head.history == case.history.latest() =>
            {
                for opened in case.history.values_of(OPENED) {
                    batch.delete(keys::list_entry(id, Timestamp::deserialize(opened)?));
                }
                due::remove(id, &case.history, batch);
                Ok(())
            }
            Err(StorageError::Missing(_))
                if self.records.read_keys(&keys::case(id)).await?.is_empty() =>
            {
                Ok(())
            }
            _ => self.search_out_of_lists(id, batch).await,
        }
    }

    async fn search_out_of_lists(
        &self,
        id: &CaseId,
        batch: &mut Batch,
    ) -> Result<(), StorageError> {
        let ending = format!("/{id}");
        for key in self.records.read_keys(keys::LIST).await? {
            if key.ends_with(&ending) {
                batch.delete(key);
            }
        }
        self.search_out_of_due(id, batch).await
    }
}

fn summary_in(record: &Record) -> Option<Summary> {
    serde_json::from_slice(record.contents.as_ref().ok()?).ok()
}

/// Adds what the lists show of a case.
pub(super) fn add_to_lists(folder: &Folder, history: &History, batch: &mut Batch) {
    let id = &folder.case.id;
    let summary = folder.summary().with_history(history);
    batch.put(keys::list_entry(id, folder.opened), &summary);
    due::add(&summary, history, batch);
    if folder.news {
        batch.put(keys::news(id), &summary);
    } else {
        batch.delete(keys::news(id));
    }
}
