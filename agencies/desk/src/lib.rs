//! An agency's desk.

#![cfg(target_arch = "wasm32")]
