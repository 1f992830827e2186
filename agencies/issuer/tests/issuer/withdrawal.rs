//! A withdrawal takes effect whatever this desk, a colleague or the host did before.

use attest::release::Decision::{Declined, Withdrawn};
use futures_executor::block_on;
use issuer::{
    office::PublishScope,
    register::{Act, Publication, Subject},
};
use screening::site::Publishing::{Files, Put};

use crate::world::{Clerk, act, granted, now, request, subject};

#[test]
fn a_saved_withdrawal_beats_every_saved_decision_that_did_not_know_of_it() {
    for withdrawal_goes_first in [true, false] {
        let ((host, ana), [shared, unseen]) = (Clerk::first(Files), [request(), request()]);
        ana.publish(&shared.0, granted());
        host.publish(&ana.0.prepared_files());
        ana.round(PublishScope::Queue);
        let ben = ana.colleague();
        for (request, _) in [&shared, &unseen] {
            ana.publish(request, Withdrawn);
            (0..3).for_each(|_| ben.publish(request, granted()));
        }
        let mut saved = [ben.0.prepared_files(), ana.0.prepared_files()];
        saved.rotate_left(withdrawal_goes_first.into());
        for files in &saved {
            host.publish(files);
        }
        assert_eq!([host.says(&shared), host.says(&unseen)], ["withdrawn"; 2]);
    }
}

#[test]
fn an_uploading_host_cannot_tell_a_withdrawal_by_its_number() {
    let ((host, ana), (request, _)) = (Clerk::first(Put), request());
    let numbers = [granted(), granted(), Withdrawn].map(|decision| {
        ana.publish(&request, decision);
        host.file(&request).unwrap().sequence()
    });
    assert_eq!(numbers[2] - numbers[1], numbers[1] - numbers[0]);
}

#[test]
fn a_declined_request_can_be_withdrawn_since_it_may_be_granted_all_the_same() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    let can_withdraw = || ana.release(&case.0).can_be_withdrawn(&host.keys(), now());
    ana.publish(&case.0, granted());
    ana.prepare(&case.0, Declined);
    assert!(can_withdraw() && ana.release(&case.0).may_be_in_force(&host.keys(), now()));

    ana.round(PublishScope::Queue);
    ana.colleague().publish(&case.0, granted());
    assert!(can_withdraw());
    block_on(ana.0.colleagues_file(&case.0)).unwrap();
    assert_eq!(ana.shows(&case.0), Publication::Superseded);
    ana.publish(&case.0, Withdrawn);
    assert_eq!((host.says(&case), can_withdraw()), ("withdrawn", false));
}

#[test]
fn withdrawing_a_record_covers_a_colleagues_earlier_grant_whoever_merges() {
    for ana_merges in [true, false] {
        let ((host, ana), case) = (Clerk::first(Put), request());
        let ben = ana.colleague();
        ben.publish(&case.0, granted());
        host.pass_a_minute();
        assert_eq!(ana.withdraw_record(subject()), 0);
        host.pass_a_minute();
        // Narrowing it afterwards, unaware, does not make it a new release.
        ben.publish(&case.0, granted());

        let (one, other) = if ana_merges { (&ana, &ben) } else { (&ben, &ana) };
        assert_eq!(one.merge_fully(other).withdrawn, 1);
        one.round(PublishScope::Queue);
        assert_eq!(host.says(&case), "withdrawn");
    }
}

#[test]
fn a_grant_after_the_withdrawal_stands_and_is_pointed_out_if_its_clerk_did_not_know() {
    let ((host, ana), [knowing, unknowing]) = (Clerk::first(Put), [request(), request()]);
    let ben = ana.colleague();
    host.pass_a_minute();
    ana.withdraw_record(subject());
    let slow_clock = ana.colleague();
    slow_clock.0.environment().days_passed.set(-1);
    slow_clock.publish(&knowing.0, granted());
    host.pass_a_minute();
    ben.publish(&unknowing.0, granted());

    assert_eq!([&slow_clock, &ben].map(|clerk| ana.merge_fully(clerk).to_check), [0, 1]);
    ana.round(PublishScope::Everything);
    assert_eq!([host.says(&knowing), host.says(&unknowing)], ["granted"; 2]);
    assert_eq!(ana.0.grants_to_check(), [unknowing.0.locator()]);
}

#[test]
fn withdrawing_a_record_reaches_the_same_person_and_nobody_else() {
    let by_name = Subject { record_id: String::new(), name: "jose obrien".into(), ..subject() };
    let other_case = Subject { record_id: "r-0042".into(), name: "Wei Flynn".into(), ..subject() };
    let namesake = Subject { record_id: "R-7".into(), ..subject() };
    for (decided_on, caller, withdrawn) in [
        (Some(subject()), by_name.clone(), 1),
        (None, by_name, 1),
        (Some(subject()), other_case.clone(), 0),
        (None, other_case, 0),
        (Some(subject()), namesake, 0),
    ] {
        let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
        ana.try_act(&request, Act { subject: decided_on, ..act(Declined) }).unwrap();
        assert_eq!(ana.withdraw_record(caller.clone()), withdrawn, "{caller:?}");
    }
}

#[test]
fn a_colleagues_old_backup_does_not_make_live_what_this_desk_saw_replaced() {
    let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
    let ben = ana.colleague();
    ana.publish(&request, granted());
    ana.colleague().publish(&request, Withdrawn);
    block_on(ben.0.colleagues_file(&request)).unwrap();
    ben.merge(&ana);
    assert_ne!(ben.shows(&request), Publication::Live);
}

#[test]
fn a_withdrawal_goes_over_a_later_grant_that_shows_it_never_saw_it() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    let (ben, first) = (ana.colleague(), host.file(&case.0).unwrap());
    ana.publish(&case.0, Withdrawn);
    host.deploy(&first);
    ben.prepare(&case.0, granted());
    ben.publish(&case.0, granted());
    ana.round(PublishScope::Withdrawals);
    assert_eq!(host.says(&case), "withdrawn");
}
