//! Finds duplicates in the background. That reads every summary, which opening the list must not.

use std::{
    cell::Cell,
    rc::{Rc, Weak},
};

use casework::summary::Duplicates;
use ui::{
    Watched,
    later::{Job, NotLoaded},
    use_watched,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    state::{Workbench, use_masked},
    storage::CaseStore,
};

const SHORTEST_PAUSE_MS: u32 = 2000;
/// A pause is this many times as long as the search before it, however large the office grows.
const PAUSE_FACTOR: u32 = 50;

thread_local! {
    /// It holds only the ids of cases.
    static FOUND: Watched<Rc<Duplicates>> = Watched::default();
}

/// As last found. None while names are hidden, since they tell who is who.
#[hook]
pub(crate) fn use_duplicates() -> Rc<Duplicates> {
    let found = use_watched(&FOUND.with(Watched::clone));
    let is_masked = use_masked();
    if is_masked { Rc::default() } else { found }
}

/// Searches again after the list has changed, until the workbench is locked.
pub(crate) async fn keep_finding_duplicates(workbench: Weak<Workbench>) {
    let is_stale = Rc::new(Cell::new(true));
    let _subscription = workbench.upgrade().map(|workbench| {
        let is_stale = is_stale.clone();
        workbench.list_changed.subscribe(move || is_stale.set(true))
    });
    let mut pause = SHORTEST_PAUSE_MS;
    loop {
        web::Sleep::new(pause).await;
        let Some(workbench) = workbench.upgrade() else { return };
        pause = SHORTEST_PAUSE_MS;
        if !is_stale.get() {
            continue;
        }
        workbench.wait_for_lull().await;
        is_stale.set(false);
        // A store that cannot be read is reported by the list.
        if let Ok(search) = search(workbench.store.clone()).await {
            let start = web::moment();
            search.await.ok();
            let taken = u32::try_from(web::moment().0 - start.0).unwrap_or_default();
            pause = pause.max(taken.min(10_000) * PAUSE_FACTOR);
        }
    }
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(records, fallible)]
fn search(store: CaseStore) -> Result<Job<()>, NotLoaded> {
    Ok(Box::pin(async move {
        let duplicates = Rc::new(store.duplicates().await?);
        FOUND.with(|found| found.set(duplicates));
        Ok(())
    }))
}
