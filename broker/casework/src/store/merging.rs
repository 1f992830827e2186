//! Taking in another copy of a case, and deleting a case so that no later copy undoes a withdrawal.

use attest::request::CaseId;
use screening::ledger::{Actor, Chain};
use sync::outbox;
use vault::records::{Batch, Records};

use super::{
    CaseStore, head::Head, item_name, keys, list::add_to_lists, paperless::note_outgoing,
    reading::StoredCase,
};
use crate::{
    StorageError,
    copy::CaseCopy,
    fields::{CurrentFields, values::WITHDRAWAL},
    folder::Folder,
    history::{Fields, History, Occurrence},
};

/// What merging a copy did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Merged {
    /// The case was not here.
    Added,
    /// The copy had something that the case here lacked.
    Updated,
    /// The case here had it all.
    Unchanged,
    /// The case here was damaged. It now has all that was sound in either.
    Repaired,
}

/// Where the other copy came from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    File,
    Office,
    /// The office, while the caseworker has the case open and sees the change happen.
    OfficeInView,
}

impl<R: Records + Clone> CaseStore<R> {
    /// Stores the union of `theirs` and the case here, in one transaction. A case here from a newer
    /// version is left alone.
    pub async fn merge(&self, theirs: CaseCopy) -> Result<Merged, StorageError> {
        self.merge_into(self.read_if_here(&theirs.id).await?, theirs, Source::File).await
    }

    pub(super) async fn read_if_here(
        &self,
        id: &CaseId,
    ) -> Result<Option<StoredCase>, StorageError> {
        match self.read(id).await {
            Err(StorageError::Missing(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    pub(super) async fn merge_into(
        &self,
        here: Option<StoredCase>,
        theirs: CaseCopy,
        source: Source,
    ) -> Result<Merged, StorageError> {
        let id = theirs.id.clone();
        let mut batch = Batch::new();
        // What came from a file must go on to the office. What came from the office need not,
        // unless withdrawals are put back into it below.
        let mut is_unshared = source == Source::File;
        let (merged, union) = if let Some(here) = &here {
            let union = here.union_with(theirs);
            match here.damage {
                Some(_) => (Merged::Repaired, union),
                None if union == here.copy() => return Ok(Merged::Unchanged),
                None => (Merged::Updated, union),
            }
        } else {
            let entries = theirs.history.entries().len();
            let union = self.with_kept_withdrawals(theirs).await?;
            is_unshared |= union.history.entries().len() > entries;
            (Merged::Added, union)
        };
        if is_unshared {
            outbox::changed(&item_name(&id), &mut batch);
        }
        batch.require(keys::head(&id), here.as_ref().map(|here| here.revision));
        if here.is_some() {
            self.unlist(&id, &mut batch).await?;
        }
        self.delete_removed_blobs(&id, &union.history, &mut batch).await?;
        let mut folder = union.folder()?;
        if let Some(here) = &here {
            // A colleague's workbench may have been the one to hear from an agency.
            let is_news =
                |before: Folder| source == Source::Office && folder.has_news_since(&before);
            folder.news = here.head.has_news() || here.folder().is_ok_and(is_news);
        }
        write_whole(union, &folder, here.map_or_else(Head::new, |here| here.head), &mut batch);
        self.records.commit(&batch).await?;
        Ok(merged)
    }

    /// Deletes a case, even one that cannot be read, and in a team erases it for everyone. Its
    /// withdrawals are kept, without any name, in case an older copy is imported later.
    pub async fn delete(&self, id: &CaseId) -> Result<(), StorageError> {
        let mut batch = Batch::new();
        outbox::deleted(&self.records, &item_name(id), &mut batch).await?;
        self.delete_with(id, batch).await
    }

    pub(super) async fn delete_with(
        &self,
        id: &CaseId,
        mut batch: Batch,
    ) -> Result<(), StorageError> {
        if let Ok(here) = self.read(id).await {
            let withdrawals = withdrawals(&here.history);
            if !withdrawals.is_empty() {
                batch.put(keys::withdrawals(id), &withdrawals);
            }
        }
        self.unlist(id, &mut batch).await?;
        batch.delete_prefix(keys::case(id)).delete_prefix(keys::blobs(id));
        batch.delete_prefix(keys::local(id));
        Ok(self.records.commit(&batch).await.map(drop)?)
    }

    async fn with_kept_withdrawals(&self, mut copy: CaseCopy) -> Result<CaseCopy, StorageError> {
        let mut kept: Fields = self.get(&keys::withdrawals(&copy.id)).await?.unwrap_or_default();
        let known = withdrawals(&copy.history);
        kept.retain(|name, _| !known.contains_key(name));
        if !kept.is_empty() {
            let occurrence = Some(Occurrence::WithdrawalsRestored);
            copy.history.add(self.act(Actor::Caseworker, kept, occurrence).await?);
        }
        Ok(copy)
    }
}

impl StoredCase {
    fn union_with(&self, theirs: CaseCopy) -> CaseCopy {
        let mut union = self.copy();
        union.merge(theirs);
        if self.damage.is_some() {
            let entries = union.history.entries().iter().chain(&self.loose_history);
            union.history = History::of(entries.cloned()).0;
            for entry in &self.loose_ledger {
                // It fits at most one chain, and none if the copy does not fill the gap before it.
                _ = union.chains.iter_mut().any(|it| it.check_and_push(entry.clone()).is_ok());
            }
            union.chains = Chain::union(union.chains);
        }
        union
    }
}

fn withdrawals(history: &History) -> Fields {
    let withdrawals = CurrentFields::of(history).starting_with(WITHDRAWAL);
    withdrawals.map(|(rest, it)| (format!("{WITHDRAWAL}/{rest}"), it.value.clone())).collect()
}

/// Replaces the case's records, apart from its blobs.
fn write_whole(copy: CaseCopy, folder: &Folder, mut head: Head, batch: &mut Batch) {
    let CaseCopy { id, history, chains, memories } = copy;
    // If the copy has changed this device's chain, some other device writes to it too.
    let own = head.own_chain.and_then(|slot| head.chains.get(slot).copied());
    head.chains = chains.iter().map(Into::into).collect();
    head.own_chain = head.chains.iter().position(|chain| Some(*chain) == own);
    head.history = history.latest();
    head.memories = memories;
    head.take_from(folder);

    batch.delete_prefix(keys::head(&id)).delete_prefix(keys::ledger(&id));
    for (number, entry) in history.entries().iter().enumerate() {
        batch.put_bytes(keys::history_entry(&id, number), entry.text().into());
    }
    for (slot, chain) in chains.iter().enumerate() {
        for entry in chain.entries() {
            batch.put(keys::ledger_entry(&id, slot, entry.number), entry);
        }
    }
    add_to_lists(folder, &history, batch);
    note_outgoing(folder, &history, batch);
    batch.delete(keys::withdrawals(&id)).put(keys::head(&id), &head.to_record());
}
