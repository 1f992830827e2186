//! The open case. A page takes the name and the answers from this one object, so they cannot
//! belong to different households.

use std::{
    cell::{Cell, Ref, RefCell},
    rc::{Rc, Weak},
};

use attest::request::CaseId;
use casework::{applicant::Applicant, folder::Folder, summary::Screening};
use screening::{
    case::{Case, CaseError},
    findings::Findings,
    ledger::{Actor, Ledger},
    rules::Rulebook,
    screener::{EditError, Screener, StoreError},
};
use transport::{Following, Session, follow};

use super::Bench;
use crate::{
    assistant::Access,
    setup::setup,
    storage::{Claim, Drawer},
};

const REDRAW_MS: u32 = 100;

pub(crate) struct OpenCase {
    pub id: CaseId,
    pub applicant: Applicant,
    pub book: Rc<Rulebook>,
    pub screener: Rc<Screener<Session, Drawer>>,
    bench: Weak<Bench>,
    claim: Cell<Option<Claim>>,
    following: Cell<Option<Following>>,
    assistant: RefCell<Option<Rc<Access>>>,
    revealed: Cell<bool>,
    /// A redraw is due.
    undrawn: Cell<bool>,
    /// The list is due to be told how far the screening has come.
    unlisted: Cell<bool>,
    /// Why the last write failed.
    fault: RefCell<Option<String>>,
}

impl PartialEq for OpenCase {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl OpenCase {
    pub(crate) fn start(
        bench: &Rc<Bench>,
        drawer: Drawer,
        ledger: Ledger,
        claim: Option<Claim>,
    ) -> Result<Rc<Self>, CaseError> {
        let Folder { applicant, case, .. } = drawer.folder().clone();
        let book =
            setup().book(&case.pack).cloned().ok_or(CaseError::OtherPack(case.pack.clone()))?;
        let open = Rc::new(Self {
            id: case.id.clone(),
            screener: Rc::new(Screener::new(
                &book,
                case,
                ledger,
                bench.agencies.session(),
                drawer,
                web::now,
            )?),
            applicant,
            book,
            bench: Rc::downgrade(bench),
            claim: Cell::new(claim),
            following: Cell::new(None),
            assistant: RefCell::new(None),
            revealed: Cell::new(false),
            undrawn: Cell::new(false),
            unlisted: Cell::new(false),
            fault: RefCell::default(),
        });
        let weak = Rc::downgrade(&open);
        open.screener.on_change(move || {
            if let Some(open) = weak.upgrade() {
                open.findings_changed();
            }
        });
        let weak = Rc::downgrade(&open);
        let failed = move |error| {
            if let Some(open) = weak.upgrade() {
                open.note(Err(error));
            }
        };
        open.following.set(Some(follow(&open.screener, failed)));
        Ok(open)
    }

    pub(crate) fn close(&self) {
        self.following.take();
        self.end_assistant_access();
        self.claim.take();
    }

    /// Do not hold this across an `await`.
    pub(crate) fn findings(&self) -> Ref<'_, Findings> {
        self.screener.findings()
    }

