//! Simplifies what `schemars` derives, since assistants' clients differ in how much JSON Schema
//! they understand. The result has no references, nullable types or number formats.

use schemars::{
    JsonSchema, Schema,
    generate::{Contract, SchemaSettings},
    transform::{Transform, transform_subschemas},
};
use screening::rules::Rulebook;
use serde_json::{Map, Value, json};

use super::names;

/// The schema of `T` as it is read or written, with the names that `book` allows.
pub(super) fn derive<T: JsonSchema>(contract: Contract, book: &Rulebook) -> Value {
    let mut simplify = Simplify { book, keeps_descriptions: contract == Contract::Deserialize };
    let settings = SchemaSettings::default().with(|settings| {
        settings.inline_subschemas = true;
        settings.contract = contract;
    });
    let mut schema = settings.into_generator().subschema_for::<T>();
    schema.remove("description");
    simplify.transform(&mut schema);
    schema.to_value()
}

struct Simplify<'a> {
    book: &'a Rulebook,
    /// An argument's doc comment is written for assistants, and a reply field's for programmers.
    keeps_descriptions: bool,
}

impl Transform for Simplify<'_> {
    fn transform(&mut self, schema: &mut Schema) {
        let Some(keywords) = schema.as_object_mut() else { return };
        remove_null(keywords);
        merge_words(keywords);
        close_struct(keywords);
        names::fill_in(keywords, self.book);
        let is_text = keywords.get("type").is_some_and(|kind| kind == "string");
        if !is_text {
            keywords.remove("format");
        }
        if !self.keeps_descriptions {
            keywords.remove("description");
        }
        if keywords.contains_key("const") {
            keywords.remove("type");
        }
        transform_subschemas(self, schema);
    }
}

fn is_nullable(schema: &Value) -> bool {
    let has = |keyword: &str, item: Value| {
        schema[keyword].as_array().is_some_and(|items| items.contains(&item))
    };
    has("type", json!("null")) || has("anyOf", json!({"type": "null"}))
}

/// Turns the schema of `Option<T>` into that of `T`, because `None` is left out and never sent.
fn remove_null(keywords: &mut Map<String, Value>) {
    if let Some(Value::Array(choices)) = keywords.get("anyOf")
        && let [Value::Object(some), none] = choices.as_slice()
        && none["type"] == "null"
    {
        let some = some.clone();
        keywords.remove("anyOf");
        for (keyword, value) in some {
            keywords.entry(keyword).or_insert(value);
        }
    }
    if let Some(Value::Array(kinds)) = keywords.get("type")
        && let [kind, none] = kinds.as_slice()
        && none == "null"
    {
        keywords.insert("type".into(), kind.clone());
    }
    if let Some(Value::Array(words)) = keywords.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
}

/// `schemars` gives each documented variant of an enum its own schema. This lists them in one.
fn merge_words(keywords: &mut Map<String, Value>) {
    let Some(Value::Array(choices)) = keywords.get("oneOf") else { return };
    let mut words = Vec::new();
    for choice in choices {
        match (&choice["const"], &choice["enum"]) {
            (word @ Value::String(_), _) => words.push(word.clone()),
            (_, Value::Array(several)) => words.extend_from_slice(several),
            _ => return,
        }
    }
    keywords.remove("oneOf");
    keywords.insert("type".into(), "string".into());
    keywords.insert("enum".into(), words.into());
}

/// Lets a struct have no properties but its fields, of which an `Option` is not required.
fn close_struct(keywords: &mut Map<String, Value>) {
    let is_object = keywords.get("type").is_some_and(|kind| kind == "object");
    let is_map = keywords.get("additionalProperties").is_some_and(|values| values != false)
        || keywords.contains_key("patternProperties");
    if !is_object || is_map || keywords.contains_key("oneOf") {
        return;
    }
    let properties = keywords.remove("properties").unwrap_or_else(|| json!({}));
    let mut required = match keywords.remove("required") {
        Some(Value::Array(names)) => names,
        _ => Vec::new(),
    };
    required.retain(|name| name.as_str().is_some_and(|name| !is_nullable(&properties[name])));
    keywords.insert("properties".into(), properties);
    keywords.insert("required".into(), required.into());
    keywords.insert("additionalProperties".into(), false.into());
}
