//! Notices releases that arrive for cases that are not open.

use std::{error::Error, rc::Weak};

use attest::request::CaseId;
use screening::ledger::Event;

use super::Bench;
use crate::{later, storage::Claim};

const INTERVAL_MS: u32 = 5 * 60 * 1000;
/// The page that the caseworker is waiting for goes first.
const HEAD_START_MS: u32 = 1000;

/// Checks every case soon after unlocking, and then at intervals until the bench stops.
pub(super) async fn keep_checking(bench: Weak<Bench>) {
    web::Sleep::new(HEAD_START_MS).await;
    while let Some(bench) = bench.upgrade().filter(|bench| !bench.stopped.get()) {
        // A failure is shown when the list is read or the case is opened.
        if let Ok(round) = later::check_all(bench).await {
            round.await.ok();
        }
        web::Sleep::new(INTERVAL_MS).await;
    }
}

impl Bench {
    /// Asks the frames where each case's releases stand, and gives the number of cases that could
    /// not be checked. This registers no tool and gives no answer.
    pub(crate) async fn check_all(&self) -> Result<usize, Box<dyn Error>> {
        let (mut silent, mut missed) = (Vec::new(), 0);
        for id in self.cabinet.ids().await? {
            if self.stopped.get() {
                break;
            }
            missed += usize::from(!self.check(&id, &mut silent).await.unwrap_or(false));
        }
        Ok(missed)
    }

    /// Whether every agency replied. One that is `silent` is not waited for again in this round.
    async fn check(&self, id: &CaseId, silent: &mut Vec<String>) -> Result<bool, Box<dyn Error>> {
        if self.cabinet.folder(id).await?.0.due(web::now()).is_empty() {
            return Ok(true);
        }
        // An open case follows its own releases.
        let Some(_claim) = Claim::if_free(id).await else { return Ok(true) };
        let (drawer, mut ledger) = self.cabinet.open(id).await?;
        let (due, mut complete) = (drawer.folder().due(web::now()), true);
        for ticket in due {
            let agency = &ticket.request.agency;
            if silent.contains(agency) {
                complete = false;
                continue;
            }
            let mut log = async |folder, event| {
                let entry = ledger.draft(web::now(), event);
                drawer
                    .put(folder, std::slice::from_ref(&entry))
                    .await
                    .map(|()| ledger.commit(entry))
            };
            // One entry stands for the day's checks, which would otherwise bury the questions.
            if !drawer.folder().is_checked(agency, web::now()) {
                let folder = drawer.folder().clone();
                log(folder, Event::StatusCheck { agency: agency.clone() }).await?;
            }
            let Some(status) = self.agencies.peek(&ticket).await else {
                silent.push(agency.clone());
                complete = false;
                continue;
            };
            complete &= status.state != attest::watch::State::Unreachable;
            let mut folder = drawer.folder().clone();
            if let Some(event) = folder.observe(agency, status, web::now()) {
                log(folder, event).await?;
                self.changed();
            }
        }
        Ok(complete)
    }
}
