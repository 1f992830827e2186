use attest::release::Decision;
use screening::{
    findings::ReleaseState,
    ledger::{Broken, Event, Ledger, Replied},
};

use crate::{
    household::{day, family},
    office::Office,
};

#[test]
fn headline_counts_real_releases_and_crossings() {
    let mut office = Office::awaiting(&family(), 1);
    office.grant("housing");
    office.screen();
    let headline = |office: &Office| office.screener.findings().ledger().headline().to_string();
    assert_eq!(
        headline(&office),
        format!("5 yes/no answers released, {} asked, 0 record fields disclosed", office.calls())
    );
    office.grant("revenue");
    office.grant("health");
    office.screen();
    assert_eq!(
        headline(&office),
        format!("26 yes/no answers released, {} asked, 0 record fields disclosed", office.calls())
    );
}

#[test]
fn an_edited_dropped_or_moved_entry_breaks_the_chain() {
    let office = Office::granted(&family());
    office.screen();
    let (id, entries) =
        (office.screener.findings().case().id.clone(), office.screener.store().entries.take());
    assert_eq!(
        Ledger::open(&id, entries.clone()).as_ref(),
        Ok(office.screener.findings().ledger())
    );

    let mut edited = entries.clone();
    let last = edited.last_mut().unwrap();
    let Event::Replied { reply: Replied::Answer { attested, .. }, .. } = &mut last.event else {
        panic!("a screening ends with an answer")
    };
    *attested ^= true;
    let number = last.number;
    assert_eq!(Ledger::open(&id, edited), Err(Broken(number)));

    let mut dropped = entries.clone();
    dropped.remove(4);
    assert_eq!(Ledger::open(&id, dropped), Err(Broken(5)));
    assert_eq!(Ledger::open(&"another-case".parse().unwrap(), entries), Err(Broken(1)));
}

#[test]
fn each_release_adds_its_answers_and_an_outage_adds_none() {
    let mut office = Office::awaiting(&family(), 1);
    office.grant("housing");
    office.screen();
    for down in ["housing", ""] {
        office.screener.transport().down.set(down);
        office.refresh();
    }
    let headline = |office: &Office| office.screener.findings().ledger().headline();
    assert_eq!(headline(&office).released, 5);
    office.decide("housing", &Decision::Withdrawn);
    office.refresh();
    office.grant("housing");
    office.screen();
    assert_eq!((headline(&office).released, headline(&office).asked), (10, office.calls()));
    assert_eq!(office.screener.findings().ledger().released("housing").len(), 5);
}

#[test]
fn a_new_grant_of_a_request_for_other_terms_answers_nothing() {
    let mut office = Office::awaiting(&family(), 1);
    office.decide("housing", &Decision::Withdrawn);
    office.refresh();
    office.edit(|case| case.terms.screening_date = day("2026-12-26"));
    office.grant("housing");
    office.screen();
    let findings = office.screener.findings();
    assert_eq!((findings.release("housing"), office.calls()), (ReleaseState::Withdrawn, 0));
}
