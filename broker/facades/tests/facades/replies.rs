//! Every reply of every built-in tool fits the tool's output schema.

use std::rc::Rc;

use attest::release::Decision;
use facades::{Activity, Facade, Verdict};
use futures_executor::block_on;
use screening::rules::Rulebook;
use serde_json::{Value, json};

use crate::office::{Office, interrupt, massachusetts, rental};

/// Checks the keywords that output schemas use, apart from formats and bounds.
pub(crate) fn fits(value: &Value, schema: &Value) -> bool {
    let list = |keyword: &str| schema[keyword].as_array();
    if let Some(choices) = list("oneOf") {
        return choices.iter().filter(|choice| fits(value, choice)).count() == 1;
    }
    if let Some(constant) = schema.get("const") {
        return value == constant;
    }
    match (schema["type"].as_str(), value) {
        (Some("object"), Value::Object(fields)) => {
            let field_fits = |(key, field): (&String, &Value)| match schema["properties"].get(key) {
                Some(property) => fits(field, property),
                None => {
                    fits(&json!(key), &schema["propertyNames"])
                        && fits(field, &schema["additionalProperties"])
                }
            };
            let mut required = list("required").into_iter().flatten();
            fields.iter().all(field_fits)
                && required.all(|key| fields.contains_key(key.as_str().unwrap()))
        }
        (Some("array"), Value::Array(items)) => {
            items.iter().all(|item| fits(item, &schema["items"]))
        }
        (Some("string"), Value::String(_)) => list("enum").is_none_or(|all| all.contains(value)),
        (Some("integer" | "number"), Value::Number(_)) | (Some("boolean"), Value::Bool(_)) => true,
        _ => false,
    }
}

fn read_and_screen(office: &Office) {
    for tool in office.tools().into_iter().filter(|tool| !tool.starts_with("request_")) {
        let mut reply = office.call(tool, &json!({}));
        while let Some(cursor) = reply.get("next_cursor") {
            reply = office.call(tool, &json!({"cursor": cursor}));
        }
    }
}

/// Calls every tool, from a new case to one in review. The agencies always give `answer`.
pub(crate) fn exercise(book: &Rc<Rulebook>, answer: bool) -> Vec<Activity> {
    let overdue = || "2030-01-01".parse().unwrap();
    let mut office = Office::new(book).with(|surface| surface.with_calendar(overdue));
    let agency = &book.schemas[0].agency;
    let program = &book.pack.programs[0].name;
    office.call("set_case_details", &json!({"screening_date": "2026-12-24"}));
    read_and_screen(&office);

    for schema in &book.schemas {
        office.grant(&schema.agency, answer);
    }
    read_and_screen(&office);
    office.call("set_case_details", &json!({"screening_date": "2026-12-23"}));
    office.call("set_case_details", &json!({"language": "es"}));
    office.decide(agency, &Decision::Withdrawn);
    block_on(office.screener.edit(|case| Ok(case.receives.insert(program.clone())))).unwrap();
    read_and_screen(&office);

    let request = json!({"agency": agency}).to_string();
    for verdict in [Verdict::Approved, Verdict::Refused, Verdict::Cancelled, Verdict::TimedOut] {
        interrupt(office.surface.call("request_release", &request), || {
            office.call("request_release", &json!({"agency": book.schemas[1].agency}));
            office.surface.settle(verdict);
        });
    }
    for tool in office.tools() {
        office.call(tool, &json!({"stray": 1}));
        office.call(tool, &json!({"case_id": "another"}));
    }
    office.call("flag_uncertain", &json!({"program": program, "note": " "}));
    office.call("flag_uncertain", &json!({"program": program, "note": " Unsure. "}));
    office.call("request_review", &json!({}));
    office.call("request_review", &json!({}));
    office.surface.activity()
}

#[test]
fn every_reply_of_a_built_in_tool_fits_its_output_schema() {
    for book in [massachusetts(), rental()] {
        let calls = [exercise(&book, true), exercise(&book, false)].concat();
        for facade in Facade::all(&book) {
            let own = calls.iter().filter(|call| call.tool == facade.name);
            let replies: Vec<Value> =
                own.map(|call| serde_json::from_str(&call.output).unwrap()).collect();
            assert!(replies.iter().any(|reply| reply.get("error").is_none()), "{}", facade.name);
            for mut reply in replies {
                assert!(fits(&reply, &facade.output_schema), "{}: {reply}", facade.name);
                reply["name"] = json!("Rosa");
                assert!(!fits(&reply, &facade.output_schema), "{}", facade.name);
            }
        }
    }
}
