//! Finding a page, asking for it, and how a release ends.

use casework::history::Ending;
use std::pin::pin;

use facades::{Cancellation, LONGEST_REPLY};
use futures_executor::block_on;
use futures_util::FutureExt;
use locker::{Denied, PageRequest};
use serde_json::json;

use super::{Desk, LEASE, STUB, reading};
use crate::office::interrupt;

fn document_tools(desk: &Desk) -> Vec<&str> {
    desk.office.tools().split_off(13)
}

#[test]
fn tools_come_and_go_with_documents_and_releases() {
    let desk = Desk::with(&[]);
    assert_eq!(document_tools(&desk), [""; 0]);
    let file = desk.add(&[STUB]);
    let finding = ["list_documents", "locate_evidence", "request_disclosure", "flag_inconsistency"];
    assert_eq!(document_tools(&desk), finding);
    desk.release(1, 1);
    assert_eq!(document_tools(&desk)[4..], ["read_snippet", "propose_answer"]);
    desk.gate.end_release(desk.place(1, 1));
    assert_eq!(document_tools(&desk), finding);
    block_on(desk.case.writer.delete_document(file)).unwrap();
    assert_eq!(document_tools(&desk), [""; 0]);
}

#[test]
fn the_ledgers_tool_counts_what_has_left_the_documents_even_once_they_are_deleted() {
    let desk = Desk::with(&[]);
    let counts = || desk.call("get_disclosure_ledger", &json!({}))["documents"].take();
    assert_eq!(counts(), json!(null));
    let file = desk.add(&[STUB, LEASE]);
    for query in ["pay", "rent", "heat"] {
        desk.locate(query);
    }
    desk.release(1, 1);
    for _ in 0..2 {
        desk.request(1, 2, |request| desk.gate.decline(request, Ending::Refused));
    }
    block_on(desk.case.writer.delete_document(file)).unwrap();
    let expected = json!({"queries": 3, "pages_released": 1, "pages_refused": 2, "values_released": 0, "packets_exported": 0});
    assert_eq!(counts(), expected);
}

#[test]
fn the_list_gives_kinds_and_lengths_a_reply_at_a_time() {
    let desk = Desk::with(&[&[STUB], &[LEASE, "Signed."]]);
    let list = desk.call("list_documents", &json!({}));
    let expected = json!([{"id": "doc-1", "kind": "pay_stub", "pages": 1}, {"id": "doc-2", "kind": "lease", "pages": 2}]);
    assert_eq!(list["documents"], expected);
    assert_eq!(list["open_questions"][0]["question"], "resident");

    for number in 3..=30 {
        desk.add(&[&format!("Note {number}")]);
    }
    let (mut count, mut input) = (0, json!({}));
    loop {
        let reply = desk.call("list_documents", &input);
        count += reply["documents"].as_array().unwrap().len();
        let Some(cursor) = reply.get("next_cursor") else { break };
        input = json!({"cursor": cursor});
    }
    assert_eq!(count, 30);
}

#[test]
fn a_release_is_for_one_page_and_the_caseworker_sees_the_reason_as_written() {
    let desk = Desk::with(&[&[STUB, LEASE]]);
    let reply = desk.request(1, 2, |request| {
        assert_eq!(request.reason, "To <b>check</b> it.");
        block_on(desk.gate.release(request)).unwrap();
    });
    assert_eq!(reply["status"], "approved");
    assert!(desk.read(1, 2)["text"].as_str().unwrap().contains("Monthly rent: $1,450"));
    assert_eq!(desk.read(1, 1)["error"], "not_released");
    assert_eq!(desk.locate("rent")[0]["released"], true);
    assert_eq!(desk.locate("gross")[0]["released"], false);
}

#[test]
fn grants_refusals_and_queries_are_all_in_the_ledger() {
    let desk = Desk::with(&[&[STUB, LEASE]]);
    desk.call("list_documents", &json!({}));
    desk.locate("rent");
    for (ending, status) in [(Ending::Refused, "refused"), (Ending::TimedOut, "timed_out")] {
        assert_eq!(desk.request(1, 1, |it| desk.gate.decline(it, ending))["status"], status);
    }
    desk.release(1, 2);
    assert_eq!(desk.read(1, 1)["error"], "not_released");
    assert_eq!(
        desk.ledger(),
        [
            "Listed the documents' kinds and lengths",
            "Searched, and got page numbers only",
            "Refused: document 1, page 1",
            "Asked for, and not answered: document 1, page 1",
            "Released: document 1, page 2",
        ]
    );
    assert_eq!(desk.call("get_disclosure_ledger", &json!({}))["questions_asked"], 0);
}

