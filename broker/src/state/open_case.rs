//! The open case, and the signals that it sends. A page takes the name and the answers from this
//! one object, so they cannot belong to different households.

use std::{
    cell::{Cell, Ref, RefCell},
    fmt::Display,
    rc::Rc,
};

use attest::request::CaseId;
use casework::{applicant::Applicant, documents::Locker, folder::Folder, summary::Screening};
use screening::{
    case::CaseError, findings::Findings, ledger::Ledger, rules::Rulebook, screener::Screener,
};
use teamwork::TeamState;
use transport::{Agencies, Following, Session, follow};
use ui::Watched;

use super::{CaseFeature, Throttle, features::Features};
use crate::{route::Route, setup::setup, storage::CaseWriter};

/// A screening that outlasts this many delays of a [`Throttle`] is drawn as it goes. Most end
/// sooner, and drawing them half done would only hold up their next question.
const WAITS_BEFORE_PROGRESS: u32 = 3;

/// Whether what identifies a person is on the screen, which an assistant can read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Masking {
    /// No assistant has access.
    #[default]
    NotNeeded,
    Hidden,
    /// The caseworker has revealed it, although an assistant has access.
    Revealed,
}

pub(crate) struct OpenCase {
    pub id: CaseId,
    pub applicant: Applicant,
    pub book: Rc<Rulebook>,
    pub screener: Rc<Screener<Session, CaseWriter>>,
    pub team: Rc<TeamState>,
    pub masking: Watched<Masking>,
    /// Signals each change at once.
    pub changed: Watched<()>,
    /// Signals changes for drawing. That takes longer than several questions, so during a screening
    /// it is put off.
    pub(super) redraw: Watched<()>,
    /// Whether a change has not been signalled for drawing yet.
    is_undrawn: Cell<bool>,
    catching_up: Throttle,
    following: Cell<Option<Following>>,
    features: Features,
    /// What the history came to when it had this many entries. It only grows.
    locker: RefCell<(usize, Rc<Locker>)>,
    /// Why the last write failed.
    fault: RefCell<Option<String>>,
}

impl PartialEq for OpenCase {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl OpenCase {
    /// Starts following the case's releases, until [`Self::close`].
    pub(crate) fn start(
        agencies: &Rc<Agencies>,
        team: &Rc<TeamState>,
        writer: CaseWriter,
        ledger: Ledger,
    ) -> Result<Rc<Self>, CaseError> {
        let Folder { applicant, case, .. } = writer.folder().clone();
        let id = case.id.clone();
        let book =
            setup().book(&case.pack).cloned().ok_or(CaseError::OtherPack(case.pack.clone()))?;
        let shown = id.clone();
        writer.set_on_screen(move || Route::shows(&shown));
        let screener = Screener::new(&book, case, ledger, agencies.session(), writer, web::now)?;
        screener.set_current_income(casework::income::total(&screener.store().history()));
        let open = Rc::new(Self {
            id,
            applicant,
            book,
            screener: Rc::new(screener),
            team: team.clone(),
            masking: Watched::default(),
            changed: Watched::default(),
            redraw: Watched::default(),
            is_undrawn: Cell::new(false),
            catching_up: Throttle::default(),
            following: Cell::new(None),
            features: Features::default(),
            locker: RefCell::default(),
            fault: RefCell::default(),
        });
        let weak = Rc::downgrade(&open);
        open.screener.on_change(move || weak.upgrade().iter().for_each(Self::findings_changed));
        let weak = Rc::downgrade(&open);
        let failed = move |error| {
            if let Some(open) = weak.upgrade() {
                open.report(Err(error));
            }
        };
        open.following.set(Some(follow(&open.screener, failed)));
        Ok(open)
    }

    pub(crate) fn close(&self) {
        self.following.take();
        self.features.close();
    }

    /// A feature's own state for this case.
    pub(crate) fn feature<F: CaseFeature + Default>(&self) -> Rc<F> {
        self.features.get()
    }

    /// Do not hold this across an `await`.
    pub(crate) fn findings(&self) -> Ref<'_, Findings> {
        self.screener.findings()
    }

    pub(crate) fn writer(&self) -> &CaseWriter {
        self.screener.store()
    }

    /// Do not hold this across an `await`.
    pub(crate) fn folder(&self) -> Ref<'_, Folder> {
        self.writer().folder()
    }

    /// The case's documents as they stand.
    pub(crate) fn locker(&self) -> Rc<Locker> {
        let (history, mut cached) = (self.writer().history(), self.locker.borrow_mut());
        if cached.0 != history.entries().len() {
            *cached = (history.entries().len(), Rc::new(Locker::of(&history)));
        }
        cached.1.clone()
    }

    pub(crate) fn fault(&self) -> Option<String> {
        self.fault.borrow().clone()
    }

    /// Signals that a write has ended. A failure shows as the case's [`Self::fault`].
    pub(crate) fn report(&self, result: Result<(), impl Display>) {
        self.fault.replace(result.err().map(|error| error.to_string()));
        self.notify();
    }

    /// Signals a change that the screener does not know of.
    pub(crate) fn notify(&self) {
        self.changed.notify();
        self.draw();
    }

    fn draw(&self) {
        self.is_undrawn.set(false);
        self.redraw.notify();
    }

    fn findings_changed(self: &Rc<Self>) {
        self.changed.notify();
        if self.screener.is_asking() {
            self.is_undrawn.set(true);
        } else {
            self.draw();
        }
        self.catch_up_soon(1);
    }

    /// Once no question is under way, draws the findings and stores how far the screening has come.
    /// `waits` counts the throttle's delays so far, this one included.
    fn catch_up_soon(self: &Rc<Self>, waits: u32) {
        let case = self.clone();
        self.catching_up.run_soon(move || {
            let is_asking = case.screener.is_asking();
            if case.is_undrawn.get() && (!is_asking || waits >= WAITS_BEFORE_PROGRESS) {
                case.draw();
            }
            if is_asking {
                case.catch_up_soon(waits + 1);
            } else {
                web::spawn(async move { case.list_screening().await });
            }
        });
    }

    pub(super) async fn list_screening(&self) {
        let found = Screening::of(&self.findings());
        if found.is_some() && found != self.folder().screening {
            // Only the list goes by this, and the next opening of the case works it out again.
            self.writer().change(&|folder| folder.screening = found).await.ok();
            self.notify();
        }
    }
}
