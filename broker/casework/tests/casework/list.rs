use attest::watch::ReleaseStatus;
use casework::{
    applicant::Applicant,
    settings::Settings,
    summary::{Screening, Search, Task, Waiting},
};
use screening::case::Flag;

use crate::{after, find, folder};

#[test]
fn a_search_forgives_accents_case_and_order() {
    let summary = folder().summary();
    let id = summary.id.as_str().to_lowercase();
    for typed in
        ["obrien nguyen", "NGUY", "munoz", "lowell", "3/27/1985", "1985-03-27 o’bri", &id, ""]
    {
        assert!(Search::new(typed).finds(&summary), "{typed}");
    }
    for typed in ["nguyen smith", "guyen", "3/28/1985", "nguyen 3/28/1985"] {
        assert!(!Search::new(typed).finds(&summary), "{typed}");
    }
}

#[test]
fn a_case_waits_for_agencies_then_nothing_then_a_renewal_then_new_forms() {
    let (mut folder, mut entries) = (folder(), Vec::new());
    find(&mut folder, &mut entries, "housing", ReleaseStatus::Granted { questions: Vec::new() });
    assert_eq!(folder.summary().waiting(after(1)), Waiting::Agencies(vec!["health", "revenue"]));
    find(&mut folder, &mut entries, "health", ReleaseStatus::NoRecord);
    find(&mut folder, &mut entries, "revenue", ReleaseStatus::Declined);
    let summary = folder.summary();
    assert_eq!(summary.waiting(after(75)), Waiting::Nothing);
    assert_eq!(summary.waiting(after(76)), Waiting::Renewal(after(90)));
    assert_eq!(summary.waiting(after(90)), Waiting::Forms);
}

#[test]
fn a_case_in_review_waits_for_the_caseworker_and_a_closed_one_is_left_alone() {
    let mut folder = folder();
    folder.case.in_review = true;
    assert_eq!(folder.summary().waiting(after(1)), Waiting::Review);
    folder.case.closed = Some(after(1));
    assert_eq!(folder.summary().waiting(after(2)), Waiting::Closed(after(1)));
    assert_eq!(folder.due(after(2)), []);
}

#[test]
fn a_backup_is_overdue_only_while_there_is_work_that_none_holds() {
    let overdue = |last_backup: Option<i32>, unsaved_since: Option<i32>, day| {
        let (last_backup, unsaved_since) = (last_backup.map(after), unsaved_since.map(after));
        Settings { last_backup, unsaved_since, ..Settings::default() }.is_backup_overdue(after(day))
    };
    assert_eq!(
        [overdue(None, None, 30), overdue(None, Some(0), 0), overdue(None, Some(0), 1)],
        [false, false, true]
    );
    assert_eq!(
        [overdue(Some(0), None, 30), overdue(Some(0), Some(2), 6), overdue(Some(0), Some(2), 7)],
        [false, false, true]
    );
}

#[test]
fn a_birth_date_is_found_as_the_pages_print_it() {
    let summary = folder().summary();
    for typed in [
        "March 27, 1985",
        "Born March 27, 1985",
        "27 de marzo de 1985",
        "nguyen Mar 27 1985",
        "March 27",
    ] {
        assert!(Search::new(typed).finds(&summary), "{typed}");
    }
    // The address has a 12 in it.
    for typed in ["March 12, 1985", "March 2, 1985", "April 27", "Mar"] {
        assert!(!Search::new(typed).finds(&summary), "{typed}");
    }
}

#[test]
fn while_names_are_hidden_only_the_number_finds_a_case() {
    let summary = folder().summary();
    assert!(Search::new(summary.id.as_str()).finds_by_number(&summary));
    for typed in
        ["nguyen", "munoz", "lowell", "3/27/1985", "March 27", &format!("{} ng", summary.id)]
    {
        assert!(!Search::new(typed).finds_by_number(&summary), "{typed}");
    }
}

#[test]
fn a_case_may_be_about_someone_with_its_name_or_with_its_birth_date_and_part_of_the_name() {
    let may_be = |name, born: &str| {
        folder().summary().may_be_about(&Applicant::named(name, born.parse().unwrap()))
    };
    assert!(may_be("OBRIEN, Nguyen", "1985-03-28") && may_be("N. O'Brien", "1985-03-27"));
    assert!(!may_be("Sam O'Brien", "1990-01-01") && !may_be("Ana Ruiz", "1985-03-27"));
}

#[test]
fn a_case_lists_its_unsent_forms_its_screening_and_its_flags() {
    let (mut folder, mut entries) = (folder(), Vec::new());
    folder.set_sent("health", Some(after(0)));
    assert_eq!(folder.summary().tasks(after(1)), [Task::SendForms(vec!["housing", "revenue"])]);
    for agency in ["health", "housing", "revenue"] {
        find(&mut folder, &mut entries, agency, ReleaseStatus::Granted { questions: Vec::new() });
    }
    assert_eq!(folder.summary().tasks(after(1)), [Task::Screen]);
    folder.screening = Some(Screening::Mismatch);
    assert_eq!(folder.summary().tasks(after(1)), [Task::CorrectDetails]);
    folder.screening = Some(Screening::Done);
    assert_eq!(folder.summary().tasks(after(1)), []);
    folder.case.flags.push(Flag { program: "wic".into(), note: "Unsure".into(), at: after(1) });
    assert_eq!(folder.summary().tasks(after(1)), [Task::ReadFlags(1)]);
    find(&mut folder, &mut entries, "revenue", ReleaseStatus::Withdrawn);
    assert_eq!(folder.summary().tasks(after(1)), [Task::ReadFlags(1), Task::Screen]);
    folder.case.closed = Some(after(1));
    assert_eq!(folder.summary().tasks(after(1)), []);
}

#[test]
fn a_case_that_no_agency_granted_still_has_a_next_step() {
    let (mut folder, mut entries) = (folder(), Vec::new());
    for agency in ["health", "housing", "revenue"] {
        find(&mut folder, &mut entries, agency, ReleaseStatus::Declined);
    }
    assert_eq!(folder.summary().tasks(after(1)), [Task::UseOwnDocuments]);
    find(&mut folder, &mut entries, "health", ReleaseStatus::Invalid);
    find(&mut folder, &mut entries, "housing", ReleaseStatus::NoRecord);
    assert_eq!(
        folder.summary().tasks(after(1)),
        [
            Task::ReportFault(vec!["health"]),
            Task::CheckName(vec!["housing"]),
            Task::UseOwnDocuments
        ]
    );
}
