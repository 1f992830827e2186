//! What earlier releases offered and the workbench no longer uses.

#![allow(deprecated, reason = "these items use each other")]

#[deprecated = "it reads and writes format 1 only, and cannot merge: use `transfer` and `store`"]
pub mod archive;
