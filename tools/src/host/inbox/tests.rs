//! The limits and the pruning, which a test of the command could reach only slowly.

use attest::{
    inbox_key::InboxSecret,
    keys::SigningKey,
    request::{CaseId, PackId, Request, RequestSecret, Scope, Terms},
    submission::{Identity, Mark, Role, Signature, SignedForm, Submission},
    withdrawal::HouseholdSecret,
};
use tempfile::TempDir;

use super::*;
use crate::now;

fn inbox(limits: Limits) -> (Inbox, TempDir) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let objects = FolderObjects::at(folder.path()).expect("its path is absolute");
    (Inbox::new(Arc::new(objects), limits), folder)
}

fn household() -> (SealedRequest, WithdrawalSecret) {
    let (rng, today) = (&mut rand::rng(), now().day());
    let secret = HouseholdSecret::generate(rng).for_agency("revenue", 0);
    let (_, key) = RequestSecret::generate(rng);
    let request = Request {
        key,
        case_id: CaseId::random(rng),
        agency: "revenue".to_owned(),
        pack: PackId::new("any", &Hash::default()),
        terms: Terms::for_household(1, today),
        scope: Scope(1),
        expires: now().plus_days(1),
        check: key.identity_check("Ada Example", today),
    };
    let signature = Signature::new(Role::Applicant, "Ada Example", Mark::Typed("Ada".into()));
    let form = SignedForm::new("I agree.".into(), "en", vec![signature], now(), "Dana");
    let identity = Identity::new("Ada Example", today);
    let submission = Submission::new(request.committed_to(&secret), identity, form);
    let signer = SigningKey::generate(1, rng);
    let sealed = SealedRequest::seal(&submission, InboxSecret::of(&signer).public(), &signer, rng);
    (sealed.expect("the submission is in order"), secret)
}

#[test]
fn a_full_inbox_takes_more_once_a_clerk_clears_it_and_a_flood_must_wait() -> Result<(), NotTaken> {
    let (inbox, _folder) = inbox(Limits { waiting: 1, requests_per_minute: 3, ..LIMITS });
    let [first, second, third] = [(); 3].map(|()| household().0);
    inbox.add(&first)?;
    assert!(matches!(inbox.add(&second), Err(NotTaken::InboxFull(1))));
    inbox.clear(&first.locator())?;
    inbox.add(&second)?;
    inbox.clear(&second.locator())?;
    assert!(matches!(inbox.add(&third), Err(NotTaken::TooFast(3))));
    Ok(())
}

#[test]
fn strangers_withdrawals_are_limited_and_hold_back_no_real_one() -> Result<(), NotTaken> {
    let (inbox, _folder) = inbox(Limits { unmatched: 1, unmatched_per_minute: 2, ..LIMITS });
    let withdraw = |(request, secret): &(SealedRequest, WithdrawalSecret), has_release| {
        inbox.withdraw(&request.locator(), secret, has_release)
    };
    let first = household();
    withdraw(&first, false)?;
    assert!(matches!(withdraw(&household(), false), Err(NotTaken::TooManyUnmatched)));
    assert!(matches!(withdraw(&household(), false), Err(NotTaken::TooFast(2))));
    withdraw(&first, false)?;

    let waiting = household();
    inbox.add(&waiting.0)?;
    withdraw(&waiting, false)?;
    withdraw(&household(), true)?;
    assert_eq!(inbox.list(now())?.withdrawn.len(), 3);
    Ok(())
}

#[test]
fn pruning_removes_what_has_expired_but_no_withdrawal_of_a_real_request() -> Result<(), NotTaken> {
    let (inbox, _folder) = inbox(LIMITS);
    let [real, early, junk] = [(); 3].map(|()| household());
    inbox.add(&real.0)?;
    for (request, secret) in [&real, &early, &junk] {
        inbox.withdraw(&request.locator(), secret, false)?;
    }
    inbox.keep_withdrawal(&early.0.locator())?;

    let counts =
        |days| inbox.list(now().plus_days(days)).map(|it| (it.waiting.len(), it.withdrawn.len()));
    assert_eq!(counts(KEPT_DAYS - 1)?, (1, 3));
    assert_eq!(counts(KEPT_DAYS + 1)?, (0, 2));
    assert_eq!(inbox.withdrawal(&junk.0.locator())?, None);
    Ok(())
}
