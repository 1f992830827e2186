//! Keeps a half-typed new case in the encrypted store, so that it outlasts Back, a reload or a lock.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use casework::intake::{Draft, SavedDraft};
use wording::LanguageTag;

use crate::storage::CaseStore;

pub(crate) struct DraftKeeper {
    store: CaseStore,
    /// The form as it was last typed in this tab.
    latest: RefCell<Option<SavedDraft>>,
    /// `latest` is newer than what is stored.
    saving: Cell<bool>,
}

impl DraftKeeper {
    pub(super) fn new(store: CaseStore) -> Rc<Self> {
        Rc::new(Self { store, latest: RefCell::default(), saving: Cell::new(false) })
    }

    /// The new case that was being typed earlier today, if any, with the household's language.
    pub(crate) async fn resume(&self) -> Option<(Draft, LanguageTag)> {
        let saved = if self.saving.get() {
            self.latest.borrow().clone()
        } else {
            // A draft that cannot be read must not keep anyone from starting a case.
            self.store.draft().await.ok()?
        };
        let language = saved.as_ref()?.language();
        Some((saved?.resume(web::today())?, language))
    }

    /// Stores `draft` in the background, or with `None` forgets it. One write runs at a time, so
    /// fast typing does not queue a write for each key.
    pub(crate) fn keep(self: &Rc<Self>, draft: Option<(Draft, LanguageTag)>) {
        let saved = |(draft, language)| SavedDraft::new(draft, web::today()).in_language(language);
        self.latest.replace(draft.map(saved));
        if self.saving.replace(true) {
            return;
        }
        let keeper = self.clone();
        web::spawn(async move {
            loop {
                let draft = keeper.latest.borrow().clone();
                // If storage has failed, creating the case says so.
                keeper.store.save_draft(draft.as_ref()).await.ok();
                if *keeper.latest.borrow() == draft {
                    break;
                }
            }
            keeper.saving.set(false);
        });
    }
}
