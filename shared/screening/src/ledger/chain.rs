//! One device's part of a ledger, and how several parts read as one.

use std::collections::BTreeMap;

use attest::{calendar::Timestamp, encoding::Hash, request::CaseId};

use super::{Broken, Entry, Event};

/// Entries whose hashes have been checked, each covering the one before it.
#[derive(Debug, Clone, PartialEq)]
pub struct Chain {
    name: Option<Hash>,
    entries: Vec<Entry>,
    head: Hash,
}

impl Chain {
    /// An empty chain. A case's first chain has no name, and each later one has a random name.
    ///
    /// The first hash covers the case's id, so one case's chain does not open as another's. Stored
    /// ledgers depend on these two texts, so they stay the same whatever the format.
    pub fn new(case: &CaseId, name: Option<Hash>) -> Self {
        let seed = match name {
            None => format!("attestry ledger 1 {case}"),
            Some(name) => format!("attestry ledger chain {name} {case}"),
        };
        Self { name, entries: Vec::new(), head: Hash::of(seed) }
    }

    /// Checks stored entries.
    pub fn open(
        case: &CaseId,
        name: Option<Hash>,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Result<Self, Broken> {
        let mut chain = Self::new(case, name);
        entries.into_iter().try_for_each(|entry| chain.check_and_push(entry))?;
        Ok(chain)
    }

    /// Adds a stored entry, if it is the one that follows the last.
    pub fn check_and_push(&mut self, entry: Entry) -> Result<(), Broken> {
        let expected = self.draft(entry.at, entry.event);
        if (expected.number, expected.hash) != (entry.number, entry.hash) {
            return Err(Broken(expected.number));
        }
        self.push(expected);
        Ok(())
    }

    /// Every entry of `chains`, in as few chains as hold them and in an order that does not depend
    /// on the order given.
    ///
    /// Two copies of one chain can both have grown, as when a format 1 case was worked on at two
    /// computers. Both branches are then kept.
    pub fn union(chains: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut union: Vec<Self> = Vec::new();
        for chain in chains.into_iter().filter(|chain| !chain.entries.is_empty()) {
            if !union.iter().any(|kept| kept.extends(&chain)) {
                union.retain(|kept| !chain.extends(kept));
                union.push(chain);
            }
        }
        union.sort_by_key(|chain| (chain.name, chain.head));
        union
    }

    /// `None` for the case's first chain.
    pub fn name(&self) -> Option<Hash> {
        self.name
    }

    /// Oldest first, numbered from 1.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The hash that the next entry will cover.
    pub fn head(&self) -> Hash {
        self.head
    }

    pub(super) fn draft(&self, at: Timestamp, event: Event) -> Entry {
        Entry::chained(self.head, self.entries.last().map_or(1, |last| last.number + 1), at, event)
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.head = entry.hash;
        self.entries.push(entry);
    }

    /// Whether this has every entry of `other`, which is not empty.
    fn extends(&self, other: &Self) -> bool {
        self.entries.get(other.entries.len() - 1).is_some_and(|entry| entry.hash == other.head)
    }
}

/// The entries of several chains as one numbered list. Each chain's entries keep their order.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Timeline {
    entries: Vec<Entry>,
    /// Each entry's number in this list, by its hash.
    numbers: BTreeMap<Hash, u32>,
}

impl Timeline {
    pub(super) fn of<'a>(chains: impl Iterator<Item = &'a Chain>) -> Self {
        let mut timeline = Self::default();
        let mut unread: Vec<_> = chains.map(|chain| (chain, chain.entries())).collect();
        loop {
            let next = unread.iter_mut().filter(|(_, rest)| !rest.is_empty());
            let next = next.min_by_key(|(chain, rest)| (rest[0].at, chain.name, rest[0].hash));
            let Some((chain, rest)) = next else { return timeline };
            timeline.push(chain, &rest[0]);
            *rest = &rest[1..];
        }
    }

    /// Adds `entry` of `chain`, unless another branch of that chain has brought it already.
    pub(super) fn push(&mut self, chain: &Chain, entry: &Entry) {
        if self.numbers.contains_key(&entry.hash) {
            return;
        }
        let number = self.entries.last().map_or(1, |last| last.number + 1);
        let mut renumbered = Entry { number, ..entry.clone() };
        if let Event::Replied { asked, .. } = &mut renumbered.event {
            let question = chain.entries.iter().rfind(|earlier| earlier.number == *asked);
            *asked = question.and_then(|it| self.numbers.get(&it.hash)).copied().unwrap_or(0);
        }
        self.numbers.insert(entry.hash, number);
        self.entries.push(renumbered);
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }
}
