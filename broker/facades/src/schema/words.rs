//! Schemas for other crates' types that are written as one word. Those crates do not depend on
//! `schemars`, so a field names its schema here: `#[schemars(with = "Option<words::Reason>")]`.

use attest::text;
use schemars::{JsonSchema, Schema, json_schema};
use screening::{findings, ledger, logic};
use serde_json::{Value, json};

/// An enum's variants as JSON. It does not compile if one is left out.
macro_rules! every {
    ($name:ty: $($variant:ident),+) => {{
        type Enum = $name;
        let _: fn(Enum) = |($(Enum::$variant)|+)| ();
        vec![$(serde_json::json!(Enum::$variant)),+]
    }};
}
pub(crate) use every;

/// Gives a type the schema of a string that is one of `$words`.
macro_rules! schema_of_words {
    ($name:ident, $words:expr) => {
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::schema::words::one_of($words)
            }
        }
    };
}
pub(crate) use schema_of_words;

/// Lists each word once, as JSON Schema requires.
pub(crate) fn one_of(words: impl IntoIterator<Item = Value>) -> Schema {
    let mut distinct = Vec::new();
    for word in words {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    json_schema!({"type": "string", "enum": distinct})
}

pub(crate) fn reasons() -> Vec<Value> {
    every!(findings::Reason: InvalidAnswer, Withdrawn, Expired, Unreachable, NotRequested, AwaitingRelease, Declined, NoRecord, NotReleased, NotOnRecord, SizeMismatch, NeedsFullReview)
}

pub(crate) enum Reason {}
schema_of_words!(Reason, reasons());

pub(crate) enum Outcome {}
schema_of_words!(Outcome, every!(logic::Outcome: Eligible, Ineligible, Indeterminate));

pub(crate) enum RequirementStatus {}
schema_of_words!(
    RequirementStatus,
    every!(findings::RequirementStatus: Met, NotMet, NeedsReview, Unknown, NotNeeded)
);

pub(crate) enum Actor {}
schema_of_words!(Actor, every!(ledger::Actor: Caseworker, Assistant));

pub(crate) enum Language {}
schema_of_words!(Language, text::Language::ALL.map(|language| json!(language)));

#[derive(JsonSchema)]
#[schemars(extend("format" = "date"))]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) struct Day(String);
