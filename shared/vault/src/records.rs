//! What code that knows no browser needs from a store of encrypted records.

use attest::encoding::{Hash, to_json};
use serde::Serialize;

use crate::VaultError;

/// An ordered map from keys to records that are encrypted at rest.
#[expect(async_fn_in_trait, reason = "a store never leaves its thread")]
pub trait Records {
    /// The record with this key.
    async fn read(&self, key: &str) -> Result<Option<Record>, RecordError>;

    /// The first `limit` records whose keys start with `prefix`, all as they were at one moment.
    async fn read_range(&self, prefix: &str, limit: u32) -> Result<Vec<Record>, RecordError>;

    /// Every key that starts with `prefix`, in order. Nothing is decrypted.
    async fn read_keys(&self, prefix: &str) -> Result<Vec<String>, RecordError>;

    /// Returns once all of the batch is on the disk, or none of it is. Gives the revision of the
    /// last record that the batch stores.
    async fn commit(&self, batch: &Batch) -> Result<Option<Revision>, RecordError>;
}

/// One record as it was read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Record {
    /// The record's name, which is stored in the clear.
    pub key: String,
    /// A record that does not decrypt does not keep its neighbours from being read.
    pub contents: Result<Vec<u8>, VaultError>,
    /// For [`Batch::require`].
    pub revision: Revision,
}

impl Record {
    /// For an implementation of [`Records`].
    pub fn new(key: String, contents: Result<Vec<u8>, VaultError>, revision: Revision) -> Self {
        Self { key, contents, revision }
    }
}

/// Why a store could not be read or written at all.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A condition of the batch did not hold.
    #[error("Another tab changed this first. Nothing was overwritten. Try again.")]
    Conflict,
    /// The store's own account of its failure, written for the user.
    #[error("{0}")]
    Storage(String),
}

/// Identifies one write of a record. Writing the same value again gives another revision.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Revision(Hash);

impl Revision {
    /// The revision of an encrypted record. It starts with a random nonce, so its start is enough.
    pub fn of(sealed: &[u8]) -> Self {
        Self(Hash::of(&sealed[..sealed.len().min(32)]))
    }
}

/// One step of a [`Batch`].
#[derive(Debug, Clone)]
pub enum Operation {
    /// Stores a record, in place of any with its key.
    Put(String, Vec<u8>),
    /// Stores a record. The batch is a conflict if one has its key.
    Insert(String, Vec<u8>),
    /// Deletes the record with this key, if there is one.
    Delete(String),
    /// Deletes every record whose key starts with this.
    DeletePrefix(String),
}

/// Changes that are stored all together or not at all. Keys are stored in the clear, so they must
/// say nothing about anyone.
#[derive(Debug, Default)]
pub struct Batch {
    conditions: Vec<(String, Option<Revision>)>,
    operations: Vec<Operation>,
}

impl Batch {
    /// A batch that does nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores `value` as JSON.
    pub fn put(&mut self, key: impl Into<String>, value: &impl Serialize) -> &mut Self {
        self.put_bytes(key, to_json(value).into_bytes())
    }

    /// Stores `bytes` as they are.
    pub fn put_bytes(&mut self, key: impl Into<String>, bytes: Vec<u8>) -> &mut Self {
        self.operations.push(Operation::Put(key.into(), bytes));
        self
    }

    /// Like [`Self::put`], but the batch is a conflict if the record exists.
    pub fn insert(&mut self, key: impl Into<String>, value: &impl Serialize) -> &mut Self {
        self.operations.push(Operation::Insert(key.into(), to_json(value).into_bytes()));
        self
    }

    /// The batch is a conflict unless the record is at this revision or, for `None`, is absent.
    pub fn require(&mut self, key: impl Into<String>, revision: Option<Revision>) -> &mut Self {
        self.conditions.push((key.into(), revision));
        self
    }

    /// Deletes the record with this key, if there is one.
    pub fn delete(&mut self, key: impl Into<String>) -> &mut Self {
        self.operations.push(Operation::Delete(key.into()));
        self
    }

    /// Deletes every record whose key starts with `prefix`.
    pub fn delete_prefix(&mut self, prefix: impl Into<String>) -> &mut Self {
        self.operations.push(Operation::DeletePrefix(prefix.into()));
        self
    }

    /// What [`Self::require`] was given.
    pub fn conditions(&self) -> &[(String, Option<Revision>)] {
        &self.conditions
    }

    /// The changes, in the order in which they must be made.
    pub fn operations(&self) -> &[Operation] {
        &self.operations
    }
}
