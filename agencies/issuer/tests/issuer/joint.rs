//! A release on several adults' records is each one's to find and to end.

use attest::{encoding::to_json, release::Decision::Withdrawn, request::Request};
use futures_executor::block_on;
use issuer::{
    office::PublishScope,
    register::{Release, Subject},
};
use screening::site::Publishing::Put;

use crate::world::{Clerk, act, day, granted, now, request, request_for, subject};

fn spouse() -> Subject {
    Subject {
        record_id: "W22".into(),
        name: "Elena Ortiz".into(),
        birth_date: Some(day("1987-01-30")),
    }
}

/// An adult with no record.
fn mother() -> Subject {
    Subject {
        record_id: String::new(),
        name: "Ruth Flynn".into(),
        birth_date: Some(day("1953-06-08")),
    }
}

fn grant(clerk: &Clerk, request: &Request) {
    block_on(clerk.0.decide_jointly(request, act(granted()), &[spouse(), mother()]))
        .expect("sound test data");
    clerk.round(PublishScope::Queue);
}

#[test]
fn any_adult_ends_it_at_any_desk_whoever_merges() {
    for adult in [subject(), spouse(), mother()] {
        for ana_merges in [true, false] {
            let ((host, ana), case) = (Clerk::first(Put), request());
            let ben = ana.colleague();
            grant(&ben, &case.0);
            host.pass_a_minute();
            assert_eq!((ana.withdraw_record(adult.clone()), host.says(&case)), (0, "granted"));
            let (merging, other) = if ana_merges { (&ana, &ben) } else { (&ben, &ana) };
            assert_eq!(merging.merge_fully(other).withdrawn, 1);
            merging.round(PublishScope::Queue);
            assert_eq!(
                (host.says(&case), merging.release(&case.0).subjects().count()),
                ("withdrawn", 3)
            );
        }
    }
}

#[test]
fn a_later_grant_stands_and_is_pointed_out_if_its_clerk_did_not_know() {
    let ((host, ana), [unaware, aware]) = (Clerk::first(Put), [request(), request()]);
    let ben = ana.colleague();
    ana.withdraw_record(spouse());
    host.pass_a_minute();
    grant(&ben, &unaware.0);
    grant(&ana, &aware.0);
    assert_eq!(ana.merge_fully(&ben).withdrawn, 0);
    assert_eq!(ana.0.grants_to_check(), [unaware.0.locator()]);
}

#[test]
fn an_adult_who_was_corrected_away_no_longer_ends_it() {
    let ((_, ana), (request, _)) = (Clerk::first(Put), request());
    grant(&ana, &request);
    ana.publish(&request, granted());
    assert_eq!((ana.withdraw_record(spouse()), ana.0.register().search("Elena").len()), (0, 0));
}

#[test]
fn it_is_found_and_listed_under_each_adult_even_once_withdrawn() {
    let ((host, ana), (request, _)) = (Clerk::first(Put), request());
    grant(&ana, &request);
    ana.publish(&request, Withdrawn);
    let register = ana.0.register();
    for query in ["R-0042", "w22", "ortiz elena", "Ruth Flynn 6/8/1953"] {
        assert_eq!(register.search(query).len(), 1, "{query}");
    }
    assert!(register.search("Elena Flynn").is_empty());
    assert_eq!(ana.release(&request).subjects_found_by("W22"), [&spouse()]);
    assert_eq!(register.to_csv(&host.keys(), now()).matches("Elena Ortiz").count(), 2);
    let (other_terms, _) = request_for("revenue", 3, "2026-12-25");
    assert_eq!(register.other_grants("W22", &other_terms).count(), 1);
}

#[test]
fn a_copy_from_an_older_desk_does_not_lose_the_further_adults() {
    let ((_, ana), (request, _)) = (Clerk::first(Put), request());
    grant(&ana, &request);
    let joint = ana.release(&request);
    let mut older: Release =
        serde_json::from_str(&to_json(&joint).replace("\"others\"", "\"unread\""))
            .expect("sound test data");
    assert_eq!(older.subjects().count(), 1);
    older.merge(&joint);
    assert_eq!(older, joint);
}
