//! Status checks, which notice what agencies have decided on cases that are not open.

use std::{error::Error, rc::Weak};

use attest::{protocol::Ticket, request::CaseId, text::Language::En, watch::State};
use casework::{check::CheckReport, folder::Folder, summary::Screening};
use screening::{
    findings::ReleaseState,
    ledger::{Event, Ledger},
};
use ui::store::StoreError;

use super::{Bench, OpenCase};
use crate::{
    later,
    storage::{Claim, Drawer},
};

const INTERVAL_MS: u32 = 5 * 60 * 1000;
/// The page that the caseworker is waiting for goes first.
const HEAD_START_MS: u32 = 1000;

/// Which releases a check looks at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// Those that are [due](Folder::due), which keeps the background's load on agencies low.
    Due,
    Everything,
}

/// One check of every case, while it is under way.
struct Round {
    extent: Extent,
    /// The agencies whose frames did not reply. They are not waited for again.
    silent: Vec<String>,
    report: CheckReport,
}

impl Round {
    fn tickets(&self, folder: &Folder) -> Vec<Ticket> {
        match self.extent {
            Extent::Due => folder.due(web::now()),
            Extent::Everything => folder.open_tickets(web::now()),
        }
    }
}

/// Checks every case soon after unlocking, and then at intervals until the bench stops.
pub(super) async fn keep_checking(bench: Weak<Bench>) {
    web::Sleep::new(HEAD_START_MS).await;
    while let Some(bench) = bench.upgrade().filter(|bench| !bench.stopped.get()) {
        // A failure is shown when the list is read or the case is opened.
        if let Ok(round) = later::check_all(bench, Extent::Due).await {
            web::offline::keep_copy();
            round.await.ok();
        }
        web::Sleep::new(INTERVAL_MS).await;
    }
}

impl Bench {
    /// Asks the frames where each case's releases stand, and reports what could not be checked.
    /// This registers no tool and gives no answer.
    pub(crate) async fn check_all(&self, extent: Extent) -> Result<CheckReport, Box<dyn Error>> {
        // Two checks at once would each take the other's cases for another tab's.
        let _only_check = self.checking.lock().await;
        let mut round = Round { extent, silent: Vec::new(), report: CheckReport::default() };
        for id in self.cabinet.ids().await? {
            if self.stopped.get() {
                return Err(StoreError::Locked.into());
            }
            let checked = match self.open_case().filter(|case| case.id == id) {
                // An open case follows its own releases every few seconds.
                Some(_) if extent == Extent::Due => Ok(()),
                Some(case) => check_open(&case, &mut round.report).await,
                None => self.check_stored(&id, &mut round).await,
            };
            if let Err(error) = checked {
                round.report.failed.push((id, error.to_string()));
            }
        }
        // Another tab may have stored news.
        if extent == Extent::Everything {
            self.changed();
        }
        Ok(round.report)
    }

    async fn check_stored(&self, id: &CaseId, round: &mut Round) -> Result<(), Box<dyn Error>> {
        if round.tickets(&self.cabinet.folder(id).await?.0).is_empty() {
            return Ok(());
        }
        let Some(_claim) = Claim::if_free(id).await else {
            round.report.in_other_tabs += 1;
            return Ok(());
        };
        let (drawer, mut ledger) = self.cabinet.open(id).await?;
        // An early case did not store whether it was screened, but its ledger shows that.
        let asked = if ledger.crossings().is_empty() { Screening::Due } else { Screening::Done };
        drawer.change(&|folder| folder.screening = folder.screening.or(Some(asked))).await?;

        let tickets = round.tickets(&drawer.folder());
        for ticket in tickets {
            let agency = &ticket.request.agency;
            let reached = !round.silent.contains(agency)
                && self.check_release(&drawer, &mut ledger, &ticket, round).await?;
            drawer.change(&|folder| folder.set_reached(agency, reached)).await?;
            if !reached {
                round.report.add_unreached(self.book().agency_title(agency, En));
            }
        }
        Ok(())
    }

    /// Whether the agency gave the release's state.
    async fn check_release(
        &self,
        drawer: &Drawer,
        ledger: &mut Ledger,
        ticket: &Ticket,
        round: &mut Round,
    ) -> Result<bool, StoreError> {
        let agency = &ticket.request.agency;
        let mut log = async |folder, event| {
            let entry = ledger.draft(web::now(), event);
            drawer.put(folder, std::slice::from_ref(&entry)).await.map(|()| ledger.commit(entry))
        };
        // One entry stands for the day's checks, which would otherwise bury the questions.
        if !drawer.folder().is_checked(agency, web::now()) {
            let folder = drawer.folder().clone();
            log(folder, Event::StatusCheck { agency: agency.clone() }).await?;
        }
        let Some(status) = self.agencies.peek(ticket).await else {
            round.silent.push(agency.clone());
            return Ok(false);
        };
        let reached = status.state != State::Unreachable;
        let mut folder = drawer.folder().clone();
        if let Some(event) = folder.observe(agency, status, web::now()) {
            log(folder, event).await?;
            self.changed();
        }
        Ok(reached)
    }
}

async fn check_open(case: &OpenCase, report: &mut CheckReport) -> Result<(), Box<dyn Error>> {
    case.screener.check_releases().await?;
    let findings = case.findings();
    for agency in findings.case().requests.keys() {
        if matches!(findings.release(agency), ReleaseState::Unreachable | ReleaseState::Checking) {
            report.add_unreached(case.book.agency_title(agency, En));
        }
    }
    Ok(())
}
