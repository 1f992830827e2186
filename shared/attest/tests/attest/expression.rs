use attest::{
    expression::{Expression, Fault, Scope},
    record::Value,
};
use proptest::prelude::*;

use crate::exchange::seeded;

struct Names;

impl Scope for Names {
    fn value(&self, name: &str) -> Result<Value, Fault> {
        match name {
            "gap" => Ok(Value::Blank),
            "notes" | "order" => {
                Ok(Value::List(vec![Value::Number(1.into()), Value::Number(7.into())]))
            }
            _ => Err(Fault::UnknownName(name.into())),
        }
    }

    fn call(&self, name: &str, _: &[Value]) -> Result<Value, Fault> {
        Err(Fault::UnknownCall(name.into()))
    }
}

fn holds(source: &str) -> Result<Option<bool>, Fault> {
    source.parse::<Expression>().unwrap().holds(&Names)
}

#[test]
fn operators_bind_as_in_arithmetic() {
    for source in [
        "1 + 2 * 3 == 7",
        "10 - 3 - 2 == 5",
        "1 == 1 or 1 == 2 and 1 == 2",
        "not 1 == 2 and 'a b' != 'a'",
        "ceil(0.1 + 0.2) == floor(1.9)",
    ] {
        assert_eq!(holds(source), Ok(Some(true)), "{source}");
    }
}

#[test]
fn a_name_may_start_like_a_keyword() {
    assert_eq!(holds("count(notes) == 2 and any(index in order, index > 5)"), Ok(Some(true)));
}

#[test]
fn a_blank_leaves_open_only_what_depends_on_it() {
    let results = [
        "gap > 1 or 1 == 1",
        "gap > 1 and 1 == 2",
        "gap > 1 or 1 == 2",
        "not gap",
        "item(order, 3) == 1",
    ]
    .map(holds);
    assert_eq!(results, [Ok(Some(true)), Ok(Some(false)), Ok(None), Ok(None), Ok(None)]);
}

#[test]
fn a_fault_shows_even_on_the_side_that_does_not_matter() {
    assert_eq!(holds("1 == 1 or typo"), Err(Fault::UnknownName("typo".into())));
    assert!(matches!(holds("1 == 'one'"), Err(Fault::Misuse(_))));
}

#[test]
fn a_syntax_error_says_where_and_deep_nesting_is_one() {
    assert_eq!(
        "min(1 2)".parse::<Expression>().unwrap_err().to_string(),
        "expected a comma or a closing bracket, but found \"2)\""
    );
    assert!("(".repeat(100_000).parse::<Expression>().is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_parses_reads_back_and_evaluates_without_panic(source in r"(not |gap|order|floor\(|[0-9]{1,40}|[().,'é]| [*+<-] ){1,8}") {
        if let Ok(expression) = source.parse::<Expression>() {
            let _ = expression.evaluate(&Names);
            prop_assert_eq!(expression.to_string(), source);
        }
    }
}
