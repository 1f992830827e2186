//! Prepared and live, collisions between clerks, and hosts that fail or go back in time.

use std::io::{Cursor, Read};

use attest::release::{Decision, Decision::Withdrawn};
use futures_executor::block_on;
use issuer::{
    bundle,
    office::{OfficeError, PublishScope},
    register::{Act, Publication, Stage},
};
use proptest::prelude::*;
use screening::site::Publishing::{Files, Put};

use crate::world::{Clerk, act, granted, now, request, seeded};

#[test]
fn each_decision_is_prepared_until_it_is_read_back() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    let decisions = [
        (granted(), "granted"),
        (Withdrawn, "withdrawn"),
        (Decision::Declined, "declined"),
        (Decision::NoRecord, "no record"),
        (granted(), "granted"),
    ];
    for (decision, word) in decisions {
        ana.prepare(&case.0, decision);
        assert_eq!(ana.shows(&case.0), Publication::Prepared);
        ana.round(PublishScope::Queue);
        assert_eq!((ana.shows(&case.0), host.says(&case)), (Publication::Live, word));
        assert_eq!(ana.release(&case.0).prepared(), None);
    }
}

#[test]
fn a_failed_publish_stays_queued_with_its_reason_and_is_retried() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    let locator = case.0.locator();
    ana.publish(&case.0, granted());
    host.down.set(true);
    ana.publish(&case.0, Withdrawn);
    assert_eq!(ana.0.unsettled(), [(locator, Publication::Prepared)]);
    assert!(matches!(ana.0.failure(&locator), Some(OfficeError::Unreachable(_))));

    host.down.set(false);
    ana.round(PublishScope::Queue);
    assert_eq!((ana.0.unsettled(), ana.0.failure(&locator)), (vec![], None));
    assert_eq!(host.says(&case), "withdrawn");
}

#[test]
fn a_host_that_says_yes_but_stores_nothing_is_not_believed() {
    let ((host, ana), (request, _)) = (Clerk::first(Put), request());
    host.forgetful.set(true);
    ana.publish(&request, granted());
    assert_eq!(ana.shows(&request), Publication::Prepared);
    assert_eq!(ana.0.failure(&request.locator()), Some(OfficeError::NotServed));
}

#[test]
fn a_decision_that_cannot_be_stored_is_not_published() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.0.environment().disk_full.set(true);
    assert!(ana.try_act(&case.0, act(granted())).is_err());
    ana.0.environment().disk_full.set(false);
    ana.round(PublishScope::Everything);
    assert_eq!((host.says(&case), ana.0.register().entries()), ("nothing", 0));
}

#[test]
fn a_withdrawal_that_loses_a_race_is_retried_by_itself() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    let ben = ana.colleague();
    ben.prepare(&case.0, granted());
    host.racing.replace(ben.release(&case.0).prepared().cloned());
    ana.publish(&case.0, Withdrawn);
    assert_eq!((ana.shows(&case.0), host.says(&case)), (Publication::Live, "withdrawn"));
}

#[test]
fn a_grant_that_loses_a_race_is_not_retried() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    let ben = ana.colleague();
    ana.prepare(&case.0, Withdrawn);
    host.racing.replace(ana.release(&case.0).prepared().cloned());
    ben.publish(&case.0, granted());
    ben.round(PublishScope::Everything);
    assert_eq!((ben.shows(&case.0), host.says(&case)), (Publication::Collided, "withdrawn"));
    assert!(ben.0.prepared_files().is_empty());
}

#[test]
fn a_clerk_who_is_told_of_a_colleagues_withdrawal_may_grant_over_it() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    let ben = ana.colleague();
    ana.publish(&case.0, granted());
    ana.publish(&case.0, Withdrawn);
    let over = block_on(ben.0.colleagues_file(&case.0)).unwrap();
    ben.try_act(&case.0, Act { over, ..act(granted()) }).unwrap();
    ben.round(PublishScope::Queue);

    ana.round(PublishScope::Withdrawals);
    assert_eq!((ana.shows(&case.0), host.says(&case)), (Publication::Superseded, "granted"));
    assert!(ana.release(&case.0).may_be_in_force(&ana.0.key_set(), now()));
    ana.merge(&ben);
    assert_eq!(ana.release(&case.0).stage(now()), Stage::Granted);
    assert_eq!(ana.shows(&case.0), Publication::Live);
}

