//! Changes that are stored all together or not at all.

use attest::encoding::{Hash, to_json};
use serde::Serialize;

/// Identifies one write of a record. Writing the same value again gives another revision.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Revision(Hash);

impl Revision {
    /// A record starts with a random nonce, so its start is enough.
    pub(super) fn of(sealed: &[u8]) -> Self {
        Self(Hash::of(&sealed[..sealed.len().min(32)]))
    }
}

pub(super) enum Change {
    Put(String, String),
    Insert(String, String),
    Delete(String),
    DeletePrefix(String),
}

/// Keys are stored in the clear, so they must say nothing about anyone.
#[derive(Default)]
pub struct Batch {
    pub(super) conditions: Vec<(String, Option<Revision>)>,
    pub(super) changes: Vec<Change>,
}

impl Batch {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn put(&mut self, key: impl Into<String>, value: &impl Serialize) -> &mut Self {
        self.changes.push(Change::Put(key.into(), to_json(value)));
        self
    }

    /// Like [`Self::put`], but the batch is a conflict if the record exists.
    pub fn insert(&mut self, key: impl Into<String>, value: &impl Serialize) -> &mut Self {
        self.changes.push(Change::Insert(key.into(), to_json(value)));
        self
    }

    /// The batch is a conflict unless the record is at this revision or, for `None`, is absent.
    pub fn require(&mut self, key: impl Into<String>, revision: Option<Revision>) -> &mut Self {
        self.conditions.push((key.into(), revision));
        self
    }

    pub fn delete(&mut self, key: impl Into<String>) -> &mut Self {
        self.changes.push(Change::Delete(key.into()));
        self
    }

    pub fn delete_prefix(&mut self, prefix: impl Into<String>) -> &mut Self {
        self.changes.push(Change::DeletePrefix(prefix.into()));
        self
    }
}
