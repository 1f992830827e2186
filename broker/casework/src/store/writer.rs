//! The only way to write to a stored case, apart from merging a copy into it.

use std::{
    cell::{Cell, Ref, RefCell},
    rc::Rc,
};

use attest::encoding::Hash;
use futures_util::lock::Mutex;
use screening::{
    case::{Case, CaseError},
    ledger::{self, Actor, Chain, Ledger},
    screener,
};
use sync::outbox;
use vault::records::{Batch, RecordError, Records, Revision};

use super::{
    CaseStore,
    head::{ChainHead, Head},
    item_name, keys,
    list::add_to_lists,
    merging::Source,
    paperless::note_outgoing,
    reading::StoredCase,
};
use crate::{
    StorageError,
    fields::{self, CurrentFields, values::CHAIN},
    folder::Folder,
    history::{Fields, History, Occurrence},
};

/// One case, open for writing. Each change is one transaction.
///
/// Once anything else has written to the case or deleted it, every write here fails as a conflict.
/// So a chain cannot fork, and a stale tab cannot undo a withdrawal.
pub struct CaseWriter<R> {
    pub(super) store: CaseStore<R>,
    is_stored: bool,
    /// `None` until a new case is first written.
    revision: Cell<Option<Revision>>,
    head: RefCell<Head>,
    folder: RefCell<Folder>,
    history: RefCell<Rc<History>>,
    /// How many of the history's entries are stored. A format 1 case has none.
    stored_entries: Cell<usize>,
    /// The name of the chain to start, if this device has none in the case yet.
    new_chain: Hash,
    is_on_screen: RefCell<Box<dyn Fn() -> bool>>,
    /// Held from reading the folder to storing its changed copy, so that no change is lost.
    changing: Mutex<()>,
}

/// What one transaction does beside storing a changed folder.
pub(super) struct Update<'a> {
    pub actor: Actor,
    pub fields: Fields,
    pub occurrence: Option<Occurrence>,
    pub ledger: &'a [ledger::Entry],
    /// Writes even if nothing has changed.
    pub is_forced: bool,
    pub batch: Batch,
}

impl Default for Update<'_> {
    fn default() -> Self {
        Self {
            actor: Actor::Caseworker,
            fields: Fields::new(),
            occurrence: None,
            ledger: &[],
            is_forced: false,
            batch: Batch::new(),
        }
    }
}

type FolderChange<'a> = &'a dyn Fn(&mut Folder) -> Result<(), CaseError>;

impl<R: Records + Clone> CaseWriter<R> {
    fn new(store: CaseStore<R>, head: Head, folder: Folder, history: History) -> Self {
        Self {
            new_chain: (store.random)(),
            store,
            is_stored: true,
            revision: Cell::new(None),
            head: RefCell::new(head),
            folder: RefCell::new(folder),
            history: RefCell::new(Rc::new(history)),
            stored_entries: Cell::new(0),
            is_on_screen: RefCell::new(Box::new(|| false)),
            changing: Mutex::new(()),
        }
    }

    pub(super) async fn start(
        store: CaseStore<R>,
        folder: Folder,
        is_stored: bool,
    ) -> Result<Self, StorageError> {
        let mut head = Head::new();
        head.chains.push((&Chain::new(&folder.case.id, None)).into());
        head.own_chain = Some(0);
        let mut update = Update {
            fields: fields::of_new_case(&folder),
            occurrence: Some(Occurrence::Started),
            ..Update::default()
        };
        // Only a demonstration starts a case under an id that has been used.
        update.batch.delete(keys::withdrawals(&folder.case.id));
        let writer = Self { is_stored, ..Self::new(store, head, folder, History::default()) };
        writer.update(update).await?;
        Ok(writer)
    }

    pub(super) fn resume(
        store: CaseStore<R>,
        stored: StoredCase,
    ) -> Result<(Self, Ledger), StorageError> {
        let writer = Self::new(store, Head::new(), stored.folder()?, History::default());
        let ledger = writer.adopt(stored);
        Ok((writer, ledger))
    }

