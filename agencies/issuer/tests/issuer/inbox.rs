//! Requests from the inbox or a file, two clerks on one queue, and a household's own withdrawal.

use attest::{
    encoding::to_json,
    inbox::Withdrawal,
    keys::KeySet,
    release::Decision::{Declined, Withdrawn},
    request::Request,
    sealed::{SealError, SealedRequest},
};
use futures_executor::block_on;
use issuer::{
    office::{OfficeError, PublishScope},
    queue::Waiting,
    register::{Act, Publication, Release, Stage},
};
use screening::site::Publishing::{Files, Put};

use crate::{
    sealing::{Broker, Signed, revenue},
    world::{Clerk, Host, act, granted, now, repository_file, request, request_for},
};

const ROWS: [&str; 2] = ["R-1,Rosa Marín,1990-05-17", "R-2,Wei Flynn,1971-02-03"];

fn households() -> [Signed; 2] {
    [Signed::by("Rosa Marín", "1990-05-17"), Signed::by("Wei Flynn", "1971-02-03")]
}

fn withdraw_at_the_host(signed: &Signed, host: &Host, broker: &Broker) {
    host.secrets.borrow_mut().push(signed.withdrawal.clone());
    broker.withdrawn.borrow_mut().push(Withdrawal::new(signed.withdrawal.commitment(), now()));
}

#[test]
fn granted_requests_leave_the_inbox_and_the_register_keeps_their_forms() {
    let ((host, ana), broker, both) = (Clerk::first(Put), Broker::new(), households());
    broker.send(&both, &ana);
    let order: Vec<_> = ana.verdicts(&revenue(&ROWS)).into_iter().map(|(at, _)| at).collect();
    assert_eq!(order, both.each_ref().map(|it| it.request().locator()));
    assert_eq!(ana.grant_together(&ana.proposals(&revenue(&ROWS))).live, 2);
    ana.check(&broker);
    assert_eq!((broker.waiting.borrow().len(), ana.0.queue().iter().count()), (0, 0));
    let ben = ana.colleague();
    for signed in &both {
        assert_eq!(host.says(&signed.ticket), "granted");
        assert_eq!(ben.release(signed.request()).submission(), Some(&signed.submission));
    }
}

#[test]
fn a_merge_brings_the_form_to_a_release_that_lacks_it() {
    let ((_host, ana), broker, [rosa, _]) = (Clerk::first(Put), Broker::new(), households());
    let ben = ana.colleague();
    ben.publish(rosa.request(), granted());
    ana.merge(&ben);
    broker.send([&rosa], &ana);
    assert_eq!(broker.waiting.borrow().len(), 0);
    ben.merge(&ana);
    assert_eq!(ben.release(rosa.request()).submission(), Some(&rosa.submission));
}

#[test]
fn a_request_stays_in_the_inbox_until_the_host_has_its_decision() {
    let ((host, ana), broker, [rosa, _]) = (Clerk::first(Put), Broker::new(), households());
    broker.send([&rosa], &ana);
    ana.try_act(rosa.request(), Act { subject: None, ..act(Declined) }).unwrap();
    ana.check(&broker);
    assert_eq!((ana.waiting(), broker.waiting.borrow().len()), (0, 1));
    ana.round(PublishScope::Queue);
    ana.check(&broker);
    assert_eq!((host.says(&rosa.ticket), broker.waiting.borrow().len()), ("declined", 0));
    assert_eq!(ana.0.register().search("marin").len(), 1);
}

#[test]
fn a_files_bad_requests_are_each_refused_with_the_reason() {
    let ((_host, ana), broker, [rosa, wei]) = (Clerk::first(Files), Broker::new(), households());
    let seal = |signed: &Signed| Ok(broker.seal(signed, &ana));
    let signed = |ticket| Signed::of(ticket, "Rosa Marín", "1990-05-17");
    let mut altered = broker.seal(&wei, &ana).as_bytes().to_vec();
    altered[400] ^= 1;
    let (lapsed, secret) = request();
    let lapsed = Request { expires: now().plus_days(-1), ..lapsed };
    let (requests, expected): (Vec<_>, Vec<_>) = [
        (seal(&rosa), Ok(())),
        (seal(&rosa), Err(SealError::Replayed)),
        (SealedRequest::from_bytes(wei.request().to_bytes()), Err(SealError::NotSealed)),
        (SealedRequest::from_bytes(altered), Err(SealError::Altered)),
        (seal(&signed((lapsed, secret))), Err(SealError::Expired)),
        (seal(&signed(request_for("health", 2, "2026-12-25"))), Err(SealError::OtherAgency)),
        (Ok(Broker::new().seal(&wei, &ana)), Err(SealError::OtherBroker)),
        (Ok(broker.seal(&wei, &Clerk::first(Files).1)), Err(SealError::OtherKey)),
    ]
    .into_iter()
    .unzip();
    assert_eq!(ana.take_file(requests, "revenue", &broker), expected);
    assert_eq!(ana.grant_together(&ana.proposals(&revenue(&ROWS))).prepared, 1);
    block_on(ana.0.tidy_queue()).unwrap();
    assert_eq!(ana.take_file(vec![seal(&rosa)], "revenue", &broker), [Err(SealError::Replayed)]);
    assert_eq!((ana.waiting(), ana.0.prepared_files().len()), (0, 1));
}

