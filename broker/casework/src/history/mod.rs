//! What was done in a case: a set of entries that only grows, and so merges by union.
//!
//! An entry sets named fields. A field's value is the one from its latest entry, and it has several
//! if their authors did not know of each other. The history does not know what a field means, so a
//! feature keeps its state here by choosing names of its own.

mod entry;
mod exported;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use attest::encoding::Hash;
use serde_json::Value;

pub use entry::{Act, Author, Ending, Entry, Fields, Occurrence};
pub use exported::ExportedPacket;

/// Entries in an order that is the same on every device: each after those that it follows, and
/// otherwise by time.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct History {
    entries: Vec<Rc<Entry>>,
    /// Each entry's place in that order, by its id.
    places: BTreeMap<Hash, usize>,
}

/// A value that an entry gave a field, and that no later entry has replaced.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Candidate<'a> {
    /// The entry that gave it.
    pub entry: &'a Entry,
    /// That entry's place in [`History::entries`].
    pub place: usize,
    /// `null` if the entry removed the value.
    pub value: &'a Value,
}

impl History {
    /// The history of these entries, and those that it leaves out because an entry that they follow
    /// is missing. Repeats count once.
    pub fn of(entries: impl IntoIterator<Item = Rc<Entry>>) -> (Self, Vec<Rc<Entry>>) {
        let mut waiting: BTreeMap<_, _> = entries.into_iter().map(|it| (it.id(), it)).collect();
        let mut followers: BTreeMap<Hash, Vec<Hash>> = BTreeMap::new();
        let mut ready = BTreeSet::new();
        for entry in waiting.values() {
            for earlier in entry.follows() {
                followers.entry(*earlier).or_default().push(entry.id());
            }
            if entry.follows().is_empty() {
                ready.insert((entry.act().at, entry.id()));
            }
        }
        let mut history = Self::default();
        while let Some((_, id)) = ready.pop_first() {
            if let Some(entry) = waiting.remove(&id) {
                history.push(entry);
            }
            let next = followers.get(&id).into_iter().flatten();
            for follower in next.filter_map(|id| waiting.get(id)) {
                if follower.follows().iter().all(|earlier| history.places.contains_key(earlier)) {
                    ready.insert((follower.act().at, follower.id()));
                }
            }
        }
        (history, waiting.into_values().collect())
    }

    /// Adds an entry that follows all the others.
    pub(crate) fn add(&mut self, act: Act) -> Rc<Entry> {
        let entry = Rc::new(Entry::new(self.latest(), act));
        self.push(entry.clone());
        entry
    }

    fn push(&mut self, entry: Rc<Entry>) {
        self.places.insert(entry.id(), self.entries.len());
        self.entries.push(entry);
    }

    /// Oldest first.
    pub fn entries(&self) -> &[Rc<Entry>] {
        &self.entries
    }

    /// What each entry says, oldest first.
    pub(crate) fn acts(&self) -> impl DoubleEndedIterator<Item = &Act> {
        self.entries.iter().map(|entry| entry.act())
    }

    /// Every value that any field has been given, with the field's name, oldest first.
    pub(crate) fn assignments(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.acts().flat_map(|act| &act.fields).map(|(name, value)| (name.as_str(), value))
    }

    /// Every value that the field `name` has been given, oldest first. The last is the one in use.
    pub(crate) fn values_of(&self, name: &str) -> impl DoubleEndedIterator<Item = &Value> {
        self.acts().filter_map(move |act| act.fields.get(name))
    }

    /// The ids of the entries that no other follows.
    pub fn latest(&self) -> Vec<Hash> {
        let followed: BTreeSet<_> = self.entries.iter().flat_map(|entry| entry.follows()).collect();
        self.places.keys().filter(|id| !followed.contains(id)).copied().collect()
    }

    /// Each field's values, oldest first. There is always at least one.
    pub fn fields(&self) -> BTreeMap<&str, Vec<Candidate<'_>>> {
        let mut fields: BTreeMap<&str, Vec<Candidate>> = BTreeMap::new();
        for (place, entry) in self.entries.iter().enumerate() {
            for (name, value) in &entry.act().fields {
                let candidates = fields.entry(name).or_default();
                candidates.retain(|earlier| !self.knew_of(place, earlier.place));
                candidates.push(Candidate { entry, place, value });
            }
        }
        fields
    }

    /// Whether the entry at `later` follows the one at `earlier`, directly or through others.
    fn knew_of(&self, later: usize, earlier: usize) -> bool {
        let mut unvisited = BTreeSet::from([later]);
        while let Some(place) = unvisited.pop_last().filter(|&place| place >= earlier) {
            if place == earlier {
                return true;
            }
            unvisited.extend(self.entries[place].follows().iter().map(|id| self.places[id]));
        }
        false
    }
}
