//! Runs one case: follows its releases, and takes questions across to the agencies.
//!
//! The transport, the store and the clock are passed in, so the workbench and `attestry simulate`
//! run this same code.

mod colleagues;
mod crossing;
mod releases;

use std::{
    cell::{Cell, Ref, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use attest::{
    calendar::Timestamp, keys::KeySet, protocol::Ticket, question::Question, watch::Status,
};
use futures_util::lock::{Mutex, MutexGuard};

use crate::{
    case::{Case, CaseError},
    findings::Findings,
    income::CurrentIncome,
    ledger::{Actor, Entry, Event, Ledger},
    rules::{Rulebook, Rules},
};

/// The way to the agencies' frames. Every call ends in time, with `None` if there was no reply.
#[expect(async_fn_in_trait, reason = "a case never leaves its thread")]
pub trait Transport {
    /// The fresh status of a release. This pairs the agency's frame with it if need be.
    async fn status(&self, ticket: &Ticket) -> Option<Status>;

    /// Has the agency's frame forget any release.
    async fn unpair(&self, agency: &str);

    /// The agency's published keys, from its site and never from its frame.
    async fn keys(&self, agency: &str) -> Option<KeySet>;

    /// Calls the tool for `question`, and gives the reply as it came.
    async fn ask(&self, agency: &str, question: &Question) -> Option<String>;
}

/// Where one case is kept. `Ok` means that what was written survives a crash.
#[expect(async_fn_in_trait, reason = "a case never leaves its thread")]
pub trait Store {
    async fn save(&self, case: &Case) -> Result<(), StoreError>;

    /// Like [`Self::save`], for a store that records who made each change.
    async fn save_as(&self, case: &Case, _actor: Actor) -> Result<(), StoreError> {
        self.save(case).await
    }

    /// Stores all of them or none. Must fail if an entry with one of their numbers is stored.
    async fn append(&self, entries: &[Entry]) -> Result<(), StoreError>;
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("The case could not be saved, so nothing more was asked. {0}")]
pub struct StoreError(pub String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Case(#[from] CaseError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub struct Screener<T, S> {
    findings: RefCell<Findings>,
    transport: T,
    store: S,
    clock: Box<dyn Fn() -> Timestamp>,
    listener: RefCell<Rc<dyn Fn()>>,
    wanted: RefCell<BTreeMap<Actor, Wanted>>,
    closed: Cell<bool>,
    /// Held for a whole screening, so that concurrent calls do not ask the same question.
    screening_lock: Mutex<()>,
    /// Held for each write, so that the stored case and ledger never fork.
    write_lock: Mutex<()>,
}

/// The programs that one actor has asked to have screened since the case was opened.
#[derive(Clone, Copy, Default)]
struct Wanted {
    /// Those that a screening may ask about. Clearing one stops a screening under way.
    allowed: u64,
    /// Those whose screening was not cancelled, and so goes on when a release arrives.
    resumed: u64,
}

/// Proof that the caller holds `write_lock`.
type WriteGuard<'a> = MutexGuard<'a, ()>;

impl<T: Transport, S: Store> Screener<T, S> {
    /// No agency is contacted until [`Self::refresh`] or [`Self::screen`].
    pub fn new(
        book: &Rc<Rulebook>,
        case: Case,
        ledger: Ledger,
        transport: T,
        store: S,
        clock: impl Fn() -> Timestamp + 'static,
    ) -> Result<Self, CaseError> {
        Ok(Self {
            findings: RefCell::new(Findings::new(book, case, ledger)?),
            transport,
            store,
            clock: Box::new(clock),
            listener: RefCell::new(Rc::new(|| ())),
            wanted: RefCell::default(),
            closed: Cell::new(false),
            screening_lock: Mutex::new(()),
            write_lock: Mutex::new(()),
        })
    }

    /// Do not hold this across an `await`.
    pub fn findings(&self) -> Ref<'_, Findings> {
        self.findings.borrow()
    }

    pub fn transport(&self) -> &T {
        &self.transport
    }

    pub fn store(&self) -> &S {
        &self.store
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    /// Whether a screening is under way, so that more changes are about to follow.
    pub fn is_asking(&self) -> bool {
        self.screening_lock.try_lock().is_none()
    }

    /// Calls `listener` after every change to the findings.
    pub fn on_change(&self, listener: impl Fn() + 'static) {
        self.listener.replace(Rc::new(listener));
    }

    /// Ends the screening for good. A reply that is under way is discarded.
    pub fn close(&self) {
        self.closed.set(true);
        self.listener.replace(Rc::new(|| ()));
        self.findings.borrow_mut().standings.clear();
    }

    /// Asks what is needed to settle `programs`, and no more.
    pub async fn screen(&self, programs: &[String], actor: Actor) -> Result<(), StoreError> {
        self.screen_until(programs, actor, &|| false).await
    }

    /// Like [`Self::screen`], but asks nothing more once `is_cancelled`, now or at a later refresh.
    ///
    /// A question that is already in the ledger is still asked, and its reply recorded. Cancel this
    /// way and not by dropping the future, which would leave a reply out of the ledger.
    pub async fn screen_until(
        &self,
        programs: &[String],
        actor: Actor,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(), StoreError> {
        let programs = self.findings().rules.programs(programs);
        self.wanted.borrow_mut().entry(actor).or_default().allowed |= programs;
        let _guard = self.screening_lock.lock().await;
        let result = self.check_and_ask(programs, actor, is_cancelled).await;
        if !is_cancelled()
            && let Some(wanted) = self.wanted.borrow_mut().get_mut(&actor)
        {
            wanted.resumed |= programs & wanted.allowed;
        }
        result
    }

    async fn check_and_ask(
        &self,
        programs: u64,
        actor: Actor,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(), StoreError> {
        self.check_releases().await?;
        for standing in self.findings.borrow_mut().standings.values_mut() {
            standing.live.iter_mut().for_each(|live| live.silences = 0);
        }
        self.ask_until_settled(programs, actor, is_cancelled).await
    }

    /// Looks at every release again, and carries earlier screenings on with any that has arrived.
    /// A withdrawal takes effect here without waiting for a screening under way.
    pub async fn refresh(&self) -> Result<(), StoreError> {
        self.check_releases().await?;
        let _guard = self.screening_lock.lock().await;
        // Asking the others now could disclose what the missing answers would have settled.
        if self.findings().expects_answers_back() {
            return Ok(());
        }
        let actors: Vec<_> = self.wanted.borrow().keys().copied().collect();
        for actor in actors {
            self.ask_until_settled(self.wanted_by(actor).resumed, actor, &|| false).await?;
        }
        Ok(())
    }

    /// Stops the screenings that `actor` asked for, after any question that is already under way.
    pub fn cancel_screenings_of(&self, actor: Actor) {
        self.wanted.borrow_mut().remove(&actor);
    }

    fn wanted_by(&self, actor: Actor) -> Wanted {
        self.wanted.borrow().get(&actor).copied().unwrap_or_default()
    }

    /// Changes the case for the caseworker. If `change` fails or the case cannot be saved, nothing
    /// changes.
    pub async fn edit<R>(
        &self,
        change: impl FnOnce(&mut Case) -> Result<R, CaseError>,
    ) -> Result<R, EditError> {
        self.edit_as(Actor::Caseworker, change).await
    }

    /// Like [`Self::edit`], and tells the store who made the change.
    pub async fn edit_as<R>(
        &self,
        actor: Actor,
        change: impl FnOnce(&mut Case) -> Result<R, CaseError>,
    ) -> Result<R, EditError> {
        let guard = self.write_lock.lock().await;
        let mut case = self.findings().case.clone();
        let result = change(&mut case)?;
        let rules = case.rules(self.findings().rules.book())?;
        self.store.save_as(&case, actor).await?;
        self.keep_wanted(&case, &rules);
        self.update(|findings| (findings.case, findings.rules) = (case, rules));
        self.log_releases(&guard).await?;
        Ok(result)
    }

    /// Stops screening for the programs that the changed `case` has dropped.
    fn keep_wanted(&self, case: &Case, rules: &Rules) {
        let kept = rules.programs(&case.programs) | !rules.programs(&self.findings().case.programs);
        for wanted in self.wanted.borrow_mut().values_mut() {
            wanted.allowed &= kept;
            wanted.resumed &= kept;
        }
    }

    /// Has `income` answer every income limit of the provisional results. It is not part of the
    /// [`Case`], so the caller stores it. Screen again afterwards: other questions may now matter.
    pub fn set_current_income(&self, income: Option<CurrentIncome>) {
        if self.findings().income != income {
            self.update(|findings| findings.income = income);
        }
    }

    /// The household withdraws at the caseworker's desk. The agency's answers stop counting at once.
    pub async fn withdraw_here(&self, agency: &str) -> Result<(), EditError> {
        let now = self.now();
        self.edit(|case| {
            case.requests
                .get_mut(agency)
                .into_iter()
                .for_each(|requested| requested.withdrawn_here = Some(now));
            Ok(())
        })
        .await?;
        self.transport.unpair(agency).await;
        Ok(())
    }

    /// Logs a call to an agency that the caller is about to make itself, such as a boundary probe.
    pub async fn log(&self, event: Event) -> Result<u32, StoreError> {
        self.write(&self.write_lock.lock().await, event, None).await
    }

    /// Stores one event or two, and gives the number of the last entry.
    async fn write(
        &self,
        _guard: &WriteGuard<'_>,
        event: Event,
        then: Option<Event>,
    ) -> Result<u32, StoreError> {
        let mut entries = vec![self.findings().ledger.draft(self.now(), event)];
        entries.extend(then.map(|event| entries[0].followed_by(self.now(), event)));
        self.store.append(&entries).await?;
        let number = entries[entries.len() - 1].number;
        self.update(|findings| entries.into_iter().for_each(|entry| findings.ledger.commit(entry)));
        Ok(number)
    }

    fn update(&self, change: impl FnOnce(&mut Findings)) {
        change(&mut self.findings.borrow_mut());
        let listener = self.listener.borrow().clone();
        listener();
    }
}
