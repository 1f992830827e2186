//! Opening, changing and closing a case.

use std::{error::Error, rc::Rc};

use attest::request::CaseId;
use casework::{
    archive::{Arrival, CaseFile},
    folder::Folder,
};
use screening::{case::CaseError, ledger::Ledger};
use ui::store::StoreError;

use super::{Bench, OpenCase};
use crate::storage::{CabinetError, Claim, Drawer};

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
    Cabinet(#[from] CabinetError),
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
}

impl Bench {
    pub(crate) fn slot(&self) -> Slot {
        self.slot.borrow().clone()
    }

    pub(crate) fn open_case(&self) -> Option<Rc<OpenCase>> {
        match self.slot() {
            Slot::Open(case) => Some(case),
            _ => None,
        }
    }

    pub(crate) fn close_case(&self) {
        self.fill(Slot::Empty);
    }

    /// Closes any other case at once, and opens this one as it is stored.
    pub(crate) fn open(self: &Rc<Self>, id: &CaseId) {
        self.open_with(id, |_| ());
    }

    /// Like [`Self::open`], and has `prepare` see the case before any page does.
    pub(crate) fn open_with(self: &Rc<Self>, id: &CaseId, prepare: fn(&Rc<OpenCase>)) {
        let (bench, id) = (self.clone(), id.clone());
        let turn = self.fill(Slot::Opening(id.clone()));
        web::spawn(async move {
            let claim = Claim::take(&id, bench.on_loss(&id, turn)).await;
            let taken = bench.take(&id).await;
            if bench.turn.get() != turn || bench.stopped.get() {
                return;
            }
            let opened = taken.map_err(OpenError::from).and_then(|(drawer, ledger)| {
                Ok(OpenCase::start(&bench, drawer, ledger, claim).inspect(prepare)?)
            });
            bench.slot.replace(opened.map_or_else(|error| Slot::Failed(id, error), Slot::Open));
            bench.changed();
            let now = web::now();
            // The reminder to back up is not worth keeping a case shut for.
            bench
                .change_settings(&|settings| _ = settings.unsaved_since.get_or_insert(now))
                .await
                .ok();
        });
    }

    /// Ends whatever the slot held, and gives the new turn.
    fn fill(&self, slot: Slot) -> u32 {
        if let Slot::Open(case) = self.slot.replace(slot) {
            case.close();
        }
        self.turn.set(self.turn.get().wrapping_add(1));
        self.changed();
        self.turn.get()
    }

    fn on_loss(self: &Rc<Self>, id: &CaseId, turn: u32) -> impl FnOnce() + use<> {
        let (bench, id) = (Rc::downgrade(self), id.clone());
        move || {
            if let Some(bench) = bench.upgrade().filter(|bench| bench.turn.get() == turn) {
                bench.fill(Slot::Failed(id, OpenError::Elsewhere));
            }
        }
    }

    /// Writing the folder back stops every earlier writer. If there is no room to write, the case
    /// can still be read, and the screener finds out before it asks anything.
    async fn take(&self, id: &CaseId) -> Result<(Drawer, Ledger), CabinetError> {
        loop {
            let (drawer, ledger) = self.cabinet.open(id).await?;
            let mut folder = drawer.folder().clone();
            folder.news = false;
            if drawer.put(folder, &[]).await != Err(StoreError::Conflict) {
                return Ok((drawer, ledger));
            }
        }
    }

    /// Stores a new case.
    pub(crate) async fn add(&self, folder: Folder) -> Result<(), CabinetError> {
        match self.cabinet.import(&CaseFile { folder, ledger: Vec::new() }).await? {
            Arrival::Added => Ok(()),
            _ => Err(StoreError::Conflict.into()),
        }
    }

    /// Changes more of a case than its screener can, and opens it afresh.
    pub(crate) async fn revise(
        self: &Rc<Self>,
        id: &CaseId,
        change: &dyn Fn(&mut Folder) -> Result<(), CaseError>,
    ) -> Result<(), Box<dyn Error>> {
        let (drawer, _) = self.cabinet.open(id).await?;
        let mut folder = drawer.folder().clone();
        change(&mut folder)?;
        drawer.put(folder, &[]).await?;
        if self.slot().id() == Some(id) {
            self.open(id);
        }
        Ok(())
    }

    pub(crate) async fn delete(&self, id: &CaseId) -> Result<(), StoreError> {
        self.cabinet.delete(id).await?;
        if self.slot().id() == Some(id) {
            self.close_case();
        }
        // This closes the case in any other tab that has it open.
        Claim::take(id, || ()).await;
        Ok(())
    }
}
