//! What every page of an unlocked desk shares.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::BTreeSet,
    ops::Deref,
    rc::Rc,
};

use attest::{
    calendar::Day,
    encoding::Hash,
    inbox::Offer,
    keys::PublicKey,
    release::{Decision, Link},
    request::Request,
    schema::Schema,
    submission::Submission,
};
use issuer::{
    extract::Extract,
    office::{Office, OfficeError},
    queue::{Matches, Waiting},
    register::{Act, Release, Subject},
};
use screening::site::DeskSite;
use teamwork::TeamState;
use ui::{ActionResult, Task};
use yew::prelude::*;

use crate::{environment::Browser, settings::Settings};

/// The page's settings, read once.
pub(crate) fn site() -> Rc<DeskSite> {
    thread_local!(static SITE: Rc<DeskSite> = Rc::new(web::site()));
    SITE.with(Rc::clone)
}

/// The extract in memory.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub extract: Rc<Extract>,
    /// Who in the queue has been looked for in it, and what was found.
    pub matches: Rc<RefCell<Matches>>,
    pub file_name: String,
    /// When the file was saved, which is offered for `as_of`.
    pub modified: Day,
    /// How recent staff say that its data is. Nothing is answered from it until they have.
    pub as_of: Option<Day>,
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.extract, &other.extract) && self.as_of == other.as_of
    }
}

/// What the desk knows of the inbox at its host.
#[derive(Default)]
pub(crate) struct InboxState {
    /// What the site can take, once it has said.
    pub offer: RefCell<Option<Offer>>,
    /// Why the last check failed.
    pub failure: RefCell<Option<String>>,
    pub is_checking: Cell<bool>,
    /// A check has ended since the desk was unlocked, so an empty queue is news.
    pub was_checked: Cell<bool>,
    /// How many requests have left the queue because the office disowned their key.
    pub disowned: Cell<usize>,
}

pub(crate) struct DeskState {
    pub site: Rc<DeskSite>,
    pub office: Office<Browser>,
    pub team: Rc<TeamState>,
    pub settings: RefCell<Settings>,
    pub loaded: RefCell<Option<Loaded>>,
    /// The releases whose first upload is under way. The banners do not count them as stuck.
    pub sending: RefCell<BTreeSet<Hash>>,
    pub inbox: InboxState,
    /// While requests are granted together: how many are done, and how many there are.
    pub granting: Cell<Option<(usize, usize)>>,
    /// The desk has been locked, and work that is under way must stop.
    pub closed: Cell<bool>,
    /// The browser was asked never to clear the desk's storage, and did not agree.
    pub persistence_refused: Cell<bool>,
}

/// The state, and a revision that makes pages render again when it changes.
#[derive(Clone)]
pub(crate) struct Desk {
    pub state: Rc<DeskState>,
    pub revision: u32,
}

impl PartialEq for Desk {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state) && self.revision == other.revision
    }
}

impl Deref for Desk {
    type Target = DeskState;

    fn deref(&self) -> &DeskState {
        &self.state
    }
}

#[hook]
pub(crate) fn use_desk() -> Desk {
    use_context().expect("pages are inside an UnlockedDesk")
}

