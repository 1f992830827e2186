//! Gives an assistant's tools the open case's documents, through a gate that the page keeps.

use std::rc::{Rc, Weak};

use casework::{
    StorageError,
    documents::{Disclosure, DisclosureCounts, Document, Locker},
    history::{Fields, Occurrence},
};
use futures_util::future::LocalBoxFuture;
use locker::{CaseAccess, Denied, PageGate, ScreenedDocument};
use screening::ledger::Actor;
use ui::{
    Watched,
    later::{Job, NotLoaded},
    use_watched,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use super::readings;
use crate::state::{CaseFeature, Masking, OpenCase};

/// The gate lives as long as the tools do. This also signals each change to it.
#[derive(Default)]
struct Sharing(Watched<Weak<PageGate>>);

impl CaseFeature for Sharing {}

/// The gate for one spell of access, with no page released.
pub(crate) fn new_gate(case: &Rc<OpenCase>) -> Rc<PageGate> {
    let gate = PageGate::new(Shared(Rc::downgrade(case)));
    case.feature::<Sharing>().0.replace(Rc::downgrade(&gate));
    gate
}

/// The gate, while an assistant has access. The component is drawn again when it changes.
#[hook]
pub(super) fn use_gate(case: &OpenCase) -> Option<Rc<PageGate>> {
    let has_access = use_watched(&case.masking) != Masking::NotNeeded;
    use_watched(&case.feature::<Sharing>().0).upgrade().filter(|_| has_access)
}

struct Shared(Weak<OpenCase>);

impl CaseAccess for Shared {
    fn locker(&self) -> Rc<Locker> {
        self.0.upgrade().map(|case| case.locker()).unwrap_or_default()
    }

    fn disclosures(&self) -> DisclosureCounts {
        let history = self.0.upgrade().map(|case| case.writer().history()).unwrap_or_default();
        DisclosureCounts::of(&Disclosure::all(&history))
    }

    fn screened(
        &self,
        document: Document,
    ) -> LocalBoxFuture<'_, Result<Rc<ScreenedDocument>, Denied>> {
        Box::pin(async move {
            let case = self.0.upgrade().ok_or(Denied::Unreadable)?;
            let screening =
                start_screening(case, document).await.map_err(|_| Denied::Unreadable)?;
            screening.await.map_err(|_| Denied::Unreadable)
        })
    }

    fn record(
        &self,
        actor: Actor,
        occurrence: Occurrence,
    ) -> LocalBoxFuture<'_, Result<(), Denied>> {
        Box::pin(async move {
            let case = self.0.upgrade().ok_or(Denied::NotSaved)?;
            reported(&case, case.writer().record(actor, occurrence).await)
        })
    }

    fn propose(&self, fields: Fields) -> LocalBoxFuture<'_, Result<(), Denied>> {
        Box::pin(async move {
            let case = self.0.upgrade().ok_or(Denied::NotSaved)?;
            reported(&case, case.writer().set_fields(Actor::Assistant, fields).await)
        })
    }

    fn changed(&self) {
        if let Some(case) = self.0.upgrade() {
            case.feature::<Sharing>().0.notify();
            // Which tools exist depends on the released pages.
            case.changed.notify();
        }
    }
}

/// The caseworker is told the cause, and the assistant only that it failed.
fn reported(case: &OpenCase, result: Result<(), StorageError>) -> Result<(), Denied> {
    case.report(result.as_ref().copied());
    result.map_err(|_| Denied::NotSaved)
}

/// The detector and its word lists load only once an assistant searches.
#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(documents, fallible)]
fn start_screening(
    case: Rc<OpenCase>,
    document: Document,
) -> Result<Job<Rc<ScreenedDocument>>, NotLoaded> {
    Ok(Box::pin(async move { Ok(readings::load(&case, &document).await?.screened(&case).await) }))
}
