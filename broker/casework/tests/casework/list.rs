use attest::watch::State;
use casework::{
    settings::Settings,
    summary::{Search, Waiting},
};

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
    find(&mut folder, &mut entries, "housing", State::Granted { questions: Vec::new() });
    assert_eq!(folder.summary().waiting(after(1)), Waiting::Agencies(vec!["health", "revenue"]));
    find(&mut folder, &mut entries, "health", State::NoRecord);
    find(&mut folder, &mut entries, "revenue", State::Declined);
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
