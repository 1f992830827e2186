//! When to try again.
//!
//! A request that will never be answered looks like a slow one, so a further attempt starts while
//! the earlier ones are still open ("hedging"), and the first reply wins.

use std::{future::poll_fn, pin::pin, task::Poll};

use attest::watch::{FRESH_MS, POLL_MS};
use futures_util::FutureExt;

use crate::Runtime;

/// How long all the attempts may take. A reply that comes after [`FRESH_MS`] confirms nothing, but
/// it can still bring a withdrawal, and it shows that the host is slow and not down.
pub(crate) const GIVE_UP_MS: u32 = 6000;
/// What is assumed of a host that has not replied yet.
pub(crate) const USUAL_ROUND_TRIP_MS: u32 = 200;
/// A browser opens six connections to an HTTP/1.1 host, and some must be left for the keys.
const MOST_OPEN: usize = 4;
/// So many failures are retried with no pause, since a background tab's timers fire once a second.
const IMMEDIATE_RETRIES: u32 = 3;

/// How often, and how soon, a read is attempted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Schedule {
    attempts: u32,
    /// From the first attempt to the second, if the first is still open.
    first_gap_ms: u32,
    /// Between later attempts.
    gap_ms: u32,
    /// Whether to go on once every attempt so far has failed.
    retries_failures: bool,
}

/// What the winning attempt gave.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply<T> {
    /// Its result.
    pub value: T,
    /// How long that attempt took.
    pub round_trip_ms: u32,
}

impl Schedule {
    /// For a host that is known to be down or slow, which more requests would not help.
    pub const SPARING: Self =
        Self { attempts: 3, first_gap_ms: POLL_MS, gap_ms: POLL_MS, retries_failures: false };

    /// For a host that has been replying in `round_trip_ms`. A healthy one is asked once. At a
    /// nearby one, all twelve attempts fit in the second between a poll and the end of the last
    /// confirmation. If one request in five is lost, all twelve are lost once in 240 million reads.
    pub const fn eager(round_trip_ms: u32) -> Self {
        Self {
            attempts: 12,
            first_gap_ms: 150 + round_trip_ms + round_trip_ms / 2,
            gap_ms: 75 + round_trip_ms / 2,
            retries_failures: true,
        }
    }

    /// Starts attempts until one gives a value, and cancels the rest. `None` if all fail, or if
    /// six seconds pass.
    pub async fn run<T, F: Future<Output = Option<T>>>(
        self,
        runtime: &impl Runtime,
        attempt: impl Fn() -> F,
    ) -> Option<Reply<T>> {
        let start = || (runtime.now(), Box::pin(attempt()));
        let mut give_up = pin!(runtime.sleep(GIVE_UP_MS));
        let mut next_attempt = Box::pin(runtime.sleep(self.first_gap_ms));
        let mut open = vec![start()];
        let mut started = 1;
        poll_fn(|context| {
            loop {
                let mut index = 0;
                while let Some((asked, attempt)) = open.get_mut(index) {
                    match attempt.poll_unpin(context) {
                        Poll::Ready(Some(value)) => {
                            let round_trip_ms = runtime.since(*asked).min(GIVE_UP_MS);
                            return Poll::Ready(Some(Reply { value, round_trip_ms }));
                        }
                        Poll::Ready(None) => drop(open.remove(index)),
                        Poll::Pending => index += 1,
                    }
                }
                let may_start = started < self.attempts;
                let has_failed = open.is_empty() && !(may_start && self.retries_failures);
                if has_failed || give_up.poll_unpin(context).is_ready() {
                    return Poll::Ready(None);
                }
                let at_once = open.is_empty() && started <= IMMEDIATE_RETRIES;
                if !may_start || !(at_once || next_attempt.poll_unpin(context).is_ready()) {
                    return Poll::Pending;
                }
                if open.len() == MOST_OPEN {
                    // The oldest is kept: if the host has become slow, it will be answered first.
                    drop(open.remove(1));
                }
                open.push(start());
                started += 1;
                next_attempt.set(runtime.sleep(self.gap_ms));
            }
        })
        .await
    }
}

impl Default for Schedule {
    /// For a host that has not been read yet.
    fn default() -> Self {
        Self::eager(USUAL_ROUND_TRIP_MS)
    }
}

/// How long a frame has to start before it is loaded again, if its host replies in
/// `round_trip_ms`. An embedding page cannot see that one of a frame's files was lost, and loading
/// again cancels the downloads under way, so each of the `earlier_loads` adds a quarter.
pub fn frame_loading_ms(round_trip_ms: u32, earlier_loads: u32) -> u32 {
    const LONGEST_MS: u32 = 20_000;
    const SHORTEST_MS: u32 = 3000;
    const ROUND_TRIPS: u32 = 4;
    let first = SHORTEST_MS.saturating_add(round_trip_ms.saturating_mul(ROUND_TRIPS));
    first.saturating_add((first / 4).saturating_mul(earlier_loads)).min(LONGEST_MS)
}

/// [`FRESH_MS`], as a timer takes it.
pub(crate) fn fresh_ms() -> u32 {
    u32::try_from(FRESH_MS).expect("a confirmation lasts seconds")
}
