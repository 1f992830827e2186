//! Reads an agency's host over a network that loses requests, with no browser, clock or I/O.
//!
//! A [`Poller`] keeps one release's [`attest::watch::Watch`] in step with its [`Host`]. Each read
//! is retried on a [`Schedule`], and is conditional once a file is held. The `Watch` alone decides
//! whether an answer may be given, so no retry can prolong a release.

#![warn(missing_docs)]

mod conditional;
mod host;
mod poller;
mod schedule;

use attest::calendar::{Moment, Timestamp};
use futures_util::future::LocalBoxFuture;

pub use crate::{
    conditional::HeldFile,
    host::{Host, fetch_keys},
    poller::Poller,
    schedule::{Reply, Schedule, frame_loading_ms},
};

/// A request header's name and value.
pub type Header = (&'static str, String);

/// A whole HTTP response.
#[derive(Debug, Clone)]
pub struct Response {
    /// The status code.
    pub status: u16,
    /// The body, decompressed.
    pub body: Vec<u8>,
    /// The host's clock.
    pub date: Option<Timestamp>,
}

/// The clock, the tasks and the network: a browser's, or a simulation's.
pub trait Runtime: 'static {
    /// The time now.
    fn now(&self) -> Moment;

    /// Ends after at least this long.
    fn sleep(&self, milliseconds: u32) -> impl Future<Output = ()>;

    /// Runs `task` to its end in the background.
    fn spawn(&self, task: LocalBoxFuture<'static, ()>);

    /// Reads `url` past every cache, with no time limit. `None` is a failed connection. Dropping
    /// the future must cancel the request, or hung requests would use up the connections.
    fn get(&self, url: &str, headers: &[Header]) -> impl Future<Output = Option<Response>>;

    /// The milliseconds since `start`. If the clock was set back, that is as long as can be.
    fn since(&self, start: Moment) -> u32 {
        u32::try_from(self.now().0 - start.0).unwrap_or(u32::MAX)
    }
}
