//! What a first sitting does without. The first round of checks downloads it, unless it is wanted
//! sooner.

#![expect(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]

use std::rc::Rc;

use attest::request::CaseId;
use casework::check::CheckReport;
use facades::Proposal;
use transport::ProbeReport;
use ui::later::{Drawing, Job, Later, NotLoaded};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    assistant,
    bench::{Bench, Extent, OpenCase},
    pages, selftest,
};

#[derive(Clone, PartialEq)]
pub(crate) enum Part {
    Verify,
    Settings,
    Sample(CaseId),
    Delete(CaseId),
    Renew(CaseId, &'static str),
    AskAgain(Rc<OpenCase>, String),
    SelfTest,
    StandaloneSelfTest,
    Approval(Rc<OpenCase>, Proposal),
    Assistant,
    Handout(Rc<OpenCase>),
    Ledger(Rc<OpenCase>),
    Details(Rc<OpenCase>),
}

impl Part {
    pub(crate) fn html(self) -> Html {
        html!(<Later<Part> part={self} />)
    }
}

impl ui::later::Part for Part {
    fn draw(self) -> Drawing {
        Box::pin(draw(self))
    }
}

#[wasm_split(later, fallible)]
fn draw(part: Part) -> Result<Html, NotLoaded> {
    Ok(match part {
        Part::Verify => html!(<pages::Verify />),
        Part::Settings => html!(<pages::Settings />),
        Part::Sample(id) => html!(<pages::Sample key={id.as_str()} id={id.clone()} />),
        Part::Delete(id) => html!(<pages::Delete {id} />),
        Part::Renew(id, label) => html!(<pages::Renew {id} {label} />),
        Part::AskAgain(case, agency) => html!(<pages::AskAgain {case} {agency} />),
        Part::SelfTest => html!(<selftest::SelfTest />),
        Part::StandaloneSelfTest => html!(<selftest::Standalone />),
        Part::Approval(case, proposal) => html!(<assistant::Ask {case} {proposal} />),
        Part::Assistant => html!(<assistant::AssistantPage />),
        Part::Handout(case) => html!(<pages::Handout {case} />),
        Part::Ledger(case) => html!(<pages::LedgerPage {case} />),
        Part::Details(case) => html!(<pages::Details {case} />),
    })
}

#[wasm_split(later, fallible)]
pub(crate) fn check_all(bench: Rc<Bench>, extent: Extent) -> Result<Job<CheckReport>, NotLoaded> {
    Ok(Box::pin(async move { bench.check_all(extent).await }))
}

#[wasm_split(later, fallible)]
pub(crate) fn probe(case: Rc<OpenCase>) -> Result<Job<Option<ProbeReport>>, NotLoaded> {
    Ok(Box::pin(async move { Ok(transport::probe_report(&case.screener).await?) }))
}

#[wasm_split(later, fallible)]
pub(crate) fn save_receipt(case: Rc<OpenCase>) -> Result<Job<String>, NotLoaded> {
    Ok(Box::pin(async move { pages::save_receipt(&case).await }))
}
