use attest::{request::Request, watch::ReleaseStatus};
use casework::{
    folder::{Consequence, Folder, FolderError},
    intake::{Draft, Field},
};
use screening::{findings::ReleaseState, ledger::Broken, rules::Rulebook};

use crate::{after, book, check, draft, find, folder, log, rng, size, today};

fn revise(folder: &mut Folder, draft: &Draft) -> Consequence {
    folder
        .revise(draft.read(&book().pack, today()).unwrap(), &book(), after(10), &mut rng(2))
        .unwrap()
}

/// A folder whose forms are all marked as signed and sent.
fn signed() -> Folder {
    let mut folder = folder();
    for agency in ["revenue", "health", "housing"] {
        folder.set_sent(agency, Some(after(0)));
    }
    folder
}

fn request<'a>(folder: &'a Folder, agency: &str) -> &'a Request {
    &folder.case.requests[agency].ticket.request
}

fn for_programs(programs: &[&str]) -> Draft {
    Draft { programs: programs.iter().map(|&program| program.into()).collect(), ..draft(&[]) }
}

#[test]
fn fewer_programs_make_narrower_requests() {
    let intake = for_programs(&["heating"]).read(&book().pack, today()).unwrap();
    let folder = Folder::start(intake, &book(), after(0), &mut rng(1)).unwrap();
    let asked = |agency| book().pack.requested(request(&folder, agency)).unwrap();
    assert_eq!(asked("revenue"), ["income_at_most(83641,2025)".parse().unwrap()]);
    assert_eq!(asked("health"), ["household_size(3)".parse().unwrap()]);
}

#[test]
fn a_corrected_size_needs_no_new_signature_and_gains_no_time() {
    let (before, mut folder) = (folder(), signed());
    assert_eq!(revise(&mut folder, &draft(&[(size(), "4")])), Consequence::Corrected);
    for agency in ["revenue", "health", "housing"] {
        let (old, new) = (request(&before, agency), request(&folder, agency));
        assert_eq!((new.terms.household_size(), new.expires), (Some(4), old.expires));
        assert_ne!(new.key, old.key);
        assert!(folder.is_corrected(agency));
    }
}

#[test]
fn a_number_that_no_agency_confirms_cannot_be_changed_on_the_old_signature() {
    let mut pack = book().pack.clone();
    for question in &mut pack.questions {
        question.declared = false;
    }
    let book = Rulebook::new(pack, book().schemas.clone());
    let intake = |people| draft(&[(size(), people)]).read(&book.pack, today()).unwrap();
    let mut folder = Folder::start(intake("3"), &book, after(0), &mut rng(1)).unwrap();
    folder.set_sent("revenue", Some(after(0)));
    assert_eq!(folder.revise(intake("4"), &book, after(1), &mut rng(2)), Ok(Consequence::NewForms));
    assert!(!folder.is_corrected("revenue"));
}

#[test]
fn another_person_or_date_needs_new_forms() {
    for change in [
        (Field::Name, "Ana Ruiz"),
        (Field::BirthDate, "3/28/1985"),
        (Field::ScreeningDate, "7/1/2026"),
    ] {
        let mut folder = signed();
        assert_eq!(revise(&mut folder, &draft(&[change, (size(), "4")])), Consequence::NewForms);
        assert!(!folder.is_corrected("health"));
        assert!(
            request(&folder, "health").fits(&folder.applicant.name, folder.applicant.birth_date)
        );
    }
}

#[test]
fn an_address_or_fewer_programs_leave_the_requests_alone() {
    for change in [draft(&[(Field::Address, "9 Oak St")]), for_programs(&["wic"])] {
        let mut revised = folder();
        assert_eq!(revise(&mut revised, &change), Consequence::None);
        assert_eq!(revised.case.requests, folder().case.requests);
    }
}

#[test]
fn changing_details_makes_no_request_that_was_left_unmade() {
    let mut folder = folder();
    folder.case.requests.remove("health");
    revise(&mut folder, &draft(&[(size(), "4")]));
    assert_eq!(folder.case.requests.keys().collect::<Vec<_>>(), ["housing", "revenue"]);
}

#[test]
fn more_programs_need_new_forms() {
    let intake = for_programs(&["heating"]).read(&book().pack, today()).unwrap();
    let mut folder = Folder::start(intake, &book(), after(0), &mut rng(1)).unwrap();
    assert_eq!(revise(&mut folder, &draft(&[])), Consequence::NewForms);
    assert_eq!(book().pack.requested(request(&folder, "housing")).unwrap().len(), 5);
}

#[test]
fn no_correction_or_renewal_asks_an_agency_that_the_household_withdrew_from() {
    let mut folder = folder();
    find(&mut folder, &mut Vec::new(), "revenue", ReleaseStatus::Withdrawn);
    let withdrawn = request(&folder, "revenue").clone();
    revise(&mut folder, &draft(&[(size(), "4")]));
    revise(&mut folder, &draft(&[(size(), "5")]));
    folder.renew(&book(), after(80).day(), after(80), &mut rng(3)).unwrap();
    assert_eq!(
        (request(&folder, "revenue"), folder.last_seen("revenue")),
        (&withdrawn, ReleaseState::Withdrawn)
    );
}

#[test]
fn renewing_moves_the_case_to_today_and_to_the_newer_rules() {
    let (mut folder, mut pack) = (folder(), book().pack.clone());
    pack.version = "next".into();
    let newer = Rulebook::new(pack, book().schemas.clone());
    folder.renew(&newer, after(95).day(), after(95), &mut rng(3)).unwrap();
    let renewed = request(&folder, "health");
    assert_eq!(
        (&renewed.pack, renewed.terms.screening_date, renewed.expires),
        (&newer.id, after(95).day(), after(185))
    );
}

#[test]
fn a_ledger_without_its_last_entry_does_not_open() {
    let (mut folder, mut entries) = (folder(), Vec::new());
    log(&mut folder, &mut entries, check("health"));
    log(&mut folder, &mut entries, check("housing"));
    entries.pop();
    assert_eq!(folder.ledger(entries), Err(FolderError::Broken(Broken(2))));
}

#[test]
fn awaited_releases_are_always_due_and_others_once_a_day() {
    let (mut folder, mut entries) = (folder(), Vec::new());
    for agency in ["health", "revenue"] {
        log(&mut folder, &mut entries, check(agency));
    }
    find(&mut folder, &mut entries, "health", ReleaseStatus::Declined);
    let due = |days| {
        folder.due(after(days)).into_iter().map(|ticket| ticket.request.agency).collect::<Vec<_>>()
    };
    assert_eq!(due(0), ["housing", "revenue"]);
    assert_eq!(due(1), ["health", "housing", "revenue"]);
    assert_eq!(due(90), [""; 0]);
}

#[test]
fn only_a_change_is_news_and_an_outage_is_none() {
    let (mut folder, mut entries) = (folder(), Vec::new());
    let granted = || ReleaseStatus::Granted { questions: Vec::new() };
    let states = [
        ReleaseStatus::Awaiting,
        ReleaseStatus::Unreachable,
        granted(),
        granted(),
        ReleaseStatus::Unreachable,
        ReleaseStatus::Withdrawn,
    ];
    assert_eq!(
        states.map(|state| find(&mut folder, &mut entries, "health", state)),
        [false, false, true, false, false, true]
    );
    assert!(folder.news);
}
