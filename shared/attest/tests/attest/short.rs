//! The short collections against the standard library's. Stored formats and hashes rest on them.

#![expect(deprecated, reason = "released callers use these names")]

use std::collections::{BTreeMap, BTreeSet};

use attest::{
    encoding::{from_json, to_json},
    short::{self, Map, Set},
};
use proptest::{collection::vec, prelude::*};

use crate::exchange::seeded;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_map_is_a_b_tree_map(steps in vec(("[a-c]{0,2}", any::<Option<u8>>()), 0..40)) {
        let (mut ours, mut theirs) = (Map::new(), BTreeMap::new());
        for (key, step) in steps {
            prop_assert_eq!(ours.get(&key[..]), theirs.get(&key));
            match step {
                None => prop_assert_eq!(ours.remove(&key), theirs.remove(&key)),
                Some(value @ ..128) => prop_assert_eq!(ours.insert(key.clone(), value), theirs.insert(key, value)),
                Some(value) => prop_assert_eq!(ours.get_or_insert_with(key.clone(), |_| value), theirs.entry(key).or_insert(value)),
            }
        }
        prop_assert_eq!(to_json(&ours), to_json(&theirs));
        prop_assert_eq!(postcard::to_allocvec(&ours), postcard::to_allocvec(&theirs));
        prop_assert_eq!(from_json::<Map<String, u8>>(to_json(&theirs).as_bytes()).unwrap(), ours);
    }

    #[test]
    fn a_set_is_a_b_tree_set(first in vec(0..12_u8, 0..12), steps in vec((0..12_u8, any::<bool>()), 0..30)) {
        let mut ours: Set<u8> = from_json(to_json(&first).as_bytes()).unwrap();
        let mut theirs = BTreeSet::from_iter(first);
        for (item, inserts) in steps {
            prop_assert_eq!(ours.contains(&item), theirs.contains(&item));
            if inserts {
                prop_assert_eq!(ours.insert(item), theirs.insert(item));
            } else {
                prop_assert_eq!(ours.remove(&item), theirs.remove(&item));
            }
        }
        prop_assert_eq!(to_json(&ours), to_json(&theirs));
    }

    #[test]
    fn sorting_keeps_the_order_of_equal_items(mut ours in vec((0..4_u8, any::<u8>()), 0..20)) {
        let mut theirs = ours.clone();
        short::sort_by_key(&mut ours, |item| item.0);
        theirs.sort_by_key(|item| item.0);
        prop_assert_eq!(ours, theirs);
    }
}
