//! Where an inbox keeps each kind of object, in a folder or a bucket.

use std::{fmt::Display, io, str::FromStr, sync::Arc};

use attest::calendar::Timestamp;
use site::folder::INBOX_FOLDER;

use crate::host::listed::ListedObjects;

/// A kind of object. Each is named by a locator, or by a commitment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shelf {
    /// The secret of a withdrawal.
    Withdrawn,
    /// Marks a withdrawal of a request that the host has not seen.
    Unmatched,
    /// Marks a request that a clerk has dealt with, so that it cannot be sent again.
    Cleared,
    /// Marks a waiting request that a desk has read.
    Fetched,
    /// A sealed request.
    Waiting,
}

impl Shelf {
    pub(super) const ALL: [Self; 5] =
        [Self::Withdrawn, Self::Unmatched, Self::Cleared, Self::Fetched, Self::Waiting];

    /// The full name of the object that is called `name` on this shelf.
    pub(super) fn object(self, name: &impl Display) -> String {
        format!("{INBOX_FOLDER}/{}/{name}", self.folder())
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Withdrawn => "withdrawn",
            Self::Unmatched => "unmatched",
            Self::Cleared => "cleared",
            Self::Fetched => "fetched",
            Self::Waiting => "waiting",
        }
    }
}

pub(super) struct Shelves(pub Arc<dyn ListedObjects>);

impl Shelves {
    pub(super) fn read(&self, kind: Shelf, name: &impl Display) -> io::Result<Option<Vec<u8>>> {
        self.0.read(&kind.object(name))
    }

    pub(super) fn has(&self, kind: Shelf, name: &impl Display) -> io::Result<bool> {
        Ok(self.read(kind, name)?.is_some())
    }

    /// Gives `false`, and changes nothing, if the object exists.
    pub(super) fn create(
        &self,
        kind: Shelf,
        name: &impl Display,
        bytes: &[u8],
    ) -> io::Result<bool> {
        self.0.create(&kind.object(name), bytes)
    }

    pub(super) fn delete(&self, kind: Shelf, name: &impl Display) -> io::Result<()> {
        self.0.delete(&kind.object(name))
    }

    /// Each object's name and when it was written, oldest first.
    pub(super) fn list<Name: FromStr>(&self, kind: Shelf) -> io::Result<Vec<(Name, Timestamp)>> {
        let mut listed = self.0.list(&format!("{INBOX_FOLDER}/{}", kind.folder()))?;
        listed.sort_by(|a, b| (a.written, &a.name).cmp(&(b.written, &b.name)));
        let named = listed.iter().filter_map(|it| Some((it.name.parse().ok()?, it.timestamp())));
        Ok(named.collect())
    }
}
