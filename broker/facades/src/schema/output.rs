//! The JSON Schema of what a tool returns: its reply, or a failure.

use schemars::{JsonSchema, generate::Contract};
use screening::rules::Rulebook;
use serde_json::{Value, json};

use super::{CASE_ID, derive::derive};
use crate::ErrorCode;

/// The schema of a tool's own reply.
pub(crate) fn reply<R: JsonSchema>(book: &Rulebook) -> Value {
    let schema = derive::<R>(Contract::Serialize, book);
    let is_struct = schema["additionalProperties"] == false;
    assert!(is_struct && lists_every_key(&schema), "{} does not list its keys", R::schema_name());
    schema
}

/// Whether no value that fits `schema` can have a key, at any depth, that the schema does not name.
fn lists_every_key(schema: &Value) -> bool {
    if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        return choices.iter().all(lists_every_key);
    }
    match (schema["type"].as_str(), schema["properties"].as_object()) {
        (Some("object"), Some(properties)) => {
            schema["additionalProperties"] == false && properties.values().all(lists_every_key)
        }
        (Some("object"), None) => {
            schema["propertyNames"]["enum"].is_array()
                && lists_every_key(&schema["additionalProperties"])
        }
        (Some("array"), _) => lists_every_key(&schema["items"]),
        (Some(_), _) => true,
        (None, _) => schema.get("const").is_some(),
    }
}

/// Either `reply` with the case's id, or a failure with one of `codes`.
pub(crate) fn output(mut reply: Value, codes: &[ErrorCode]) -> Value {
    require(&mut reply, CASE_ID, json!({"type": "string"}));
    let failure = json!({
        "type": "object",
        "properties": {"error": {"type": "string", "enum": codes}, "message": {"type": "string"}},
        "required": ["error", "message"],
        "additionalProperties": false,
    });
    json!({"type": "object", "oneOf": [reply, failure]})
}

/// Adds a required property to the schema of a struct.
pub(crate) fn require(object: &mut Value, name: &str, property: Value) {
    object["properties"][name] = property;
    if let Some(required) = object["required"].as_array_mut()
        && !required.iter().any(|other| other == name)
    {
        required.push(name.into());
    }
}
