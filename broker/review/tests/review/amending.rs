//! Amendments, and the change that they show.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use review::{Change, Refused, State, changes};

use crate::office::{FIVE, Office, conclusion};

#[test]
fn an_amendment_starts_its_own_count_and_supersedes_once_it_is_ratified() {
    let (office, original) = Office::with_proposal(&FIVE[..3]);
    office.second(original, &["Lee", "Sam"]);
    let same = office.act("Lee", |it| it.amend(original, &conclusion().body, "Nothing", &[]));
    assert_eq!(same, Err(Refused::Unchanged));
    let amended = office.act("Lee", |it| it.amend(original, "Paid twice.", "Facts", &[])).unwrap();
    assert_eq!(office.proposal(amended).conclusion.title, conclusion().title);
    assert_eq!(office.proposal(amended).tally.needs(), 2);

    office.act("Dana", |it| it.ratify(original)).unwrap();
    let states = || [original, amended].map(|id| office.proposal(id).state);
    assert_eq!(states(), [State::Ratified, State::Open]);
    office.second(amended, &["Dana", "Sam"]);
    office.act("Sam", |it| it.ratify(amended)).unwrap();
    assert_eq!(states(), [State::Superseded, State::Ratified]);
}

#[test]
fn of_two_rival_amendments_the_later_ratified_stands() {
    let (office, original) = Office::with_proposal(&["Dana"]);
    let amend = |body| office.act("Dana", |it| it.amend(original, body, "Rival", &[])).unwrap();
    let (one, other) = (amend("One."), amend("Other."));
    for id in [other, one] {
        office.act("Dana", |it| it.ratify(id)).unwrap();
    }
    let states = [original, one, other].map(|id| office.proposal(id).state);
    assert_eq!(states, [State::Superseded, State::Ratified, State::Superseded]);
}

#[test]
fn a_change_reads_as_phrases() {
    assert_eq!(
        changes("It was paid once, in May.", "It was earned weekly, in May."),
        [
            Change::Kept("It was ".into()),
            Change::Removed("paid once,".into()),
            Change::Added("earned weekly,".into()),
            Change::Kept(" in May.".into()),
        ]
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_change_spells_both_texts_exactly(before in "[abé \n]{0,30}", after in "[abé \n]{0,30}") {
        let (mut earlier, mut later) = (String::new(), String::new());
        for change in changes(&before, &after) {
            match change {
                Change::Kept(text) => {
                    earlier += &text;
                    later += &text;
                }
                Change::Removed(text) => earlier += &text,
                Change::Added(text) => later += &text,
                other => panic!("{other:?}"),
            }
        }
        prop_assert_eq!((earlier, later), (before, after));
    }
}
