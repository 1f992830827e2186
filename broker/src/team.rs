//! The office: sharing cases with colleagues.

use std::rc::{Rc, Weak};

use ui::later::{Job, NotLoaded};
use wasm_split_helpers::wasm_split;

use crate::state::Workbench;

/// Reads the team, and again whenever the caseworker's name changes.
pub(crate) async fn keep_sharing(workbench: Weak<Workbench>) {
    while let Some(workbench) = workbench.upgrade() {
        if let Ok(reading) = refresh(workbench).await {
            reading.await.ok();
        }
        web::Sleep::new(2000).await;
    }
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(team, fallible)]
fn refresh(workbench: Rc<Workbench>) -> Result<Job<()>, NotLoaded> {
    Ok(Box::pin(async move {
        workbench.team.refresh(&workbench.settings.current.get().caseworker).await?;
        Ok(())
    }))
}
