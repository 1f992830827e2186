//! The checks on documents: the worker reads the invented lease, and an assistant's tools are called
//! before and after its page is released.

use std::{collections::BTreeSet, error::Error, rc::Rc};

use attest::{encoding::Hash, text::counted};
use casework::place::Place;
use facades::{DocumentTools, PacketTools, Surface};
use js_sys::{Array, Uint8Array};
use locker::{AssistantView, PageGate, PageRequest, Reading};
use packet::{Draft, Preset};
use transport::Session;
use ui::later::{Job, NotLoaded};
use wasm_split_helpers::wasm_split;
use web_sys::Blob;

use super::{
    planted::{self, APPLICANT, LEASE, VALUES, WORDS},
    report::{Check, Finding},
};
use crate::{
    documents::{new_gate, reader::Reader},
    packets,
    state::OpenCase,
    storage::CaseWriter,
};

/// Every tool that tells of a document without waiting for a person, with its input.
const CALLS: [(&str, &str); 6] = [
    ("list_documents", "{}"),
    ("locate_evidence", r#"{"query":"marmoset"}"#),
    ("read_snippet", r#"{"document":"doc-1","page":1}"#),
    ("scan_documents", "{}"),
    ("list_findings", "{}"),
    ("get_disclosure_ledger", "{}"),
];

/// This leaves the lease in the case, and a packet started.
pub(super) async fn check(case: &Rc<OpenCase>) -> [Check; 2] {
    let [before, after] = Finding::or_stopped(findings(case).await);
    [
        Check::new("An assistant gets no word of a document before a release", before),
        Check::new("A released page gives an assistant no personal data", after),
    ]
}

async fn findings(case: &Rc<OpenCase>) -> Result<[Finding; 2], Box<dyn Error>> {
    let place = add_lease(case.clone()).await?.await?;
    let (gate, packet) = (new_gate(case), packets::packet(case));
    packet.set_draft(Some(draft(place.document)));
    // These tools are never registered with the browser, so no real assistant sees them.
    let surface = Surface::new(case.screener.clone(), &mut web::rng(), |_| ())
        .with_family(DocumentTools::new(AssistantView::new(gate.clone())))
        .with_family(PacketTools::new(packet::AssistantView::new(packet)));

    let before = before_release(&everything(&surface).await);
    release(gate, place).await?.await?;
    Ok([before, after_release(&everything(&surface).await)])
}

/// All that the tools say of themselves, and their replies to [`CALLS`].
async fn everything(surface: &Surface<Session, CaseWriter>) -> String {
    let mut said = String::new();
    for (tool, input) in CALLS {
        said += &surface.call_from_page(tool, input).await;
    }
    said.extend(surface.facades().into_iter().map(|facade| surface.description(facade)));
    said
}

fn before_release(said: &str) -> Finding {
    if let Some(word) = planted::find(&[WORDS, VALUES], said.as_bytes()) {
        Finding::Failed(format!("A tool gave “{word}” before any release."))
    } else if said.contains(r#""released":false"#) && said.contains(r#""preview":"#) {
        Finding::Passed(format!(
            "The worker read an invented lease. {} found its page and its personal data, and gave none of the words planted in it.",
            counted(CALLS.len(), "tool call")
        ))
    } else {
        Finding::Failed("The tools did not find the lease, so their silence proves nothing.".into())
    }
}

fn after_release(said: &str) -> Finding {
    match (planted::find(&[VALUES], said.as_bytes()), planted::find(&[WORDS], said.as_bytes())) {
        (Some(value), _) => Finding::Failed(format!("A tool gave “{value}” after the release.")),
        (None, Some(word)) => Finding::Passed(format!(
            "The same calls then gave “{word}”, but not the name, the Social Security number or the phone number."
        )),
        (None, None) => Finding::Failed("The released page could not be read.".into()),
    }
}

/// A packet of `document` that keeps no identity.
pub(super) fn draft(document: Hash) -> Draft {
    let mut draft = Draft::new(String::new(), Preset::Auditor, BTreeSet::from([document]));
    draft.with_brief = false;
    draft.with_receipt = false;
    draft
}

/// What the worker reads in a file.
pub(super) async fn read(worker: &mut Reader, file: &[u8]) -> Result<Reading, Box<dyn Error>> {
    let parts = Array::of1(&Uint8Array::from(file));
    let file = Blob::new_with_u8_array_sequence(&parts).expect("byte arrays make a blob");
    let (format, count) = worker.switch_to(&file, None).await?;
    let mut pages = Vec::new();
    for index in 0..count {
        pages.push(worker.read(index).await?);
    }
    Ok(Reading::new(format!("{APPLICANT}.pdf"), format, None, pages))
}

/// Gives the lease's page.
#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(documents, fallible)]
fn add_lease(case: Rc<OpenCase>) -> Result<Job<Place>, NotLoaded> {
    Ok(Box::pin(async move {
        let reading = read(&mut Reader::start().await?, LEASE).await?;
        let file = case.writer().add_document(LEASE, &reading.to_contents()).await?;
        Ok(case.locker().document(file).and_then(|it| it.place(1)).ok_or("it has no page")?)
    }))
}

/// Stands in for the caseworker's click, on the invented page alone.
#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(documents, fallible)]
fn release(gate: Rc<PageGate>, place: Place) -> Result<Job<()>, NotLoaded> {
    Ok(Box::pin(async move { Ok(gate.release(&PageRequest::new(place, String::new())).await?) }))
}