#[test]
fn a_request_sealed_to_a_colleagues_new_key_waits_until_that_is_merged() {
    let ((host, ana), broker, [rosa, wei]) = (Clerk::first(Put), Broker::new(), households());
    let ben = ana.colleague();
    broker.waiting.borrow_mut().push(broker.seal(&wei, &ana));
    block_on(ana.0.rotate_key()).unwrap();
    host.serve_keys(&ana.0.key_set());
    broker.send([&rosa], &ana);
    ben.check(&broker);
    assert_eq!([ana.waiting(), ben.waiting()], [2, 1]);
    assert_eq!(ben.0.queue().refused().next().unwrap().1, &SealError::OtherKey);
    ben.merge(&ana);
    ben.0.retry_refused();
    ben.check(&broker);
    assert_eq!(ben.waiting(), 2);
}

#[test]
fn a_site_whose_key_file_has_no_inbox_key_is_noticed() {
    let (host, ana) = Clerk::first(Put);
    block_on(ana.0.read_served_keys()).unwrap();
    assert!(ana.0.lacks_inbox_key());
    let saved = to_json(&ana.0.keys_to_publish());
    host.files.borrow_mut().insert(attest::keys::PATH.into(), saved.into());
    assert_eq!(block_on(ana.0.read_served_keys()), Ok(ana.0.key_set()));
    assert!(!ana.0.lacks_inbox_key());
}

#[test]
fn requests_under_a_key_that_the_office_has_disowned_leave_the_queue() {
    let ((_host, ana), broker) = (Clerk::first(Put), Broker::new());
    broker.send(&households(), &ana);
    let seen = ana.proposals(&revenue(&ROWS));
    let disowned = KeySet { keys: Vec::new(), compromised: vec![broker.key.public().id()] };
    assert_eq!(block_on(ana.0.drop_disowned("revenue", &disowned)), Ok(2));
    assert_eq!(ana.grant_together(&seen).held_back, 2);
}

#[test]
fn granting_together_never_replaces_a_colleagues_decision() {
    let ((host, ana), broker, [rosa, wei]) = (Clerk::first(Put), Broker::new(), households());
    let ben = ana.colleague();
    broker.send([&rosa, &wei], &ana);
    ben.check(&broker);
    let seen = ana.proposals(&revenue(&ROWS));
    ben.publish(rosa.request(), Declined);
    let granted = ana.grant_together(&seen);
    assert_eq!((granted.live, granted.by_colleagues, ana.waiting()), (1, 1, 0));
    assert_eq!([host.says(&rosa.ticket), host.says(&wei.ticket)], ["declined", "granted"]);
    ana.check(&broker);
    ben.check(&broker);
    assert_eq!((ben.waiting(), broker.waiting.borrow().len()), (0, 0));
}

#[test]
fn nothing_is_granted_together_while_the_host_cannot_be_asked() {
    let ((host, ana), broker) = (Clerk::first(Put), Broker::new());
    broker.send(&households(), &ana);
    host.down.set(true);
    let granted = ana.grant_together(&ana.proposals(&revenue(&ROWS)));
    assert!(matches!(granted.stopped, Some(OfficeError::Unreachable(_))));
    assert_eq!((ana.0.register().entries(), ana.waiting()), (0, 2));
}

#[test]
fn two_clerks_who_disagree_unknowingly_are_both_told_until_one_decides_again() {
    for (theirs, is_disputed) in [(Declined, true), (granted(), false), (Withdrawn, false)] {
        let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
        let ben = ana.colleague();
        ana.publish(&request, granted());
        ben.prepare(&request, theirs);
        ana.merge(&ben);
        ben.merge(&ana);
        assert_eq!([&ana, &ben].map(|it| it.release(&request).is_disputed()), [is_disputed; 2]);
        ben.publish(&request, Declined);
        ana.merge(&ben);
        assert!(!ana.release(&request).is_disputed());
    }
}

