//! Status checks, which notice what agencies have decided on cases that are not open.

use std::{
    error::Error,
    rc::{Rc, Weak},
};

use attest::{protocol::Ticket, request::CaseId, text::Language::En, watch::ReleaseStatus};
use casework::{
    StorageError, caseload::Office, check::CheckReport, folder::Folder, summary::Screening,
};
use futures_util::lock::Mutex;
use screening::{
    findings::ReleaseState,
    ledger::{Event, Ledger},
};
use ui::later::{Job, NotLoaded};
use wasm_split_helpers::wasm_split;

use crate::{
    state::{OpenCase, Workbench},
    storage::{CaseWriter, TabLock},
};

const INTERVAL_MS: u32 = 5 * 60 * 1000;
/// The page that the caseworker is waiting for goes first.
const HEAD_START_MS: u32 = 1000;

thread_local! {
    /// Held for a whole check. Two at once would each take the other's cases for another tab's.
    static CHECKING: Rc<Mutex<()>> = Rc::default();
}

/// Which releases a check looks at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// Those of the caseworker's own cases that are [due](Folder::due), which keeps the background's load on agencies low.
    Due,
    Everything,
}

/// Checks every case soon after unlocking, and then at intervals until the workbench is locked.
pub(crate) async fn keep_checking(workbench: Weak<Workbench>) {
    web::Sleep::new(HEAD_START_MS).await;
    while let Some(workbench) = workbench.upgrade() {
        workbench.wait_for_lull().await;
        // A failure is shown when the list is read or the case is opened.
        if let Ok(check) = check_all(workbench, Extent::Due).await {
            web::offline::keep_copy();
            check.await.ok();
        }
        web::Sleep::new(INTERVAL_MS).await;
    }
}

/// Asks the frames where each case's releases stand, and reports what could not be checked. This
/// registers no tool and gives no answer.
#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(records, fallible)]
pub(crate) fn check_all(
    workbench: Rc<Workbench>,
    extent: Extent,
) -> Result<Job<CheckReport>, NotLoaded> {
    let check = Check { workbench, extent, silent: Vec::new(), report: CheckReport::default() };
    Ok(Box::pin(check.run()))
}

/// One check of every case, while it is under way.
struct Check {
    workbench: Rc<Workbench>,
    extent: Extent,
    /// The agencies whose frames did not reply. They are not waited for again.
    silent: Vec<String>,
    report: CheckReport,
}

impl Check {
    async fn run(mut self) -> Result<CheckReport, Box<dyn Error>> {
        let checking = CHECKING.with(Rc::clone);
        let _only_check = checking.lock().await;
        for id in self.cases().await? {
            self.workbench.give_way_to_screening().await;
            let checked = match self.workbench.current.get().filter(|case| case.id == id) {
                // An open case follows its own releases every few seconds.
                Some(_) if self.extent == Extent::Due => Ok(()),
                Some(case) => self.check_open(&case).await,
                None => self.check_stored(&id).await.map_err(Into::into),
            };
            if let Err(error) = checked {
                self.report.failed.push((id, error.to_string()));
            }
        }
        // Another tab may have stored news.
        if self.extent == Extent::Everything {
            self.workbench.list_changed.notify();
        }
        Ok(self.report)
    }

    async fn cases(&self) -> Result<Vec<CaseId>, Box<dyn Error>> {
        let Workbench { store, team, .. } = &*self.workbench;
        Ok(match self.extent {
            Extent::Due => store.to_check(&Office::of(&team.team.overview("").await?)).await?,
            Extent::Everything => store.ids().await?,
        })
    }

    fn tickets(&self, folder: &Folder) -> Vec<Ticket> {
        match self.extent {
            Extent::Due => folder.due(web::now()),
            Extent::Everything => folder.open_tickets(web::now()),
        }
    }

    async fn check_open(&mut self, case: &OpenCase) -> Result<(), Box<dyn Error>> {
        use ReleaseState::{Checking, Unreachable};
        case.screener.check_releases().await?;
        let findings = case.findings();
        for agency in findings.case().requests.keys() {
            if matches!(findings.release(agency), Unreachable | Checking) {
                self.report.add_unreached(case.book.agency_title(agency, En));
            }
        }
        Ok(())
    }

    async fn check_stored(&mut self, id: &CaseId) -> Result<(), StorageError> {
        if self.tickets(&self.workbench.store.folder(id).await?).is_empty() {
            return Ok(());
        }
        let Some(_lock) = TabLock::if_free(id).await else {
            self.report.in_other_tabs += 1;
            return Ok(());
        };
        let (writer, mut ledger) = self.workbench.store.open(id).await?;
        // An early case did not store whether it was screened.
        let guess = Screening::guess(&ledger);
        writer.change(&|folder| folder.screening = folder.screening.or(Some(guess))).await?;

        let tickets = self.tickets(&writer.folder());
        for ticket in tickets {
            let agency = &ticket.request.agency;
            let reached = !self.silent.contains(agency)
                && self.check_release(&writer, &mut ledger, &ticket).await?;
            writer.change(&|folder| folder.set_reached(agency, reached)).await?;
            if !reached {
                self.report.add_unreached(self.workbench.rules.get().agency_title(agency, En));
            }
        }
        Ok(())
    }

    /// Whether the agency gave the release's state.
    async fn check_release(
        &mut self,
        writer: &CaseWriter,
        ledger: &mut Ledger,
        ticket: &Ticket,
    ) -> Result<bool, StorageError> {
        let agency = &ticket.request.agency;
        let mut log = async |folder: Folder, event| {
            let entry = ledger.draft(web::now(), event);
            let change = |stored: &mut Folder| stored.clone_from(&folder);
            writer.change_and_log(&change, std::slice::from_ref(&entry)).await?;
            ledger.commit(entry);
            Ok::<_, StorageError>(())
        };
        // One entry stands for the day's checks, which would otherwise bury the questions.
        if !writer.folder().is_checked(agency, web::now()) {
            let folder = writer.folder().clone();
            log(folder, Event::StatusCheck { agency: agency.clone() }).await?;
        }
        let Some(status) = self.workbench.agencies.peek(ticket).await else {
            self.silent.push(agency.clone());
            return Ok(false);
        };
        let reached = status.state != ReleaseStatus::Unreachable;
        let mut folder = writer.folder().clone();
        if let Some(event) = folder.observe(agency, status, web::now()) {
            log(folder, event).await?;
            self.workbench.list_changed.notify();
        }
        Ok(reached)
    }
}
