//! A proposed release request, while it waits for the caseworker's verdict.

use std::cell::RefCell;

use attest::question::Question;
use futures_channel::oneshot;
use screening::{
    case::Case,
    findings::{Findings, ReleaseState},
    rules::Rulebook,
};
use serde::Serialize;

use crate::Cancellation;

/// What the caseworker is asked to approve.
#[derive(Debug, Clone, PartialEq)]
pub struct Proposal {
    /// The agency that the request would go to.
    pub agency: String,
    /// The programs that were asked for, with the chosen ones that a request in force covers.
    pub programs: Vec<String>,
    /// The questions that the form would ask.
    pub questions: Vec<Question>,
    /// False if a request in force already covers all this, so that approving makes no new one.
    pub needs_request: bool,
}

impl Proposal {
    /// Those of its programs that the household has not chosen. Approving must add them to the case.
    pub fn unchosen(&self, findings: &Findings) -> Vec<String> {
        let chosen = &findings.case().programs;
        self.programs.iter().filter(|program| !chosen.contains(program)).cloned().collect()
    }

    /// Adds its programs to those that `case` is screened for, which stay in the pack's order.
    pub fn add_programs(&self, case: &mut Case, book: &Rulebook) {
        let mut programs = book.pack.program_names();
        programs.retain(|name| case.programs.contains(name) || self.programs.contains(name));
        case.programs = programs;
    }

    /// The state of the release that approving would replace, if there is one.
    pub fn replaces(&self, findings: &Findings) -> Option<ReleaseState> {
        let state = findings.release(&self.agency);
        (self.needs_request && state != ReleaseState::NotRequested).then_some(state)
    }
}

/// How a [`Proposal`] ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The page has made the request, if one was needed.
    Approved,
    /// The caseworker said no.
    Refused,
    /// The dialog was dismissed, every caller gave up, or the assistant's work was stopped.
    Cancelled,
    /// Nobody decided in time.
    TimedOut,
}

type VerdictListener = Box<dyn Fn(&Proposal, Verdict)>;

struct Pending {
    proposal: Proposal,
    callers: Vec<(Cancellation, oneshot::Sender<Verdict>)>,
}

/// The one proposal that may be waiting, and the calls that wait for it.
pub(crate) struct Approvals {
    pending: RefCell<Option<Pending>>,
    on_change: Box<dyn Fn()>,
    on_verdict: RefCell<Option<VerdictListener>>,
}

impl Approvals {
    pub(crate) fn new(on_change: impl Fn() + 'static) -> Self {
        Self {
            pending: RefCell::default(),
            on_change: Box::new(on_change),
            on_verdict: RefCell::default(),
        }
    }

    pub(crate) fn on_verdict(&self, listener: VerdictListener) {
        self.on_verdict.replace(Some(listener));
    }

    pub(crate) fn proposal(&self) -> Option<Proposal> {
        self.pending.borrow().as_ref().map(|pending| pending.proposal.clone())
    }

    /// Waits for the verdict on `proposal`, together with any call that made the same one. Gives
    /// `None` at once if a different proposal is waiting.
    pub(crate) async fn ask(&self, proposal: Proposal, call: &Cancellation) -> Option<Verdict> {
        if self.proposal().is_some_and(|waiting| waiting != proposal) {
            return None;
        }
        let (caller, verdict) = oneshot::channel();
        self.pending
            .borrow_mut()
            .get_or_insert(Pending { proposal, callers: Vec::new() })
            .callers
            .push((call.clone(), caller));
        (self.on_change)();
        Some(verdict.await.unwrap_or(Verdict::Cancelled))
    }

    pub(crate) fn settle(&self, verdict: Verdict) {
        let Some(pending) = self.pending.take() else { return };
        if let Some(listener) = &*self.on_verdict.borrow() {
            listener(&pending.proposal, verdict);
        }
        for (_, caller) in pending.callers {
            // Sending fails only if the call's future was dropped, and then nobody needs it.
            let _ = caller.send(verdict);
        }
        (self.on_change)();
    }

    /// Ends the wait of the calls that were cancelled, and the proposal with the last of them.
    pub(crate) fn dismiss_cancelled(&self) {
        let has_no_callers = self.pending.borrow_mut().as_mut().is_some_and(|pending| {
            pending.callers.retain(|(call, _)| !call.is_cancelled());
            pending.callers.is_empty()
        });
        if has_no_callers {
            self.settle(Verdict::Cancelled);
        }
    }
}
