//! Two caseworkers and one case.

use attest::release::Decision;
use casework::{
    folder::Holder,
    history::{Fields, Occurrence},
    journal, narrative,
    summary::Task,
};
use futures_executor::block_on;
use screening::{findings::ReleaseState, ledger::Actor};
use serde_json::{Value, json};

use crate::{
    after, book,
    device::{Agencies, Device},
    rng,
};

fn resize(device: &Device, size: u32) {
    device.change(|folder| {
        let mut intake = folder.intake();
        intake.terms.declared.insert("household_size".into(), size);
        folder.revise(intake, &book(), after(0), &mut rng(size.into())).unwrap();
    });
}

#[test]
fn an_interview_here_and_a_screening_there_both_survive_in_either_direction() {
    let ((dana, lee), mut agencies) = (Device::pair(), Agencies::default());
    dana.change(|folder| folder.applicant.address = "9 Oak St".into());
    dana.change(|folder| _ = folder.case.receives.insert("wic".into()));
    lee.screen(&mut agencies, Actor::Caseworker);
    let asked = lee.copy().ledger().crossings().len();
    let (from_dana, from_lee) = (dana.export(), lee.export());
    for (device, file) in [(&dana, &from_lee), (&lee, &from_dana)] {
        assert_eq!(device.import(file).updated, 1);
        assert_eq!(device.import(file).unchanged, 1);
        let folder = device.folder();
        assert_eq!(folder.applicant.address, "9 Oak St");
        assert!(folder.case.receives.contains("wic"));
        // The colleague's answers count here, so nothing is asked twice.
        device.screen(&mut agencies, Actor::Caseworker);
        assert_eq!(device.copy().ledger().crossings().len(), asked);
    }
    assert!(asked > 0);
}

#[test]
fn each_device_writes_a_chain_of_its_own_and_the_export_has_them_all() {
    let ((dana, lee), mut agencies) = (Device::pair(), Agencies::default());
    let export =
        || serde_json::from_str::<Value>(&journal::export_json(&dana.id, &dana.copy().ledger()));
    let mine = dana.screen(&mut agencies, Actor::Caseworker);
    assert_eq!(export().unwrap()["format"], 1);
    let theirs = lee.screen(&mut agencies, Actor::Assistant);
    dana.import(&lee.export());

    let (ledger, export) = (dana.copy().ledger(), export().unwrap());
    let lengths: Vec<_> = ledger.chains().iter().map(|chain| chain.entries().len()).collect();
    assert_eq!(lengths, [mine.len(), theirs.len()]);
    assert_eq!((&export["format"], export["chains"].as_array().unwrap().len()), (&json!(2), 2));
    let numbers: Vec<_> = ledger.entries().iter().map(|entry| entry.number as usize).collect();
    assert_eq!(numbers, (1..=mine.len() + theirs.len()).collect::<Vec<_>>());
    for crossing in ledger.crossings() {
        let reply = journal::exact(crossing.reply.unwrap());
        assert!(reply.contains(&crossing.asked.question.to_string()), "{reply}");
    }
}

#[test]
fn two_values_for_one_field_are_both_kept_until_someone_chooses() {
    let (dana, lee) = Device::pair();
    dana.change(|folder| folder.applicant.address = "9 Oak St".into());
    lee.change(|folder| folder.applicant.address = "4 Ash St".into());
    for device in [&dana, &lee] {
        device.change(|folder| folder.applicant.other_surnames = "Ruiz".into());
    }
    assert_eq!(dana.import(&lee.export()).with_conflicts, std::slice::from_ref(&dana.id));
    let listed = block_on(dana.store.list(1)).unwrap().cases;
    assert!(listed[0].tasks(after(0)).contains(&Task::Choose(1)));

    let [conflict] = &dana.conflicts()[..] else { panic!("equal values are no conflict") };
    let mut choices: Vec<_> =
        conflict.choices.iter().map(|it| (&it.who[..], &it.described.value[..])).collect();
    assert_eq!(choices[1].1, dana.folder().applicant.address);
    let unused = choices[0].1;
    choices.sort_unstable();
    assert_eq!(choices, [("Dana", "9 Oak St"), ("Lee", "4 Ash St")]);

    block_on(dana.writer().choose(&conflict.field, conflict.choices[0].entry)).unwrap();
    lee.import(&dana.export());
    assert_eq!((&lee.folder().applicant.address[..], lee.conflicts()), (unused, Vec::new()));
}

#[test]
fn choosing_a_household_size_chooses_the_requests_that_were_made_for_it() {
    let (dana, lee) = Device::pair();
    resize(&dana, 4);
    resize(&lee, 5);
    dana.import(&lee.export());
    let [conflict] = &dana.conflicts()[..] else { panic!("{:?}", dana.conflicts()) };
    let earlier = dana.folder().case.terms;
    block_on(dana.writer().choose(&conflict.field, conflict.choices[0].entry)).unwrap();
    let case = dana.folder().case;
    assert_ne!(case.terms, earlier);
    assert_eq!(case.requests.keys().filter_map(|agency| case.followed(agency)).count(), 3);
}

