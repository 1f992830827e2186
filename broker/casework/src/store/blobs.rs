//! Files that belong to a case, such as documents. They are stored in chunks apart from its JSON,
//! and are never in memory whole. The history names each by its SHA-256.

use std::{io, mem};

use attest::{encoding::Hash, request::CaseId};
use screening::ledger::Actor;
use serde_json::Value;
use sha2::{Digest, Sha256};
use vault::{
    records::{Batch, RecordError, Records},
    stream::Source,
};

use super::{CaseStore, CaseWriter, keys, writer::Update};
use crate::{
    StorageError,
    fields::{CurrentFields, values::BLOB},
    history::{Fields, History},
};

const CHUNK_BYTES: usize = 256 * 1024;
const CHUNKS_PER_WRITE: u32 = 16;

/// Stores one blob, a chunk at a time. It counts as stored only after [`Self::finish`], and an
/// attempt that was cut short is overwritten by the next.
pub(crate) struct BlobWriter<'a, R> {
    records: &'a R,
    prefix: String,
    hash: Hash,
    hasher: Sha256,
    chunks: u32,
    batch: Batch,
}

impl<R: Records> BlobWriter<'_, R> {
    pub(crate) async fn push(&mut self, chunk: Vec<u8>) -> Result<(), StorageError> {
        self.hasher.update(&chunk);
        self.batch.put_bytes(chunk_key(&self.prefix, self.chunks), chunk);
        self.chunks += 1;
        if self.chunks.is_multiple_of(CHUNKS_PER_WRITE) {
            self.records.commit(&mem::take(&mut self.batch)).await?;
        }
        Ok(())
    }

    /// Fails as damaged, and stores nothing, if the chunks do not have the expected hash.
    pub(crate) async fn finish(mut self) -> Result<(), StorageError> {
        if Hash(self.hasher.finalize().into()) != self.hash {
            self.records.commit(Batch::new().delete_prefix(self.prefix)).await?;
            return Err(StorageError::Damaged);
        }
        self.batch.put(whole_key(&self.prefix), &self.chunks);
        Ok(self.records.commit(&self.batch).await.map(drop)?)
    }
}

impl<R: Records + Clone> CaseStore<R> {
    /// Writes a blob's chunks to `sink`, in order.
    pub async fn read_blob(
        &self,
        id: &CaseId,
        hash: Hash,
        sink: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), StorageError> {
        let whole = whole_key(&self.blob_prefix(id, hash).await?);
        if let Some(fetch) = &self.fetch_blob
            && self.records.read(&whole).await?.is_none()
        {
            self.keep_blob(id, hash, &fetch(id.clone(), hash).await?).await?;
        }
        self.read_local_blob(id, hash, sink).await
    }

    /// Stores a blob that was fetched. Fails as damaged if `bytes` do not have this hash.
    pub(super) async fn keep_blob(
        &self,
        id: &CaseId,
        hash: Hash,
        bytes: &[u8],
    ) -> Result<(), StorageError> {
        let Some(mut blob) = self.blob_writer(id, hash).await? else { return Ok(()) };
        for chunk in bytes.chunks(CHUNK_BYTES) {
            blob.push(chunk.to_vec()).await?;
        }
        blob.finish().await
    }

    pub(super) async fn read_local_blob(
        &self,
        id: &CaseId,
        hash: Hash,
        sink: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), StorageError> {
        let prefix = self.blob_prefix(id, hash).await?;
        let chunks: u32 = self.get(&whole_key(&prefix)).await?.ok_or(StorageError::Damaged)?;
        for number in 0..chunks {
            let record = self.records.read(&chunk_key(&prefix, number)).await?;
            sink(&record.ok_or(StorageError::Damaged)?.contents?).map_err(failed)?;
        }
        Ok(())
    }

