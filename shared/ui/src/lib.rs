//! Common components, styles and encrypted storage.

#![cfg(target_arch = "wasm32")]