impl Desk {
    /// A callback that runs `work` as `task`.
    pub(crate) fn action<Input: 'static>(
        &self,
        task: &Task,
        work: impl AsyncFn(&Self, Input) -> ActionResult + 'static,
    ) -> Callback<Input> {
        task.callback(self, work)
    }

    /// Stores a decision about `subjects`, and publishes it in the background.
    pub(crate) async fn decide(
        &self,
        request: &Request,
        decision: Decision,
        subjects: &[Subject],
        over: Option<Link>,
    ) -> Result<(), OfficeError> {
        let (locator, clerk) = (request.locator(), self.settings().clerk.clone());
        self.sending.borrow_mut().insert(locator);
        let act = Act { decision, subject: None, clerk, over };
        let stored = self.office.decide_jointly(request, act, subjects).await;
        self.send(vec![locator]).await;
        stored
    }

    /// Withdraws everything on a record, and says how many releases that is at this desk.
    pub(crate) async fn withdraw_record(&self, subject: Subject) -> Result<usize, OfficeError> {
        let clerk = self.settings().clerk.clone();
        let locators = self.office.withdraw_record(subject, clerk).await?;
        let count = locators.len();
        self.sending.borrow_mut().extend(locators.iter().copied());
        self.send(locators).await;
        Ok(count)
    }

    /// Publishes releases in the background, and then takes them out of `sending`.
    async fn send(&self, locators: Vec<Hash>) {
        yield_to_frame().await;
        let desk = self.clone();
        web::spawn(async move {
            desk.office.publish_each(&locators).await;
            for locator in &locators {
                desk.sending.borrow_mut().remove(locator);
            }
            desk.refresh();
        });
    }

    pub(crate) async fn withdraw(&self, request: &Request) -> Result<(), OfficeError> {
        let release = self.release(&request.locator());
        let subjects: Vec<_> = release.iter().flat_map(Release::subjects).cloned().collect();
        self.decide(request, Decision::Withdrawn, &subjects, None).await
    }
}

impl DeskState {
    pub(crate) fn schema(&self) -> &Schema {
        &self.site.agency.schema
    }

    pub(crate) fn settings(&self) -> Ref<'_, Settings> {
        self.settings.borrow()
    }

    pub(crate) fn loaded(&self) -> Option<Loaded> {
        self.loaded.borrow().clone()
    }

    pub(crate) fn release(&self, locator: &Hash) -> Option<Release> {
        self.office.register().get(locator).cloned()
    }

    /// The form that was signed on screen for a request, from the register or the queue.
    pub(crate) fn submission(&self, locator: &Hash) -> Option<Submission> {
        let (register, queue) = (self.office.register(), self.office.queue());
        let kept = register.get(locator).and_then(Release::submission);
        kept.or_else(|| queue.get(locator).and_then(Waiting::submission)).cloned()
    }

    pub(crate) fn set_loaded(&self, loaded: Option<Loaded>) {
        self.loaded.replace(loaded.filter(|_| !self.closed.get()));
        self.refresh();
    }

    pub(crate) async fn change_settings(
        &self,
        change: &dyn Fn(&mut Settings),
    ) -> Result<(), OfficeError> {
        let settings = self.office.environment().change_settings(change).await?;
        self.settings.replace(settings);
        self.refresh();
        Ok(())
    }

    pub(crate) fn keys_are_backed_up(&self) -> bool {
        let is_saved = |key: &PublicKey| self.settings().backed_up_keys.contains(&key.id());
        self.site.demo || self.office.keyring().public_keys().all(is_saved)
    }

    /// Whether the site has answered, and does not serve this desk's current keys.
    pub(crate) fn keys_wait(&self) -> bool {
        self.office.served().is_some_and(|served| !self.office.keyring().is_served(&served))
    }

    /// How many decisions the last backup lacks.
    pub(crate) fn decisions_since_backup(&self) -> usize {
        let held = self.settings().last_backup.map_or(0, |(_, held)| held);
        self.office.register().entries().saturating_sub(held)
    }

    /// Asks the browser to keep the desk's storage. A demonstration has nothing worth keeping.
    pub(crate) async fn request_persistence(self: Rc<Self>) {
        if !self.site.demo {
            self.persistence_refused.set(!ui::store::persist().await);
            self.refresh();
        }
    }

    pub(crate) fn refresh(&self) {
        self.office.environment().onchange.emit(());
    }
}

/// Pauses so that the frame which opened this window, if one did, can take its message. The two
/// share a thread, so the frame gets no turn while the desk draws or publishes.
pub(crate) async fn yield_to_frame() {
    /// Less than one refresh of the screen.
    const PAUSE_MS: u32 = 12;
    if web::channel::opener().is_some() {
        web::Sleep::new(PAUSE_MS).await;
    }
}