    /// `None` if the blob is stored already, and every chunk of it can be read.
    pub(crate) async fn blob_writer(
        &self,
        id: &CaseId,
        hash: Hash,
    ) -> Result<Option<BlobWriter<'_, R>>, StorageError> {
        match self.read_local_blob(id, hash, &mut |_| Ok(())).await {
            Err(StorageError::Damaged) => {}
            other => return other.map(|()| None),
        }
        let prefix = self.blob_prefix(id, hash).await?;
        let mut batch = Batch::new();
        batch.delete_prefix(&prefix);
        let records = &self.records;
        Ok(Some(BlobWriter { records, prefix, hash, hasher: Sha256::new(), chunks: 0, batch }))
    }

    pub(super) async fn delete_removed_blobs(
        &self,
        id: &CaseId,
        history: &History,
        batch: &mut Batch,
    ) -> Result<(), StorageError> {
        for (hash, is_kept) in CurrentFields::of(history).blobs() {
            if !is_kept {
                batch.delete_prefix(self.blob_prefix(id, hash).await?);
            }
        }
        Ok(())
    }

    async fn blob_prefix(&self, id: &CaseId, hash: Hash) -> Result<String, StorageError> {
        let name = Hash::of([self.device().await?.blob_salt.0, hash.0].concat());
        Ok(format!("{}{name}/", keys::blobs(id)))
    }
}

impl<R: Records + Clone> CaseWriter<R> {
    /// The hashes of the case's blobs.
    pub fn blobs(&self) -> Vec<Hash> {
        kept_blobs(&self.history())
    }

    /// Stores a file with the case, and gives its hash. The same file is stored once.
    pub async fn add_blob(&self, file: &(impl Source + ?Sized)) -> Result<Hash, StorageError> {
        let mut fields = Fields::new();
        let hash = self.store_blob(file, &mut fields).await?;
        self.set_fields(Actor::Caseworker, fields).await?;
        Ok(hash)
    }

    /// Writes a blob's chunks to `sink`, in order.
    pub async fn read_blob(
        &self,
        hash: Hash,
        sink: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), StorageError> {
        let id = self.folder().case.id.clone();
        self.store.read_blob(&id, hash, sink).await
    }

    /// Erases a blob here, and from each copy that later merges with this one.
    pub async fn remove_blob(&self, hash: Hash) -> Result<(), StorageError> {
        self.set_fields_and_remove_blobs(Fields::new(), &[hash]).await
    }

    /// Stores a file's chunks, and adds to `fields` the one that makes it a blob of the case.
    pub(crate) async fn store_blob(
        &self,
        file: &(impl Source + ?Sized),
        fields: &mut Fields,
    ) -> Result<Hash, StorageError> {
        let offsets = || (0..file.size()).step_by(CHUNK_BYTES);
        let mut hasher = Sha256::new();
        for offset in offsets() {
            hasher.update(file.read_at(offset, CHUNK_BYTES).await.map_err(failed)?);
        }
        let hash = Hash(hasher.finalize().into());
        let id = self.folder().case.id.clone();
        if let Some(mut blob) = self.store.blob_writer(&id, hash).await? {
            for offset in offsets() {
                blob.push(file.read_at(offset, CHUNK_BYTES).await.map_err(failed)?).await?;
            }
            blob.finish().await?;
        }
        fields.insert(field_name(hash), file.size().into());
        Ok(hash)
    }

    /// Sets `fields` and erases the `removed` blobs in one transaction, as the caseworker.
    pub(crate) async fn set_fields_and_remove_blobs(
        &self,
        fields: Fields,
        removed: &[Hash],
    ) -> Result<(), StorageError> {
        let id = self.folder().case.id.clone();
        let mut update = Update { fields, ..Update::default() };
        for &hash in removed {
            update.fields.insert(field_name(hash), Value::Null);
            update.batch.delete_prefix(self.store.blob_prefix(&id, hash).await?);
        }
        self.update(update).await
    }
}

pub(crate) fn kept_blobs(history: &History) -> Vec<Hash> {
    let blobs = CurrentFields::of(history).blobs().into_iter();
    blobs.filter_map(|(hash, is_kept)| is_kept.then_some(hash)).collect()
}

fn field_name(hash: Hash) -> String {
    format!("{BLOB}/{hash}")
}

fn chunk_key(prefix: &str, number: u32) -> String {
    format!("{prefix}{number:010}")
}

fn whole_key(prefix: &str) -> String {
    format!("{prefix}whole")
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn failed(error: io::Error) -> StorageError {
    RecordError::Storage(error.to_string()).into()
}
