//! `from_json` must read what `serde_json` reads, and refuse more.

use std::collections::BTreeMap;

use attest::encoding::{from_json, to_json};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::exchange::seeded;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Everything {
    small: u8,
    signed: i64,
    large: u64,
    text: String,
    maybe: Option<bool>,
    pair: (String, u32),
    shapes: BTreeMap<String, Vec<Shape>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Shape {
    Bare,
    Wrapped(Id),
    Two(i32, bool),
    Named { id: Id },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Id([u8; 2]);

fn everything() -> impl Strategy<Value = Everything> {
    let shape = prop_oneof![
        Just(Shape::Bare),
        any::<[u8; 2]>().prop_map(|id| Shape::Wrapped(Id(id))),
        any::<(i32, bool)>().prop_map(|(number, yes)| Shape::Two(number, yes)),
        any::<[u8; 2]>().prop_map(|id| Shape::Named { id: Id(id) }),
    ];
    let shapes = prop::collection::btree_map(".{0,3}", prop::collection::vec(shape, 0..4), 0..3);
    (any::<(u8, i64, u64, String, Option<bool>, (String, u32))>(), shapes).prop_map(
        |((small, signed, large, text, maybe, pair), shapes)| Everything {
            small,
            signed,
            large,
            text,
            maybe,
            pair,
            shapes,
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_is_read_back(value in everything()) {
        let json = to_json(&value);
        prop_assert_eq!(from_json::<Everything>(json.as_bytes()).unwrap(), value);
        prop_assert_eq!(from_json::<Value>(json.as_bytes()).unwrap(), serde_json::from_str::<Value>(&json).unwrap());
    }

    #[test]
    fn damaged_text_is_read_as_serde_json_reads_it(
        value in everything(),
        at: prop::sample::Index,
        typed in prop::sample::select(&b"{}[]\",:-.0129en \\"[..]),
    ) {
        let mut json = to_json(&value).into_bytes();
        *at.get_mut(&mut json) = typed;
        prop_assert_eq!(from_json::<Everything>(&json).ok(), serde_json::from_slice(&json).ok());
    }
}

#[test]
fn a_wrong_shape_is_refused_without_quoting_the_value() {
    for (json, reason) in [
        (json!({"Named": [[1, 2]]}).to_string(), "expected an object, found a list"),
        (json!({"Wrapped": [1, 2, 3]}).to_string(), "expected a shorter list"),
        (json!({"Two": ["PRIVATE", true]}).to_string(), "expected a whole number, found text"),
        (json!({"Bare": "PRIVATE"}).to_string(), "expected a name alone"),
        (json!({"Bare": null, "Two": [1, true]}).to_string(), "one of a set of choices"),
        (r#"{"Named":{"id":[1,2],"id":[1,2]}}"#.to_owned(), "duplicate field"),
        ("[".repeat(100_000), "recursion limit"),
    ] {
        let said = from_json::<Shape>(json.as_bytes()).unwrap_err().to_string();
        assert!(said.contains(reason) && !said.contains("PRIVATE"), "{said}");
    }
}
