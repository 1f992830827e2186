//! Released items that have been renamed or superseded. Each is re-exported at its old path.
//!
//! An enum or a trait is re-exported and not aliased, since callers could not import variants from
//! a type alias or implement it. The compiler does not warn of a deprecated re-export.

#[deprecated(note = "renamed to `CallMethod`")]
pub use crate::CallMethod as Route;
