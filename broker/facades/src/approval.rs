//! `request_release`: the assistant proposes, and waits for the caseworker.

use attest::question::Question;
use futures_channel::oneshot;
use screening::{
    case::Case,
    findings::{Findings, ReleaseState},
    logic::members,
    rules::Rulebook,
    screener::{Store, Transport},
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Cancellation, Change, Surface, arguments::ReleaseRequest, case::state, reply::Failure,
};

/// What the caseworker is asked to approve.
#[derive(Debug, Clone, PartialEq)]
pub struct Proposal {
    pub agency: String,
    /// The programs that were asked for, with the chosen ones that a request in force covers.
    pub programs: Vec<String>,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The page has made the request, if one was needed.
    Approved,
    Refused,
    Cancelled,
    TimedOut,
}

pub(crate) struct Pending {
    proposal: Proposal,
    callers: Vec<(Cancellation, oneshot::Sender<Verdict>)>,
}

impl<T: Transport, S: Store> Surface<T, S> {
    /// What is waiting for the caseworker. There is never more than one.
    pub fn proposal(&self) -> Option<Proposal> {
        self.pending.borrow().as_ref().map(|pending| pending.proposal.clone())
    }

    /// Ends the wait of every call that made the proposal.
    pub fn settle(&self, verdict: Verdict) {
        let Some(pending) = self.pending.take() else { return };
        for (_, caller) in pending.callers {
            // A caller may have gone.
            let _ = caller.send(verdict);
        }
        (self.listener)(Change::Proposal);
    }

    /// Ends the wait of the calls that were cancelled, and the proposal with the last of them.
    pub(crate) fn dismiss_cancelled_callers(&self) {
        let is_deserted = self.pending.borrow_mut().as_mut().is_some_and(|pending| {
            pending.callers.retain(|(call, _)| !call.is_cancelled());
            pending.callers.is_empty()
        });
        if is_deserted {
            self.settle(Verdict::Cancelled);
        }
    }

    pub(crate) async fn request_release(
        &self,
        request: ReleaseRequest,
        call: &Cancellation,
    ) -> Result<Value, Failure> {
        // Whether a new form is needed depends on where the release stands now.
        self.screener.check_releases().await?;
        if call.is_cancelled() || !self.is_working() {
            return Ok(json!({"agency": request.agency, "status": Verdict::Cancelled}));
        }
        let proposal = self.propose(request)?;
        let agency = proposal.agency.clone();
        if self.proposal().is_some_and(|waiting| waiting != proposal) {
            return Ok(
                json!({"agency": agency, "status": "busy", "message": "The caseworker is deciding on another request. Ask again after that."}),
            );
        }
        let (caller, verdict) = oneshot::channel();
        self.pending
            .borrow_mut()
            .get_or_insert(Pending { proposal, callers: Vec::new() })
            .callers
            .push((call.clone(), caller));
        (self.listener)(Change::Proposal);
        let verdict = verdict.await.unwrap_or(Verdict::Cancelled);
        if verdict != Verdict::Approved {
            return Ok(json!({"agency": agency, "status": verdict}));
        }
        self.screener.check_releases().await?;
        Ok(
            json!({"agency": agency, "status": verdict, "state": state(self.screener.findings().release(&agency)), "binding": self.binding(&agency)}),
        )
    }

    fn propose(
        &self,
        ReleaseRequest { agency, programs }: ReleaseRequest,
    ) -> Result<Proposal, Failure> {
        let (findings, pack) = (self.screener.findings(), &self.book.pack);
        let wanted = programs.unwrap_or_else(|| findings.case().programs.clone());
        let needed = pack.scope(&agency, &wanted).0;
        if needed == 0 {
            return Err(Failure::bad_arguments(format!(
                "Those programs need nothing from {agency}."
            )));
        }
        let in_force = matches!(
            findings.release(&agency),
            ReleaseState::Checking
                | ReleaseState::Awaiting
                | ReleaseState::Granted
                | ReleaseState::Unreachable
        );
        let covered = findings
            .case()
            .requests
            .get(&agency)
            .filter(|_| in_force)
            .map_or(0, |requested| requested.ticket.request.scope.0);
        let needs_request = needed & !covered != 0;
        // A new request replaces the old one, so it must keep the chosen programs that it covered.
        let is_kept = |name: &String| {
            let scope = pack.scope(&agency, std::slice::from_ref(name)).0;
            let is_carried_over =
                needs_request && scope & !covered == 0 && findings.case().programs.contains(name);
            scope != 0 && (wanted.contains(name) || is_carried_over)
        };
        let programs: Vec<_> = pack.program_names().into_iter().filter(is_kept).collect();
        let questions = members(pack.scope(&agency, &programs).0)
            .map(|index| findings.rules().question(index).clone())
            .collect();
        Ok(Proposal { agency, programs, questions, needs_request })
    }
}
