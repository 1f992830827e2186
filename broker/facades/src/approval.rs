//! `request_release`: the assistant proposes, and waits for the caseworker.

use attest::question::Question;
use futures_channel::oneshot;
use screening::{
    findings::ReleaseState,
    logic::members,
    screener::{Store, Transport},
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Change, Surface, arguments::ReleaseRequest, case::state, reply::Failure};

/// What the caseworker is asked to approve.
#[derive(Debug, Clone, PartialEq)]
pub struct Proposal {
    pub agency: String,
    /// The programs that were asked for, with those that a request in force already covers.
    pub programs: Vec<String>,
    pub questions: Vec<Question>,
    /// False if a request in force already covers all this, so that approving makes no new one.
    pub needs_request: bool,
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
    callers: Vec<oneshot::Sender<Verdict>>,
}

impl<T: Transport, S: Store> Surface<T, S> {
    /// What is waiting for the caseworker. There is never more than one.
    pub fn proposal(&self) -> Option<Proposal> {
        self.pending.borrow().as_ref().map(|pending| pending.proposal.clone())
    }

    /// Ends the wait of every call that made the proposal.
    pub fn settle(&self, verdict: Verdict) {
        let Some(pending) = self.pending.take() else { return };
        for caller in pending.callers {
            // A caller may have gone.
            let _ = caller.send(verdict);
        }
        (self.listener)(Change::Proposal);
    }

    pub(crate) async fn request_release(&self, request: ReleaseRequest) -> Result<Value, Failure> {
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
            .push(caller);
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
        // A new request replaces the old one, so it must not drop what that one was for.
        let is_kept = |name: &String| {
            let scope = pack.scope(&agency, std::slice::from_ref(name)).0;
            scope != 0 && (wanted.contains(name) || (needs_request && scope & !covered == 0))
        };
        let programs: Vec<_> = pack.program_names().into_iter().filter(is_kept).collect();
        let questions = members(pack.scope(&agency, &programs).0)
            .map(|index| findings.rules().question(index).clone())
            .collect();
        Ok(Proposal { agency, programs, questions, needs_request })
    }
}
