//! The caseworker's workbench.
//!
//! While it is unlocked there is one [`bench::Bench`], with at most one open case. The `pages` draw
//! it, `papers` are what gets printed, `storage` keeps the cases, and `agencies` shows what is
//! discovered in the frames. `later` names what is left out of the first download.

#![cfg(target_arch = "wasm32")]

mod agencies;
mod app;
mod assistant;
mod bench;
mod frames;
mod labels;
mod later;
mod pages;
mod papers;
mod private;
mod route;
mod selftest;
mod setup;
mod storage;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    // Checking a receipt needs no frame.
    if route::Route::parse(&ui::route::current()) != route::Route::Verify {
        frames::start();
    }
    ui::start::<app::App>();
}
