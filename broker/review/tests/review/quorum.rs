//! Whose votes count, and how many it takes.

use review::{Conclusion, Input, Refused, SECONDS_SETTING, State, Weight};

use crate::office::{FIVE, Office, conclusion, keys};

#[test]
fn it_takes_three_seconds_from_people_other_than_the_author() {
    let (office, id) = Office::with_proposal(FIVE);
    assert_eq!(office.act("Dana", |it| it.second(id, "")), Err(Refused::OwnProposal));
    office.second(id, &["Lee", "Sam"]);
    assert_eq!(office.act("Lee", |it| it.second(id, "Again.")), Err(Refused::AlreadyVoted));
    assert_eq!(office.act("Dana", |it| it.ratify(id)), Err(Refused::TooFewSeconds(1)));
    office.second(id, &["Kim"]);
    office.act("Dana", |it| it.ratify(id)).unwrap();
    assert_eq!(office.proposal(id).state, State::Ratified);
    assert_eq!(office.act("Lee", |it| it.ratify(id)), Err(Refused::Closed));
    assert_eq!(office.act("Ravi", |it| it.second(id, "")), Err(Refused::Closed));
}

#[test]
fn an_office_can_set_the_number_and_a_smaller_one_needs_everyone_else() {
    let needs = |people: usize, setting| {
        let (mut office, id) = Office::with_proposal(&FIVE[..people]);
        office.roster.set(SECONDS_SETTING, setting);
        office.proposal(id).tally.needs()
    };
    assert_eq!([1, 2, 3, 4, 5].map(|people| needs(people, None)), [0, 1, 2, 3, 3]);
    assert_eq!([0, 1, 4, u32::MAX].map(|setting| needs(5, Some(setting))), [1, 1, 4, 4]);
}

#[test]
fn seconds_must_outnumber_objections_and_an_objector_can_be_persuaded() {
    let (mut office, id) = Office::with_proposal(FIVE);
    office.roster.set(SECONDS_SETTING, Some(1));
    office.second(id, &["Lee"]);
    assert!(office.proposal(id).is_ready());
    office.act("Sam", |it| it.object(id, "It is paid in two parts.")).unwrap();
    assert_eq!(office.act("Dana", |it| it.ratify(id)), Err(Refused::TooFewSeconds(1)));

    office.act("Sam", |it| it.retract(id)).unwrap();
    assert_eq!(office.act("Sam", |it| it.retract(id)), Err(Refused::NoVote));
    office.second(id, &["Sam"]);
    assert_eq!(office.proposal(id).tally.to_string(), "2 seconds and 0 objections");
}

#[test]
fn an_assistant_is_named_with_its_member_and_never_counts() {
    let (office, id) = Office::with_proposal(&FIVE[..2]);
    office.act("Lee", |it| it.for_assistant("Model\n A").second(id, "")).unwrap();
    office.act("Lee", |it| it.for_assistant("Model B").object(id, "No.")).unwrap();
    let proposal = office.proposal(id);
    assert_eq!(proposal.votes[0].by.to_string(), "Assistant “Model A”, at Lee's workbench");
    assert_eq!((proposal.tally.seconds, proposal.tally.objections), (0, 0));

    office.second(id, &["Lee"]);
    assert_eq!(office.act("Lee", |it| it.for_assistant("A").ratify(id)), Err(Refused::OnlyPeople));
    assert_eq!(office.act("Lee", |it| it.for_assistant("A").open("")), Err(Refused::OnlyPeople));
    assert_eq!(office.act("Lee", |it| it.for_assistant("A").retract(id)), Err(Refused::OnlyPeople));
    office.act("Lee", |it| it.ratify(id)).unwrap();
    assert_eq!(office.caveats(id), [""; 0]);
}

#[test]
fn nobody_gains_a_second_by_having_their_assistant_propose() {
    let (office, _) = Office::with_proposal(FIVE);
    let id = office.act("Lee", |it| it.for_assistant("A").propose(&conclusion())).unwrap();
    assert_eq!(office.act("Lee", |it| it.second(id, "")), Err(Refused::OwnProposal));
}

#[test]
fn a_lone_caseworker_ratifies_with_no_second_unless_they_have_objected() {
    let (office, id) = Office::with_proposal(&["Dana"]);
    office.act("Dana", |it| it.object(id, "On reflection, no.")).unwrap();
    assert!(!office.proposal(id).is_ready());
    office.act("Dana", |it| it.retract(id)).unwrap();
    office.act("Dana", |it| it.ratify(id)).unwrap();
    let proposal = office.proposal(id);
    assert!(proposal.count_in_words(&proposal.ratifications[0]).starts_with("No second"));
}

#[test]
fn a_removed_member_cannot_act_and_their_vote_no_longer_counts() {
    let (mut office, id) = Office::with_proposal(&FIVE[..3]);
    office.second(id, &["Lee"]);
    office.roster.remove(keys("Lee").id());
    let proposal = office.proposal(id);
    assert_eq!((proposal.votes[0].weight, proposal.tally.needs()), (Weight::Removed, 1));
    assert_eq!(office.act("Lee", |it| it.propose(&conclusion())), Err(Refused::NotAMember));
}

#[test]
fn a_missing_or_overlong_input_is_named() {
    let (office, id) = Office::with_proposal(FIVE);
    let input = |result| match result {
        Err(Refused::Invalid(invalid)) => (invalid.input, invalid.to_string()),
        other => panic!("{other:?}"),
    };
    let blank = input(office.act("Lee", |it| it.object(id, " \u{202e}\r\n")));
    assert_eq!(blank, (Input::Rationale, "An objection needs a reason.".into()));
    let long = Conclusion::new("Title", "é".repeat(2001));
    let long = input(office.act("Lee", |it| it.propose(&long)));
    assert_eq!(long, (Input::Body, "This has 2001 characters. Shorten it to 2000.".into()));
    assert_eq!(input(office.act("Lee", |it| it.amend(id, "Other.", "", &[]))).0, Input::Summary);

    let unopened = Office::of(FIVE);
    assert_eq!(unopened.act("Lee", |it| it.propose(&conclusion())), Err(Refused::NotOpen));
}
