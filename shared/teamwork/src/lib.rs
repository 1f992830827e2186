//! A team in a browser, the same for a workbench and a desk.

#![cfg(target_arch = "wasm32")]
#![warn(missing_docs)]

mod state;

pub use state::TeamState;