#[test]
fn a_withdrawal_is_put_back_after_a_rollback() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    let old = host.file(&case.0).unwrap();
    ana.publish(&case.0, Withdrawn);
    let first = host.file(&case.0).unwrap();

    host.deploy(&old);
    ana.round(PublishScope::Withdrawals);
    assert_eq!(host.says(&case), "withdrawn");
    assert!(host.file(&case.0).unwrap().sequence() > first.sequence());
}

#[test]
fn a_grant_that_the_host_has_lost_waits_for_staff() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    host.files.borrow_mut().retain(|path, _| !path.starts_with("/releases"));
    ana.round(PublishScope::Everything);
    assert_eq!((ana.shows(&case.0), host.says(&case)), (Publication::Lost, "nothing"));
    ana.publish(&case.0, granted());
    assert_eq!((ana.shows(&case.0), host.says(&case)), (Publication::Live, "granted"));
}

#[test]
fn on_a_static_host_a_file_is_live_once_it_is_deployed() {
    let ((host, ana), case) = (Clerk::first(Files), request());
    ana.publish(&case.0, granted());
    assert_eq!((ana.shows(&case.0), host.says(&case)), (Publication::Prepared, "nothing"));

    let mut archive =
        zip::ZipArchive::new(Cursor::new(bundle::zip(&ana.0.prepared_files()))).unwrap();
    let (path, mut bytes) = (format!("releases/{}", case.0.locator()), Vec::new());
    archive.by_name(&path).unwrap().read_to_end(&mut bytes).unwrap();
    host.files.borrow_mut().insert(format!("/{path}"), bytes);
    ana.round(PublishScope::Queue);
    assert_eq!((ana.shows(&case.0), host.says(&case)), (Publication::Live, "granted"));
}

#[test]
fn an_expired_release_leaves_the_queue() {
    let ((_host, ana), (request, _)) = (Clerk::first(Files), request());
    ana.publish(&request, granted());
    ana.0.environment().days_passed.set(90);
    assert_eq!(ana.0.unsettled(), []);
    assert_eq!(ana.release(&request).stage(now().plus_days(90)), Stage::Expired);
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Each step is one clerk granting, withdrawing, publishing or merging. Ana's last act is a
    /// withdrawal that Ben never hears of before he stops deciding.
    #[test]
    fn whatever_two_clerks_do_a_concurrent_withdrawal_wins_and_their_registers_agree(
        before in prop::collection::vec((0..2_usize, 0..4), 0..8),
        after in prop::collection::vec((0..2_usize, 0..2), 0..6),
    ) {
        let ((host, ana), case) = (Clerk::first(Put), request());
        let clerks = [ana.colleague(), ana];
        for (who, step) in before {
            match step {
                0 => clerks[who].prepare(&case.0, granted()),
                1 => clerks[who].prepare(&case.0, Withdrawn),
                2 => clerks[who].round(PublishScope::Withdrawals),
                _ => drop(clerks[who].merge(&clerks[1 - who])),
            }
        }
        let [ben, ana] = &clerks;
        ana.prepare(&case.0, Withdrawn);
        for (who, step) in after {
            if (who, step) == (0, 0) {
                ben.prepare(&case.0, granted());
            } else {
                clerks[who].round(PublishScope::Withdrawals);
            }
        }
        ana.round(PublishScope::Withdrawals);
        prop_assert_eq!(host.says(&case), "withdrawn");

        for (one, other) in [(ben, ana), (ana, ben), (ben, ana)] {
            one.merge(other);
            one.round(PublishScope::Withdrawals);
        }
        prop_assert_eq!(host.says(&case), "withdrawn");
        let [his, hers] = [ben, ana].map(|clerk| clerk.release(&case.0));
        prop_assert_eq!(his.history().len(), hers.history().len());
        prop_assert_eq!([his.stage(now()), hers.stage(now())], [Stage::Withdrawn; 2]);
        prop_assert_eq!(ben.shows(&case.0), Publication::Live);
    }
}
