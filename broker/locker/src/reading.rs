//! A document's name and words, as they are stored beside its file.

use attest::encoding::to_json;
use casework::{StorageError, documents::Contents};
use pagetext::{Format, Page, Pictures};
use serde::{Deserialize, Serialize};

use crate::kind;

const FORMAT: u32 = 1;

/// What reading a file found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// The file's name, which often names a person.
    pub name: String,
    /// What kind of file it is.
    pub file_format: Format,
    /// What opens the file, kept so that a colleague can view it too.
    pub password: Option<String>,
    /// Each page's words.
    pub pages: Vec<Page>,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    reading: T,
}

impl Reading {
    /// See the fields.
    pub fn new(
        name: String,
        file_format: Format,
        password: Option<String>,
        pages: Vec<Page>,
    ) -> Self {
        Self { name, file_format, password, pages }
    }

    /// Reads what [`Self::to_contents`] gave to be stored.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StorageError> {
        match serde_json::from_slice::<Stored<Self>>(bytes) {
            Ok(Stored { format: FORMAT, reading }) => Ok(reading),
            _ => match serde_json::from_slice::<Stored<serde::de::IgnoredAny>>(bytes) {
                Ok(stored) if stored.format > FORMAT => Err(StorageError::Newer),
                _ => Err(StorageError::Damaged),
            },
        }
    }

    /// What to store, with a guess at the kind of document.
    pub fn to_contents(&self) -> Contents {
        let unread = self.pages.iter().filter(|page| page.pictures == Pictures::Unread).count();
        let bytes = to_json(&Stored { format: FORMAT, reading: self }).into_bytes();
        Contents::new(kind::guess(&self.pages), self.pages.len(), unread, bytes)
    }

    /// A page, counted from 1.
    pub fn page(&self, number: usize) -> Option<&Page> {
        self.pages.get(number.checked_sub(1)?)
    }
}
