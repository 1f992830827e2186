//! The workbench as its team sees it.

use std::{error::Error, rc::Rc};

use attest::{encoding::Hash, request::CaseId};
use casework::{StorageError, caseload::RETENTION_SETTING, income, store::named_case};
use review::SECONDS_SETTING;
use screening::screener::{EditError, StoreError};
use sync::{Arrival, Contents, Work};
use teamwork::{Setting, Site, Wording};
use ui::vault::records::RecordError;

use crate::{
    setup::setup,
    state::{OpenCase, Workbench},
    storage::TabLock,
};

pub(super) struct Office(pub Rc<Workbench>);

impl Site for Office {
    const WORDING: Wording = Wording {
        shared: "A team shares all its cases, with their documents. They are encrypted here, so the host can read none.",
        on_joining: "You get every case of the team, and the team gets every case that is here.",
        on_removal: "It keeps the cases that it has now, and the key that signs requests to agencies. Have its browser's data erased, or else replace that key under Settings.",
    };
    const SETTINGS: &'static [Setting] = &[
        Setting {
            name: SECONDS_SETTING,
            label: "People who must second a proposal",
            hint: "Empty means three. A smaller office needs all its other members.",
            range: (1, 20),
        },
        Setting {
            name: RETENTION_SETTING,
            label: "Days to keep a closed case",
            hint: "Cases that were closed longer ago are erased for everyone, for good, starting as soon as you save this. Empty keeps them for ever.",
            range: (30, 36_500),
        },
    ];

    fn name(&self) -> String {
        "broker".into()
    }

    fn is_demo(&self) -> bool {
        setup().site.demo.is_some()
    }

    fn user(&self) -> String {
        self.0.settings.current.get().caseworker
    }

    async fn set_user(&self, name: &str) -> Result<(), String> {
        let stored =
            self.0.settings.change(&|settings| name.clone_into(&mut settings.caseworker)).await;
        stored.map_err(|error| error.to_string())
    }

    async fn merge(&self, arrival: &Arrival) -> Result<bool, String> {
        let Some(id) = named_case(&arrival.name) else {
            let merged = self.0.store.take_in_keys(arrival).await;
            return merged.map_err(|error| format!("The office's key is waiting. {error}"));
        };
        let merged = match self.0.current.get().filter(|case| case.id == id) {
            Some(case) => self.merge_open(&case, arrival).await,
            None => self.merge_stored(&id, arrival).await.map_err(Into::into),
        };
        merged.map_err(|error| format!("A colleague's work on case {id} is waiting. {error}"))
    }

    fn show_merged(&self) {
        self.0.list_changed.notify();
    }

    fn is_closed(&self) -> bool {
        self.0.is_locked.get()
    }
}

impl Office {
    async fn merge_stored(&self, id: &CaseId, arrival: &Arrival) -> Result<bool, StorageError> {
        // The tab that has the case open merges it.
        let Some(lock) = TabLock::if_free(id).await else { return Ok(false) };
        match self.0.store.take_in(id, arrival).await {
            Err(StorageError::Records(RecordError::Conflict)) => return Ok(false),
            other => other?,
        }
        drop(lock);
        self.0.current.retry_if_missing(id);
        Ok(true)
    }

    /// The case stays open, with whatever is being typed, unless its very basis has changed.
    async fn merge_open(&self, case: &OpenCase, arrival: &Arrival) -> Result<bool, Box<dyn Error>> {
        if arrival.is_erased {
            self.0.store.take_in(&case.id, arrival).await?;
            self.0.current.reopen(&case.id);
            return Ok(true);
        }
        let mut is_reopening = false;
        let merged = case.screener.take_in(async || {
            let ledger = case.writer().take_in(&arrival.facts).await;
            is_reopening = ledger == Err(RecordError::Conflict.into());
            let ledger = ledger.map_err(|error| StoreError(error.to_string()))?;
            Ok((case.folder().case.clone(), ledger))
        });
        match merged.await {
            Ok(()) if case.folder().applicant == case.applicant => {
                case.screener.set_current_income(income::total(&case.writer().history()));
                case.notify();
            }
            Ok(()) | Err(EditError::Case(_)) => self.0.current.reopen(&case.id),
            Err(_) if is_reopening => return Ok(false),
            Err(EditError::Store(StoreError(reason))) => return Err(reason.into()),
        }
        Ok(true)
    }
}

impl Work for Office {
    async fn names(&self) -> Result<Vec<String>, String> {
        self.0.store.names().await
    }

    async fn contents(&self, name: &str) -> Result<Contents, String> {
        self.0.store.contents(name).await
    }

    async fn file(&self, name: &str, hash: Hash) -> Result<Option<Vec<u8>>, String> {
        self.0.store.file(name, hash).await
    }

    async fn keep_file(&self, name: &str, hash: Hash, bytes: &[u8]) -> Result<(), String> {
        self.0.store.keep_file(name, hash, bytes).await
    }
}
