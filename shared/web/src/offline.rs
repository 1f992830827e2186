//! Installs the site's service worker, which keeps a copy of the page for when its host is down.

use std::cell::Cell;

use serde::Deserialize;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::ServiceWorkerRegistration;

use crate::{Sleep, fetch};

const MANIFEST: &str = "/.well-known/attestry.json";
const RETRY_MS: u32 = 30_000;

thread_local!(static STARTED: Cell<bool> = const { Cell::new(false) });

#[derive(Deserialize)]
struct Manifest {
    service_worker: String,
}

/// Starts making or updating the copy, in the background. That downloads all the page's code, so
/// call this once the code that someone is waiting for has come.
pub fn keep_copy() {
    if !STARTED.replace(true) {
        crate::spawn(keep_installing());
    }
}

/// An installation that fails is not retried by the browser, so this goes on until one has worked.
async fn keep_installing() {
    let workers = crate::window().navigator().service_worker();
    // Some browsers' private windows have no service workers.
    if workers.is_undefined() {
        return;
    }
    loop {
        // The manifest names the worker, since this page may itself be an old copy.
        let manifest: Option<Manifest> = fetch::json(MANIFEST).await;
        let Some(Manifest { service_worker }) = manifest else {
            Sleep::new(RETRY_MS).await;
            continue;
        };
        JsFuture::from(workers.register(&service_worker)).await.ok();
        Sleep::new(RETRY_MS).await;
        let registration = JsFuture::from(workers.get_registration()).await.unwrap_or_default();
        let registration: Option<ServiceWorkerRegistration> = registration.dyn_into().ok();
        let active = registration.and_then(|registration| registration.active());
        if active.is_some_and(|worker| worker.script_url().ends_with(&service_worker)) {
            return;
        }
    }
}
