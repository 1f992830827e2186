//! Deleting the closed cases that the office no longer keeps.

use std::rc::{Rc, Weak};

use casework::caseload::{Office, Retention};
use ui::later::{Job, NotLoaded};
use wasm_split_helpers::wasm_split;

use crate::{state::Workbench, storage::TabLock};

const LOOK_EVERY_MS: u32 = 2000;
const SWEEP_EVERY_SECONDS: i64 = 60 * 60;

/// Sweeps once an hour, and when the rule changes, until the workbench is locked.
pub(crate) async fn keep_retention(workbench: Weak<Workbench>) {
    let mut swept = None;
    while let Some(workbench) = workbench.upgrade() {
        let hour = web::now().unix() / SWEEP_EVERY_SECONDS;
        match rule_to_apply(&workbench).filter(|rule| swept != Some((*rule, hour))) {
            Some(rule) => {
                if let Ok(sweep) = sweep(workbench, rule).await
                    && sweep.await.unwrap_or(true)
                {
                    swept = Some((rule, hour));
                }
            }
            // Holding it through the pause would keep a locked workbench alive.
            None => drop(workbench),
        }
        web::Sleep::new(LOOK_EVERY_MS).await;
    }
}

/// Deleting cannot be undone, so only a supervisor's workbench does it, and only while it has its
/// colleagues' changes. One of those may have reopened a case, or lengthened the time.
fn rule_to_apply(workbench: &Workbench) -> Option<Retention> {
    let office = Office::of(&*workbench.team.overview.get()?);
    office.retention().filter(|_| office.is_supervisor() && workbench.team.is_up_to_date())
}

/// Gives whether it came to the end. A case that is open in a tab, or that cannot be read, is left
/// for a later sweep.
#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(records, fallible)]
fn sweep(workbench: Rc<Workbench>, rule: Retention) -> Result<Job<bool>, NotLoaded> {
    Ok(Box::pin(async move {
        for id in workbench.store.past_retention(rule).await? {
            let Some(_lock) = TabLock::if_free(&id).await else { continue };
            if rule_to_apply(&workbench) != Some(rule) {
                return Ok(false);
            }
            if workbench.store.delete_if_past_retention(&id, rule).await == Ok(true) {
                workbench.list_changed.notify();
            }
        }
        Ok(true)
    }))
}
