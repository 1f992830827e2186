//! The caseworker's workbench.
//!
//! While it is unlocked there is one [`state::Workbench`], with at most one open case. The `pages`
//! draw it, and `papers` are what gets printed. Features such as `documents`, `packets`, `review`
//! and the demonstration's `story` use the state, which does not know of them.

#![cfg(target_arch = "wasm32")]

mod agencies;
mod app;
mod assistant;
mod background_checks;
mod caseload;
mod clicks;
mod documents;
mod frames;
mod labels;
mod lazy;
mod packets;
mod pages;
mod paperless;
mod papers;
mod private;
mod review;
mod route;
mod samples;
mod selftest;
mod setup;
mod state;
mod storage;
mod story;
mod team;

use route::Route;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    let route = Route::parse(&ui::route::current());
    // These pages need no frame.
    if !matches!(route, Route::Verify | Route::Household(_)) {
        frames::start();
    }
    if matches!(route, Route::Case(..) | Route::Sample(_)) {
        // If this fails, the case's page tries again and says so.
        web::spawn(async { _ = pages::preload_case().await });
    }
    ui::start::<app::App>();
}
