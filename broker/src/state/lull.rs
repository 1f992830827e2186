//! Makes background work give way to the open case. They share one thread and one database, so
//! checking other cases during a screening would make it take twice as long.

use std::{cell::Cell, rc::Rc};

use super::Workbench;

/// A case that has not changed for this long is taken to be at rest.
const LULL_MS: u32 = 500;

impl Workbench {
    /// Waits until the open case, if there is one, has been at rest for a moment.
    pub(crate) async fn wait_for_lull(&self) {
        while let Some(changed) = self.current.get().map(|case| case.changed.clone()) {
            let has_changed = Rc::new(Cell::new(false));
            let _subscription = changed.subscribe({
                let has_changed = has_changed.clone();
                move || has_changed.set(true)
            });
            web::Sleep::new(LULL_MS).await;
            if !has_changed.get() && !self.is_asking() {
                return;
            }
        }
    }

    /// For a pause between the steps of longer work. It waits only during a screening.
    pub(crate) async fn give_way_to_screening(&self) {
        if self.is_asking() {
            self.wait_for_lull().await;
        }
    }

    fn is_asking(&self) -> bool {
        self.current.get().is_some_and(|case| case.screener.is_asking())
    }
}
