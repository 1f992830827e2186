//! What a case's history is told about an assistant's acts.

use std::{cell::RefCell, rc::Rc};

use facades::{Cancellation, Verdict};
use screening::ledger::Actor;
use serde_json::json;

use crate::office::{Office, interrupt, massachusetts};

#[test]
fn every_edit_by_a_tool_is_the_assistants() {
    let office = Office::new(&massachusetts());
    office.call("set_case_details", &json!({"household_size": 4}));
    office.call("flag_uncertain", &json!({"program": "snap", "note": "Unsure."}));
    office.call("request_review", &json!({}));
    assert_eq!(*office.screener.store().0.borrow(), [Actor::Assistant; 3]);
}

#[test]
fn each_proposal_has_one_verdict_however_it_ends() {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let office = Office::new(&massachusetts()).with(|surface| {
        let heard = heard.clone();
        surface.with_verdict_listener(move |proposal, verdict| {
            heard.borrow_mut().push((proposal.agency.clone(), verdict));
        })
    });
    let surface = &office.surface;
    let input = r#"{"agency":"health"}"#;
    let ask = || surface.call("request_release", input);
    let assert_heard = |verdict| assert_eq!(heard.take(), [("health".to_owned(), verdict)]);

    for verdict in [Verdict::Approved, Verdict::Refused, Verdict::Cancelled, Verdict::TimedOut] {
        interrupt(ask(), || {
            let other = office.call("request_release", &json!({"agency": "revenue"}));
            assert_eq!(other["status"], "busy");
            interrupt(ask(), || surface.settle(verdict));
        });
        surface.settle(verdict);
        assert_heard(verdict);
    }

    let call = Cancellation::default();
    interrupt(surface.call_until("request_release", input, &call), || surface.cancel(&call));
    assert_heard(Verdict::Cancelled);

    assert_eq!(interrupt(ask(), || surface.close())["status"], "cancelled");
    surface.close();
    assert_heard(Verdict::Cancelled);
}
