//! All of a case that travels between devices, and how two copies merge.

use std::collections::BTreeMap;

use attest::{calendar::Timestamp, encoding::Hash, request::CaseId, watch::Memory};
use screening::ledger::{Chain, Event, Ledger};

use crate::{
    StorageError,
    fields::{self, CurrentFields},
    folder::{Folder, Screening},
    history::{Act, History},
};

/// One device's copy of a case, without its blobs. Copies that have merged with each other are
/// equal, in whatever order that happened.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseCopy {
    pub(crate) id: CaseId,
    pub(crate) history: History,
    /// As [`Chain::union`] gives them.
    pub(crate) chains: Vec<Chain>,
    /// The latest release file that has been seen, by the locator of its request.
    pub(crate) memories: BTreeMap<Hash, Memory>,
}

impl CaseCopy {
    /// A format 1 case becomes one entry, and its ledger the first chain. The same case gives the
    /// same entry on every device, so copies that were migrated apart still merge cleanly.
    pub(crate) fn from_format_1(folder: &Folder, ledger: Chain) -> Self {
        let times = ledger.entries().iter().map(|entry| entry.at);
        let times = times.chain(folder.case.requests.values().map(|requested| requested.made));
        // Of two such copies that differ, the one that was worked on last is used.
        let at = times.fold(folder.opened, Timestamp::max);
        let mut history = History::default();
        history.add(Act {
            at,
            author: None,
            fields: fields::of_format_1(folder),
            occurrence: None,
        });
        Self {
            id: folder.case.id.clone(),
            history,
            chains: Chain::union([ledger]),
            memories: folder.memories().collect(),
        }
    }

    /// The case's id.
    pub fn id(&self) -> &CaseId {
        &self.id
    }

    /// What people and assistants did.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Every chain, to read.
    pub fn ledger(&self) -> Ledger {
        Ledger::of_chains(Chain::new(&self.id, None), self.chains.clone())
    }

    /// The case as its history and its ledger say that it stands.
    pub fn folder(&self) -> Result<Folder, StorageError> {
        let mut folder = CurrentFields::of(&self.history).folder(&self.id, &self.memories)?;
        let ledger = self.ledger();
        for entry in ledger.entries() {
            match &entry.event {
                // A colleague may have been following a request that has since been replaced.
                Event::Release(it) if folder.locator(&it.agency) != Some(it.locator) => {}
                _ => folder.note(entry),
            }
        }
        folder.screening = Some(Screening::guess(&ledger));
        Ok(folder)
    }

    /// Takes in all that `other`, a copy of the same case, has.
    pub(crate) fn merge(&mut self, other: Self) {
        let entries = self.history.entries().iter().chain(other.history.entries());
        self.history = History::of(entries.cloned()).0;
        self.chains = Chain::union(self.chains.drain(..).chain(other.chains));
        for (locator, theirs) in other.memories {
            self.remember(locator, theirs);
        }
    }

    pub(crate) fn remember(&mut self, locator: Hash, theirs: Memory) {
        let mine = self.memories.entry(locator).or_default();
        mine.hosted |= theirs.hosted;
        mine.latest = [mine.latest, theirs.latest]
            .into_iter()
            .flatten()
            .max_by_key(|it| (it.generation, it.sequence, it.withdrawn, it.key));
    }
}
