//! A screening that its caller gives up on.

use std::{cell::Cell, rc::Rc};

use futures_executor::block_on;
use screening::ledger::{Actor, Replied};

use crate::{
    household::family,
    office::{Office, book},
};

/// Screens for every program, and cancels while call number `during` is under way.
fn screen_and_cancel(office: &Office, during: usize) {
    let calls = Rc::new(Cell::new(0));
    office.meddle({
        let calls = calls.clone();
        move |_, _, reply| {
            calls.set(calls.get() + 1);
            Some(reply)
        }
    });
    let (programs, is_cancelled) = (book().pack.program_names(), || calls.get() >= during);
    block_on(office.screener.screen_until(&programs, Actor::Assistant, &is_cancelled)).unwrap();
}

#[test]
fn a_cancelled_screening_asks_nothing_more_and_records_the_reply_under_way() {
    for during in 0..=3 {
        let office = Office::granted(&family());
        screen_and_cancel(&office, during);
        office.refresh();
        assert_eq!(office.calls(), during);
        let findings = office.screener.findings();
        let crossings = findings.ledger().crossings();
        assert_eq!(crossings.len(), during);
        assert!(crossings.iter().all(|it| matches!(it.reply, Some(Replied::Answer { .. }))));
    }
}

#[test]
fn a_release_that_arrives_resumes_only_the_screenings_that_were_not_cancelled() {
    let mut office = Office::awaiting(&family(), 1);
    office.grant("health");
    block_on(office.screener.screen(&["heating".into()], Actor::Assistant)).unwrap();
    screen_and_cancel(&office, 1);
    let before = office.calls();
    office.grant("revenue");
    office.grant("housing");
    office.refresh();
    let findings = office.screener.findings();
    let resumed = &findings.ledger().crossings()[before..];
    assert!(!resumed.is_empty() && resumed.iter().all(|it| it.asked.programs == ["heating"]));
}
