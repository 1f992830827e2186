//! Reads XLSX for the desk, which loads it on demand.

#![cfg(target_arch = "wasm32")]
