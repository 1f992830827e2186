//! Loads a frame again until it connects.
//!
//! The workbench cannot see that one of a frame's files was lost. It can read the agency's keys,
//! and how that goes tells a host that is down or slow from one whose frame should be here by now.

use std::rc::Weak;

use polling::{Runtime, Schedule, fetch_keys, frame_loading_ms};
use web::{Sleep, fetch::Browser};

use crate::link::Link;

const STEP_MS: u32 = 250;
/// Callers stop waiting for a frame that has not started after this long, though its host replies.
const FIRST_START_MS: u32 = 20_000;

/// Runs for as long as the link lasts.
pub(crate) async fn keep_loaded(link: Weak<Link>) {
    let Some(origin) = link.upgrade().map(|link| link.origin.clone()) else { return };
    let waiting = link.clone();
    web::spawn(async move {
        Sleep::new(FIRST_START_MS).await;
        waiting.upgrade().inspect(|link| link.stop_waiting());
    });
    while link.strong_count() > 0 {
        load_until_connected(&link, &origin).await;
        Sleep::new(STEP_MS).await;
    }
}

async fn load_until_connected(link: &Weak<Link>, origin: &str) {
    let mut schedule = Schedule::default();
    let mut loads = 0;
    loop {
        let shortest = frame_loading_ms(0, loads);
        if !stays_missing(link, shortest).await {
            return;
        }
        let asked = web::moment();
        let reply = fetch_keys(&Browser, origin, schedule).await;
        let allowed = if let Some(reply) = reply {
            if schedule == Schedule::SPARING {
                // The loads so far failed for want of a host, and not of time.
                loads = 0;
            }
            schedule = Schedule::default();
            frame_loading_ms(reply.round_trip_ms, loads)
        } else {
            schedule = Schedule::SPARING;
            link.upgrade().inspect(|link| link.stop_waiting());
            shortest
        };
        let left = allowed.saturating_sub(shortest).saturating_sub(Browser.since(asked));
        if !stays_missing(link, left).await {
            return;
        }
        link.upgrade().inspect(|link| link.reload());
        loads += 1;
    }
}

/// Whether the frame is still wanted, and still not connected, after this long.
async fn stays_missing(link: &Weak<Link>, milliseconds: u32) -> bool {
    let is_missing = || link.upgrade().is_some_and(|link| !link.is_connected());
    let start = web::moment();
    while is_missing() && Browser.since(start) < milliseconds {
        Sleep::new(STEP_MS).await;
    }
    is_missing()
}
