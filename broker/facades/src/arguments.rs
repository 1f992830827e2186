//! What each tool takes. These types both parse a call and give the tool's input schema.

use attest::{calendar::Day, encoding::from_json, text::Language};
use schemars::JsonSchema;
use screening::rules::Rulebook;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::{reply::Failure, suggestion::suggest};

pub(crate) const LONGEST_NOTE: usize = 300;
/// How much of a mistaken name a reply repeats, in characters.
const LONGEST_QUOTE: usize = 40;

/// What every tool takes.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Addressed {
    /// The case you mean, as it was last reported. The call is refused if another case is open.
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
    /// Ask only what these programs need. The default is the programs that the household chose.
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
    pub(crate) fn read(text: &str, schema: &Value, book: &Rulebook) -> Result<Self, Failure> {
        let given = match from_json(text.as_bytes()) {
            Ok(Value::Object(given)) => given,
            Ok(Value::Null) => Map::new(),
            _ => return Err(Failure::bad_arguments("The input must be a JSON object.".into())),
        };
        let properties = &schema["properties"];
        let mut arguments = Map::new();
        for (name, value) in given {
            let Some(property) = properties.get(&name) else {
                let known = properties.as_object().into_iter().flat_map(Map::keys);
                return Err(unknown("argument", &name, known.map(String::as_str), book));
            };
            // Some clients send null for an argument that they leave out.
            if !value.is_null() {
                let value = conform(&name, value, property, book)?;
                arguments.insert(name, value);
            }
        }
        Ok(Self(arguments.into()))
    }

    pub(crate) fn parse<A: DeserializeOwned>(&self) -> Result<A, Failure> {
        serde_path_to_error::deserialize(&self.0)
            .map_err(|error| Failure::bad_arguments(format!("{error}.")))
    }
}

/// `value` as the type that `property` states. Models often quote a number, or leave the quotes
/// off one, and either is as clear as the right form.
fn conform(name: &str, value: Value, property: &Value, book: &Rulebook) -> Result<Value, Failure> {
    let mistake = |wanted: &str| Failure::bad_arguments(format!("{name}: give {wanted}."));
    match (property["type"].as_str(), value) {
        (Some("integer"), value) => {
            let least = property["minimum"].as_u64().unwrap_or(0);
            let most = property["maximum"].as_u64().unwrap_or(u32::MAX.into());
            let number = whole_number(&value).filter(|number| (least..=most).contains(number));
            number
                .map(Value::from)
                .ok_or_else(|| mistake(&format!("a whole number from {least} to {most}")))
        }
        (Some("array"), Value::Array(items)) => {
            items.into_iter().map(|item| conform(name, item, &property["items"], book)).collect()
        }
        (Some("array"), _) => Err(mistake("a list of names, in square brackets")),
        (_, Value::Number(number)) => conform(name, number.to_string().into(), property, book),
        (_, Value::String(word)) => match property["enum"].as_array() {
            Some(allowed) if !allowed.iter().any(|known| *known == word) => {
                let known = allowed.iter().filter_map(Value::as_str);
                Err(unknown(&format!("value for {name}"), &word, known, book))
            }
            _ => Ok(word.into()),
        },
        _ => Err(mistake("text, in quotes")),
    }
}

/// Reads `4`, `4.0` and `"4"` alike.
fn whole_number(value: &Value) -> Option<u64> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    text.strip_suffix(".0").unwrap_or(&text).parse().ok()
}

fn unknown<'a>(
    kind: &str,
    given: &str,
    known: impl Iterator<Item = &'a str>,
    book: &Rulebook,
) -> Failure {
    let given: String = given.chars().take(LONGEST_QUOTE).collect();
    let known: Vec<_> = known.collect();
    let suggestion = suggest(&given, &known, book)
        .map_or_else(String::new, |name| format!(" Did you mean \"{name}\"?"));
    Failure::bad_arguments(format!(
        "Unknown {kind} \"{given}\".{suggestion} Known: {}.",
        known.join(", ")
    ))
}
