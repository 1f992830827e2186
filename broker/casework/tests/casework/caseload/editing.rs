//! Typing, saving and merging a case's follow-up.

use attest::encoding::Hash;
use casework::{
    applicant::Mistake,
    caseload::{Edits, FollowUp, Input, InputError, Note, Stage},
    narrative,
};

use super::{day, office_of, person};
use crate::{book, device::Device, today};

fn snap(input: fn(String) -> Input) -> Input {
    input("snap".into())
}

#[test]
fn two_people_who_work_at_once_keep_everything_and_are_asked_only_where_they_differ() {
    let (dana, lee) = Device::pair();
    dana.type_in(&[(Input::Phone, "978-555-0142"), (Input::Due, "6/8/2026")]);
    dana.set(Note::add("Left a message.", "Dana", Hash::of("1")).unwrap());
    lee.type_in(&[(Input::Email, "n@example.org"), (Input::Due, "June 9, 2026")]);
    lee.set(Note::add("Left a message.", "Lee", Hash::of("2")).unwrap());
    dana.import(&lee.export());
    lee.import(&dana.export());

    let merged = dana.follow_up();
    assert_eq!((&merged.phone[..], &merged.email[..]), ("978-555-0142", "n@example.org"));
    assert_eq!((&lee.follow_up(), lee.listed()[0].follow_up()), (&merged, &merged));
    assert_eq!(Note::all(&lee.writer().history()).len(), 2);
    let [conflict] = &dana.conflicts()[..] else { panic!("only the date is in dispute") };
    assert_eq!(conflict.choices[0].described.label, "Follow up on");
}

#[test]
fn saving_changes_only_what_was_typed_and_warns_of_what_it_would_replace() {
    let (dana, _) = Device::pair();
    let mut edits = Edits::default();
    edits.set(Input::Phone, "978-555-0142".into(), &dana.follow_up());
    assert_eq!(edits.overtaken_by(&Input::Phone, &dana.follow_up()), None);

    dana.type_in(&[(Input::Phone, "617-555-0100"), (Input::Email, "n@example.org")]);
    let case = dana.follow_up();
    assert_eq!(edits.text(&Input::Email, &case), "n@example.org");
    assert_eq!(edits.text(&Input::Phone, &case), "978-555-0142");
    assert_eq!(edits.overtaken_by(&Input::Phone, &case).unwrap(), "617-555-0100");
    assert_eq!(edits.fields(&case, today()).unwrap().into_keys().collect::<Vec<_>>(), ["phone"]);

    let saved = edits.clone();
    edits.set(Input::Reason, "Typed while saving".into(), &case);
    edits.forget(&saved);
    let left = edits.fields(&case, today()).unwrap();
    assert_eq!(left.into_keys().collect::<Vec<_>>(), ["follow_up_about"]);
}

#[test]
fn each_wrong_value_is_refused_at_its_own_control() {
    let (case, long) = (FollowUp::default(), "x".repeat(201));
    for (input, typed, error) in [
        (Input::Phone, "555", InputError::NotAPhone),
        (Input::Email, "a@b.org, c@d.org", InputError::NotAnEmail),
        (Input::Email, "name@example", InputError::NotAnEmail),
        (Input::Due, "next week", Mistake::NotADate.into()),
        (Input::Due, "6/8/2062", InputError::TooFar),
        (Input::Reason, &long, Mistake::TooLong.into()),
        (snap(Input::Applied), "", Mistake::NotADate.into()),
        (snap(Input::Applied), "6/2/2026", InputError::InTheFuture),
        (snap(Input::Decided), "5/31/2026", InputError::DecidedFirst),
    ] {
        let mut edits = Edits::default();
        edits.set_stage("snap", Some(Stage::Approved), &case, today());
        edits.set(input.clone(), typed.into(), &case);
        assert_eq!(edits.fields(&case, today()), Err([(input, error)].into()), "{typed}");
    }
    assert_eq!(Note::add(" \n", "", Hash::of("")), Err(InputError::EmptyNote));
    assert_eq!(Note::add(&"é".repeat(5001), "", Hash::of("")), Err(InputError::LongNote(5000)));
}

#[test]
fn an_application_keeps_its_first_date_as_it_moves_on() {
    let (dana, _) = Device::pair();
    let choose = |stage, days| {
        let (case, mut edits) = (dana.follow_up(), Edits::default());
        edits.set_stage("snap", stage, &case, day(days));
        dana.set(edits.fields(&case, day(days)).unwrap());
        dana.follow_up().applications.get("snap").map(|it| (it.applied, it.decided))
    };
    assert_eq!(choose(Some(Stage::Applied), 0), Some((Some(day(0)), None)));
    assert_eq!(choose(Some(Stage::Denied), 9), Some((Some(day(0)), Some(day(9)))));
    assert_eq!(choose(Some(Stage::NotApplying), 10), Some((None, None)));
    assert_eq!(choose(None, 11), None);
}

/// Add samples, and never change one.
#[test]
fn stored_fields_still_read_and_the_history_hides_the_personal_ones() {
    let (dana, _) = Device::pair();
    dana.set(serde_json::from_str(include_str!("../../samples/follow-up-1.json")).unwrap());
    let case = dana.follow_up();
    assert_eq!((case.due, case.applications["snap"].stage), (Some(day(7)), Stage::Approved));
    assert_eq!(case.owner.unwrap().to_string(), Hash([0; 32]).to_string());
    let notes = Note::all(&dana.writer().history());
    assert_eq!((&notes[0].text[..], &notes[0].by[..]), ("Two lines\nof a note", "Lee"));

    let told = || {
        let copy = dana.copy();
        narrative::happenings(copy.history(), &copy.ledger(), &book()).pop().unwrap()
    };
    let (private, public): (Vec<_>, _) = told().changes.into_iter().partition(|it| it.is_private);
    assert_eq!(private.len(), 5);
    assert_eq!(
        public.iter().map(|it| &it.value[..]).collect::<Vec<_>>(),
        ["Approved (applied May 4, 2026, decided May 29, 2026)", "June 8, 2026", "Lee"]
    );
    assert!(!told().is_assignment());
    dana.set(office_of(1).assign(person(1)));
    assert!(told().is_assignment());
    dana.set(notes[0].remove());
    assert_eq!(Note::all(&dana.writer().history()), []);
}
