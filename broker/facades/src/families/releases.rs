//! `request_release`: the assistant proposes a request, and waits for the caseworker.

use std::rc::Rc;

use schemars::JsonSchema;
use screening::{
    findings::{Findings, ReleaseState},
    logic::members,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::release_state::ReportedState;
use crate::{
    AgencyName, Call, Definition, Failure, Family, ProgramName, Proposal, Tool, Toolbox, Verdict,
    approval::Approvals,
    schema::words::{every, schema_of_words},
};

pub(super) struct ReleaseTools {
    pub approvals: Rc<Approvals>,
}

impl Family for ReleaseTools {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(RequestRelease { approvals: self.approvals.clone() });
    }

    fn stand_down(&self) {
        self.approvals.settle(Verdict::Cancelled);
    }

    fn dismiss_cancelled(&self) {
        self.approvals.dismiss_cancelled();
    }
}

struct RequestRelease {
    approvals: Rc<Approvals>,
}

#[derive(Deserialize, JsonSchema)]
struct ReleaseRequest {
    /// The agency to ask.
    agency: AgencyName,
    /// Ask only what these programs need. The default is the programs that the household chose.
    programs: Option<Vec<ProgramName>>,
}

#[derive(Serialize, JsonSchema)]
struct ReleaseReply {
    agency: AgencyName,
    status: Status,
    message: Option<&'static str>,
    /// Only after an approval, like `binding`.
    state: Option<ReportedState>,
    binding: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    /// A different proposal is waiting for the caseworker.
    Busy,
    #[serde(untagged)]
    Settled(Verdict),
}

schema_of_words!(Status, {
    let verdicts = every!(Verdict: Approved, Refused, Cancelled, TimedOut);
    verdicts.into_iter().chain([json!(Status::Busy)])
});

impl Tool for RequestRelease {
    type Input = ReleaseRequest;
    type Reply = ReleaseReply;

    fn definition(&self) -> Definition {
        Definition::new(
            "request_release",
            "Ask for a release form",
            "Ask the caseworker to prepare a release request for one agency. Waits for their decision on the page: approved, refused, cancelled or timed_out. Approval adds any program that the household had not chosen to the case. It grants nothing: the household must sign the form and the agency must grant it, which can take days. A new form replaces that agency's earlier release.",
        )
        .consequential()
        .reports_cancellation()
    }

    async fn run(&self, call: &Call<'_>, input: ReleaseRequest) -> Result<ReleaseReply, Failure> {
        let agency = input.agency.0.clone();
        let reply = |status| ReleaseReply {
            agency: AgencyName::new(&agency),
            status,
            message: None,
            state: None,
            binding: None,
        };
        // Whether a new form is needed depends on where the release stands now.
        call.check_releases().await?;
        if call.is_stopped() {
            return Ok(reply(Status::Settled(Verdict::Cancelled)));
        }
        let proposal = propose(&call.findings(), input)?;
        match self.approvals.ask(proposal, call.cancellation()).await {
            Some(Verdict::Approved) => {
                call.check_releases().await?;
                Ok(ReleaseReply {
                    state: Some(ReportedState(call.findings().release(&agency))),
                    binding: call.binding(&agency),
                    ..reply(Status::Settled(Verdict::Approved))
                })
            }
            Some(verdict) => Ok(reply(Status::Settled(verdict))),
            None => Ok(ReleaseReply {
                message: Some(
                    "The caseworker is deciding on another request. Ask again after that.",
                ),
                ..reply(Status::Busy)
            }),
        }
    }
}

fn propose(findings: &Findings, request: ReleaseRequest) -> Result<Proposal, Failure> {
    let (book, agency) = (findings.rules().book(), request.agency.0);
    let scope_of = |programs: &[String]| book.scope(&agency, programs, &findings.case().terms).0;
    let wanted = match request.programs {
        Some(programs) => programs.into_iter().map(|program| program.0).collect(),
        None => findings.case().programs.clone(),
    };
    let needed = scope_of(&wanted);
    if needed == 0 {
        return Err(Failure::bad_arguments(format!("Those programs need nothing from {agency}.")));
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
        let scope = scope_of(std::slice::from_ref(name));
        let is_carried_over =
            needs_request && scope & !covered == 0 && findings.case().programs.contains(name);
        scope != 0 && (wanted.contains(name) || is_carried_over)
    };
    let programs: Vec<_> = book.pack.program_names().into_iter().filter(is_kept).collect();
    let questions = members(scope_of(&programs))
        .map(|index| findings.rules().question(index).clone())
        .collect();
    Ok(Proposal { agency, programs, questions, needs_request })
}
