//! The JSON Schema of what each tool returns: its reply, or a failure.

use attest::{text::Language, tool::Refusal};
use screening::{
    findings::{Reason, ReleaseState, RequirementStatus},
    ledger::Actor,
    logic::Outcome,
    rules::Rulebook,
};
use serde_json::{Map, Value, json};

use crate::{Verdict, case::Stage, catalogue::Action, reply::Code};

/// An enum's variants as JSON. It does not compile if one is left out.
macro_rules! every {
    ($name:ident: $($variant:ident),+) => {{
        let _: fn($name) = |($($name::$variant)|+)| ();
        vec![$(json!($name::$variant)),+]
    }};
}

pub(crate) fn schema(action: &Action, book: &Rulebook) -> Value {
    let mut reply = match action {
        Action::Check(program) => check(program, book),
        Action::Screen => screen(book),
        Action::GetCase | Action::SetDetails => case(book),
        Action::GetLedger => ledger(book),
        Action::RequestRelease => request(book),
        Action::Flag => object(
            json!({"program": program(book), "note": text(), "flagged_by": {"const": "assistant"}}),
            &[],
        ),
        Action::RequestReview => object(
            json!({"submitted": {"const": false}, "stage": {"const": Stage::InReview}, "message": text()}),
            &[],
        ),
    };
    require(&mut reply, "case_id", text());
    json!({"type": "object", "oneOf": [reply, failure()]})
}

fn failure() -> Value {
    let codes = every!(Code: AccessOff, BadArguments, Cancelled, NotChosen, NotSaved, TermsFixed, TooLong, TooManyFlags, Unavailable, WrongCase);
    object(json!({"error": one_of(codes), "message": text()}), &[])
}

fn check(program: &str, book: &Rulebook) -> Value {
    let status = one_of(every!(RequirementStatus: Met, NotMet, NeedsReview, Unknown, NotNeeded));
    let requirement = object(
        json!({
            "text": text(),
            "status": status,
            "provisional": status,
            "agency": agency(book),
            "agencies": list(&agency(book)),
        }),
        &["provisional", "agency", "agencies"],
    );
    object(
        json!({
            "program": {"const": program},
            "outcome": outcome(),
            "reason": one_of(reasons()),
            "explanation": text(),
            "provisional": outcome(),
            "already_receives": {"const": true},
            "requirements": list(&requirement),
            "next_step": text(),
            "screening_date": date(),
            "warning": text(),
        }),
        &["reason", "explanation", "provisional", "already_receives", "warning"],
    )
}

fn screen(book: &Rulebook) -> Value {
    object(
        json!({
            "outcomes": map(&program(book), &outcome()),
            "reasons": map(&program(book), &one_of(reasons())),
            "provisional": map(&program(book), &outcome()),
            "already_receives": list(&program(book)),
            "questions_asked": count(),
            "screening_date": date(),
            "note": text(),
            "warning": text(),
        }),
        &["reasons", "provisional", "already_receives", "warning"],
    )
}

fn case(book: &Rulebook) -> Value {
    let release = object(json!({"state": release_state(), "binding": text()}), &["binding"]);
    let mut case = object(
        json!({
            "stage": one_of(every!(Stage: New, AwaitingRelease, Ready, Screened, InReview)),
            "screening_date": date(),
            "language": one_of(Language::ALL.map(|language| json!(language))),
            "programs": list(&program(book)),
            "releases": map(&agency(book), &release),
        }),
        &[],
    );
    for term in &book.pack.terms {
        require(&mut case, &term.name, count());
    }
    case
}

fn ledger(book: &Rulebook) -> Value {
    let mut statuses = reasons();
    statuses.extend(Refusal::ALL.map(|refusal| json!(refusal)));
    statuses.extend(["answered", "discarded", "no_reply", "replaced"].map(Value::from));
    let entry = object(
        json!({
            "number": count(),
            "agency": agency(book),
            "predicate": text(),
            "attested": {"type": "boolean"},
            "status": one_of(statuses),
            "actor": one_of(every!(Actor: Caseworker, Assistant)),
        }),
        &["attested"],
    );
    object(
        json!({
            "answers_released": count(),
            "questions_asked": count(),
            "record_fields_disclosed": count(),
            "entries": list(&entry),
            "next_cursor": text(),
        }),
        &["next_cursor"],
    )
}

fn request(book: &Rulebook) -> Value {
    let mut statuses = every!(Verdict: Approved, Refused, Cancelled, TimedOut);
    statuses.push("busy".into());
    object(
        json!({
            "agency": agency(book),
            "status": one_of(statuses),
            "message": text(),
            "state": release_state(),
            "binding": text(),
        }),
        &["message", "state", "binding"],
    )
}

fn reasons() -> Vec<Value> {
    every!(Reason: InvalidAnswer, Withdrawn, Expired, Unreachable, NotRequested, AwaitingRelease, Declined, NoRecord, NotReleased, NotOnRecord, SizeMismatch, NeedsFullReview)
}

fn release_state() -> Value {
    let states = [
        ReleaseState::NotRequested,
        ReleaseState::Checking,
        ReleaseState::Awaiting,
        ReleaseState::Granted,
        ReleaseState::Declined,
        ReleaseState::NoRecord,
        ReleaseState::Withdrawn,
        ReleaseState::Expired,
        ReleaseState::Unreachable,
        ReleaseState::Invalid,
    ];
    one_of(states.map(crate::case::state))
}

fn outcome() -> Value {
    one_of(every!(Outcome: Eligible, Ineligible, Indeterminate))
}

fn program(book: &Rulebook) -> Value {
    one_of(book.pack.program_names().into_iter().map(Value::from))
}

fn agency(book: &Rulebook) -> Value {
    one_of(book.schemas.iter().map(|schema| json!(schema.agency)))
}

fn text() -> Value {
    json!({"type": "string"})
}

fn date() -> Value {
    json!({"type": "string", "format": "date"})
}

fn count() -> Value {
    json!({"type": "integer", "minimum": 0})
}

fn list(item: &Value) -> Value {
    json!({"type": "array", "items": item})
}

fn map(key: &Value, value: &Value) -> Value {
    json!({"type": "object", "propertyNames": key, "additionalProperties": value})
}

/// One of these words. JSON Schema wants each listed once.
fn one_of(words: impl IntoIterator<Item = Value>) -> Value {
    let mut distinct = Vec::new();
    for word in words {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    json!({"type": "string", "enum": distinct})
}

/// An object with these properties and no other. All are required but the `optional` ones.
fn object(properties: Value, optional: &[&str]) -> Value {
    let names = properties.as_object().into_iter().flat_map(Map::keys);
    let required: Vec<_> = names.filter(|name| !optional.contains(&name.as_str())).collect();
    let mut object = json!({"type": "object", "required": required, "additionalProperties": false});
    object["properties"] = properties;
    object
}

/// Adds a required property to an [`object`].
fn require(object: &mut Value, name: &str, property: Value) {
    object["properties"][name] = property;
    if let Some(required) = object["required"].as_array_mut() {
        required.push(name.into());
    }
}
