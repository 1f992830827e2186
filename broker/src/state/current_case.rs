//! Which case is open in this tab: opening, reopening and closing it.

use std::{cell::Cell, rc::Rc};

use attest::request::CaseId;
use casework::{StorageError, folder::Folder};
use screening::{case::CaseError, ledger::Ledger};
use teamwork::TeamState;
use transport::Agencies;
use ui::{Subscription, Watched, vault::records::RecordError};

use super::{OpenCase, settings::SettingsKeeper};
use crate::storage::{CaseStore, CaseWriter, TabLock};

#[derive(Clone)]
pub(crate) enum Slot {
    Empty,
    Opening(CaseId),
    Open(Rc<OpenCase>),
    Failed(CaseId, OpenError),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("This case is now open in another tab. It is live in one tab at a time.")]
    Elsewhere,
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    Case(#[from] CaseError),
}

impl Slot {
    pub(crate) fn id(&self) -> Option<&CaseId> {
        match self {
            Self::Empty => None,
            Self::Opening(id) | Self::Failed(id, _) => Some(id),
            Self::Open(case) => Some(&case.id),
        }
    }

    pub(crate) fn into_open_case(self) -> Option<Rc<OpenCase>> {
        if let Self::Open(case) = self { Some(case) } else { None }
    }
}

pub(crate) struct CurrentCase {
    pub slot: Watched<Slot>,
    store: CaseStore,
    agencies: Rc<Agencies>,
    team: Rc<TeamState>,
    settings: Rc<SettingsKeeper>,
    list_changed: Watched<()>,
    /// What lasts while a case is open: its lock, and the link from its changes to the list.
    held: Cell<Option<(Option<TabLock>, Subscription)>>,
    /// Counts changes of case, so that a slow opening cannot land on top of a later one.
    generation: Cell<u32>,
}

impl CurrentCase {
    pub(super) fn new(
        store: CaseStore,
        agencies: Rc<Agencies>,
        team: Rc<TeamState>,
        settings: Rc<SettingsKeeper>,
        list_changed: Watched<()>,
    ) -> Rc<Self> {
        Rc::new(Self {
            slot: Watched::new(Slot::Empty),
            store,
            agencies,
            team,
            settings,
            list_changed,
            held: Cell::new(None),
            generation: Cell::new(0),
        })
    }

    pub(crate) fn get(&self) -> Option<Rc<OpenCase>> {
        self.slot.get().into_open_case()
    }

    pub(crate) fn close(&self) {
        self.replace(Slot::Empty);
    }

    /// Closes any other case at once, and opens this one as it is stored.
    pub(crate) fn open(self: &Rc<Self>, id: &CaseId) {
        self.open_with(id, |_| ());
    }

    /// Like [`Self::open`], and has `prepare` see the case before any page does.
    pub(crate) fn open_with(self: &Rc<Self>, id: &CaseId, prepare: fn(&Rc<OpenCase>)) {
        let (current, id) = (self.clone(), id.clone());
        let generation = self.replace(Slot::Opening(id.clone()));
        web::spawn(async move {
            let lock = TabLock::take(&id, current.on_loss(&id, generation)).await;
            let taken = current.take_over(&id).await;
            if current.generation.get() != generation {
                return;
            }
            let opened = taken.map_err(OpenError::from).and_then(|(writer, ledger)| {
                let case = OpenCase::start(&current.agencies, &current.team, writer, ledger)?;
                let list_changed = current.list_changed.clone();
                current
                    .held
                    .set(Some((lock, case.redraw.subscribe(move || list_changed.notify()))));
                prepare(&case);
                Ok(case)
            });
            current.slot.replace(opened.map_or_else(|error| Slot::Failed(id, error), Slot::Open));
            current.list_changed.notify();
            // The reminder to back up is not worth an error on the case's page.
            current.settings.note_unsaved_work().await.ok();
        });
    }

    /// Opens the case afresh if it is the open one, after something else has written to it.
    pub(crate) fn reopen(self: &Rc<Self>, id: &CaseId) {
        if self.is(id) {
            self.open(id);
        }
    }

    /// Opens the case if its page says that it is missing, now that a colleague's copy has come.
    pub(crate) fn retry_if_missing(self: &Rc<Self>, id: &CaseId) {
        if matches!(self.slot.get(), Slot::Failed(_, OpenError::Storage(StorageError::Missing(_))))
        {
            self.reopen(id);
        }
    }

    /// Changes more of a case than its screener can, and opens it afresh.
    pub(crate) async fn revise(
        self: &Rc<Self>,
        id: &CaseId,
        change: &dyn Fn(&mut Folder) -> Result<(), CaseError>,
    ) -> Result<(), StorageError> {
        self.store.open(id).await?.0.try_change(change).await?;
        self.reopen(id);
        Ok(())
    }

    pub(crate) async fn delete(&self, id: &CaseId) -> Result<(), StorageError> {
        self.store.delete(id).await?;
        if self.is(id) {
            self.close();
        }
        // This closes the case in any other tab that has it open.
        TabLock::take(id, || ()).await;
        Ok(())
    }

    fn is(&self, id: &CaseId) -> bool {
        self.slot.borrow().id() == Some(id)
    }

    /// Ends whatever the slot held, and gives the new generation.
    fn replace(&self, slot: Slot) -> u32 {
        self.generation.set(self.generation.get().wrapping_add(1));
        if let Slot::Open(case) = self.slot.replace(slot) {
            case.close();
        }
        self.held.take();
        self.generation.get()
    }

    fn on_loss(self: &Rc<Self>, id: &CaseId, generation: u32) -> impl FnOnce() + use<> {
        let (current, id) = (Rc::downgrade(self), id.clone());
        move || {
            if let Some(current) = current.upgrade().filter(|it| it.generation.get() == generation)
            {
                current.replace(Slot::Failed(id, OpenError::Elsewhere));
            }
        }
    }

    /// If there is no room to write, the case can still be read, and the screener finds out before
    /// it asks anything.
    async fn take_over(&self, id: &CaseId) -> Result<(CaseWriter, Ledger), StorageError> {
        loop {
            let (writer, ledger) = self.store.open(id).await?;
            if writer.take_over().await != Err(RecordError::Conflict.into()) {
                return Ok((writer, ledger));
            }
        }
    }
}
