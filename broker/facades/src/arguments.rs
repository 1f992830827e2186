//! What each tool takes. These types both parse a call and give the tool's input schema.

use attest::{calendar::Day, encoding::from_json, text::Language};
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::reply::Failure;

pub(crate) const LONGEST_NOTE: usize = 300;

/// What every tool takes.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Addressed {
    /// The case you mean. The call is refused if another case is open.
    pub case_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LedgerPage {
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CaseDetails {
    /// How many people are in the household.
    pub household_size: Option<u32>,
    /// The day to screen as of, such as 2026-12-25.
    #[schemars(with = "Option<String>")]
    pub screening_date: Option<Day>,
    /// The language of the household's papers and of these tools' replies.
    #[schemars(with = "Option<String>")]
    pub language: Option<Language>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ReleaseRequest {
    /// The agency to ask.
    pub agency: String,
    /// Ask only what these programs need. The default is all the programs of the case.
    pub programs: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Doubt {
    /// The program that you are unsure about.
    pub program: String,
    /// What the caseworker should look at.
    #[schemars(length(min = 1, max = LONGEST_NOTE))]
    pub note: String,
}

/// The input schema of a tool that takes `A` besides [`Addressed`].
pub(crate) fn schema<A: JsonSchema>() -> Value {
    let [own, shared] = [schemars::schema_for!(A), schemars::schema_for!(Addressed)]
        .map(schemars::Schema::to_value);
    let properties =
        [&own, &shared].into_iter().filter_map(|schema| schema["properties"].as_object()).flatten();
    let properties: Map<_, _> =
        properties.map(|(name, property)| (name.clone(), plain(property.clone()))).collect();
    json!({"type": "object", "properties": properties, "required": own.get("required").unwrap_or(&json!([])), "additionalProperties": false})
}

/// Assistants' clients differ on lists of types and on formats, and need neither.
fn plain(mut property: Value) -> Value {
    if let Some(first) = property["type"].get(0).cloned() {
        property["type"] = first;
    }
    property.as_object_mut().and_then(|fields| fields.remove("format"));
    property
}

/// A call's input, with no argument that the tool's schema lacks.
pub(crate) struct Input(Value);

impl Input {
    /// Browsers check nothing against the schema, so this does.
    pub(crate) fn read(text: &str, schema: &Value) -> Result<Self, Failure> {
        let given = match from_json(text.as_bytes()) {
            Ok(Value::Object(given)) => given,
            Ok(Value::Null) => Map::new(),
            _ => return Err(Failure::bad_arguments("The input must be a JSON object.".into())),
        };
        let known = &schema["properties"];
        for (name, value) in &given {
            let Some(property) = known.get(name) else {
                return Err(unknown(
                    "argument",
                    name,
                    known.as_object().into_iter().flat_map(Map::keys).map(String::as_str),
                ));
            };
            let allowed = property.get("items").unwrap_or(property)["enum"].as_array();
            let words = value
                .as_array()
                .map_or(std::slice::from_ref(value), Vec::as_slice)
                .iter()
                .filter(|word| word.is_string());
            if let Some(allowed) = allowed
                && let Some(stray) = words.into_iter().find(|word| !allowed.contains(word))
            {
                return Err(unknown(
                    &format!("value for {name}"),
                    stray.as_str().unwrap_or_default(),
                    allowed.iter().filter_map(Value::as_str),
                ));
            }
        }
        Ok(Self(given.into()))
    }

    pub(crate) fn parse<A: DeserializeOwned>(&self) -> Result<A, Failure> {
        serde_path_to_error::deserialize(&self.0)
            .map_err(|error| Failure::bad_arguments(format!("{error}.")))
    }
}

fn unknown<'a>(kind: &str, given: &str, known: impl Iterator<Item = &'a str>) -> Failure {
    let given: String = given.chars().take(40).collect();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&given.to_lowercase(), name)
            + f64::from(u8::from(name.contains(&given)))
    };
    let known: Vec<_> = known.collect();
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
    Failure::bad_arguments(format!(
        "Unknown {kind} \"{given}\". Did you mean \"{nearest}\"? Known: {}.",
        known.join(", ")
    ))
}
