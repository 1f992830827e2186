//! The map and set that released public fields and signatures have. Everything else uses
//! `BTreeMap` and `BTreeSet`, which these convert to and from.
//!
//! They wrap a sorted `Vec` and not a B-tree, because callers may use a set as a slice, and get
//! `&(K, V)` when they iterate over a borrowed map.

mod map;
mod set;

pub use map::VecMap;
pub use set::VecSet;
