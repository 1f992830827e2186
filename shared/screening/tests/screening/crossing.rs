//! What the screener does when a reply, a release or its own store is not as it should be.

use std::rc::Rc;

use attest::release::Decision;
use futures_executor::block_on;
use futures_util::FutureExt;
use screening::{
    findings::{Reason, ReleaseState},
    ledger::{Actor, Event, Replied},
    logic::Outcome::{Eligible, Indeterminate},
};
use serde_json::{Value, json};

use crate::{
    household::{Household, family},
    office::{AGENCIES, Office, now},
};

/// Screens with every income reply changed by `change`, and gives the first one's ledger entry.
fn with_income_reply(change: impl Fn(&mut Value) + 'static) -> (Office, Replied) {
    let office = Office::granted(&Household { cents: 20_000_000, ..family() });
    office.meddle(move |_, question, reply| {
        let mut reply: Value = serde_json::from_str(&reply).unwrap();
        if question.predicate == "income_at_most" {
            change(&mut reply);
        }
        Some(reply.to_string())
    });
    office.screen();
    let findings = office.screener.findings();
    let reply = findings
        .ledger()
        .crossings()
        .iter()
        .find(|crossing| crossing.asked.question.predicate == "income_at_most")
        .unwrap()
        .reply
        .cloned();
    drop(findings);
    (office, reply.unwrap())
}

fn assert_rejected(change: impl Fn(&mut Value) + 'static, expected: &str) -> Office {
    let (office, reply) = with_income_reply(change);
    assert!(matches!(&reply, Replied::Rejected { why, .. } if why.contains(expected)), "{reply:?}");
    let heating = office.result("heating");
    assert_eq!((heating.outcome, heating.reason()), (Indeterminate, Some(Reason::InvalidAnswer)));
    office
}

#[test]
fn flipped_answer_is_rejected_and_logged() {
    assert_rejected(|reply| reply["attested"] = json!(true), "opposite");
}

#[test]
fn answer_replayed_from_another_case_is_rejected_and_logged() {
    let mut other = Office::awaiting(&family(), 2);
    for agency in AGENCIES {
        other.grant(agency);
    }
    other.screen();
    let theirs = other
        .screener
        .findings()
        .answers()
        .find(|answer| answer.envelope().predicate.predicate == "income_at_most")
        .unwrap()
        .envelope()
        .clone();
    assert_rejected(move |reply| *reply = json!(theirs), "another case");
}

#[test]
fn extra_field_is_rejected_counted_and_not_stored() {
    let office =
        assert_rejected(|reply| reply["income"] = json!("PLANTED-200000"), "five agreed keys");
    assert!(office.screener.findings().ledger().headline().record_fields_disclosed > 0);
    assert!(!json!(*office.screener.store().entries.borrow()).to_string().contains("PLANTED"));
}

#[test]
fn late_answer_after_withdrawal_is_discarded() {
    let mut office = Office::granted(&family());
    let withdrawal = office.seal("revenue", &Decision::Withdrawn);
    office.meddle(move |frames, question, reply| {
        if question.predicate == "income_at_most" {
            frames.publish(withdrawal.clone());
        }
        Some(reply)
    });
    office.screen();
    let findings = office.screener.findings();
    let replies: Vec<_> = findings
        .ledger()
        .crossings()
        .into_iter()
        .filter(|crossing| crossing.asked.agency == "revenue")
        .map(|crossing| crossing.reply)
        .collect();
    assert_eq!(replies, [Some(&Replied::Discarded)]);
    assert_eq!(office.result("heating").reason(), Some(Reason::Withdrawn));
}

#[test]
fn withdrawal_unsettles_and_a_new_grant_brings_the_results_back() {
    let mut office = Office::granted(&Household { snap: true, ..family() });
    let before = office.screen();
    office.decide("revenue", &Decision::Withdrawn);
    assert_eq!(
        office.refresh(),
        [Indeterminate, Indeterminate, Indeterminate, Eligible, Eligible, Indeterminate]
    );
    assert!(
        office.screener.findings().answers().all(|answer| answer.envelope().agency != "revenue")
    );
    office.grant("revenue");
    assert_eq!(office.refresh(), before);
}

#[test]
fn answers_of_a_replaced_release_stop_counting() {
    let mut office = Office::granted(&family());
    office.screen();
    let richer = Household { cents: 20_000_000, ..family() };
    office.record = richer.record();
    office.grant("revenue");
    assert_eq!(office.refresh(), richer.outcomes());
}

#[test]
fn old_file_does_not_undo_a_withdrawal_at_a_later_sitting() {
    let mut office = Office::granted(&family());
    let grant = office.files["revenue"].clone();
    office.decide("revenue", &Decision::Withdrawn);
    office.refresh();
    office.files.insert("revenue".into(), grant);
    let office = office.reopened(now());
    office.screen();
    assert_eq!(office.screener.findings().release("revenue"), ReleaseState::Withdrawn);
}