    /// Goes on from `stored`, whose folder this has already.
    fn adopt(&self, stored: StoredCase) -> Ledger {
        let StoredCase { id, head, revision, history, mut chains, is_format_1, .. } = stored;
        let own =
            head.own_chain.filter(|&slot| slot < chains.len()).map(|slot| chains.remove(slot));
        self.stored_entries.set(if is_format_1 { 0 } else { history.entries().len() });
        self.revision.set(Some(revision));
        self.head.replace(head);
        self.history.replace(Rc::new(history));
        Ledger::of_chains(own.unwrap_or_else(|| Chain::new(&id, Some(self.new_chain))), chains)
    }

    /// Merges what colleagues have done, and goes on from the result, whose ledger this gives. While
    /// a screener has the case, call this inside [`screener::Screener::take_in`].
    pub async fn take_in(&self, facts: &[Vec<u8>]) -> Result<Ledger, StorageError> {
        let _changing = self.changing.lock().await;
        let id = self.folder().case.id.clone();
        let here = self.store.read(&id).await?.sound()?;
        if Some(here.revision) != self.revision.get() {
            return Err(RecordError::Conflict.into());
        }
        let source =
            if self.is_on_screen.borrow()() { Source::OfficeInView } else { Source::Office };
        let union = here.copy().with_facts(facts)?;
        self.store.merge_into(Some(here), union, source).await?;
        let merged = self.store.read(&id).await?.sound()?;
        self.folder.replace(merged.folder()?);
        Ok(self.adopt(merged))
    }

