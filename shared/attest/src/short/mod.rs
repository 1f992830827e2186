//! Sorting, maps and sets for short lists. The standard library compiles about 5 kB for each type
//! that it sorts or keeps in a B-tree, and a page has some thirty such types.

mod map;
mod set;

pub use map::Map;
pub use set::Set;

/// A stable sort that takes quadratic time.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        for at in (1..=next).rev() {
            if key(&items[at - 1]) <= key(&items[at]) {
                break;
            }
            items.swap(at - 1, at);
        }
    }
}

/// `collect`, by inserting one item after another. Collecting into a B-tree would sort.
pub fn gather<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}
