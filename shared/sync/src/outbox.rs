//! Notes of what has changed on this computer. Each is written in the same transaction as its
//! change, so no crash can keep a change from being shared.

use attest::encoding::Hash;
use vault::records::{Batch, Operation, RecordError, Records};

/// Each record under these two holds an item's name.
pub(crate) const CHANGED: &str = "team/changed/";
pub(crate) const DELETED: &str = "team/deleted/";
/// It exists once this computer has started a team, or asked to join one.
pub(crate) const STATE: &str = "team/state";

/// Notes that the item called `name` has changed.
pub fn changed(name: &str, batch: &mut Batch) {
    batch.put_bytes(key(CHANGED, name), name.into());
}

/// Notes that the item is to be erased for the whole team, if there is one.
pub async fn deleted(
    records: &impl Records,
    name: &str,
    batch: &mut Batch,
) -> Result<(), RecordError> {
    forget(name, batch);
    if records.read(STATE).await?.is_some() {
        batch.put_bytes(key(DELETED, name), name.into());
    }
    Ok(())
}

/// Drops the note of a change, for an item that a colleague has erased.
pub fn forget(name: &str, batch: &mut Batch) {
    batch.delete(key(CHANGED, name));
}

/// Whether `batch` notes a change or a deletion.
pub fn is_added_to_by(batch: &Batch) -> bool {
    batch.operations().iter().any(|operation| {
        matches!(operation, Operation::Put(key, _) if key.starts_with(CHANGED) || key.starts_with(DELETED))
    })
}

/// Keys are stored in the clear, so they hold only a hash of the name.
pub(crate) fn key(prefix: &str, name: &str) -> String {
    format!("{prefix}{}", Hash::of(name))
}
