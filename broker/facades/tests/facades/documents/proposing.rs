//! Proposals and challenges, and the brief that reports them.

use casework::place::Passage;
use futures_executor::block_on;
use locker::{CaseAccess, brief::Brief};
use pagetext::Page;
use screening::ledger::Actor;
use serde_json::{Value, json};

use super::{Desk, LEASE, STUB};

fn propose(desk: &Desk, page: usize, answer: bool, quote: &str) -> Value {
    let input = json!({"question": "heat_in_rent", "answer": answer, "document": "doc-1", "page": page, "quote": quote});
    desk.call("propose_answer", &input)
}

#[test]
fn a_proposal_must_quote_a_released_page() {
    let desk = Desk::with(&[&[STUB, LEASE]]);
    desk.release(1, 2);
    assert_eq!(propose(&desk, 1, true, "Gross pay")["error"], "not_released");
    for quote in ["Gross pay", "Heat is not included", "eat is included", "450"] {
        assert_eq!(propose(&desk, 2, true, quote)["error"], "quote_not_found", "{quote}");
    }
    assert!(desk.case.locker().proposals.is_empty());
    assert_eq!(propose(&desk, 2, true, "heat is included in the rent")["status"], "proposed");
    let cited = &desk.case.locker().proposals[0];
    assert_eq!(cited.passage.quote(&Page::typed(LEASE)), "Heat is included in the rent.");
}

#[test]
fn a_proposal_changes_nothing_and_cannot_be_swapped_while_it_waits() {
    let desk = Desk::with(&[&[LEASE]]);
    desk.release(1, 1);
    let before = desk.call("screen_household", &json!({}));
    for _ in 0..2 {
        assert_eq!(propose(&desk, 1, true, "Heat is included")["status"], "proposed");
    }
    assert_eq!(propose(&desk, 1, false, "Heat is included")["error"], "already_proposed");
    let locker = desk.case.locker();
    assert_eq!((locker.proposals.len(), locker.evidence.len()), (1, 0));
    assert!(locker.proposals[0].answer);
    assert!(desk.office.screener.findings().case().statements.is_empty());
    assert_eq!(desk.call("screen_household", &json!({})), before);
}

#[test]
fn a_challenge_may_point_to_an_unread_page_but_cite_only_a_released_one() {
    let desk = Desk::with(&[&[STUB, LEASE]]);
    let page = json!([{"document": "doc-1", "page": 2}]);
    let flag = |list: &str, note: &str| {
        desk.call(
            "flag_inconsistency",
            &json!({"question": "heat_direct", "note": note, list: page}),
        )
    };
    assert_eq!(flag("cites", "The lease differs.")["error"], "not_released");
    assert_eq!(flag("unread", "The lease differs.")["unread"], page);
    assert_eq!(desk.case.locker().challenges[0].unread, [desk.place(1, 2)]);
    assert!(desk.gate.released().is_empty());
    for number in 1..20 {
        assert_eq!(flag("unread", &format!("Doubt {number}"))["status"], "open");
    }
    assert_eq!(flag("unread", "One more")["error"], "too_many_flags");
}

#[test]
fn the_brief_cites_its_evidence_and_keeps_everyones_text_as_text() {
    let mut desk = Desk::with(&[&[LEASE]]);
    desk.office.grant("health", false);
    desk.call("screen_household", &json!({}));
    desk.locate("heat");
    desk.release(1, 1);
    propose(&desk, 1, true, "Heat is included");
    let note = "See\n# this ![x](http://example.org/x) <script>";
    desk.call("flag_inconsistency", &json!({"question": "resident", "note": note}));
    let cited = desk.case.locker().proposals[0].clone();
    block_on(desk.case.writer.set_fields(Actor::Caseworker, cited.as_evidence())).unwrap();
    let unsourced = desk.office.screener.findings().rules().book().guidance().questions[0]
        .statement(Some(true));
    let stated = desk.office.screener.edit(|case| {
        case.state(cited.statement());
        case.state(unsourced);
        Ok(())
    });
    block_on(stated).unwrap();

    let quote = |passage: &Passage| passage.quote(&Page::typed(LEASE));
    let (findings, history) = (desk.office.screener.findings(), desk.case.writer.history());
    let brief = Brief::new("*Rosa*", &findings, &history, "2026-12-26".parse().unwrap(), &quote)
        .to_markdown();
    for part in [
        "# Case brief: \\*Rosa\\*\n",
        "- WIC nutrition program: ineligible\n",
        "as part of its rent? Yes.\n  - Documented: Document 1 (lease), page 1: “Heat is included”\n",
        "child support? Yes.\n  - Stated, with no source.\n",
        r"“See \# this \!\[x\](http:\/\/example.org\/x) \<script\>”",
        "- To Health: ",
        "1 page released · 0 refused · 1 query\n",
    ] {
        assert!(brief.contains(part), "{part:?} is not in:\n{brief}");
    }
}
