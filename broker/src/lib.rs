//! The caseworker's workbench.
//!
//! While it is unlocked there is one [`state::Workbench`], with at most one open case. The `pages`
//! draw it, and `papers` are what gets printed. `assistant`, `agencies`, `background_checks` and
//! `selftest` are features: they use the state, which does not know of them.

#![cfg(target_arch = "wasm32")]

mod agencies;
mod app;
mod assistant;
mod background_checks;
mod frames;
mod labels;
mod lazy;
mod pages;
mod papers;
mod private;
mod route;
mod selftest;
mod setup;
mod state;
mod storage;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    // Checking a receipt needs no frame.
    if route::Route::parse(&ui::route::current()) != route::Route::Verify {
        frames::start();
    }
    ui::start::<app::App>();
}