#[test]
fn withdrawal_at_the_caseworkers_desk_takes_effect_at_once() {
    let office = Office::granted(&family());
    office.screen();
    block_on(office.screener.withdraw_here("revenue")).unwrap();
    assert_eq!(office.result("heating").reason(), Some(Reason::Withdrawn));
    assert_eq!(
        office.screener.findings().ledger().sightings().next_back().unwrap().state,
        ReleaseState::WithdrawnHere
    );
}

#[test]
fn reopened_case_asks_nothing_again_until_it_expires() {
    let office = Office::granted(&family());
    let before = office.screen();
    let office = office.reopened(now().plus_days(89));
    assert_eq!((office.screen(), office.calls()), (before, 0));
    let office = office.reopened(now().plus_days(90));
    assert_eq!(office.screen(), [Indeterminate; 6]);
    assert_eq!(office.result("snap").reason(), Some(Reason::Expired));
}

#[test]
fn no_question_leaves_when_the_ledger_cannot_be_written() {
    let office = Office::granted(&family());
    office.refresh();
    office.screener.store().full.set(true);
    assert!(block_on(office.screener.screen(&["snap".into()], Actor::Caseworker)).is_err());
    assert_eq!(office.calls(), 0);
}

#[test]
fn each_question_is_stored_before_it_leaves_in_one_write_with_the_answer_before_it() {
    let office = Office::granted(&family());
    office.refresh();
    office.screener.store().writes.take();
    let screener = Rc::downgrade(&office.screener);
    office.meddle(move |_, question, reply| {
        let screener = screener.upgrade().unwrap();
        let last = screener.store().entries.borrow().last().unwrap().event.clone();
        assert!(matches!(last, Event::Asked(asked) if asked.question == *question));
        Some(reply)
    });
    office.screen();
    let pairs = vec![2; office.calls() - 1];
    assert_eq!(office.screener.store().writes.take(), [&[1][..], &pairs, &[1]].concat());
}

#[test]
fn a_release_that_arrives_during_a_crossing_is_in_the_ledger_before_any_question_under_it() {
    for during in 1..=3 {
        let mut office = Office::awaiting(&family(), 1);
        office.grant("health");
        office.refresh();
        let unseen = office.screener.findings().ledger().entries().len();
        let screener = Rc::downgrade(&office.screener);
        office.grant("revenue");
        office.grant("housing");
        // Until the chosen call, Revenue's frame does not show its grant.
        office.screener.transport().down.set("revenue");
        office.meddle(move |_, _, reply| {
            let screener = screener.upgrade().unwrap();
            let wire = screener.transport();
            if wire.calls.get() == during {
                wire.down.set("");
                wire.slow.set("housing");
                // This check has seen the grant, and waits for Housing before it writes.
                assert!(screener.check_releases().now_or_never().is_none());
                wire.slow.set("");
            }
            Some(reply)
        });
        office.screen();
        let entries = office.screener.store().entries.borrow();
        let steps = entries[unseen..].iter().filter_map(|entry| match &entry.event {
            Event::Release(seen) if seen.state == ReleaseState::Granted => {
                Some((&seen.agency, "granted"))
            }
            Event::Asked(asked) => Some((&asked.agency, "asked")),
            _ => None,
        });
        let revenue: Vec<_> = steps.filter(|step| step.0 == "revenue").map(|step| step.1).collect();
        assert_eq!(revenue[..2], ["granted", "asked"], "during call {during}");
    }
}

#[test]
fn an_answer_that_cannot_be_stored_does_not_count_and_leads_to_no_question() {
    let office = Office::granted(&family());
    let screener = Rc::downgrade(&office.screener);
    office.meddle(move |_, _, reply| {
        screener.upgrade().unwrap().store().full.set(true);
        Some(reply)
    });
    assert!(block_on(office.screener.screen(&["snap".into()], Actor::Caseworker)).is_err());
    assert_eq!((office.calls(), office.screener.findings().answers().count()), (1, 0));
}

#[test]
fn silent_agency_reads_as_unreachable_and_is_not_asked_for_ever() {
    let office = Office::granted(&family());
    office.meddle(|_, question, reply| (question.predicate != "state_resident").then_some(reply));
    office.screen();
    assert_eq!(office.result("snap").reason(), Some(Reason::Unreachable));
    let calls = office.calls();
    office.refresh();
    assert_eq!(office.calls(), calls);
    office.meddle(|_, _, reply| Some(reply));
    assert_eq!(office.screen(), family().outcomes());
}

#[test]
fn an_outage_suspends_answers_and_causes_no_further_question() {
    let office = Office::granted(&Household { cents: 1_000_000, ..family() });
    let (before, calls) = (office.screen(), office.calls());
    office.screener.transport().down.set("revenue");
    assert_eq!(office.refresh(), [Indeterminate; 6]);
    office.screener.transport().down.set("");
    assert_eq!((office.refresh(), office.calls()), (before, calls));
}

#[test]
fn closed_case_asks_nothing() {
    let office = Office::granted(&family());
    office.refresh();
    office.screener.close();
    assert_eq!((office.screen(), office.calls()), (vec![Indeterminate; 6], 0));
}
