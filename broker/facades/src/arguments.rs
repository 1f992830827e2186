//! Checks a call's input against its tool's schema, which browsers do not do.

use attest::encoding::from_json;
use screening::rules::Rulebook;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Failure, schema::CASE_ID, suggestion::suggest};

/// How much of a mistaken name a reply repeats, in characters.
const LONGEST_QUOTE: usize = 40;

/// A call's input, with no argument that the tool's schema lacks.
pub(crate) struct Arguments {
    case_id: Option<Value>,
    /// The other arguments, as an object.
    own: Value,
}

impl Arguments {
    pub(crate) fn read(text: &str, schema: &Value, book: &Rulebook) -> Result<Self, Failure> {
        let given = match from_json(text.as_bytes()) {
            Ok(Value::Object(given)) => given,
            Ok(Value::Null) => Map::new(),
            _ => return Err(Failure::bad_arguments("The input must be a JSON object.")),
        };
        let mut arguments = conform_fields(given, schema, book)?;
        let case_id = arguments.remove(CASE_ID);
        Ok(Self { case_id, own: arguments.into() })
    }

    pub(crate) fn case_id(&self) -> Option<&str> {
        self.case_id.as_ref()?.as_str()
    }

    pub(crate) fn parse<A: DeserializeOwned>(&self) -> Result<A, Failure> {
        serde_path_to_error::deserialize(&self.own)
            .map_err(|error| Failure::bad_arguments(format!("{error}.")))
    }
}

fn conform_fields(
    given: Map<String, Value>,
    schema: &Value,
    book: &Rulebook,
) -> Result<Map<String, Value>, Failure> {
    let properties = &schema["properties"];
    let mut fields = Map::new();
    for (name, value) in given {
        let Some(property) = properties.get(&name) else {
            let known = properties.as_object().into_iter().flat_map(Map::keys);
            return Err(unknown("argument", &name, known.map(String::as_str), book));
        };
        // Some clients send null for an argument that they leave out.
        if !value.is_null() {
            let value = conform(&name, value, property, book)?;
            fields.insert(name, value);
        }
    }
    Ok(fields)
}

/// `value` as the type that `property` states. Models often quote a number, or leave the quotes
/// off one, and either is as clear as the right form.
fn conform(name: &str, value: Value, property: &Value, book: &Rulebook) -> Result<Value, Failure> {
    let mistake = |wanted: &str| Failure::bad_arguments(format!("{name}: give {wanted}."));
    match (property["type"].as_str(), value) {
        (Some("integer"), value) => {
            let least = property["minimum"].as_i64().unwrap_or(i32::MIN.into());
            let most = property["maximum"].as_i64().unwrap_or(u32::MAX.into());
            let number = whole_number(&value).filter(|number| (least..=most).contains(number));
            number
                .map(Value::from)
                .ok_or_else(|| mistake(&format!("a whole number from {least} to {most}")))
        }
        (Some("number"), value) => {
            let least = property["minimum"].as_f64().unwrap_or(i32::MIN.into());
            let most = property["maximum"].as_f64().unwrap_or(u32::MAX.into());
            let number = unquoted(&value).parse::<f64>().ok();
            let number = number.filter(|number| (least..=most).contains(number));
            number
                .map(Value::from)
                .ok_or_else(|| mistake(&format!("a number from {least} to {most}")))
        }
        (Some("boolean"), value) => {
            unquoted(&value).parse().map(Value::Bool).map_err(|_| mistake("true or false"))
        }
        (Some("array"), Value::Array(items)) => {
            if let Some(limits) =
                broken_limits(items.len(), &property["minItems"], &property["maxItems"])
            {
                return Err(mistake(&format!("{limits} items")));
            }
            items.into_iter().map(|item| conform(name, item, &property["items"], book)).collect()
        }
        (Some("array"), _) if property["items"]["type"] == "string" => {
            Err(mistake("a list of names, in square brackets"))
        }
        (Some("array"), _) => Err(mistake("a list, in square brackets")),
        (Some("object"), Value::Object(given)) => Ok(conform_fields(given, property, book)?.into()),
        (Some("object"), _) => Err(mistake("an object, in curly brackets")),
        (_, Value::Number(number)) => conform_text(name, &number.to_string(), property, book),
        (_, Value::String(text)) => conform_text(name, &text, property, book),
        _ => Err(mistake("text, in quotes")),
    }
}

/// Text that has a limit on its length is trimmed first, so that spaces alone do not count.
fn conform_text(
    name: &str,
    text: &str,
    property: &Value,
    book: &Rulebook,
) -> Result<Value, Failure> {
    if let Some(allowed) = property["enum"].as_array()
        && !allowed.iter().any(|known| known == text)
    {
        let known = allowed.iter().filter_map(Value::as_str);
        return Err(unknown(&format!("value for {name}"), text, known, book));
    }
    let (least, most) = (&property["minLength"], &property["maxLength"]);
    let text = if least.is_null() && most.is_null() { text } else { text.trim() };
    match broken_limits(text.chars().count(), least, most) {
        Some(limits) => Err(Failure::bad_arguments(format!("{name}: write {limits} characters."))),
        None => Ok(text.into()),
    }
}

/// The limits in words, if `length` is outside them. Either limit may be null.
fn broken_limits(length: usize, least: &Value, most: &Value) -> Option<String> {
    let length = length as u64;
    let least = least.as_u64().unwrap_or(0);
    match most.as_u64() {
        Some(most) => (length < least || length > most).then(|| format!("from {least} to {most}")),
        None => (length < least).then(|| format!("at least {least}")),
    }
}

fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// Reads `4`, `4.0` and `"4"` alike.
fn whole_number(value: &Value) -> Option<i64> {
    let text = unquoted(value);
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
