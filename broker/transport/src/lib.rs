//! The workbench's way to the agencies' frames: WebMCP, or messages where there is none.
//!
//! Pairing and a release's status always travel as messages. Questions use the [`CallMethod`] that the
//! browser and the frame both support, with the same tools and replies on either.

#![cfg(target_arch = "wasm32")]

mod agencies;
mod call_method;
mod calls;
mod deprecated;
mod follow;
mod link;
mod listeners;
mod loading;
mod probe;
mod session;

pub use agencies::{Agencies, OriginTools};
pub use call_method::CallMethod;
pub use calls::Listed;
pub use deprecated::Route;
pub use follow::{Following, follow};
pub use listeners::Subscription;
pub use probe::{Probe, ProbeReport, probe, probe_report};
pub use session::Session;