    pub(crate) fn folder(&self) -> Ref<'_, Folder> {
        self.screener.store().folder()
    }

    pub(crate) fn fault(&self) -> Option<String> {
        self.fault.borrow().clone()
    }

    pub(crate) fn assistant(&self) -> Option<Rc<Access>> {
        self.assistant.borrow().clone()
    }

    pub(crate) fn assistant_access(&self) -> bool {
        self.assistant.borrow().is_some()
    }

    pub(crate) fn begin_assistant_access(self: &Rc<Self>) {
        self.end_assistant_access();
        self.assistant.replace(Some(Access::begin(self)));
        self.reveal(false);
    }

    pub(crate) fn end_assistant_access(&self) {
        if let Some(access) = self.assistant.take() {
            access.end();
            self.reveal(false);
        }
    }

    pub(crate) fn reveal(&self, revealed: bool) {
        self.revealed.set(revealed);
        self.changed();
    }

    pub(super) fn is_masked(&self) -> bool {
        self.assistant_access() && !self.revealed.get()
    }

    pub(crate) fn changed(&self) {
        self.assistant().iter().for_each(Access::update);
        if let Some(bench) = self.bench.upgrade() {
            bench.changed();
        }
    }

    fn findings_changed(self: &Rc<Self>) {
        if self.screener.is_asking() {
            self.change_soon();
        } else {
            self.changed();
        }
        self.list_screening_soon();
    }

    /// Once no question is under way, stores how far the screening has come, for the list.
    fn list_screening_soon(self: &Rc<Self>) {
        if self.unlisted.replace(true) {
            return;
        }
        let case = self.clone();
        web::spawn(async move {
            web::Sleep::new(REDRAW_MS).await;
            while case.screener.is_asking() {
                web::Sleep::new(REDRAW_MS).await;
            }
            case.unlisted.set(false);
            case.list_screening().await;
        });
    }

    async fn list_screening(&self) {
        let found = Screening::of(&self.findings());
        if found.is_some() && found != self.folder().screening {
            // Only the list goes by this, and the next opening of the case works it out again.
            self.change_folder(&|folder| folder.screening = found).await.ok();
        }
    }

    /// Changes what is stored beside the case itself. For that, see [`Self::edit`].
    pub(crate) async fn change_folder(
        &self,
        change: &dyn Fn(&mut Folder),
    ) -> Result<(), ui::store::StoreError> {
        self.screener.store().change(change).await?;
        self.changed();
        Ok(())
    }

    /// Takes the case out of "News from agencies", now that the caseworker is looking at it.
    pub(crate) fn mark_news_read(self: &Rc<Self>) {
        let case = self.clone();
        // If this cannot be stored, the case only stays in the news.
        web::spawn(async move { _ = case.change_folder(&|folder| folder.news = false).await });
    }

    /// Drawing takes longer than several questions, so it must not come between them, or before
    /// an assistant's reply. The tools change at once.
    pub(crate) fn change_soon(self: &Rc<Self>) {
        self.assistant().iter().for_each(Access::update);
        if !self.undrawn.replace(true) {
            let case = self.clone();
            web::spawn(async move {
                web::Sleep::new(REDRAW_MS).await;
                case.undrawn.set(false);
                case.changed();
            });
        }
    }

    /// Looks at the releases again, in the background.
    fn refresh(self: &Rc<Self>) {
        let case = self.clone();
        web::spawn(async move { case.note(case.screener.refresh().await) });
    }

    pub(crate) async fn screen(&self) {
        let programs = self.findings().case().programs.clone();
        self.note(self.screener.screen(&programs, Actor::Caseworker).await);
        self.list_screening().await;
    }

    /// Changes the case in the background. A failure shows as its [`Self::fault`].
    pub(crate) fn edit(self: &Rc<Self>, change: impl FnOnce(&mut Case) + 'static) {
        self.edit_boxed(Box::new(change));
    }

    /// Not generic, so that the page carries one copy of it.
    fn edit_boxed(self: &Rc<Self>, change: Box<dyn FnOnce(&mut Case)>) {
        let case = self.clone();
        web::spawn(async move {
            let edited = case.screener.edit(|stored| {
                change(stored);
                Ok(())
            });
            case.note(edited.await.map_err(|error| match error {
                EditError::Store(error) => error,
                EditError::Case(error) => StoreError(error.to_string()),
            }));
        });
    }

    /// How many days a new form of this case lasts.
    pub(crate) fn form_days(&self) -> i32 {
        self.folder().form_days()
    }

    /// Makes a new request to `agency`, in place of any earlier one. Its form lasts
    /// [`Self::form_days`].
    pub(crate) async fn request(
        self: &Rc<Self>,
        agency: &str,
        programs: &[String],
    ) -> Result<(), EditError> {
        let folder = self.folder().clone();
        let consent = folder.consent(folder.holder(agency), web::now());
        let make = |case: &mut Case| {
            case.request_for(&self.book, agency, programs, consent, &mut web::rng()).map(drop)
        };
        self.screener.edit(make).await?;
        self.refresh();
        Ok(())
    }

    fn note(&self, result: Result<(), StoreError>) {
        self.fault.replace(result.err().map(|error| error.to_string()));
        self.changed();
    }
}
