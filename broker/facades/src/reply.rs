//! The one way out to an assistant.

use screening::{
    case::CaseError,
    rules::Rulebook,
    screener::{EditError, StoreError},
};
use serde::Serialize;
use serde_json::{Value, json};

/// In characters.
pub const LONGEST_REPLY: usize = 1500;

/// Every key that a reply may have at any depth, besides the names of programs, agencies and terms.
const ALLOWED_KEYS: &[&str] = &[
    "actor",
    "agencies",
    "agency",
    "already_receives",
    "answers_released",
    "attested",
    "binding",
    "case_id",
    "entries",
    "error",
    "explanation",
    "flagged_by",
    "language",
    "message",
    "next_cursor",
    "next_step",
    "note",
    "number",
    "outcome",
    "outcomes",
    "predicate",
    "program",
    "programs",
    "provisional",
    "questions_asked",
    "reason",
    "reasons",
    "record_fields_disclosed",
    "releases",
    "requirements",
    "screening_date",
    "stage",
    "state",
    "status",
    "submitted",
    "text",
    "warning",
];

/// Why a call failed.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    AccessOff,
    BadArguments,
    Cancelled,
    NotChosen,
    NotSaved,
    TermsFixed,
    TooLong,
    TooManyFlags,
    Unavailable,
    WrongCase,
}

/// A failure is a reply too, because browsers lose the message of anything thrown.
#[derive(Debug)]
pub(crate) struct Failure {
    code: Code,
    message: String,
}

impl Failure {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn bad_arguments(message: String) -> Self {
        Self::new(Code::BadArguments, message)
    }

    pub(crate) fn access_off() -> Self {
        Self::new(Code::AccessOff, "Assistant access to this case is off.")
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(Code::Cancelled, "The call was cancelled, so nothing more was done.")
    }

    pub(crate) fn to_value(&self) -> Value {
        json!({"error": self.code, "message": self.message})
    }
}

impl From<StoreError> for Failure {
    fn from(_: StoreError) -> Self {
        // The store's own words are for the caseworker.
        Self::new(
            Code::NotSaved,
            "The case could not be saved, so nothing more was done. Tell the caseworker.",
        )
    }
}

impl From<CaseError> for Failure {
    fn from(error: CaseError) -> Self {
        Self::bad_arguments(error.to_string())
    }
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Case(error) => error.into(),
            EditError::Store(error) => error.into(),
        }
    }
}

/// The reply of a tool that was called just as it was being removed.
pub fn access_off() -> String {
    Failure::access_off().to_value().to_string()
}

/// The bytes that an assistant is given: allowed keys only, no nulls, and within the length limit.
pub(crate) fn release(mut reply: Value, book: &Rulebook) -> String {
    let allowed = |key: &str| {
        ALLOWED_KEYS.contains(&key)
            || book.pack.program(key).is_some()
            || book.schema(key).is_some()
            || book.pack.terms.iter().any(|term| term.name == key)
    };
    keep(&mut reply, &allowed);
    loop {
        let text = reply.to_string();
        let excess = text.chars().count().saturating_sub(LONGEST_REPLY);
        if excess == 0 {
            return text;
        }
        if !longest_sentence(&mut reply).is_some_and(|sentence| shorten(sentence, excess)) {
            return Failure::new(
                Code::TooLong,
                "The reply does not fit. The caseworker can read the result on the page.",
            )
            .to_value()
            .to_string();
        }
    }
}

fn keep(value: &mut Value, allowed: &dyn Fn(&str) -> bool) {
    match value {
        Value::Object(fields) => fields.retain(|key, value| {
            keep(value, allowed);
            allowed(key) && !value.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(|item| keep(item, allowed)),
        _ => {}
    }
}

fn longest_sentence(value: &mut Value) -> Option<&mut String> {
    match value {
        Value::String(text) => Some(text),
        Value::Array(items) => {
            items.iter_mut().filter_map(longest_sentence).max_by_key(|text| text.len())
        }
        Value::Object(fields) => {
            fields.values_mut().filter_map(longest_sentence).max_by_key(|text| text.len())
        }
        _ => None,
    }
}

/// Cuts a wordy pack's sentence short, but never anything as short as a name or a code.
fn shorten(sentence: &mut String, by: usize) -> bool {
    const SHORTEST: usize = 80;
    let length = sentence.chars().count();
    let kept = length.saturating_sub(by + 1).max(SHORTEST);
    let shortens = kept + 1 < length;
    if shortens {
        *sentence = sentence.chars().take(kept).chain(['…']).collect();
    }
    shortens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn released(reply: Value) -> String {
        release(
            reply,
            &Rulebook::new(
                toml::from_str(include_str!("../../../shared/packs/massachusetts.toml")).unwrap(),
                Vec::new(),
            ),
        )
    }

    #[test]
    fn a_key_that_is_not_allowed_is_dropped_at_any_depth() {
        let reply = json!({"name": "Rosa", "reason": null, "entries": [{"ref": "eyJ", "attested": true}], "outcomes": {"snap": "eligible"}});
        assert_eq!(
            released(reply),
            r#"{"entries":[{"attested":true}],"outcomes":{"snap":"eligible"}}"#
        );
    }

    #[test]
    fn a_long_reply_loses_prose_and_keeps_its_outcome() {
        let text = released(
            json!({"outcome": "eligible", "next_step": "ñ\"".repeat(900), "text": "x".repeat(1400)}),
        );
        assert!(text.chars().count() <= LONGEST_REPLY);
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["outcome"], "eligible");
        assert!(released(json!({"programs": vec!["snap"; 400]})).contains("too_long"));
    }
}
