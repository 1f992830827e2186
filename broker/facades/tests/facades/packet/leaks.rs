//! What an assistant can never learn from a packet.

use casework::history::Ending;
use packet::{Preset, Question};
use redaction::proof::{Fault, Layer};
use serde_json::{Value, json};

use super::{Desk, STUB};

/// Each of these stands beside a finding. The detector misses the last four.
const PLANTED: [&str; 10] =
    ["rosa", "quintero", "6789", "okoro", "1,284", "lowell", "river", "cloud", "zorblax", "rose"];
const MISSED: &str = "river cloud 617-555-0142 zorblax and rose\n";

fn leaked(replies: &[Value]) -> Vec<&'static str> {
    let text = json!(replies).to_string().to_lowercase();
    PLANTED.into_iter().filter(|value| text.contains(value)).collect()
}

#[test]
fn no_reply_of_any_tool_holds_a_value_even_one_that_the_detector_missed() {
    let desk = Desk::started(&[STUB, MISSED].concat(), Preset::ProgramOffice);
    desk.edit(|draft| _ = draft.choices.add_term("zorblax"));
    let (none, value) = (json!({}), json!({"finding": "f-2", "reason": "To check."}));
    let mut replies = vec![desk.call("scan_documents", &none), desk.call("list_findings", &none)];
    assert_eq!(replies[1]["findings"].as_array().unwrap().len(), 5, "{}", replies[1]);
    for ending in [Ending::Refused, Ending::TimedOut, Ending::Cancelled] {
        replies.push(desk.ask("request_value", &value, |_| ending));
    }
    replies.push(desk.call("plan_redaction", &json!({"keep": ["person", "ssn", "phone"]})));
    replies.extend([desk.call("list_findings", &none), desk.approve("apply_redaction")]);
    let leak = Fault::Leak { page: Some(3), layer: Layer::Pixels, value: "Okoro".into() };
    desk.case.fault.replace(Some(leak));
    replies.push(desk.call("verify_redaction", &none));
    assert_eq!(replies.last().unwrap()["failed_pages"], json!([3]));
    assert!(!desk.tools().contains(&"export_packet"));
    replies.extend([desk.verify(&none), desk.approve("export_packet")]);
    desk.case.is_full.set(true);
    replies.extend([
        desk.ask("request_value", &value, |_| Ending::Approved),
        desk.call("scan_documents", &none),
    ]);
    assert_eq!(leaked(&replies), [""; 0]);
    assert!(desk.case.delivered.borrow()[0].contains("river cloud"));
}

#[test]
fn one_value_is_given_once_a_person_allows_it_and_the_ledger_says_so() {
    let desk = Desk::started(STUB, Preset::Auditor);
    desk.call("scan_documents", &json!({}));
    let reply = desk.ask("request_value", &json!({"finding": "f-3", "reason": "Who?"}), |question| {
        assert!(matches!(question, Question::Value { mark, reason, .. } if mark.text == "Imani Okoro" && reason == "Who?"));
        Ending::Approved
    });
    assert_eq!(reply["value"], "Imani Okoro");
    assert_eq!(leaked(&[reply, desk.call("list_findings", &json!({}))]), ["okoro"]);
    assert_eq!(desk.ledger()[1], "Released: one value (person) in document 1, page 1");
    assert_eq!(
        desk.call("request_value", &json!({"finding": "f-9", "reason": "?"}))["error"],
        "bad_arguments"
    );
}

#[test]
fn many_findings_come_whole_in_several_replies() {
    let lines: Vec<_> = (10..60).map(|it| format!("Phone: 617-555-01{it} for ${it}.00")).collect();
    let desk = Desk::started(&lines.join("\n"), Preset::Auditor);
    desk.call("scan_documents", &json!({}));
    let (mut count, mut input) = (0, json!({"type": "phone"}));
    loop {
        let reply = desk.call("list_findings", &input);
        count += reply["findings"].as_array().unwrap().len();
        let Some(cursor) = reply.get("next_cursor") else { break };
        input["cursor"] = cursor.clone();
    }
    assert_eq!(count, 50);
}
