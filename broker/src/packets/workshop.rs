//! Gives the packet the open case and the worker. The detector and its word lists load on first use.

use std::{
    error::Error,
    rc::{Rc, Weak},
};

use casework::{StorageError, history::Occurrence};
use futures_util::future::abortable;
use packet::{
    Basis, CaseFacts, Contents, Draft, Listed, MOST_PAGES, Made, Stopped, Work, Workshop,
};
use redaction::proof::{Report, VerifiedPacket};
use screening::ledger::Actor;
use ui::{
    files,
    later::{Job, NotLoaded},
};
use wasm_split_helpers::wasm_split;

use super::{printing, state::PacketState};
use crate::{
    documents::readings,
    state::{OpenCase, PACKET_DRAFT},
};

/// Weak, because the case owns the packet.
pub(super) struct BrowserWorkshop(pub Weak<OpenCase>);

impl BrowserWorkshop {
    fn case(&self) -> Result<Rc<OpenCase>, Stopped> {
        self.0.upgrade().ok_or(Stopped::Cancelled)
    }

    /// Runs a job in the worker until it ends or is cancelled.
    async fn run<T>(&self, job: Result<Job<T>, NotLoaded>) -> Result<T, Stopped> {
        let state = self.case()?.feature::<PacketState>();
        let (job, handle) = abortable(async { job?.await });
        state.working.set(Some(handle));
        state.failure.set(None);
        let ending = job.await;
        state.progress.set(None);
        let result = ending.map_err(|_| Stopped::Cancelled)?;
        state.failure.set(result.as_ref().err().map(ToString::to_string));
        result.map_err(stopped)
    }
}

impl Workshop for BrowserWorkshop {
    fn basis(&self, draft: Draft) -> Option<Basis> {
        Some(with_facts(&*self.0.upgrade()?, |facts| Basis::new(draft, facts)))
    }

    fn contents(&self, draft: Draft) -> Work<'_, Rc<Contents>> {
        Box::pin(async move {
            let marking = start_marking(self.case()?, draft).await.map_err(stopped)?;
            marking.await.map_err(stopped)
        })
    }

    fn findings(&self, draft: Draft) -> Work<'_, Vec<Listed>> {
        Box::pin(async move { list_findings(self.contents(draft).await?).await.map_err(stopped) })
    }

    fn write(&self, contents: Rc<Contents>) -> Work<'_, Made> {
        Box::pin(async move { self.run(start_writing(self.case()?, contents).await).await })
    }

    fn verify(&self, made: Rc<Made>) -> Work<'_, Report> {
        Box::pin(async move { self.run(start_verifying(self.case()?, made).await).await })
    }

    fn check_releases(&self) -> Work<'_, ()> {
        Box::pin(
            async move { self.case()?.screener.check_releases().await.map(drop).map_err(stopped) },
        )
    }

    fn save(&self, draft: Option<Draft>) -> Work<'_, ()> {
        Box::pin(async move {
            let case = self.case()?;
            reported(&case, case.writer().save_local(PACKET_DRAFT, draft.as_ref()).await)
        })
    }

    fn record(&self, actor: Actor, occurrence: Occurrence) -> Work<'_, ()> {
        Box::pin(async move {
            let case = self.case()?;
            reported(&case, case.writer().record(actor, occurrence).await)
        })
    }

    fn deliver(&self, file: &VerifiedPacket) -> Result<(), Stopped> {
        let name = format!("packet-{}.pdf", self.case()?.id);
        files::download(&name, "application/pdf", file.bytes()).map_err(stopped)
    }

    fn changed(&self) {
        if let Some(case) = self.0.upgrade() {
            case.feature::<PacketState>().changed.notify();
            // Which tools exist depends on the step.
            case.changed.notify();
        }
    }
}

pub(super) fn with_facts<T>(case: &OpenCase, work: impl FnOnce(CaseFacts) -> T) -> T {
    let (findings, history, review) = (case.findings(), case.writer().history(), case.review());
    let facts = CaseFacts::new(&case.applicant, &findings, &history, web::today());
    work(facts.with_review(review.as_deref()))
}

fn stopped(error: impl Into<Box<dyn Error>>) -> Stopped {
    error.into().downcast().map_or_else(|other| Stopped::Failed(other.to_string()), |it| *it)
}

fn reported(case: &OpenCase, result: Result<(), StorageError>) -> Result<(), Stopped> {
    case.report(result.as_ref().copied());
    result.map_err(stopped)
}

async fn mark(case: &OpenCase, draft: Draft) -> Result<Rc<Contents>, Box<dyn Error>> {
    let documents = with_facts(case, |facts| Basis::new(draft.clone(), facts)).documents;
    let pages = documents.iter().map(|document| document.pages).sum();
    if pages > MOST_PAGES {
        return Err(Stopped::TooManyPages(pages).into());
    }
    let mut scanned = Vec::new();
    for document in &documents {
        scanned.extend_from_slice(readings::load(case, document).await?.scanned(case).await);
    }
    with_facts(case, |facts| {
        // The case may have changed while its pages were scanned.
        let basis = Some(Basis::new(draft, facts)).filter(|it| it.documents == documents);
        Ok(Rc::new(Contents::new(basis.ok_or(Stopped::Outdated)?, &scanned, facts, web::now())))
    })
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(documents, fallible)]
fn start_marking(case: Rc<OpenCase>, draft: Draft) -> Result<Job<Rc<Contents>>, NotLoaded> {
    Ok(Box::pin(async move { mark(&case, draft).await }))
}

#[allow(
    clippy::unnecessary_wraps,
    clippy::needless_pass_by_value,
    reason = "`wasm_split` needs both"
)]
#[wasm_split(documents, fallible)]
fn list_findings(contents: Rc<Contents>) -> Result<Vec<Listed>, NotLoaded> {
    Ok(contents.findings())
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(documents, fallible)]
fn start_writing(case: Rc<OpenCase>, contents: Rc<Contents>) -> Result<Job<Made>, NotLoaded> {
    Ok(Box::pin(async move { printing::write(&case, contents).await }))
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(documents, fallible)]
fn start_verifying(case: Rc<OpenCase>, made: Rc<Made>) -> Result<Job<Report>, NotLoaded> {
    Ok(Box::pin(async move { printing::verify(&case, &made).await }))
}
