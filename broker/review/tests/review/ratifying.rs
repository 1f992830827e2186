//! What a ratification records, and what comes to stand against it.

use casework::{
    documents::{Contents, Kind},
    history::Fields,
    narrative,
    place::Place,
};
use futures_executor::block_on;
use review::{Citation, SECONDS_SETTING, State};
use screening::ledger::Ledger;

use crate::office::{FIVE, Office, book, case_id, conclusion, keys};

#[test]
fn it_records_the_acts_that_it_counted_and_outlasts_their_makers() {
    let (mut office, id) = Office::with_proposal(FIVE);
    let mut votes = office.second(id, &["Lee", "Sam", "Kim"]);
    votes.push(office.act("Ravi", |it| it.object(id, "It is paid in two parts.")).unwrap());
    office.act("Dana", |it| it.ratify(id)).unwrap();
    office.roster.remove(keys("Lee").id());

    let proposal = office.proposal(id);
    assert_eq!((proposal.state, &proposal.ratifications[0].counted), (State::Ratified, &votes));
    let count = proposal.count_in_words(&proposal.ratifications[0]);
    assert_eq!(count, "Seconded by Lee, Sam, Kim. Objected to by Ravi.");
    assert_eq!(office.caveats(id), [""; 0]);
}

#[test]
fn what_happens_afterwards_is_shown_against_it() {
    let (mut office, _) = Office::with_proposal(FIVE);
    let contents = Contents::new(Kind::PayStub, 1, 0, b"words".into());
    let file = block_on(office.writer().add_document(&b"stub"[..], &contents)).unwrap();
    let mut cited = conclusion();
    cited.cites.push(Citation::Page(Place::new(file, 1)));
    let id = office.act("Dana", |it| it.propose(&cited)).unwrap();
    office.second(id, &["Lee", "Sam", "Kim"]);
    let offline = office.elsewhere("Ravi's");
    offline.act("Ravi", |it| it.object(id, "It is paid in two parts.")).unwrap();
    office.act("Dana", |it| it.ratify(id)).unwrap();
    assert_eq!(office.caveats(id), [""; 0]);

    office.take_from(&offline);
    office.act("Kim", |it| it.retract(id)).unwrap();
    block_on(office.writer().delete_document(file)).unwrap();
    office.roster.set(SECONDS_SETTING, Some(4));
    assert_eq!(office.proposal(id).state, State::Ratified);
    assert_eq!(
        office.caveats(id),
        [
            "The second by Kim has been taken back.",
            "Objection after the count: Ravi.",
            "It cites “A deleted document, page 1”. The document has been deleted.",
            "It was ratified with 3 seconds, and the office now asks for 4.",
        ]
    );
}

#[test]
fn a_review_in_format_1_still_reads() {
    let office = Office::of(&FIVE[..3]);
    let sample = include_str!("../samples/acts-1.json");
    for fields in serde_json::from_str::<Vec<Fields>>(sample).unwrap() {
        office.store(fields);
    }
    let review = office.review();
    assert_eq!(review.rejected, []);
    let ratified = review.in_state(State::Ratified).next().unwrap();
    assert_eq!(ratified.conclusion.body, "It was paid once, in May.");
    assert_eq!(ratified.conclusion.cites.len(), 2);
    assert_eq!(ratified.by.to_string(), "Assistant “Model A”, at Lee's workbench");

    let happenings = narrative::happenings(&office.history(), &Ledger::new(&case_id()), &book());
    let told: Vec<_> = happenings[1..].iter().map(|it| it.changes[0].value.as_str()).collect();
    assert_eq!(
        told,
        [
            "opened",
            "proposed a conclusion",
            "proposed an amendment",
            "objected to a proposal",
            "took back a vote",
            "seconded a proposal",
            "seconded a proposal",
            "ratified a proposal",
        ]
    );
}
