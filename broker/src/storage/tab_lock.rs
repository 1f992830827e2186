//! Keeps a case live in one tab at a time, with a Web Lock. The store refuses a stale tab's writes
//! in any case: the lock lets that tab say so at once, before a write has failed.

use attest::request::CaseId;
use web::lock::Lock;

/// Lasts until it is dropped, the tab closes, or another tab takes the case.
pub(crate) struct TabLock {
    _lock: Lock,
}

impl TabLock {
    /// Takes the case from any tab that has it. `lost` is called if another takes it in turn.
    pub(crate) async fn take(id: &CaseId, lost: impl FnOnce() + 'static) -> Option<Self> {
        Some(Self { _lock: Lock::take(&format!("case/{id}"), lost).await? })
    }

    /// `None` if the case is open in any tab, this one included.
    pub(crate) async fn if_free(id: &CaseId) -> Option<Self> {
        Some(Self { _lock: Lock::if_free(&format!("case/{id}")).await? })
    }
}
