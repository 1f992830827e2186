//! Reads QR codes for the desk, which loads it on demand.

#![cfg(target_arch = "wasm32")]
