//! A team in a browser, the same for a workbench and a desk.
//!
//! A page holds a [`TeamState`] from the start. The rest belongs in a later download: it describes
//! itself as a [`Site`], and has a [`Teamwork`] keep it in step with its colleagues.

#![cfg(target_arch = "wasm32")]
#![warn(missing_docs)]

mod delivery;
mod exchanging;
mod page;
mod site;
mod state;

pub use delivery::Delivery;
pub use exchanging::{Host, Teamwork};
pub use page::TeamPage;
pub use site::{Setting, Site, Wording};
pub use state::TeamState;
