//! The `attestry` command: everything that runs outside a browser.

pub mod chromium;
pub mod client;
pub mod commands;
pub mod demo;
mod doctor;
pub mod host;
pub mod households;
pub mod models;
mod publish;
pub mod simulation;
mod stated;

use std::time::SystemTime;

use attest::calendar::Timestamp;

pub fn now() -> Timestamp {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    Timestamp::from_unix(seconds.try_into().unwrap_or(i64::MAX))
}
