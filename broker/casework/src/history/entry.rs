//! One thing that a person or an assistant did.

use std::collections::BTreeMap;

use attest::{
    calendar::Timestamp,
    encoding::{Hash, to_json},
};
use screening::ledger::Actor;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ExportedPacket;
use crate::{StorageError, place::Place};

const FORMAT: u32 = 1;

/// Values by the name of their field. `null` removes a field's value.
pub type Fields = BTreeMap<String, Value>;

/// Who made an entry.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Author {
    /// A random id of the browser profile.
    pub device: Hash,
    /// The name under the workbench's Settings. Nothing verifies it, and it may be empty.
    pub name: String,
    /// Whether that person acted, or an assistant at their workbench.
    pub actor: Actor,
}

/// Something that happened and that no field holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Occurrence {
    /// The case was created.
    Started,
    /// The case was saved as a file for a colleague.
    Exported,
    /// The caseworker chose between values that two people had given one field.
    Chose,
    /// A deleted case was imported again, and its withdrawals were put back.
    WithdrawalsRestored,
    /// Assistant access was switched on.
    AccessGiven,
    /// Assistant access was switched off.
    AccessEnded,
    /// An assistant asked for a release form, and the wait for the caseworker ended.
    ReleaseProposed {
        /// The agency that the form would go to.
        agency: String,
        /// What became of it.
        ending: Ending,
    },
    /// An assistant was told what kinds of document the case has.
    DocumentsListed,
    /// An assistant was told which pages fit a query.
    DocumentsSearched {
        /// As the assistant wrote it.
        query: String,
    },
    /// The wait for a caseworker's decision on a page ended. With [`Ending::Approved`], an
    /// assistant could then read it.
    PageRequested {
        /// The page.
        place: Place,
        /// As the assistant wrote it.
        reason: String,
        /// What became of it.
        ending: Ending,
    },
    /// An assistant was told the type, page and masked preview of what the detector found.
    FindingsListed,
    /// The wait for a caseworker's decision on one found value ended. With [`Ending::Approved`], an
    /// assistant was then told it.
    ValueRequested {
        /// The page that it is on.
        place: Place,
        /// Its type, such as `birth_date`.
        value_type: String,
        /// As the assistant wrote it.
        reason: String,
        /// What became of it.
        ending: Ending,
    },
    /// A redacted packet was saved as a file.
    PacketExported(ExportedPacket),
    /// A kind that a later version has added.
    #[serde(other)]
    Unknown,
}

/// How the wait for a caseworker's decision ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The caseworker agreed.
    Approved,
    /// The caseworker said no.
    Refused,
    /// The dialog was closed, or the assistant gave up.
    Cancelled,
    /// Nobody answered.
    TimedOut,
}

/// What an entry says.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Act {
    /// By the author's clock.
    pub at: Timestamp,
    /// `None` for a format 1 case, which kept no history, as it was found.
    pub author: Option<Author>,
    /// What it sets.
    pub fields: Fields,
    /// What else happened.
    pub occurrence: Option<Occurrence>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    format: u32,
    follows: Vec<Hash>,
    act: Act,
}

/// An act, with the entries that its author knew of. It never changes.
///
/// It is stored and exchanged as the very text that its author wrote, so members that this version
/// does not know are kept, and its id is the same everywhere.
#[derive(Debug, PartialEq)]
pub struct Entry {
    id: Hash,
    text: String,
    follows: Vec<Hash>,
    act: Act,
}

impl Entry {
    pub(super) fn new(follows: Vec<Hash>, act: Act) -> Self {
        let stored = StoredEntry { format: FORMAT, follows, act };
        let text = to_json(&stored);
        Self { id: Hash::of(&text), text, follows: stored.follows, act: stored.act }
    }

    pub(crate) fn parse(text: String) -> Result<Self, StorageError> {
        let StoredEntry { format, follows, act } = serde_json::from_str(&text)?;
        if format > FORMAT {
            return Err(StorageError::Newer);
        }
        Ok(Self { id: Hash::of(&text), text, follows, act })
    }

    /// The SHA-256 of its text.
    pub fn id(&self) -> Hash {
        self.id
    }

    /// What it says.
    pub fn act(&self) -> &Act {
        &self.act
    }

    /// The latest entries that its author had.
    pub fn follows(&self) -> &[Hash] {
        &self.follows
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}
