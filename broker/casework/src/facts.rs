//! A case as the facts that an office shares. Each is a byte for its kind, and then JSON.

use std::{collections::BTreeMap, rc::Rc};

use attest::{
    encoding::{Hash, to_json},
    request::CaseId,
    watch::Memory,
};
use screening::ledger::{self, Chain};

use crate::{
    StorageError,
    copy::CaseCopy,
    history::{self, History},
};

/// The very text of one of the history's entries.
const HISTORY: u8 = b'h';
/// A chain's name, and one of its entries.
const LEDGER: u8 = b'l';
/// A request's locator, and the latest file that has been seen of its release.
const MEMORY: u8 = b'm';

impl CaseCopy {
    pub(crate) fn empty(id: CaseId) -> Self {
        Self { id, history: History::default(), chains: Vec::new(), memories: BTreeMap::new() }
    }

    /// Each fact comes after those that it follows.
    pub(crate) fn facts(&self) -> Vec<Vec<u8>> {
        let fact = |kind: u8, json: &str| [&[kind], json.as_bytes()].concat();
        let history = self.history.entries().iter().map(|entry| fact(HISTORY, entry.text()));
        let ledger = self.chains.iter().flat_map(|chain| {
            chain.entries().iter().map(move |entry| fact(LEDGER, &to_json(&(chain.name(), entry))))
        });
        let memories = self.memories.iter().map(|memory| fact(MEMORY, &to_json(&memory)));
        history.chain(ledger).chain(memories).collect()
    }

    /// This copy with a colleague's facts. Fails as damaged if one follows something that is missing.
    pub(crate) fn with_facts(mut self, facts: &[Vec<u8>]) -> Result<Self, StorageError> {
        let mut entries = self.history.entries().to_vec();
        for fact in facts {
            match fact.split_first() {
                Some((&HISTORY, text)) => {
                    let text = String::from_utf8(text.to_vec()).map_err(|_| StorageError::Newer)?;
                    entries.push(Rc::new(history::Entry::parse(text)?));
                }
                Some((&LEDGER, json)) => {
                    let (chain, entry) = serde_json::from_slice(json)?;
                    self.add_to_ledger(chain, &entry)?;
                }
                Some((&MEMORY, json)) => {
                    let (locator, memory): (Hash, Memory) = serde_json::from_slice(json)?;
                    self.remember(locator, memory);
                }
                _ => return Err(StorageError::Newer),
            }
        }
        let (history, loose) = History::of(entries);
        if !loose.is_empty() {
            return Err(StorageError::Damaged);
        }
        Ok(Self { history, chains: Chain::union(self.chains), ..self })
    }

    fn add_to_ledger(
        &mut self,
        name: Option<Hash>,
        entry: &ledger::Entry,
    ) -> Result<(), StorageError> {
        let before = entry.number.saturating_sub(1) as usize;
        let mut named: Vec<_> = self.chains.iter_mut().filter(|it| it.name() == name).collect();
        let has_it = |chain: &Chain| chain.entries().get(before).is_some_and(|it| it == entry);
        if named.iter_mut().any(|it| has_it(it) || it.check_and_push(entry.clone()).is_ok()) {
            return Ok(());
        }
        // It starts a chain, or a branch of one that two computers have both added to.
        let starts = named.iter().filter_map(|chain| chain.entries().get(..before));
        let branch =
            |start: &[_]| Chain::open(&self.id, name, start.iter().chain([entry]).cloned());
        let branch = starts.chain([&[][..]]).find_map(|start| branch(start).ok());
        let branch = branch.ok_or(StorageError::Damaged)?;
        self.chains.push(branch);
        Ok(())
    }
}
