//! The desk: the page on which an agency's staff answer requests. It is the same for every agency,
//! and a thin shell around the `issuer` crate.

#![cfg(target_arch = "wasm32")]
#![expect(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]

mod alerts;
mod app;
mod browser;
mod colleagues;
mod controls;
mod data_loss;
mod demo;
mod desk;
mod environment;
mod host_check;
mod inbox;
mod later;
mod navigation;
mod pages;
mod paper;
mod person;
mod settings;
mod team;
mod unlocked;
mod wording;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    ui::start::<app::App>();
}
