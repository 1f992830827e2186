//! The WebMCP binding and the message channels.

#![cfg(target_arch = "wasm32")]
