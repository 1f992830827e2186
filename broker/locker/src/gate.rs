//! The caseworker's side of sharing documents: which page an assistant is waiting for, and which it
//! may read. Nothing here is stored, so every release ends with a reload.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use casework::{
    documents::{DisclosureCounts, Document, Locker},
    history::{Ending, Fields, Occurrence},
    place::Place,
};
use futures_channel::oneshot;
use futures_util::future::LocalBoxFuture;
use screening::ledger::Actor;

use crate::{released::ReleasedPage, screened::ScreenedDocument};

/// The open case, as far as sharing its documents needs it.
pub trait CaseAccess {
    /// Its documents as they stand.
    fn locker(&self) -> Rc<Locker>;

    /// What has left them so far.
    fn disclosures(&self) -> DisclosureCounts;

    /// One of them, screened. It fails with [`Denied::Unreadable`].
    fn screened(
        &self,
        document: Document,
    ) -> LocalBoxFuture<'_, Result<Rc<ScreenedDocument>, Denied>>;

    /// Adds to its history. It fails with [`Denied::NotSaved`].
    fn record(
        &self,
        actor: Actor,
        occurrence: Occurrence,
    ) -> LocalBoxFuture<'_, Result<(), Denied>>;

    /// Sets fields in the assistant's name. It fails with [`Denied::NotSaved`].
    fn propose(&self, fields: Fields) -> LocalBoxFuture<'_, Result<(), Denied>>;

    /// The waiting request or the released pages have changed.
    fn changed(&self);
}

/// Why something was not done. An assistant may read these, so none holds a document's words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Denied {
    /// It was never added, or has been deleted.
    #[error("The case has no such document.")]
    NoSuchDocument,
    /// The document has only this many pages.
    #[error("That document's pages are numbered from 1 to {0}.")]
    NoSuchPage(usize),
    /// Nobody has released the page, or its release has ended.
    #[error("That page is not released.")]
    NotReleased,
    /// Pages are decided one at a time.
    #[error("The caseworker is still deciding on a page. Wait for that decision first.")]
    Busy,
    /// The quotation is not in the released text.
    #[error("The quotation is not on that page. Copy whole words exactly as they were given.")]
    NotQuoted,
    /// A card must not change while the caseworker reads it.
    #[error("Another answer to that question is waiting for the caseworker.")]
    AlreadyProposed,
    /// With more, the caseworker would miss those that matter.
    #[error("The case has too many open challenges.")]
    TooManyChallenges,
    /// The stored document could not be read.
    #[error("A document could not be opened. Its page in the workbench says why.")]
    Unreadable,
    /// The case could not be written.
    #[error("The case could not be saved, so nothing was done.")]
    NotSaved,
}

/// A page that an assistant would like to read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageRequest {
    /// Which page.
    pub place: Place,
    /// As the assistant wrote it.
    pub reason: String,
}

impl PageRequest {
    /// A request for the page at `place`.
    pub fn new(place: Place, reason: String) -> Self {
        Self { place, reason }
    }
}

struct Waiting {
    request: PageRequest,
    is_cancelled: Box<dyn Fn() -> bool>,
    /// Dropping this tells the call that it was cancelled.
    decision: oneshot::Sender<Result<Ending, Denied>>,
}

/// Lasts until assistant access is switched off. The page keeps it, and tools never get it.
pub struct PageGate {
    pub(crate) case: Box<dyn CaseAccess>,
    waiting: RefCell<Option<Waiting>>,
    released: RefCell<Vec<Rc<ReleasedPage>>>,
    /// How often all releases have been ended. One that was being saved at the time must end too.
    closings: Cell<u32>,
}

impl PageGate {
    /// With no page released.
    pub fn new(case: impl CaseAccess + 'static) -> Rc<Self> {
        Rc::new(Self {
            case: Box::new(case),
            waiting: RefCell::default(),
            released: RefCell::default(),
            closings: Cell::new(0),
        })
    }

    /// What the caseworker must decide on. There is never more than one.
    pub fn waiting(&self) -> Option<PageRequest> {
        self.waiting.borrow().as_ref().map(|waiting| waiting.request.clone())
    }

