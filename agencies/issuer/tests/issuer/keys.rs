//! Publishing, rotating and disowning the agency's key.

use std::rc::Rc;

use attest::{
    keys::SignatureError,
    release::{Contents, Decision::Withdrawn},
    request::{Request, RequestSecret},
    token::{Reference, TokenError},
};
use futures_executor::block_on;
use issuer::{
    keyring::StaleKeys,
    office::{OfficeError, PublishScope},
    register::{Publication, PublishError},
};
use screening::site::Publishing::Put;

use crate::world::{Clerk, Host, act, granted, request};

fn reference(host: &Host, (request, secret): &(Request, RequestSecret)) -> Reference {
    let file = host.file(request).expect("a file");
    match file.verify(&request.locator(), &host.keys()).and_then(|file| file.open(secret)) {
        Ok(Contents::Granted { mut answers, .. }) => answers.remove(0).2,
        other => panic!("not a grant: {other:?}"),
    }
}

#[test]
fn nothing_is_sent_until_the_site_serves_the_key() {
    let (host, case) = (Rc::default(), request());
    let ana = Clerk::at(&host, Put);
    block_on(ana.0.rotate_key()).unwrap();
    ana.publish(&case.0, granted());
    assert_eq!(ana.0.failure(&case.0.locator()), Some(OfficeError::KeyNotServed));
    host.serve_keys(&ana.0.key_set());
    ana.round(PublishScope::Queue);
    assert_eq!(host.says(&case), "granted");
}

#[test]
fn rotating_keeps_old_refs_and_the_old_key_signs_until_the_new_one_is_served() {
    let ((host, ana), [old, meanwhile]) = (Clerk::first(Put), [request(), request()]);
    ana.publish(&old.0, granted());
    let reference = reference(&host, &old);
    block_on(ana.0.rotate_key()).unwrap();
    assert!(!ana.0.keyring().is_served(&host.keys()));
    ana.publish(&meanwhile.0, granted());
    assert_eq!(host.says(&meanwhile), "granted");

    host.serve_keys(&ana.0.key_set());
    ana.publish(&meanwhile.0, Withdrawn);
    assert_eq!(host.file(&meanwhile.0).unwrap().key(), host.keys().keys[1].id());
    assert!(reference.verify(&host.keys()).is_ok());
}

#[test]
fn a_compromised_keys_refs_fail_and_its_releases_are_signed_afresh() {
    let ((host, ana), [live, withdrawn]) = (Clerk::first(Put), [request(), request()]);
    ana.publish(&live.0, granted());
    ana.publish(&withdrawn.0, Withdrawn);
    let old = reference(&host, &live);
    block_on(ana.0.mark_compromised(host.keys().keys[0].id())).unwrap();
    ana.round(PublishScope::Queue);
    assert_eq!(ana.shows(&live.0), Publication::Prepared);

    host.serve_keys(&ana.0.key_set());
    ana.round(PublishScope::Queue);
    assert_eq!(
        old.verify(&host.keys()),
        Err(TokenError::Signature(SignatureError::CompromisedKey))
    );
    assert_eq!([host.says(&live), host.says(&withdrawn)], ["granted", "withdrawn"]);
    assert!(reference(&host, &live).verify(&host.keys()).is_ok());
}

#[test]
fn signing_afresh_does_not_undo_a_colleagues_withdrawal() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    let ben = ana.colleague();
    ben.publish(&case.0, Withdrawn);
    block_on(ana.0.mark_compromised(host.keys().keys[0].id())).unwrap();
    host.serve_keys(&ana.0.key_set());
    ana.round(PublishScope::Everything);
    assert_eq!(host.says(&case), "invalid");

    ben.round(PublishScope::Withdrawals);
    assert_eq!(ben.try_act(&case.0, act(granted())), Err(OfficeError::NoKey));
    ben.merge(&ana);
    ben.round(PublishScope::Queue);
    assert_eq!(host.says(&case), "withdrawn");
}

#[test]
fn a_desk_without_the_newest_key_is_told_to_merge() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    let ben = ana.colleague();
    block_on(ana.0.rotate_key()).unwrap();
    host.serve_keys(&ana.0.key_set());
    ana.publish(&case.0, granted());
    ben.publish(&case.0, Withdrawn);
    assert_eq!(ben.0.failure(&case.0.locator()), Some(PublishError::NewerKey.into()));
    ben.merge(&ana);
    ben.round(PublishScope::Queue);
    assert_eq!(host.says(&case), "withdrawn");
}

#[test]
fn a_desk_whose_key_is_compromised_records_a_withdrawal_and_signs_it_after_merging() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    let ben = ana.colleague();
    block_on(ana.0.mark_compromised(host.keys().keys[0].id())).unwrap();
    host.serve_keys(&ana.0.key_set());
    ana.round(PublishScope::Queue);

    ben.round(PublishScope::Withdrawals);
    assert_eq!(ben.0.keyring().staleness(&host.keys()), Some(StaleKeys::Compromised));
    assert_eq!(ben.shows(&case.0), Publication::Superseded);
    ben.publish(&case.0, Withdrawn);
    assert_eq!((ben.shows(&case.0), host.says(&case)), (Publication::Prepared, "granted"));
    assert_eq!(ben.0.failure(&case.0.locator()), Some(OfficeError::NoKey));

    // Either desk can finish it: here the one that has the new key.
    ana.merge(&ben);
    ana.round(PublishScope::Queue);
    assert_eq!(host.says(&case), "withdrawn");
}

#[test]
fn a_colleagues_file_under_a_compromised_key_is_not_taken_for_a_rollback() {
    let ((host, ana), case) = (Clerk::first(Put), request());
    ana.publish(&case.0, granted());
    ana.colleague().publish(&case.0, Withdrawn);
    block_on(ana.0.mark_compromised(host.keys().keys[0].id())).unwrap();
    host.serve_keys(&ana.0.key_set());
    ana.round(PublishScope::Everything);
    assert_eq!(ana.shows(&case.0), Publication::Superseded);
}

#[test]
fn a_desk_that_still_signs_with_a_rotated_key_is_warned_until_it_merges() {
    let (host, ana) = Clerk::first(Put);
    let ben = ana.colleague();
    block_on(ana.0.rotate_key()).unwrap();
    assert_eq!(ana.0.keyring().staleness(&host.keys()), None);
    host.serve_keys(&ana.0.key_set());
    assert_eq!(ben.0.keyring().staleness(&host.keys()), Some(StaleKeys::Rotated));
    ben.merge(&ana);
    assert_eq!(ben.0.keyring().staleness(&host.keys()), None);
}
