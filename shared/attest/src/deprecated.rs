//! Released items that have been renamed or superseded. Each is re-exported at its old path.
//!
//! An enum or a trait is re-exported and not aliased, since callers could not import variants from
//! a type alias or implement it. The compiler does not warn of a deprecated re-export.

#[deprecated(note = "renamed to `ReleaseStatus`")]
pub use crate::watch::ReleaseStatus as State;

/// Superseded by the standard library's collections and sorts.
pub mod short {
    use crate::collections::{VecMap, VecSet};

    #[deprecated(note = "use `BTreeMap`, or `collections::VecMap` for a field that has this type")]
    pub type Map<K, V> = VecMap<K, V>;

    #[deprecated(note = "use `BTreeSet`, or `collections::VecSet` for a field that has this type")]
    pub type Set<T> = VecSet<T>;

    #[deprecated(note = "use `slice::sort_by_key`")]
    pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
        items.sort_by_key(key);
    }

    #[deprecated(note = "use `Iterator::collect`")]
    pub fn gather<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
        let mut collection = C::default();
        collection.extend(items);
        collection
    }
}
