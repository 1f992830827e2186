//! One open case as an assistant sees it, from when access is switched on until it is switched off.

mod guards;
mod host;

use std::{cell::Cell, rc::Rc};

use attest::{calendar::Day, encoding::random_bytes};
use rand_core::CryptoRng;
use screening::{
    ledger::Actor,
    rules::Rulebook,
    screener::{Screener, Store, Transport},
};

use self::guards::Caller;
use crate::{
    Activity, Cancellation, Facade, Family, Proposal, Verdict,
    activity::ActivityLog,
    approval::Approvals,
    case_switch::CaseSwitch,
    families,
    family::{AnyTool, tools_of},
};

/// What is different on a [`Surface`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SurfaceChange {
    /// A call has ended, and is in [`Surface::activity`].
    Activity,
    /// [`Surface::proposal`] may have changed.
    Proposal,
}

/// The tools of one open case.
//
// The page calls `proposal`, `activity`, `settle` and `close` from its first download. They reach
// the families only through trait objects, so that the tools' code can be loaded later.
pub struct Surface<T, S> {
    screener: Rc<Screener<T, S>>,
    book: Rc<Rulebook>,
    families: Vec<Rc<dyn Family>>,
    tools: Vec<AnyTool>,
    approvals: Rc<Approvals>,
    /// Makes the bindings. It is never stored, so they differ each time access is switched on.
    salt: [u8; 32],
    activity: ActivityLog,
    open: Cell<bool>,
    switch: CaseSwitch,
    /// Today on the caseworker's calendar. Without it, the day is taken in UTC.
    today: Option<fn() -> Day>,
    listener: Rc<dyn Fn(SurfaceChange)>,
}

impl<T: Transport, S: Store> Surface<T, S> {
    /// Switches access on, with the built-in tools.
    pub fn new(
        screener: Rc<Screener<T, S>>,
        rng: &mut impl CryptoRng,
        listener: impl Fn(SurfaceChange) + 'static,
    ) -> Self {
        let book = screener.findings().rules().book().clone();
        let listener = Rc::new(listener);
        let approvals = Rc::new(Approvals::new({
            let listener = listener.clone();
            move || listener(SurfaceChange::Proposal)
        }));
        let built_in = families::built_in(approvals.clone());
        let surface = Self {
            screener,
            book,
            families: Vec::new(),
            tools: Vec::new(),
            approvals,
            salt: random_bytes(rng),
            activity: ActivityLog::default(),
            open: Cell::new(true),
            switch: CaseSwitch::none(),
            today: None,
            listener,
        };
        built_in.into_iter().fold(surface, Self::with_family)
    }

    /// Adds a family's tools after those that are there.
    ///
    /// # Panics
    ///
    /// If a tool's name is taken. Names that start with `check_` belong to the rule pack's programs.
    #[must_use]
    pub fn with_family(mut self, family: Rc<dyn Family>) -> Self {
        for tool in tools_of(family.clone(), &self.book) {
            let is_taken = self.tools.iter().any(|other| other.name() == tool.name());
            assert!(!is_taken, "two tools are named {}", tool.name());
            self.tools.push(tool);
        }
        self.families.push(family);
        self
    }

    /// Takes today's date from `today`, so that the tools and the pages agree on it.
    #[must_use]
    pub fn with_calendar(self, today: fn() -> Day) -> Self {
        Self { today: Some(today), ..self }
    }

    /// Guards against a switch of case. If the assistant last had another case, every call that
    /// names none gets `wrong_case` until it has called `get_case` or named this one.
    ///
    /// Keep whatever `save_note` is given for as long as the same assistant may be connected, and
    /// pass the latest as the next surface's `note`. A first case has none.
    #[must_use]
    pub fn with_switch_guard(self, note: Option<&str>, save_note: impl Fn(&str) + 'static) -> Self {
        let id = self.screener.findings().case().id.clone();
        Self { switch: CaseSwitch::since(note, &id, Box::new(save_note)), ..self }
    }

    /// Calls `listener` once for each proposal that is settled, however many calls waited for it.
    /// By then the proposal is no longer [`Self::proposal`]. This replaces any earlier listener.
    #[must_use]
    pub fn with_verdict_listener(self, listener: impl Fn(&Proposal, Verdict) + 'static) -> Self {
        self.approvals.on_verdict(Box::new(listener));
        self
    }

    /// The tools that exist now.
    pub fn facades(&self) -> Vec<&Facade> {
        let existing = self.tools.iter().filter(|tool| self.offers(tool));
        existing.map(|tool| &tool.definition.facade).collect()
    }

    /// The description of one of [`Self::facades`], with its tool's [status](crate::Tool::status).
    pub fn description(&self, facade: &Facade) -> String {
        let tool = self.tools.iter().find(|tool| tool.name() == facade.name);
        match tool.and_then(AnyTool::status) {
            Some(status) => format!("{} {status}", facade.description),
            None => facade.description.clone(),
        }
    }

    fn offers(&self, tool: &AnyTool) -> bool {
        self.open.get() && tool.exists(&self.screener.findings())
    }

    /// The latest calls, newest first.
    pub fn activity(&self) -> Vec<Activity> {
        self.activity.newest_first()
    }

    /// What is waiting for the caseworker. There is never more than one.
    pub fn proposal(&self) -> Option<Proposal> {
        self.approvals.proposal()
    }

    /// Ends the wait of every call that made the proposal.
    pub fn settle(&self, verdict: Verdict) {
        self.approvals.settle(verdict);
    }

    /// Switches access off. A call that is under way asks nothing more, and gets `access_off`.
    pub fn close(&self) {
        self.open.set(false);
        self.stop_work();
    }

    /// Ends whatever the assistant has under way.
    fn stop_work(&self) {
        self.screener.cancel_screenings_of(Actor::Assistant);
        for family in &self.families {
            family.stand_down();
        }
    }

    /// Runs a tool: JSON in, JSON out.
    pub async fn call(&self, tool: &str, input: &str) -> String {
        self.call_until(tool, input, &Cancellation::default()).await
    }

    /// Like [`Self::call`], until `call` is given to [`Self::cancel`]. Await it to its end even
    /// then, so that the ledger gets the reply to a question that is under way.
    pub async fn call_until(&self, tool: &str, input: &str, call: &Cancellation) -> String {
        self.answer(tool, input, Caller::Assistant, call).await
    }

    /// Runs a tool for a button on the page. This does not count as the assistant noticing a switch
    /// of case, and is not refused because of one.
    pub async fn call_from_page(&self, tool: &str, input: &str) -> String {
        self.answer(tool, input, Caller::Page, &Cancellation::default()).await
    }

    /// Stops one call and no other. A screening asks nothing more, and a proposal is taken off the
    /// page unless another call still waits for it.
    pub fn cancel(&self, call: &Cancellation) {
        call.cancel();
        for family in &self.families {
            family.dismiss_cancelled();
        }
    }
}
