//! One encrypted file for an agency with no inbox, with what waits for it in every case.

use std::error::Error;

use attest::{
    request::CaseId,
    sealed::{self, FILE_EXTENSION, MOST_IN_A_FILE},
    submission::Submission,
    text::{Language::En, counted},
};
use casework::{
    StorageError,
    paperless::{Hosts, Milestone, Step},
};
use ui::files::Download;

use super::{
    hosts::{Network, office_keys},
    sending::record,
};
use crate::{setup::setup, state::Workbench, storage::CaseStore};

/// The signed requests that have not gone out, from every case that can be read.
pub(super) async fn waiting(store: &CaseStore) -> Result<Vec<Submission>, StorageError> {
    let mut waiting = Vec::new();
    for id in store.with_outgoing().await? {
        waiting.extend(store.outgoing(&id).await.unwrap_or_default().requests);
    }
    Ok(waiting)
}

/// Saves the file, and marks its requests as sent. `again` is a case whose request goes in although
/// an earlier file had it.
pub(super) async fn save_file(
    workbench: &Workbench,
    agency: &str,
    again: Option<&CaseId>,
) -> Result<String, Box<dyn Error>> {
    let (store, setup) = (&workbench.store, setup());
    let title = setup.current().agency_title(agency, En);
    let mut requests = waiting(store).await?;
    requests.retain(|it| it.request.agency == agency && Some(&it.request.case_id) != again);
    if let Some(id) = again {
        requests.splice(..0, store.signed(id, agency).await?);
    }
    if requests.is_empty() {
        return Err(format!("Nothing is waiting for {title}.").into());
    }
    let left = requests.split_off(requests.len().min(MOST_IN_A_FILE)).len();

    let offer = Network(store).offer(agency).await.or(store.last_offer(agency).await);
    let offer = offer.ok_or(format!("{title}'s site could not be reached for its key."))?;
    let keys = office_keys(store).await?;
    let sealed = requests.iter().map(|it| keys.seal(it, &offer, &mut web::rng()));
    let sealed = sealed.collect::<Result<Vec<_>, _>>()?;
    let mut file = Download::new(format!("{agency}-{}.{FILE_EXTENSION}", web::today()));
    std::io::Write::write_all(&mut file, &sealed::to_file(&sealed))?;
    file.save("application/octet-stream").await?;

    for Submission { request, .. } in &requests {
        let filed = Step::new(agency, request.locator(), Milestone::Filed);
        // A request that cannot be marked goes into the next file too, which is harmless.
        record(workbench, &request.case_id, &[filed]).await.ok();
    }
    let saved = counted(requests.len(), "request");
    let more = if left > 0 {
        format!(" Save another for the {left} that did not fit.")
    } else {
        String::new()
    };
    Ok(format!("Saved a file of {saved}, which only {title} can open. Send it to them.{more}"))
}
