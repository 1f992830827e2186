//! Sends signed requests and withdrawals, from every case, until the agencies have them.

use std::{
    collections::BTreeMap,
    error::Error,
    rc::{Rc, Weak},
};

use attest::{encoding::Hash, request::CaseId};
use casework::{
    StorageError,
    paperless::{Courier, Setback, Step},
};
use futures_util::lock::Mutex;
use ui::{
    Watched,
    later::{Job, NotLoaded},
};
use wasm_split_helpers::wasm_split;

use super::hosts::{Network, office_keys};
use crate::{state::Workbench, storage::TabLock};

/// How long to wait after a failure that may pass.
const RETRY_MS: u32 = 15_000;
/// Anything else is tried again after this many such waits, which is five minutes.
const WAITS_AT_REST: u32 = 20;

thread_local! {
    /// Held for a whole round, so that nothing is sent twice at once.
    static SENDING: Rc<Mutex<()>> = Rc::default();
    static SETBACKS: Watched<BTreeMap<Hash, Setback>> = Watched::default();
}

/// Why the latest try failed, by the request's locator. It stays out of the case's history, which
/// an outage would fill, and is found again by the first round after unlocking.
pub(super) fn setbacks() -> Watched<BTreeMap<Hash, Setback>> {
    SETBACKS.with(Watched::clone)
}

/// Retries what could not be sent, until the workbench is locked.
pub(crate) async fn keep_sending(workbench: Weak<Workbench>) {
    let mut is_settled = true;
    for waits in 0.. {
        let Some(workbench) = workbench.upgrade().filter(|it| !it.is_locked.get()) else { return };
        let may_pass = setbacks().borrow().values().any(Setback::is_passing);
        if may_pass || !is_settled || waits % WAITS_AT_REST == 0 {
            is_settled = send(workbench).await.is_ok();
        } else {
            drop(workbench);
        }
        web::Sleep::new(RETRY_MS).await;
    }
}

/// Starts a round without waiting for the next. What fails shows as a [setback](setbacks).
pub(crate) fn send_now(workbench: Rc<Workbench>) {
    web::spawn(async move { _ = send(workbench).await });
}

/// The code for sending is downloaded only if there is something to send.
pub(super) async fn send(workbench: Rc<Workbench>) -> Result<(), Box<dyn Error>> {
    if workbench.store.with_outgoing().await?.is_empty() {
        setbacks().set(BTreeMap::new());
        return Ok(());
    }
    round(workbench).await?.await
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(paperwork, fallible)]
fn round(workbench: Rc<Workbench>) -> Result<Job<()>, NotLoaded> {
    Ok(Box::pin(async move { Ok(send_all(&workbench).await?) }))
}

/// A case that cannot be read or written does not hold up the others.
async fn send_all(workbench: &Workbench) -> Result<(), StorageError> {
    let sending = SENDING.with(Rc::clone);
    let _only_round = sending.lock().await;
    let store = &workbench.store;
    let (network, keys) = (Network(store), office_keys(store).await?);
    let mut courier = Courier::new(&network, &keys);
    let mut ids = store.with_outgoing().await?;
    // The caseworker may be watching this one.
    let open = workbench.current.get().map(|case| case.id.clone());
    ids.sort_by_key(|id| Some(id) != open.as_ref());

    let (mut found, mut outcome) = (BTreeMap::new(), Ok(()));
    for id in ids {
        let sent = async {
            let delivery = courier.deliver(&store.outgoing(&id).await?, &mut web::rng()).await;
            let mut shown = setbacks().get();
            shown.extend(delivery.setbacks.iter().cloned());
            setbacks().set(shown);
            found.extend(delivery.setbacks);
            record(workbench, &id, &delivery.steps).await
        };
        outcome = outcome.and(sent.await);
    }
    setbacks().set(found);
    outcome
}

/// A case that is open in another tab is left to that tab, which sends the same again.
pub(super) async fn record(
    workbench: &Workbench,
    id: &CaseId,
    steps: &[Step],
) -> Result<(), StorageError> {
    if steps.is_empty() {
        return Ok(());
    }
    if let Some(case) = workbench.current.get().filter(|case| case.id == *id) {
        case.writer().record_steps(steps).await?;
        case.notify();
    } else if let Some(_lock) = TabLock::if_free(id).await {
        workbench.store.record_steps(id, steps).await?;
        workbench.list_changed.notify();
    }
    Ok(())
}
