//! Signatures, whose name a form is in, and how long it lasts.

use attest::{
    keys::SigningKey,
    watch::{Memory, ReleaseStatus, Status, Version},
};
use casework::{
    applicant::OtherAdult,
    folder::{Changes, Folder, Holder},
    intake::Field,
};
use screening::{case::Statement, findings::ReleaseState};
use serde_json::json;

use crate::{after, book, draft, find, folder, log, rng, size, today};

fn revise(folder: &mut Folder, typed: &[(Field, &str)]) -> Changes {
    let before = folder.clone();
    let intake = draft(typed).read(&book().pack, today()).unwrap();
    let seed = u64::from(intake.terms.household_size().unwrap());
    folder.revise(intake, &book(), after(10), &mut rng(100 + seed)).unwrap();
    Changes::between(&before, folder)
}

/// The folder as the first release stored it, without anything that was added since.
fn as_first_released(folder: &Folder) -> Folder {
    let first =
        ["format", "applicant", "opened", "case", "news", "head", "seen", "checked", "corrected"];
    let mut stored = json!(folder);
    stored.as_object_mut().unwrap().retain(|field, _| first.contains(&field.as_str()));
    serde_json::from_value(stored).unwrap()
}

fn luis() -> OtherAdult {
    OtherAdult { name: "Luis Muñoz".into(), birth_date: "1983-05-02".parse().unwrap() }
}

fn with_luis(people: &str) -> [(Field, &str); 3] {
    [(Field::OtherAdult, "Luis Muñoz"), (Field::OtherBirthDate, "5/2/1983"), (size(), people)]
}

/// A folder in which Revenue has published a withdrawal.
fn withdrawn_at_revenue() -> Folder {
    let mut folder = folder();
    let key = SigningKey::generate(1, &mut rng(9)).public().id();
    let latest = Some(Version { key, generation: 1, sequence: 2, withdrawn: true });
    let status =
        Status { state: ReleaseStatus::Withdrawn, memory: Memory { latest, hosted: true } };
    let event = folder.observe("revenue", status, after(1)).unwrap();
    log(&mut folder, &mut Vec::new(), event);
    folder
}

#[test]
fn only_a_form_that_was_marked_or_answered_covers_a_correction() {
    let mut folder = folder();
    folder.set_sent("revenue", Some(after(0)));
    find(&mut folder, &mut Vec::new(), "health", ReleaseStatus::NoRecord);
    let changes = revise(&mut folder, &[(size(), "4")]);
    assert_eq!(changes.corrected, ["health", "revenue"]);
    assert_eq!(changes.unsigned, ["housing"]);
    assert!(!folder.is_corrected("housing"));
    assert_eq!(folder.case.requests["housing"].ticket.request.expires, after(100));

    // The correction has yet to go out, and the first signature covers a second one.
    assert_eq!(folder.sent("revenue"), None);
    assert_eq!(revise(&mut folder, &[(size(), "5")]).corrected, ["health", "revenue"]);
}

#[test]
fn a_mark_can_be_taken_back_and_does_not_pass_to_a_new_form() {
    let mut folder = folder();
    for agency in ["health", "revenue"] {
        folder.set_sent(agency, Some(after(0)));
    }
    folder.set_sent("health", None);
    assert_eq!([folder.is_signed("health"), folder.is_signed("revenue")], [false, true]);
    assert_eq!(revise(&mut folder, &[(Field::Name, "Ana Ruiz")]).to_sign, ["revenue"]);
    assert!(!folder.is_signed("revenue"));
}

#[test]
fn an_early_cases_correction_counts_as_signed_only_once_it_is_answered() {
    let mut folder = folder();
    folder.set_sent("health", Some(after(0)));
    revise(&mut folder, &[(size(), "4")]);
    let mut early = as_first_released(&folder);
    assert!(!early.is_corrected("health") && !early.is_signed("health"));
    find(&mut early, &mut Vec::new(), "health", ReleaseStatus::Granted { questions: Vec::new() });
    assert!(early.is_corrected("health"));
    assert_eq!(revise(&mut early, &[(size(), "5")]).corrected, ["health"]);
}

