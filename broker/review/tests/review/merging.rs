//! People who act without knowing of each other.

use review::{Refused, State, Weight};

use crate::office::{FIVE, Office, conclusion, keys};

#[test]
fn people_who_open_and_ratify_at_once_end_alike_with_no_conflict() {
    let here = Office::of(&FIVE[..2]);
    let there = here.elsewhere("Lee's");
    let exchange = || {
        here.take_from(&there);
        there.take_from(&here);
    };
    here.act("Dana", |it| it.open("The severance")).unwrap();
    there.act("Lee", |it| it.open("The rent")).unwrap();
    let id = here.act("Dana", |it| it.propose(&conclusion())).unwrap();
    there.act("Lee", |it| it.propose(&conclusion())).unwrap();
    exchange();
    there.second(id, &["Lee"]);
    exchange();
    here.act("Dana", |it| it.ratify(id)).unwrap();
    there.act("Lee", |it| it.ratify(id)).unwrap();
    exchange();

    let review = here.review();
    assert_eq!(review, there.review());
    assert_eq!((review.openings.len(), review.proposals.len()), (2, 2));
    assert_eq!(review.proposal(id).unwrap().ratifications.len(), 2);
    assert_eq!((review.rejected.len(), here.writer().conflicts()), (0, 0));
}

#[test]
fn a_double_vote_from_two_computers_is_shown_and_counts_once() {
    let (mut office, id) = Office::with_proposal(FIVE);
    for (laptop, person) in [("Lee's laptop", "Lee"), ("Sam's laptop", "Sam")] {
        office.roster.admit_computer(keys(laptop).card(), keys(person).id()).unwrap();
    }
    let laptops = office.elsewhere("laptops");
    office.second(id, &["Lee", "Sam"]);
    assert_eq!(office.act("Lee's laptop", |it| it.second(id, "")), Err(Refused::AlreadyVoted));
    laptops.second(id, &["Lee's laptop"]);
    laptops.act("Sam's laptop", |it| it.object(id, "No.")).unwrap();
    office.take_from(&laptops);

    let proposal = office.proposal(id);
    assert_eq!(proposal.tally.to_string(), "1 second and 1 objection");
    assert_eq!(proposal.votes.iter().filter(|vote| vote.weight == Weight::Double).count(), 2);
    office.act("Sam", |it| it.retract(id)).unwrap();
    assert_eq!(office.proposal(id).tally.to_string(), "1 second and 0 objections");
}

#[test]
fn another_offices_review_is_shown_and_never_counted() {
    let (mut office, id) = Office::with_proposal(&FIVE[..2]);
    office.second(id, &["Lee"]);
    office.act("Dana", |it| it.ratify(id)).unwrap();
    office.roster = Office::of(&["Noor"]).roster;

    let (review, proposal) = (office.review(), office.proposal(id));
    assert!(!review.is_open());
    assert_eq!((proposal.state, proposal.votes[0].weight), (State::Outside, Weight::Outsider));
    assert_eq!(proposal.by.to_string(), "someone outside this office");
    assert!(review.rejected[0].fault.to_string().contains("only a person in this office"));

    office.act("Noor", |it| it.open("")).unwrap();
    assert_eq!(office.act("Noor", |it| it.ratify(id)), Err(Refused::Closed));
    let adopted = office.act("Noor", |it| it.amend(id, &conclusion().body, "Adopted", &[]));
    assert!(office.proposal(adopted.unwrap()).is_ready());
}
