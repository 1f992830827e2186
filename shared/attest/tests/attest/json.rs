//! `from_json` reads what `serde_json` reads, and its errors quote no value.

use std::collections::BTreeMap;

use attest::{
    encoding::{from_json, to_json},
    envelope::{Rejection, Reply},
    keys::{KeySet, SigningKey},
    question::Question,
};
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
        (json!({"Two": ["PRIVATE", true]}).to_string(), "expected i32 at line 1 column 17"),
        (json!({"Two": ["a, expected PRIVATE", true]}).to_string(), "expected i32"),
        (json!({"Two": [1, 45123]}).to_string(), "expected a boolean"),
        (json!({"Wrapped": [45123, 2]}).to_string(), "expected u8"),
        (json!({"Bare": "PRIVATE"}).to_string(), "expected unit"),
        (json!("PRIVATE").to_string(), "expected one of `Bare`"),
        (r#"{"Named":{"id":[1,2],"id":[1,2]}}"#.to_owned(), "duplicate field"),
    ] {
        let said = from_json::<Shape>(json.as_bytes()).unwrap_err().to_string();
        assert!(said.contains(reason), "{said}");
        assert!(!said.contains("PRIVATE") && !said.contains("45123"), "{said}");
    }
    let said = from_json::<Question>(br#""PRIVATE""#).unwrap_err().to_string();
    assert!(said.starts_with("expected a question") && !said.contains("PRIVATE"), "{said}");
}

#[test]
fn endless_nesting_is_refused() {
    let said = from_json::<Value>("[".repeat(100_000).as_bytes()).unwrap_err().to_string();
    assert!(said.contains("recursion limit"), "{said}");
}

#[test]
fn a_reply_must_be_an_object_that_repeats_no_key() {
    let answer = r#" {"attested":true,"predicate":"a()","agency":"b","ref":"c","ts":"2026-01-01T00:00:00Z"}"#;
    assert!(Reply::parse(answer).is_ok());
    for reply in [
        &answer.replace('{', r#"{"attested":false,"#),
        r#" [true,"a()","b","c","2026-01-01T00:00:00Z"]"#,
        r#"{"error":"withdrawn","error":"not_on_record"}"#,
        r#"["withdrawn"]"#,
    ] {
        assert_eq!(Reply::parse(reply), Err(Rejection::Malformed), "{reply}");
    }
}

#[test]
fn a_key_set_may_repeat_no_name_of_its_own_or_of_a_signing_key() {
    let key: SigningKey = from_json(include_bytes!("../samples/1/signing-key.json")).unwrap();
    let json = to_json(&KeySet::of(&key));
    let read = |from, to| from_json::<KeySet>(json.replacen(from, to, 1).as_bytes()).ok();
    assert_eq!(read("{", r#"{"keys":[],"#), None);
    assert_eq!(read("[{", r#"[{"generation":99,"#), None);
    assert_eq!(read("[", r#"[null,{"kty":"RSA","kty":"RSA"},"#), Some(KeySet::of(&key)));
}
