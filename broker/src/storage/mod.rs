//! The cases' store in this browser, and the lock that keeps a case to one tab.

pub(crate) mod database;
mod tab_lock;

use attest::{
    encoding::{Hash, random_bytes},
    request::CaseId,
};
use casework::{StorageError, store::item_name};
use sync::{SyncError, Team};
use ui::{
    later::{Job, NotLoaded},
    store::Store,
    vault::records::RecordError,
};
use wasm_split_helpers::wasm_split;

pub(crate) use tab_lock::TabLock;

pub(crate) type CaseStore = casework::store::CaseStore<Store>;
pub(crate) type CaseWriter = casework::store::CaseWriter<Store>;

/// A colleague's document is fetched from the team's host when it is first read.
pub(crate) fn case_store(records: Store, team: Team<Store>) -> CaseStore {
    let store = CaseStore::new(records, web::now, || Hash(random_bytes(&mut web::rng())));
    store.fetching_blobs(move |id, hash| {
        let team = team.clone();
        Box::pin(async move {
            let fetched = async { fetch(team, id, hash).await?.await }.await;
            fetched.map_err(|error| match error.downcast_ref() {
                Some(SyncError::NoTeam) => StorageError::Damaged,
                _ => RecordError::Storage(error.to_string()).into(),
            })
        })
    })
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(records, fallible)]
fn fetch(team: Team<Store>, id: CaseId, hash: Hash) -> Result<Job<Vec<u8>>, NotLoaded> {
    Ok(Box::pin(async move { Ok(team.fetch_file(&teamwork::Host, &item_name(&id), hash).await?) }))
}
