//! Records that are only in memory, for tests and benchmarks.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{
    VaultError,
    records::{Batch, Operation, Record, RecordError, Records, Revision},
};

/// Nothing is encrypted. Clones share the records.
#[derive(Debug, Clone, Default)]
pub struct MemoryRecords(Rc<RefCell<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    records: BTreeMap<String, Record>,
    writes: u64,
}

impl MemoryRecords {
    /// Makes a record read as one that does not decrypt, for this reason.
    pub fn spoil(&self, key: &str, error: VaultError) {
        if let Some(record) = self.0.borrow_mut().records.get_mut(key) {
            record.contents = Err(error);
        }
    }

    fn with_prefix<T>(&self, prefix: &str, limit: u32, read: impl Fn(&Record) -> T) -> Vec<T> {
        let contents = self.0.borrow();
        let from = contents.records.range(prefix.to_owned()..);
        let found = from.take_while(|(key, _)| key.starts_with(prefix)).take(limit as usize);
        found.map(|(_, record)| read(record)).collect()
    }
}

impl Records for MemoryRecords {
    async fn read(&self, key: &str) -> Result<Option<Record>, RecordError> {
        Ok(self.0.borrow().records.get(key).cloned())
    }

    async fn read_range(&self, prefix: &str, limit: u32) -> Result<Vec<Record>, RecordError> {
        Ok(self.with_prefix(prefix, limit, Record::clone))
    }

    async fn read_keys(&self, prefix: &str) -> Result<Vec<String>, RecordError> {
        Ok(self.with_prefix(prefix, u32::MAX, |record| record.key.clone()))
    }

    async fn commit(&self, batch: &Batch) -> Result<Option<Revision>, RecordError> {
        let Contents { records, writes } = &mut *self.0.borrow_mut();
        let is_stale = |(key, revision): &(String, Option<Revision>)| {
            records.get(key).map(|record| record.revision) != *revision
        };
        let is_taken =
            |it: &Operation| matches!(it, Operation::Insert(key, _) if records.contains_key(key));
        if batch.conditions().iter().any(is_stale) || batch.operations().iter().any(is_taken) {
            return Err(RecordError::Conflict);
        }
        let mut last = None;
        for operation in batch.operations() {
            match operation {
                Operation::Put(key, bytes) | Operation::Insert(key, bytes) => {
                    *writes += 1;
                    let revision = *last.insert(Revision::of(&writes.to_be_bytes()));
                    records
                        .insert(key.clone(), Record::new(key.clone(), Ok(bytes.clone()), revision));
                }
                Operation::Delete(key) => drop(records.remove(key)),
                Operation::DeletePrefix(prefix) => {
                    records.retain(|key, _| !key.starts_with(prefix));
                }
            }
        }
        Ok(last)
    }
}
