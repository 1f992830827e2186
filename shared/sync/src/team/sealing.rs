//! Turning the outbox into signed entries.

use std::mem;

use attest::encoding::Hash;
use vault::records::{Batch, RecordError, Records, Revision};

use super::{
    Report,
    records::{FileJob, arrived_key},
    session::Session,
};
use crate::{
    SyncError, Work,
    cipher::SharedKey,
    encoding::{Bytes, encode},
    entry::{CHANGE, Change, Entry, KeyName, PARTS, Part},
    identity::Signed,
    outbox::{self, CHANGED, DELETED},
    protocol::{FULL, LARGEST_CALL},
};

/// The host writes an object for each new item, and must be done before the call times out.
const ITEMS_PER_ENTRY: usize = 100;
/// Leaves room in a call for what is sent with it.
const LARGEST_CHANGE: usize = LARGEST_CALL - 3 * FULL;

/// An entry while it is put together.
#[derive(Default)]
struct Draft {
    parts: Vec<Part>,
    new_keys: Vec<KeyName>,
    erases: Vec<Hash>,
    /// The notes of changes that it settles, as they were read.
    notes: Vec<(String, Revision)>,
}

impl Draft {
    fn is_full(&self) -> bool {
        self.notes.len() + self.erases.len() >= ITEMS_PER_ENTRY
            || self.parts.iter().map(|part| part.change.0.len()).sum::<usize>() >= FULL
    }
}

impl<R: Records> Session<'_, R> {
    /// Adds to this computer's log all that has changed here.
    pub(super) async fn seal_outbox(
        &mut self,
        work: &impl Work,
        report: &mut Report,
    ) -> Result<(), SyncError> {
        if !self.state.has_listed_work {
            for name in work.names().await.map_err(RecordError::Storage)? {
                outbox::changed(&name, &mut self.batch);
            }
            self.state.has_listed_work = true;
            self.commit().await?;
        }
        let mut draft = Draft::default();
        // Deletions go first, since an item may have been deleted and then brought back.
        for prefix in [DELETED, CHANGED] {
            for key in self.records().read_keys(prefix).await? {
                let Some(note) = self.records().read(&key).await? else { continue };
                let name = String::from_utf8(note.contents?).map_err(|_| SyncError::Damaged)?;
                if prefix == DELETED {
                    self.add_erasure(&name, &mut draft).await?;
                    self.batch.delete(key);
                } else {
                    match self.add_change(&name, work, &mut draft).await? {
                        Ok(()) => draft.notes.push((key, note.revision)),
                        Err(problem) => report.problems.push(problem),
                    }
                }
                if draft.is_full() {
                    self.sign(mem::take(&mut draft)).await?;
                }
            }
        }
        self.sign(draft).await
    }

    async fn add_erasure(&mut self, name: &str, draft: &mut Draft) -> Result<(), SyncError> {
        let (id, item) = self.item_named(name).await?;
        if !item.keys.is_empty() {
            self.erase(id, name);
            draft.erases.push(id);
        }
        Ok(())
    }

    /// The inner error is about this item alone.
    async fn add_change(
        &mut self,
        name: &str,
        work: &impl Work,
        draft: &mut Draft,
    ) -> Result<Result<(), String>, SyncError> {
        // A colleague has erased it, and sending what is still here would bring it back.
        if self.records().read(&arrived_key(name, 0)).await?.is_some() {
            return Ok(Ok(()));
        }
        let mut contents = match work.contents(name).await {
            Ok(contents) => contents,
            Err(problem) => return Ok(Err(problem)),
        };
        let (id, mut item) = self.item_named(name).await?;
        contents.facts.retain(|fact| item.learn(fact));
        contents.files.retain(|file| item.learn_of_file(*file));
        if contents.facts.is_empty() && contents.files.is_empty() {
            return Ok(Ok(()));
        }
        if contents.facts.iter().map(|fact| fact.len() + 4).sum::<usize>() > LARGEST_CHANGE {
            let megabytes = LARGEST_CHANGE / 1_000_000;
            return Ok(Err(format!(
                "{name} has over {megabytes} MB of changes, too much to share."
            )));
        }
        for &(hash, is_kept) in &contents.files {
            let job = FileJob { item: id, hash, is_kept };
            self.batch.put_bytes(job.key(), encode(&job));
        }
        if item.keys.is_empty() {
            item.keys.push(SharedKey::generate(&mut self.rng));
            draft.new_keys.push(KeyName { item: id, key: item.keys[0].id() });
        }
        name.clone_into(&mut item.name);
        let facts = contents.facts.into_iter().map(Bytes).collect();
        let change = Change { name: name.to_owned(), facts, files: contents.files };
        let change = item.keys[0].seal(CHANGE, &change, &mut self.rng);
        draft.parts.push(Part { key: KeyName { item: id, key: item.keys[0].id() }, change });
        self.set_item(id, item);
        Ok(Ok(()))
    }

    async fn sign(&mut self, draft: Draft) -> Result<(), SyncError> {
        let Draft { parts, new_keys, erases, notes } = draft;
        if !parts.is_empty() || !erases.is_empty() {
            let (me, opened, state) = (self.identity.id(), self.opened()?, &mut self.state);
            let others = state.tips.iter().filter(|(id, _)| **id != me);
            let follows = others.map(|(id, tip)| (*id, tip.number));
            let (team_key, key) = opened.newest_key();
            let entry = Entry {
                team: state.team,
                number: state.tip(me).number + 1,
                previous: state.tip(me).digest,
                follows: follows.filter(|(id, it)| state.followed.get(id) != Some(it)).collect(),
                team_key,
                new_keys,
                erases,
                parts: key.seal(PARTS, &parts, &mut self.rng),
            };
            state.followed.extend(entry.follows.clone());
            self.append(&Signed::new(&entry, &self.identity), entry.number);
        }
        self.commit().await?;
        if notes.is_empty() {
            return Ok(());
        }
        let mut batch = Batch::new();
        for (key, revision) in notes {
            batch.require(&key, Some(revision)).delete(key);
        }
        match self.records().commit(&batch).await {
            // An item has changed again. The next exchange finds what is new in each.
            Err(RecordError::Conflict) => Ok(()),
            other => Ok(other.map(drop)?),
        }
    }
}