    /// The pages that the assistant may read now.
    pub fn released(&self) -> Vec<Rc<ReleasedPage>> {
        let mut released = self.released.borrow_mut();
        if !released.is_empty() {
            let locker = self.case.locker();
            let reading = |place: Place| locker.document(place.document).map(|it| it.reading);
            released.retain(|page| reading(page.place()) == Some(page.reading));
        }
        released.clone()
    }

    /// Exactly the text that releasing a page would give, for the caseworker to look at first.
    pub async fn preview(&self, place: Place) -> Result<String, Denied> {
        Ok(self.prepare(place).await?.text().to_owned())
    }

    /// Releases one page. Call this only for a person's click. If the assistant is waiting for just
    /// this request, that wait ends.
    pub async fn release(&self, request: &PageRequest) -> Result<(), Denied> {
        let waiting = self.take_waiting(|waiting| waiting.request == *request);
        let ending = self.log_and_release(request).await;
        if let Some(waiting) = waiting {
            // Sending fails only if the call is gone, and then nobody needs the decision.
            let _ = waiting.decision.send(ending);
        }
        ending.map(drop)
    }

    /// Ends the wait for `request` as refused, cancelled or timed out. It never releases.
    pub fn decline(&self, request: &PageRequest, ending: Ending) {
        debug_assert_ne!(ending, Ending::Approved, "approving is `release`");
        if let Some(waiting) = self.take_waiting(|waiting| waiting.request == *request) {
            let _ = waiting.decision.send(Ok(ending));
        }
    }

    /// Ends one page's release. What the assistant has read of it cannot be taken back.
    pub fn end_release(&self, place: Place) {
        self.released.borrow_mut().retain(|page| page.place() != place);
        self.case.changed();
    }

    /// Ends every release, and any wait.
    pub(crate) fn close(&self) {
        self.closings.set(self.closings.get() + 1);
        self.released.take();
        self.waiting.take();
        self.case.changed();
    }

    pub(crate) fn dismiss_cancelled(&self) {
        self.take_waiting(|waiting| (waiting.is_cancelled)());
    }

    /// Waits for the caseworker, and sees that the ledger has the ending.
    pub(crate) async fn ask(
        &self,
        request: PageRequest,
        is_cancelled: Box<dyn Fn() -> bool>,
    ) -> Result<Ending, Denied> {
        if self.waiting.borrow().is_some() {
            return Err(Denied::Busy);
        }
        let (decision, decided) = oneshot::channel();
        self.waiting.replace(Some(Waiting { request: request.clone(), is_cancelled, decision }));
        self.case.changed();
        let ending = decided.await.unwrap_or(Ok(Ending::Cancelled))?;
        if ending != Ending::Approved {
            self.log(&request, ending).await?;
        }
        Ok(ending)
    }

    async fn log_and_release(&self, request: &PageRequest) -> Result<Ending, Denied> {
        let closings = self.closings.get();
        let page = self.prepare(request.place).await?;
        self.log(request, Ending::Approved).await?;
        if self.closings.get() != closings {
            return Ok(Ending::Cancelled);
        }
        self.released.borrow_mut().retain(|earlier| earlier.place() != request.place);
        self.released.borrow_mut().push(Rc::new(page));
        self.case.changed();
        Ok(Ending::Approved)
    }

    async fn prepare(&self, place: Place) -> Result<ReleasedPage, Denied> {
        let document =
            *self.case.locker().document(place.document).ok_or(Denied::NoSuchDocument)?;
        let screened = self.case.screened(document).await?;
        let page = place.page.checked_sub(1).and_then(|index| screened.pages.get(index));
        let page = page.ok_or(Denied::NoSuchPage(document.pages))?;
        Ok(ReleasedPage::new(place, document.reading, page.blocked.clone()))
    }

    async fn log(&self, request: &PageRequest, ending: Ending) -> Result<(), Denied> {
        let is_decision = matches!(ending, Ending::Approved | Ending::Refused);
        let actor = if is_decision { Actor::Caseworker } else { Actor::Assistant };
        let PageRequest { place, reason } = request.clone();
        self.case.record(actor, Occurrence::PageRequested { place, reason, ending }).await
    }

    fn take_waiting(&self, is_meant: impl Fn(&Waiting) -> bool) -> Option<Waiting> {
        let waiting = self.waiting.borrow_mut().take_if(|waiting| is_meant(waiting))?;
        self.case.changed();
        Some(waiting)
    }
}