#[test]
fn a_households_withdrawal_is_recorded_signed_and_final() {
    let ((host, ana), broker, [rosa, wei]) = (Clerk::first(Put), Broker::new(), households());
    broker.send([&rosa, &wei], &ana);
    ana.grant_together(&ana.proposals(&revenue(&ROWS)));
    let ben = ana.colleague();
    withdraw_at_the_host(&rosa, &host, &broker);
    ana.check(&broker);
    assert_eq!([host.says(&rosa.ticket), host.says(&wei.ticket)], ["withdrawn", "granted"]);
    assert_eq!(ana.shows(rosa.request()), Publication::Live);
    assert!(ana.try_act(rosa.request(), act(granted())).is_err());

    // Ben learns of it from the release's own address, and his account merges with Ana's.
    ben.round(PublishScope::Everything);
    ana.merge(&ben);
    let signed = host.file(rosa.request());
    ana.round(PublishScope::Everything);
    let release = ana.release(rosa.request());
    assert_eq!((release.history().len(), &release.standing().clerk[..]), (2, "the household"));
    assert_eq!((ana.0.unsettled(), host.file(rosa.request())), (vec![], signed));
}

#[test]
fn a_request_that_was_withdrawn_before_its_grant_is_never_granted() {
    for has_listed in [true, false] {
        let ((host, ana), broker, [rosa, _]) = (Clerk::first(Put), Broker::new(), households());
        broker.send([&rosa], &ana);
        let seen = ana.proposals(&revenue(&ROWS));
        withdraw_at_the_host(&rosa, &host, &broker);
        if has_listed {
            ana.check(&broker);
        }
        assert_eq!(ana.grant_together(&seen).withdrawn, 1);
        let release = ana.release(rosa.request());
        assert!(release.last_grant().is_none() && release.submission().is_some());
        assert_eq!((host.says(&rosa.ticket), ana.waiting()), ("withdrawn", 0));
        assert_eq!(ana.0.register().search("rosa").len(), 1);
    }
}

#[test]
fn a_colleagues_later_grant_does_not_outlast_the_households_withdrawal() {
    let ((host, ana), broker, [rosa, _]) = (Clerk::first(Put), Broker::new(), households());
    ana.publish(rosa.request(), Withdrawn);
    let ben = ana.colleague();
    withdraw_at_the_host(&rosa, &host, &broker);
    ana.check(&broker);
    ben.prepare(rosa.request(), granted());
    ana.merge(&ben);
    assert_eq!(ana.release(rosa.request()).stage(now()), Stage::Withdrawn);
}

#[test]
fn only_a_clerks_withdrawal_waits_to_be_published() {
    let ((_, ana), [rosa, wei]) = (Clerk::first(Files), households());
    ana.prepare(rosa.request(), granted());
    ana.prepare(wei.request(), Withdrawn);
    let at_the_host = Withdrawal::new(rosa.withdrawal.commitment(), now());
    block_on(ana.0.take_household_withdrawals(&[at_the_host])).unwrap();
    assert!(ana.release(rosa.request()).standing().is_withdrawal());
    assert_eq!(ana.shows(rosa.request()), Publication::Prepared);
    assert_eq!(ana.0.unpublished_withdrawals(), [wei.request().locator()]);
}

#[test]
fn another_households_secret_withdraws_nothing() {
    let ((host, ana), broker, [rosa, wei]) = (Clerk::first(Put), Broker::new(), households());
    ana.publish(rosa.request(), granted());
    withdraw_at_the_host(&wei, &host, &broker);
    let path = attest::release::path(&rosa.request().locator());
    host.files.borrow_mut().insert(path, wei.withdrawal.to_bytes());
    ana.check(&broker);
    ana.round(PublishScope::Everything);
    assert_eq!(ana.release(rosa.request()).stage(now()), Stage::Granted);
}

#[test]
fn a_stored_queue_entry_and_a_release_with_its_form_in_format_1_open() {
    let sample = |name| repository_file(&format!("agencies/issuer/tests/samples/{name}-1.json"));
    let waiting: Waiting = serde_json::from_str(&sample("queue-entry")).unwrap();
    let release: Release = serde_json::from_str(&sample("signed-release")).unwrap();
    assert_eq!(waiting.submission().unwrap().identity.name, "Rosa Marín");
    assert_eq!(release.submission(), waiting.submission());
    assert_eq!(release.household_withdrawal(), Some(now()));
}