    /// The folder as it was last stored. Do not hold this across an `await`.
    pub fn folder(&self) -> Ref<'_, Folder> {
        self.folder.borrow()
    }

    /// The history as it was last stored.
    pub fn history(&self) -> Rc<History> {
        self.history.borrow().clone()
    }

    /// How many fields someone must [choose](Self::choose) a value for.
    pub fn conflicts(&self) -> usize {
        CurrentFields::of(&self.history.borrow()).disputed().len()
    }

    /// What an agency decides is news unless `is_on_screen` says that the caseworker sees it happen.
    pub fn set_on_screen(&self, is_on_screen: impl Fn() -> bool + 'static) {
        *self.is_on_screen.borrow_mut() = Box::new(is_on_screen);
    }

    /// Stops every earlier writer, and takes the case out of the news.
    pub async fn take_over(&self) -> Result<(), StorageError> {
        let read = |folder: &mut Folder| {
            folder.news = false;
            Ok(())
        };
        self.write(&read, Update { is_forced: true, ..Update::default() }).await
    }

    /// Changes the folder for the caseworker, and records what differs in the history. While a
    /// screener has this case, leave `folder.case` to the screener.
    pub async fn change(&self, change: &dyn Fn(&mut Folder)) -> Result<(), StorageError> {
        self.change_and_log(change, &[]).await
    }

    /// Like [`Self::change`]. If `change` fails, nothing is stored.
    pub async fn try_change(&self, change: FolderChange<'_>) -> Result<(), StorageError> {
        self.write(change, Update::default()).await
    }

    /// Like [`Self::change`], and adds to this device's chain of the ledger.
    pub async fn change_and_log(
        &self,
        change: &dyn Fn(&mut Folder),
        ledger: &[ledger::Entry],
    ) -> Result<(), StorageError> {
        let change = |folder: &mut Folder| {
            change(folder);
            Ok(())
        };
        self.write(&change, Update { ledger, ..Update::default() }).await
    }

    /// Adds to the history something that changes no field.
    pub async fn record(&self, actor: Actor, occurrence: Occurrence) -> Result<(), StorageError> {
        self.update(Update { actor, occurrence: Some(occurrence), ..Update::default() }).await
    }

    /// Sets fields that are not the folder's. This is how a feature keeps state in a case: it is
    /// stored, merged and exported with the rest, and read with [`History::fields`].
    pub async fn set_fields(&self, actor: Actor, fields: Fields) -> Result<(), StorageError> {
        self.update(Update { actor, fields, ..Update::default() }).await
    }

    /// Settles a conflict over `field`, for the value that the entry with this id gave it.
    pub async fn choose(&self, field: &str, entry: Hash) -> Result<(), StorageError> {
        let history = self.history();
        let entry = history.entries().iter().find(|it| it.id() == entry);
        let value = entry.and_then(|it| it.act().fields.get(field)).ok_or(StorageError::Damaged)?;
        let fields = Fields::from([(field.to_owned(), value.clone())]);
        self.update(Update { fields, occurrence: Some(Occurrence::Chose), ..Update::default() })
            .await
    }

    pub(super) async fn update(&self, update: Update<'_>) -> Result<(), StorageError> {
        self.write(&|_| Ok(()), update).await
    }

    async fn write(
        &self,
        change: FolderChange<'_>,
        update: Update<'_>,
    ) -> Result<(), StorageError> {
        let Update { actor, mut fields, occurrence, ledger, is_forced, mut batch } = update;
        let _changing = self.changing.lock().await;
        let before = self.folder().clone();
        let id = &before.case.id;
        let mut folder = before.clone();
        change(&mut folder)?;
        let (mut head, mut history) = (self.head.borrow().clone(), self.history());

        if folder != before {
            fields.extend(fields::changes(&before, &folder, &history));
        }
        if !ledger.is_empty() && head.own_chain.is_none() {
            head.own_chain = Some(head.chains.len());
            head.chains.push(ChainHead::from(&Chain::new(id, Some(self.new_chain))));
            fields.insert(format!("{CHAIN}/{}", self.new_chain), true.into());
        }
        for (entry, slot) in ledger.iter().zip(head.own_chain.into_iter().cycle()) {
            batch.insert(keys::ledger_entry(id, slot, entry.number), entry);
            head.chains[slot].head = entry.hash;
            folder.note(entry);
        }
        head.take_from(&folder);

        let is_act = !fields.is_empty() || occurrence.is_some();
        if is_act {
            let is_choice = occurrence == Some(Occurrence::Chose);
            Rc::make_mut(&mut history).add(self.store.act(actor, fields, occurrence).await?);
            head.history = history.latest();
            if is_choice {
                folder = CurrentFields::of(&history).folder(id, &head.memories)?;
                head.give_to(&mut folder);
            }
        } else if !is_forced && head == *self.head.borrow() {
            return Ok(());
        }
        for (number, entry) in history.entries().iter().enumerate().skip(self.stored_entries.get())
        {
            batch.put_bytes(keys::history_entry(id, number), entry.text().into());
        }
        if is_act || is_forced || !folder.is_listed_like(&before) {
            add_to_lists(&folder, &history, &mut batch);
        }
        if is_act {
            note_outgoing(&folder, &history, &mut batch);
        }
        if self.is_stored {
            outbox::changed(&item_name(id), &mut batch);
            batch
                .require(keys::head(id), self.revision.get())
                .put(keys::head(id), &head.to_record());
            self.revision.set(self.store.records.commit(&batch).await?);
        }
        self.stored_entries.set(history.entries().len());
        self.head.replace(head);
        self.history.replace(history);
        self.folder.replace(folder);
        Ok(())
    }

    /// Stores what a screener has found or been told.
    async fn write_for_screener(
        &self,
        case: Option<&Case>,
        update: Update<'_>,
    ) -> Result<(), screener::StoreError> {
        let ledger = update.ledger;
        let change = |folder: &mut Folder| {
            let before = (!self.is_on_screen.borrow()()).then(|| folder.clone());
            if let Some(case) = case {
                folder.case = case.clone();
            }
            if let Some(before) = before {
                let mut after = folder.clone();
                for entry in ledger {
                    after.note(entry);
                }
                folder.news |= after.has_news_since(&before);
            }
            Ok(())
        };
        self.write(&change, update).await.map_err(|error| screener::StoreError(error.to_string()))
    }
}

impl<R: Records + Clone> screener::Store for CaseWriter<R> {
    async fn save(&self, case: &Case) -> Result<(), screener::StoreError> {
        self.save_as(case, Actor::Caseworker).await
    }

    async fn save_as(&self, case: &Case, actor: Actor) -> Result<(), screener::StoreError> {
        self.write_for_screener(Some(case), Update { actor, ..Update::default() }).await
    }

    async fn append(&self, ledger: &[ledger::Entry]) -> Result<(), screener::StoreError> {
        self.write_for_screener(None, Update { ledger, ..Update::default() }).await
    }
}
