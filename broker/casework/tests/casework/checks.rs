//! Which releases a check looks at, and what it reports.

use attest::watch::ReleaseStatus;
use casework::{check::CheckReport, folder::Folder};

use crate::{after, check, find, folder, log};

/// A folder whose releases have all been granted, and checked today.
fn checked_today() -> Folder {
    let (mut folder, mut entries) = (folder(), Vec::new());
    for agency in ["health", "housing", "revenue"] {
        log(&mut folder, &mut entries, check(agency));
        find(&mut folder, &mut entries, agency, ReleaseStatus::Granted { questions: Vec::new() });
    }
    folder
}

#[test]
fn a_full_check_has_the_releases_checked_today_and_those_of_closed_cases() {
    let mut folder = checked_today();
    folder.case.closed = Some(after(0));
    assert_eq!((folder.due(after(0)).len(), folder.open_tickets(after(0)).len()), (0, 3));
    folder.case.requests.get_mut("health").unwrap().withdrawn_here = Some(after(0));
    assert_eq!(folder.open_tickets(after(0)).len(), 2);
    assert_eq!(folder.open_tickets(after(90)), []);
}

#[test]
fn a_check_that_got_no_reply_does_not_count_as_the_days() {
    let mut folder = checked_today();
    folder.set_reached("health", false);
    let due: Vec<_> = folder.due(after(0)).into_iter().map(|it| it.request.agency).collect();
    assert_eq!(due, ["health"]);
    folder.set_reached("health", true);
    assert_eq!(folder.due(after(0)), []);
}

#[test]
fn an_agencys_decision_is_news_and_the_offices_own_changes_are_not() {
    let before = folder();
    let mut decided = before.clone();
    find(&mut decided, &mut Vec::new(), "health", ReleaseStatus::Declined);
    assert!(decided.has_news_since(&before));
    let mut withdrawn = before.clone();
    withdrawn.case.requests.get_mut("health").unwrap().withdrawn_here = Some(after(0));
    assert!(!withdrawn.has_news_since(&before));
}

#[test]
fn a_report_says_up_to_date_only_when_nothing_was_left_out() {
    let mut report = CheckReport::default();
    assert_eq!(report.to_string(), "The list is up to date.");
    report.add_unreached("Health");
    report.add_unreached("Health");
    report.in_other_tabs = 1;
    report.failed.push(("A-1".parse().unwrap(), "It is damaged.".into()));
    assert_eq!(
        report.to_string(),
        "Health did not reply, so 2 releases could not be checked. \
         1 case could not be checked here while open in another tab. \
         Case A-1 could not be checked. It is damaged. \
         For these, the list shows what was last known."
    );
}