#[test]
fn a_withdrawal_ends_a_request_that_a_colleague_made_meanwhile_but_not_a_later_one() {
    let (dana, lee) = Device::pair();
    dana.withdraw("health");
    resize(&lee, 4);
    lee.import(&dana.export());
    assert_eq!(lee.folder().last_seen("health"), ReleaseState::WithdrawnHere);
    assert_eq!(lee.folder().last_seen("revenue"), ReleaseState::Awaiting);

    lee.change(|it| {
        it.request(&book(), "health", Holder::Applicant, after(1), &mut rng(9)).unwrap();
    });
    dana.import(&lee.export());
    assert_eq!(dana.folder().last_seen("health"), ReleaseState::Awaiting);
}

#[test]
fn a_withdrawal_at_the_agency_travels_with_the_case_and_ends_a_correction_made_meanwhile() {
    let ((dana, lee), mut agencies) = (Device::pair(), Agencies::default());
    let sam = Device::new("Sam");
    dana.screen(&mut agencies, Actor::Caseworker);
    lee.import(&dana.export());
    sam.import(&dana.export());
    agencies.decide(&dana.folder().case.requests["health"].ticket.request, &Decision::Withdrawn);
    block_on(dana.screener(&agencies).refresh()).unwrap();

    sam.import(&dana.export());
    assert_eq!(sam.folder().last_seen("health"), ReleaseState::Withdrawn);
    assert!(sam.folder().case.requests["health"].ticket.memory.latest.unwrap().withdrawn);
    resize(&lee, 4);
    lee.import(&dana.export());
    assert!(lee.folder().case.followed("health").is_none());
}

#[test]
fn deleting_a_case_and_importing_an_older_copy_does_not_undo_a_withdrawal() {
    let (dana, lee) = Device::pair();
    dana.withdraw("health");
    block_on(dana.store.delete(&dana.id)).unwrap();
    let left = format!("{:?}", dana.dump());
    assert!(!left.contains(dana.id.as_str()) && !left.contains("Brien"), "{left}");
    assert_eq!(dana.import(&lee.export()).added, 1);
    assert_eq!(dana.folder().last_seen("health"), ReleaseState::WithdrawnHere);
}

#[test]
fn the_history_says_who_did_what_assistants_included() {
    let ((dana, lee), mut agencies) = (Device::pair(), Agencies::default());
    lee.clock.set(after(1));
    block_on(lee.writer().record(Actor::Caseworker, Occurrence::AccessGiven)).unwrap();
    let edit = |case: &mut screening::case::Case| {
        case.in_review = true;
        Ok(())
    };
    block_on(lee.screener(&agencies).edit_as(Actor::Assistant, edit)).unwrap();
    lee.screen(&mut agencies, Actor::Assistant);
    dana.import(&lee.export());

    let copy = dana.copy();
    let line = |it: narrative::Happening| {
        let what = it.what.unwrap_or_else(|| it.changes[0].value.clone());
        format!("{}: {what}", it.who)
    };
    let asked = copy.ledger().crossings().len();
    assert_eq!(
        narrative::happenings(copy.history(), &copy.ledger(), &book())
            .into_iter()
            .map(line)
            .collect::<Vec<_>>(),
        [
            "Dana: Started the case",
            "Lee: Gave an assistant access, with the household's agreement",
            "Assistant, at Lee's workbench: handed to the caseworker for review",
            &format!("Assistant, at Lee's workbench: Asked the agencies {asked} questions"),
        ]
    );
}

#[test]
fn a_features_own_field_merges_through_a_device_that_does_not_know_it() {
    let (dana, lee) = Device::pair();
    let fields = Fields::from([("reminder/1".into(), json!({"on": "2026-07-01"}))]);
    block_on(dana.writer().set_fields(Actor::Caseworker, fields)).unwrap();
    lee.import(&dana.export());
    resize(&lee, 4);
    let sam = Device::new("Sam");
    sam.import(&lee.export());
    assert_eq!(sam.copy().history().fields()["reminder/1"][0].value["on"], "2026-07-01");
}

#[test]
fn saving_a_form_keeps_what_changed_while_it_was_open() {
    let original = crate::folder().intake();
    let (mut typed, mut current) = (original.clone(), original.clone());
    typed.applicant.address = "9 Oak St".into();
    current.language = attest::text::Language::Es;
    current.terms.declared.insert("household_size".into(), 5);
    let saved = typed.clone().rebased(&original, current.clone());
    assert_eq!(saved, casework::intake::Intake { applicant: typed.applicant, ..current });
}
