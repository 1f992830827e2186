//! Reading a stored case of any format, and checking it.

use std::rc::Rc;

use attest::request::CaseId;
use screening::ledger::{self, Broken, Chain};
use serde::Deserialize;
use serde_json::Value;
use vault::records::{Record, Revision};

use super::{
    head::{ChainHead, FORMAT, Head},
    keys::CaseRecord,
};
use crate::{
    StorageError,
    copy::CaseCopy,
    fields::CurrentFields,
    folder::Folder,
    history::{self, History},
};

/// As much of a stored case as is sound.
pub(super) struct StoredCase {
    pub id: CaseId,
    pub head: Head,
    pub revision: Revision,
    pub history: History,
    /// By slot.
    pub chains: Vec<Chain>,
    /// It is in format 1, so its history's one entry has yet to be stored.
    pub is_format_1: bool,
    /// The first thing that is wrong with it.
    pub damage: Option<StorageError>,
    /// Entries that come after a gap. A copy that fills the gap makes them sound again.
    pub loose_history: Vec<Rc<history::Entry>>,
    pub loose_ledger: Vec<ledger::Entry>,
}

/// A case's records, decrypted and parsed.
#[derive(Default)]
struct Parts {
    head: Option<(Option<Value>, Revision)>,
    history: Vec<Rc<history::Entry>>,
    ledger: Vec<(usize, ledger::Entry)>,
}

impl Parts {
    /// A record that does not decrypt is left out, and then shows as a gap.
    fn of(records: Vec<Record>) -> Result<Self, StorageError> {
        let mut parts = Self::default();
        for Record { key, contents, revision, .. } in records {
            let contents = match contents.map_err(StorageError::from) {
                Err(StorageError::Damaged) => None,
                other => Some(other?),
            };
            match (CaseRecord::of(&key), contents) {
                (Some(CaseRecord::Head), contents) => {
                    let head = contents.map(|json| serde_json::from_slice(&json)).transpose()?;
                    parts.head = Some((head, revision));
                }
                (Some(CaseRecord::HistoryEntry), Some(json)) => {
                    let text = String::from_utf8(json).map_err(|_| StorageError::Newer)?;
                    parts.history.push(Rc::new(history::Entry::parse(text)?));
                }
                (Some(CaseRecord::LedgerEntry { slot }), Some(json)) => {
                    parts.ledger.push((slot, serde_json::from_slice(&json)?));
                }
                _ => {}
            }
        }
        Ok(parts)
    }
}

impl StoredCase {
    /// Fails only if the case is missing or newer. Check [`Self::damage`] before using it.
    pub(super) fn of(id: &CaseId, records: Vec<Record>) -> Result<Self, StorageError> {
        let parts = Parts::of(records)?;
        let (record, revision) = parts.head.ok_or_else(|| StorageError::Missing(id.clone()))?;
        let (history, loose_history) = History::of(parts.history);
        let mut case = Self {
            id: id.clone(),
            head: Head::new(),
            revision,
            history,
            chains: Vec::new(),
            is_format_1: false,
            damage: None,
            loose_history,
            loose_ledger: Vec::new(),
        };
        match record {
            None => {
                case.damage = Some(StorageError::Damaged);
                case.head.chains.push((&Chain::new(id, None)).into());
                case.read_chains(parts.ledger);
            }
            Some(record) if record["format"] == 1 => {
                case.read_format_1(&Folder::deserialize(&record)?, parts.ledger);
            }
            Some(record) if record["format"] == FORMAT => {
                case.head = Head::read(record)?;
                if case.history.latest() != case.head.history {
                    case.damage = Some(StorageError::Damaged);
                }
                case.read_chains(parts.ledger);
            }
            Some(_) => return Err(StorageError::Newer),
        }
        Ok(case)
    }

    fn read_format_1(&mut self, folder: &Folder, entries: Vec<(usize, ledger::Entry)>) {
        self.is_format_1 = true;
        self.head.chains.push(ChainHead { name: None, head: folder.head });
        self.head.own_chain = Some(0);
        self.head.take_from(folder);
        self.read_chains(entries);
        self.history = CaseCopy::from_format_1(folder, self.chains[0].clone()).history;
        self.head.history = self.history.latest();
    }

    fn read_chains(&mut self, entries: Vec<(usize, ledger::Entry)>) {
        self.chains = self.head.chains.iter().map(|it| Chain::new(&self.id, it.name)).collect();
        for (slot, entry) in entries {
            let pushed = self.chains.get_mut(slot).map(|chain| chain.check_and_push(entry.clone()));
            if pushed != Some(Ok(())) {
                self.loose_ledger.push(entry);
            }
        }
        for (chain, stored) in self.chains.iter().zip(&self.head.chains) {
            if chain.head() != stored.head {
                let number = chain.entries().last().map_or(1, |last| last.number + 1);
                self.damage.get_or_insert(Broken(number).into());
            }
        }
    }

    /// Refuses a case with any damage.
    pub(super) fn sound(mut self) -> Result<Self, StorageError> {
        self.damage.take().map_or(Ok(self), Err)
    }

    pub(super) fn folder(&self) -> Result<Folder, StorageError> {
        let mut folder = CurrentFields::of(&self.history).folder(&self.id, &self.head.memories)?;
        self.head.give_to(&mut folder);
        Ok(folder)
    }

    pub(super) fn copy(&self) -> CaseCopy {
        CaseCopy {
            id: self.id.clone(),
            history: self.history.clone(),
            chains: Chain::union(self.chains.iter().cloned()),
            memories: self.head.memories.clone(),
        }
    }
}
