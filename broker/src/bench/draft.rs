//! Keeps a half-typed new case in the encrypted store, so that it outlasts Back, a reload or a lock.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use casework::intake::{Draft, SavedDraft};

use super::Bench;

/// The form as it was last typed in this tab.
#[derive(Default)]
pub(super) struct DraftKeeper {
    latest: RefCell<Option<SavedDraft>>,
    /// `latest` is newer than what is stored.
    saving: Cell<bool>,
}

impl Bench {
    /// The new case that was being typed earlier today, if any.
    pub(crate) async fn draft(&self) -> Option<Draft> {
        let saved = if self.draft.saving.get() {
            self.draft.latest.borrow().clone()
        } else {
            // A draft that cannot be read must not keep anyone from starting a case.
            self.cabinet.draft().await.ok()?
        };
        saved?.resume(web::today())
    }

    /// Stores `draft` in the background, or with `None` forgets it. One write runs at a time, so
    /// fast typing does not queue a write for each key.
    pub(crate) fn keep_draft(self: &Rc<Self>, draft: Option<Draft>) {
        self.draft.latest.replace(draft.map(|draft| SavedDraft::new(draft, web::today())));
        if self.draft.saving.replace(true) {
            return;
        }
        let bench = self.clone();
        web::spawn(async move {
            loop {
                let draft = bench.draft.latest.borrow().clone();
                // If storage has failed, creating the case says so.
                bench.cabinet.save_draft(draft.as_ref()).await.ok();
                if *bench.draft.latest.borrow() == draft {
                    break;
                }
            }
            bench.draft.saving.set(false);
        });
    }
}
