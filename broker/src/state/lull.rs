//! Makes background work give way to the case that the caseworker is waiting for. They share one
//! line, one thread and one database, so at the same time each would take twice as long.

use std::{cell::Cell, rc::Rc};

use screening::findings::ReleaseState;

use super::{OpenCase, Slot, Workbench};
use crate::route::Route;

/// A case that has not changed for this long is taken to be at rest.
const LULL_MS: u32 = 500;

impl Workbench {
    /// Waits until the case on the screen, if there is one, is open and at rest.
    pub(crate) async fn wait_for_lull(&self) {
        while !self.is_locked.get() {
            let is_case_wanted = matches!(Route::parse(&ui::route::current()), Route::Case(..));
            match self.current.slot.get() {
                Slot::Open(case) if stays_at_rest(&case).await => return,
                Slot::Open(_) => {}
                Slot::Empty | Slot::Opening(_) if is_case_wanted => web::Sleep::new(LULL_MS).await,
                _ => return,
            }
        }
    }

    /// For a pause between the steps of longer work. It waits only during a screening.
    pub(crate) async fn give_way_to_screening(&self) {
        if self.current.get().is_some_and(|case| case.screener.is_asking()) {
            self.wait_for_lull().await;
        }
    }
}

/// Whether a lull passes with no change, and ends with nothing awaited from a frame.
async fn stays_at_rest(case: &OpenCase) -> bool {
    let has_changed = Rc::new(Cell::new(false));
    let _subscription = case.changed.subscribe({
        let has_changed = has_changed.clone();
        move || has_changed.set(true)
    });
    web::Sleep::new(LULL_MS).await;
    let findings = case.findings();
    let mut agencies = findings.case().requests.keys();
    let is_checking = agencies.any(|agency| findings.release(agency) == ReleaseState::Checking);
    !has_changed.get() && !is_checking && !case.screener.is_asking()
}
