//! The cases' store in this browser, and the lock that keeps a case to one tab.

mod tab_lock;

use attest::encoding::{Hash, random_bytes};
use ui::store::Store;

pub(crate) use tab_lock::TabLock;

pub(crate) type CaseStore = casework::store::CaseStore<Store>;
pub(crate) type CaseWriter = casework::store::CaseWriter<Store>;

pub(crate) fn case_store(records: Store) -> CaseStore {
    CaseStore::new(records, web::now, || Hash(random_bytes(&mut web::rng())))
}
