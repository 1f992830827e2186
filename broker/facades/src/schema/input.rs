//! The JSON Schema of what a tool takes.

use schemars::{JsonSchema, generate::Contract};
use screening::rules::Rulebook;
use serde_json::{Value, json};

use super::derive::derive;

/// The argument that every tool takes, and the key that every successful reply has.
pub(crate) const CASE_ID: &str = "case_id";

/// The schema of a tool's own arguments.
pub(crate) fn input<A: JsonSchema>(book: &Rulebook) -> Value {
    derive::<A>(Contract::Deserialize, book)
}

pub(crate) fn with_case_id(mut input: Value) -> Value {
    input["properties"][CASE_ID] = json!({
        "type": "string",
        "description": "The case you mean, as it was last reported. The call is refused if another case is open.",
    });
    input
}
