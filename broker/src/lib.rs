//! The caseworker's workbench.

#![cfg(target_arch = "wasm32")]
