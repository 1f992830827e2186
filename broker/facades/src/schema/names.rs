//! Types for arguments and replies whose allowed values come from the rule pack.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use screening::rules::Rulebook;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Marks a schema whose `enum` is not known until there is a rule pack. [`fill_in`] removes it.
const PLACEHOLDER: &str = "x-names";
const PROGRAMS: &str = "programs";
const AGENCIES: &str = "agencies";
const QUESTIONS: &str = "questions";

/// A program's name. Its schema lists those of the case's rule pack.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "", extend("x-names" = PROGRAMS))]
#[non_exhaustive]
pub struct ProgramName(pub String);

/// An agency's name. Its schema lists those of the case's rule pack.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "", extend("x-names" = AGENCIES))]
#[non_exhaustive]
pub struct AgencyName(pub String);

/// The name of a question about one fact. Its schema lists those of the case's rule pack.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "", extend("x-names" = QUESTIONS))]
pub(crate) struct QuestionName(pub String);

impl ProgramName {
    /// `name` must be one of the pack's programs, or the reply will not fit its schema.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

impl AgencyName {
    /// `name` must be one of the pack's agencies, or the reply will not fit its schema.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// A map for replies. Unlike that of a `BTreeMap`, its schema says which keys it may have.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Keyed<K, V>(pub BTreeMap<K, V>);

impl<K: Ord, V> FromIterator<(K, V)> for Keyed<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<K: JsonSchema, V: JsonSchema> JsonSchema for Keyed<K, V> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}_by_{}", V::schema_name(), K::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "propertyNames": generator.subschema_for::<K>(),
            "additionalProperties": generator.subschema_for::<V>(),
        })
    }
}

/// Replaces a schema's placeholder, if it has one, with the names in `book`.
pub(super) fn fill_in(keywords: &mut Map<String, Value>, book: &Rulebook) {
    let names = match keywords.remove(PLACEHOLDER).as_ref().and_then(Value::as_str) {
        Some(PROGRAMS) => book.pack.program_names(),
        Some(AGENCIES) => book.schemas.iter().map(|schema| schema.agency.clone()).collect(),
        Some(QUESTIONS) => book.single_question_names().into_iter().map(str::to_owned).collect(),
        _ => return,
    };
    keywords.insert("enum".into(), names.into());
}