#[test]
fn an_agencys_withdrawal_stays_its_own_after_a_correction() {
    let mut folder = withdrawn_at_revenue();
    revise(&mut folder, &[(size(), "4")]);
    assert_eq!(folder.last_seen("revenue"), ReleaseState::Withdrawn);
    assert_eq!(folder.case.requests["revenue"].withdrawn_here, None);
    assert!(folder.open_tickets(after(11)).iter().all(|it| it.request.agency != "revenue"));

    // The first release marked it as withdrawn here when it made the correction.
    folder.case.requests.get_mut("revenue").unwrap().withdrawn_here = Some(after(10));
    assert_eq!(as_first_released(&folder).last_seen("revenue"), ReleaseState::Withdrawn);
}

#[test]
fn a_withdrawal_here_stays_one_after_a_correction() {
    let mut folder = folder();
    folder.case.requests.get_mut("revenue").unwrap().withdrawn_here = Some(after(1));
    revise(&mut folder, &[(size(), "4")]);
    assert_eq!(folder.last_seen("revenue"), ReleaseState::WithdrawnHere);
    assert_eq!(folder.case.requests["revenue"].withdrawn_here, Some(after(1)));
}

#[test]
fn the_answers_that_a_correction_drops_are_named() {
    let mut folder = folder();
    let stated = |agency: &str, question: &str| Statement {
        agency: agency.into(),
        question: question.parse().unwrap(),
        answer: Some(true),
        disputes: false,
    };
    let income = stated("revenue", "income_at_most(83641,2025)");
    let resident = stated("housing", "state_resident()");
    folder.case.statements = vec![income.clone(), resident.clone()];
    assert_eq!(revise(&mut folder, &[(Field::Address, "9 Oak St")]), Changes::default());
    assert_eq!(revise(&mut folder, &[(size(), "4")]).dropped, [income]);
    assert_eq!(folder.case.statements, [resident]);
}

#[test]
fn every_new_form_lasts_the_chosen_days() {
    let intake = draft(&[(Field::Days, "30")]).read(&book().pack, today()).unwrap();
    let started = Folder::start(intake, &book(), after(0), &mut rng(1)).unwrap();
    let expires = |folder: &Folder| folder.case.requests["health"].ticket.request.expires;
    for mut folder in [as_first_released(&started), started] {
        assert_eq!(folder.intake().days, 30);
        folder.request(&book(), "health", Holder::Applicant, after(5), &mut rng(2)).unwrap();
        assert_eq!(expires(&folder), after(35));
        folder.renew(&book(), after(20).day(), after(20), &mut rng(3)).unwrap();
        assert_eq!(expires(&folder), after(50));
        revise(&mut folder, &[(Field::Days, "200")]);
        folder.case.requests.clear();
        assert_eq!(folder.consent(Holder::Applicant, after(21)).days, 200);
    }
}

#[test]
fn a_request_in_another_adults_name_stays_in_it() {
    let mut folder = folder();
    folder.set_sent("health", Some(after(0)));
    find(&mut folder, &mut Vec::new(), "revenue", ReleaseStatus::NoRecord);
    folder.set_other_adult(Some(luis()), after(3));
    folder.request(&book(), "revenue", Holder::OtherAdult, after(3), &mut rng(2)).unwrap();
    assert_eq!(
        (folder.last_seen("revenue"), folder.is_signed("revenue")),
        (ReleaseState::Awaiting, false)
    );
    let fits_luis = |folder: &Folder| {
        folder.case.requests["revenue"].ticket.request.fits(&luis().name, luis().birth_date)
    };
    assert!(fits_luis(&folder));
    assert_eq!(folder.holder("health"), Holder::Applicant);

    folder.set_sent("revenue", Some(after(3)));
    assert_eq!(revise(&mut folder, &with_luis("4")).corrected, ["health", "revenue"]);
    assert!(fits_luis(&folder));
    assert_eq!(folder.other_adult_on_form("revenue"), Some(&luis()));
    assert_eq!(folder.other_adult_on_form("health"), None, "he never signed for Health");

    let mut renewed = folder.clone();
    renewed.renew(&book(), after(80).day(), after(80), &mut rng(3)).unwrap();
    assert!(fits_luis(&renewed));
    assert_eq!(revise(&mut folder, &[(size(), "4")]).to_sign, ["revenue"]);
    assert!(!fits_luis(&folder));
}
