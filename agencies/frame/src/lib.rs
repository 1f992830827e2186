//! An agency's frame.

#![cfg(target_arch = "wasm32")]