#[test]
fn nothing_is_disclosed_that_the_ledger_could_not_take() {
    let desk = Desk::with(&[&[STUB]]);
    desk.case.is_full.set(true);
    assert_eq!(desk.call("locate_evidence", &json!({"query": "gross"}))["error"], "not_saved");
    assert_eq!(desk.call("list_documents", &json!({}))["error"], "not_saved");
    let failed =
        |it: &PageRequest| assert_eq!(block_on(desk.gate.release(it)), Err(Denied::NotSaved));
    assert_eq!(desk.request(1, 1, failed)["error"], "not_saved");
    assert!(desk.gate.released().is_empty());
}

#[test]
fn a_second_request_cannot_change_what_the_caseworker_is_deciding_on() {
    let desk = Desk::with(&[&[STUB, LEASE]]);
    desk.request(1, 1, |first| {
        let second = json!({"document": "doc-1", "page": 2, "reason": "This one."}).to_string();
        let mut call = std::pin::pin!(desk.office.surface.call("request_disclosure", &second));
        let reply = futures_util::FutureExt::now_or_never(&mut call).expect("it does not wait");
        assert!(reply.contains(r#""error":"busy""#), "{reply}");
        assert_eq!(desk.gate.waiting().as_ref(), Some(first));
        desk.gate.decline(first, Ending::Refused);
    });
}

#[test]
fn releasing_another_page_does_not_answer_the_request_that_is_waiting() {
    let desk = Desk::with(&[&[STUB, LEASE]]);
    let reply = desk.request(1, 1, |waiting| {
        block_on(desk.gate.release(&PageRequest::new(desk.place(1, 2), "From a card.".into())))
            .unwrap();
        desk.gate.decline(waiting, Ending::Refused);
    });
    assert_eq!(reply["status"], "refused");
    assert_eq!(desk.read(1, 1)["error"], "not_released");
}

#[test]
fn a_cancelled_request_leaves_the_page() {
    let (desk, call) = (Desk::with(&[&[STUB]]), Cancellation::default());
    let input = json!({"document": "doc-1", "page": 1, "reason": "Please."}).to_string();
    let waiting = desk.office.surface.call_until("request_disclosure", &input, &call);
    assert_eq!(interrupt(waiting, || desk.office.surface.cancel(&call))["status"], "cancelled");
    assert_eq!(desk.gate.waiting(), None);
}

#[test]
fn releases_end_with_access_and_with_the_handover() {
    let desk = Desk::with(&[&[STUB, LEASE]]);
    desk.release(1, 1);
    assert_eq!(desk.request(1, 2, |_| desk.office.surface.close())["status"], "cancelled");
    assert!(desk.gate.released().is_empty());

    let desk = Desk::with(&[&[STUB]]);
    desk.release(1, 1);
    desk.call("request_review", &json!({}));
    assert!(desk.gate.released().is_empty());
}

#[test]
fn a_page_is_not_released_if_access_ends_while_its_release_is_being_logged() {
    let desk = Desk::with(&[&[STUB]]);
    let reply = desk.request(1, 1, |request| {
        let pause = desk.case.disk.try_lock().unwrap();
        let mut release = pin!(desk.gate.release(request));
        assert_eq!(release.as_mut().now_or_never(), None);
        desk.office.surface.close();
        drop(pause);
        block_on(release).unwrap();
    });
    assert!(desk.gate.released().is_empty());
    assert_eq!(reply["status"], "cancelled");
}

#[test]
fn words_that_ocr_finds_later_need_a_new_release() {
    let desk = Desk::with(&[&["A photo."]]);
    desk.release(1, 1);
    let read_again = reading(&[STUB]).to_contents();
    block_on(desk.case.writer.replace_contents(desk.place(1, 1).document, &read_again)).unwrap();
    assert!(desk.gate.released().is_empty());
    assert_eq!(desk.locate("gross")[0]["document"], "doc-1");
}

#[test]
fn a_long_page_comes_whole_in_several_replies() {
    let page = "she said \"año\\\" and then\u{1} left\n".repeat(200) + &"x".repeat(3000) + "\n";
    let desk = Desk::with(&[&[&page]]);
    desk.release(1, 1);
    let (mut text, mut input) = (String::new(), json!({"document": "doc-1", "page": 1}));
    loop {
        let reply = desk.call("read_snippet", &input);
        assert!(reply.to_string().chars().count() <= LONGEST_REPLY);
        text.push_str(reply["text"].as_str().unwrap());
        let Some(cursor) = reply.get("next_cursor") else { break };
        input["cursor"] = cursor.clone();
    }
    assert_eq!(text, page);
    input["cursor"] = json!("999999");
    assert_eq!(desk.call("read_snippet", &input)["error"], "bad_arguments");
}

#[test]
fn a_page_that_does_not_exist_is_named_as_the_mistake() {
    let desk = Desk::with(&[&[STUB]]);
    let message = |document: &str, page: u32| {
        let input = json!({"document": document, "page": page, "reason": "Please."});
        desk.call("request_disclosure", &input)["message"].as_str().unwrap().to_owned()
    };
    assert!(message("doc-2", 1).starts_with("document: The case has no such document."));
    assert_eq!(message("doc-1", 2), "page: That document's pages are numbered from 1 to 1.");
}
