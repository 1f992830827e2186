//! Adding and deleting a document, each in one transaction.

use attest::encoding::Hash;
use serde_json::Value;
use vault::{records::Records, stream::Source};

use super::{
    locker::{Locker, read},
    records::{Document, Kind, StoredDocument},
};
use crate::{StorageError, history::Fields, store::CaseWriter};

/// What reading a file found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Contents {
    /// What sort of paper it seems to be.
    pub kind: Kind,
    /// How many pages it has.
    pub pages: usize,
    /// How many of them have pictures that OCR has not read.
    pub unread_pages: usize,
    /// Its name and words, as they are stored.
    pub reading: Vec<u8>,
}

impl Contents {
    /// The contents of a file of `pages`, of which OCR has yet to read `unread_pages`.
    pub fn new(kind: Kind, pages: usize, unread_pages: usize, reading: Vec<u8>) -> Self {
        Self { kind, pages, unread_pages, reading }
    }
}

impl<R: Records + Clone> CaseWriter<R> {
    /// Stores a file with its contents, and gives its hash. If the case has that file already,
    /// nothing changes.
    pub async fn add_document(
        &self,
        file: &(impl Source + ?Sized),
        contents: &Contents,
    ) -> Result<Hash, StorageError> {
        let mut fields = Fields::new();
        let file = self.store_blob(file, &mut fields).await?;
        if Locker::of(&self.history()).document(file).is_none() {
            self.set_contents(file, contents, fields).await?;
        }
        Ok(file)
    }

    /// Stores what reading a document again has found, unless it has been deleted meanwhile.
    pub async fn replace_contents(
        &self,
        file: Hash,
        contents: &Contents,
    ) -> Result<(), StorageError> {
        if Locker::of(&self.history()).document(file).is_none() {
            return Ok(());
        }
        self.set_contents(file, contents, Fields::new()).await
    }

    /// Erases a document's file, name and words here, and from each copy that later merges with
    /// this one.
    pub async fn delete_document(&self, file: Hash) -> Result<(), StorageError> {
        let fields = Fields::from([(Document::field_name(file), Value::Null)]);
        let mut blobs = self.readings_of(file);
        blobs.push(file);
        self.set_fields_and_remove_blobs(fields, &blobs).await
    }

    async fn set_contents(
        &self,
        file: Hash,
        contents: &Contents,
        mut fields: Fields,
    ) -> Result<(), StorageError> {
        let Contents { kind, pages, unread_pages, .. } = *contents;
        let reading = self.store_blob(&contents.reading[..], &mut fields).await?;
        fields.extend(StoredDocument { kind, pages, unread_pages, reading }.field(file));
        let mut outdated = self.readings_of(file);
        outdated.retain(|earlier| *earlier != reading);
        self.set_fields_and_remove_blobs(fields, &outdated).await
    }

    /// The stored readings of `file`, which colleagues may each have made. Two files can read
    /// alike, so one that another document uses is left out.
    fn readings_of(&self, file: Hash) -> Vec<Hash> {
        let history = self.history();
        let name = Document::field_name(file);
        let stored = history.values_of(&name).filter_map(read::<StoredDocument>);
        let ever: Vec<_> = stored.map(|it| it.reading).collect();
        let others = Locker::of(&history).documents;
        let is_shared =
            |blob: &Hash| others.iter().any(|it| it.file != file && it.reading == *blob);
        self.blobs().into_iter().filter(|blob| ever.contains(blob) && !is_shared(blob)).collect()
    }
}
