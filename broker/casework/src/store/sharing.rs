//! The cases as the work of a [`sync::Team`]. Each is one item, whose files are its blobs. The
//! office's keys are one more.

use attest::{
    encoding::{Hash, to_json},
    request::CaseId,
};
use sync::{Arrival, Contents, Work, outbox};
use vault::records::{Batch, Records};

use super::{CaseStore, merging::Source, reading::StoredCase};
use crate::{StorageError, copy::CaseCopy, fields::CurrentFields, paperless::OFFICE_KEYS};

const CASE: &str = "case ";

/// What the team calls a case.
pub fn item_name(id: &CaseId) -> String {
    format!("{CASE}{id}")
}

/// The case that the team calls `name`, if that is a case's name.
pub fn named_case(name: &str) -> Option<CaseId> {
    name.strip_prefix(CASE)?.parse().ok()
}

impl<R: Records + Clone> CaseStore<R> {
    /// Merges what colleagues have done to a case, or deletes it as one of them has. For a case that
    /// is open, use [`CaseWriter::take_in`](super::CaseWriter::take_in), or its writer is stopped.
    pub async fn take_in(&self, id: &CaseId, arrival: &Arrival) -> Result<(), StorageError> {
        if arrival.is_erased {
            let mut batch = Batch::new();
            outbox::forget(&arrival.name, &mut batch);
            self.delete_with(id, batch).await?;
        }
        if !arrival.facts.is_empty() {
            let here = self.read_if_here(id).await?;
            let copy = here.as_ref().map_or_else(|| CaseCopy::empty(id.clone()), StoredCase::copy);
            self.merge_into(here, copy.with_facts(&arrival.facts)?, Source::Office).await?;
        }
        Ok(())
    }

    /// Merges colleagues' copies of the office's keys. `false` if the arrival is something else.
    pub async fn take_in_keys(&self, arrival: &Arrival) -> Result<bool, StorageError> {
        if arrival.name != OFFICE_KEYS {
            return Ok(false);
        }
        for keys in &arrival.facts {
            self.merge_office_keys(&serde_json::from_slice(keys)?).await?;
        }
        Ok(true)
    }
}

impl<R: Records + Clone> Work for CaseStore<R> {
    async fn names(&self) -> Result<Vec<String>, String> {
        let ids = self.ids().await.map_err(|error| error.to_string())?;
        Ok(ids.iter().map(item_name).chain([OFFICE_KEYS.to_owned()]).collect())
    }

    async fn contents(&self, name: &str) -> Result<Contents, String> {
        let mut contents = Contents::default();
        if name == OFFICE_KEYS {
            let keys = self.office_keys().await;
            let keys = keys.map_err(|error| format!("The office's key is not shared. {error}"))?;
            contents.facts.extend((!keys.is_empty()).then(|| to_json(&keys).into_bytes()));
        }
        let Some(id) = named_case(name) else { return Ok(contents) };
        match self.copy(&id).await {
            Ok(copy) => {
                contents.facts = copy.facts();
                contents.files = CurrentFields::of(&copy.history).blobs();
            }
            Err(StorageError::Missing(_)) => {}
            Err(error) => return Err(format!("Case {id} is not shared. {error}")),
        }
        Ok(contents)
    }

    async fn file(&self, name: &str, hash: Hash) -> Result<Option<Vec<u8>>, String> {
        let Some(id) = named_case(name) else { return Ok(None) };
        let mut file = Vec::new();
        let mut sink = |chunk: &[u8]| {
            file.extend_from_slice(chunk);
            Ok(())
        };
        match self.read_local_blob(&id, hash, &mut sink).await {
            Ok(()) => Ok(Some(file)),
            Err(StorageError::Damaged) => Ok(None),
            Err(error) => Err(format!("A file of case {id} is not shared. {error}")),
        }
    }

    async fn keep_file(&self, name: &str, hash: Hash, bytes: &[u8]) -> Result<(), String> {
        let Some(id) = named_case(name) else { return Ok(()) };
        let kept = self.keep_blob(&id, hash, bytes).await;
        kept.map_err(|error| format!("A file of case {id} was not taken in. {error}"))
    }
}
