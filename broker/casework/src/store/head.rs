//! The one record of a stored case that is rewritten: where its history and its chains end, and
//! what only this device needs to know.

use std::collections::{BTreeMap, BTreeSet};

use attest::{calendar::Day, encoding::Hash, watch::Memory};
use screening::{findings::ReleaseState, ledger::Chain};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::with_unknown_members;
use crate::folder::{Folder, Screening};

/// The version of a stored case. Version 1 is a folder in one record.
pub(super) const FORMAT: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Head {
    format: u32,
    /// The history's latest entries. Hashes alone cannot show that the last entries are gone.
    pub history: Vec<Hash>,
    /// The ledger's chains, by slot.
    pub chains: Vec<ChainHead>,
    /// The slot of the chain that this device adds to, once it has one.
    pub own_chain: Option<usize>,
    pub memories: BTreeMap<Hash, Memory>,
    // The rest are the folder's members of these names, so that a check need not read the ledger.
    news: bool,
    seen: BTreeMap<String, (Hash, ReleaseState)>,
    checked: BTreeMap<String, Day>,
    missed: BTreeSet<String>,
    screening: Option<Screening>,
    /// The record as it was read, for the members that this version does not know.
    #[serde(skip)]
    as_read: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct ChainHead {
    pub name: Option<Hash>,
    pub head: Hash,
}

impl From<&Chain> for ChainHead {
    fn from(chain: &Chain) -> Self {
        Self { name: chain.name(), head: chain.head() }
    }
}

impl Head {
    pub(super) fn new() -> Self {
        Self {
            format: FORMAT,
            history: Vec::new(),
            chains: Vec::new(),
            own_chain: None,
            memories: BTreeMap::new(),
            news: false,
            seen: BTreeMap::new(),
            checked: BTreeMap::new(),
            missed: BTreeSet::new(),
            screening: None,
            as_read: Value::Null,
        }
    }

    pub(super) fn read(record: Value) -> Result<Self, serde_json::Error> {
        let known = Self::deserialize(&record)?;
        Ok(Self { as_read: record, ..known })
    }

    pub(super) fn to_record(&self) -> Value {
        with_unknown_members(self, &self.as_read)
    }

    pub(super) fn has_news(&self) -> bool {
        self.news
    }

    /// Takes what the folder knows and its history does not.
    pub(super) fn take_from(&mut self, folder: &Folder) {
        self.memories.extend(folder.memories());
        self.news = folder.news;
        self.seen.clone_from(&folder.seen);
        self.checked.clone_from(&folder.checked);
        self.missed.clone_from(&folder.missed);
        self.screening = folder.screening;
    }

    /// The reverse of [`Self::take_from`], apart from the memories.
    pub(super) fn give_to(&self, folder: &mut Folder) {
        folder.news = self.news;
        folder.seen.clone_from(&self.seen);
        folder.checked.clone_from(&self.checked);
        folder.missed.clone_from(&self.missed);
        folder.screening = self.screening;
    }
}
