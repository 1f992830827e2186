//! Putting one of the demonstration's invented households among the cases.

use std::error::Error;

use attest::{encoding::Hash, request::CaseId};
use casework::{StorageError, applicant::Applicant, folder::Folder};
use screening::{case::Case, site};

use crate::state::Workbench;

pub(crate) async fn fetch(id: &CaseId) -> Result<site::Sample, String> {
    let sample = web::fetch::json(&format!("/demo/samples/{id}.json")).await;
    sample.ok_or_else(|| format!("The demonstration has no household {id}, or has stopped."))
}

/// Stores the sample unless it is here already. `false` if the case that is here under its id was
/// made from other requests, or is damaged.
pub(crate) async fn store(workbench: &Workbench, id: &CaseId) -> Result<bool, Box<dyn Error>> {
    let site::Sample { case, name, birth_date } = fetch(id).await?;
    match workbench.store.open(id).await {
        Ok((writer, ledger)) => {
            // The caseworker may have replaced the sample's requests, but the ledger names them.
            let mut known: Vec<_> = ledger.sightings().map(|sighting| sighting.locator).collect();
            known.extend(locators(&writer.folder().case));
            Ok(locators(&case).any(|locator| known.contains(&locator)))
        }
        Err(StorageError::Missing(_)) => {
            workbench
                .store
                .add(Folder::new(Applicant::named(&name, birth_date), case, web::now()))
                .await?;
            Ok(true)
        }
        Err(_) => Ok(false),
    }
}

fn locators(case: &Case) -> impl Iterator<Item = Hash> {
    case.requests.values().map(|requested| requested.ticket.request.locator())
}
