use attest::{
    keys::SignatureError,
    release::{Contents, Decision, ReleaseError, ReleaseFile, SIZE},
};
use proptest::prelude::*;

use crate::exchange::{Exchange, grant, seeded};

fn open(exchange: &Exchange, bytes: Vec<u8>) -> Result<Contents, ReleaseError> {
    ReleaseFile::from_bytes(bytes)?
        .verify(&exchange.ticket.request.locator(), &exchange.keys)?
        .open(&exchange.ticket.secret)
}

#[test]
fn every_decision_has_the_same_size_and_no_run_of_padding() {
    let mut exchange = Exchange::new(1);
    for decision in [grant(), Decision::Declined, Decision::NoRecord, Decision::Withdrawn] {
        let file = exchange.seal(&decision, None);
        assert_eq!(file.as_bytes().len(), SIZE);
        assert!(file.as_bytes().windows(8).all(|run| run != [run[0]; 8]));
    }
}

#[test]
fn another_requests_key_does_not_open_a_release() {
    let (mut ours, theirs) = (Exchange::new(1), Exchange::new(2));
    let file = ours.seal(&grant(), None);
    let signed = file.verify(&file.locator(), &ours.keys).unwrap();
    assert_eq!(signed.open(&theirs.ticket.secret), Err(ReleaseError::Sealed));
    assert_eq!(open(&theirs, file.as_bytes().to_vec()), Err(ReleaseError::Misplaced));
}

#[test]
fn a_retired_key_still_counts_and_a_compromised_one_does_not() {
    let mut exchange = Exchange::new(1);
    let file = exchange.seal(&Decision::Declined, None);
    exchange.rotate();
    assert_eq!(open(&exchange, file.as_bytes().to_vec()), Ok(Contents::Declined));
    exchange.keys.compromised.push(file.key());
    assert_eq!(
        open(&exchange, file.as_bytes().to_vec()),
        Err(SignatureError::CompromisedKey.into())
    );
}

#[test]
fn a_host_takes_only_the_successor_of_its_file() {
    let mut exchange = Exchange::new(1);
    let first = exchange.seal(&grant(), None);
    let [withdrawal, rival] =
        [Decision::Withdrawn, grant()].map(|decision| exchange.seal(&decision, Some(&first)));
    let after_rival = exchange.seal(&grant(), Some(&rival));
    let replaces = |new: &ReleaseFile, current| {
        new.verify(&new.locator(), &exchange.keys).unwrap().may_replace(current, &exchange.keys)
    };
    assert!(replaces(&withdrawal, &first));
    assert!(
        !replaces(&first, &withdrawal)
            && !replaces(&rival, &withdrawal)
            && !replaces(&after_rival, &withdrawal)
    );
}

fn outranks(exchange: &Exchange, new: &ReleaseFile, current: &ReleaseFile) -> bool {
    new.verify(&new.locator(), &exchange.keys).unwrap().outranks(current, &exchange.keys)
}

#[test]
fn a_saved_file_is_published_by_its_rank_whatever_it_names_as_its_predecessor() {
    let mut exchange = Exchange::new(1);
    let first = exchange.seal(&grant(), None);
    let [narrowing, rival] = [(); 2].map(|()| exchange.seal(&grant(), Some(&first)));
    let withdrawal = exchange.seal(&Decision::Withdrawn, Some(&narrowing));
    for earlier in [&first, &narrowing, &rival] {
        assert!(outranks(&exchange, &withdrawal, earlier));
        assert!(!outranks(&exchange, earlier, &withdrawal));
    }
    assert!(!outranks(&exchange, &rival, &narrowing) && !outranks(&exchange, &narrowing, &rival));

    exchange.rotate();
    let under_new_key = exchange.seal(&Decision::Withdrawn, Some(&first));
    assert!(outranks(&exchange, &under_new_key, &withdrawal));
}

#[test]
fn a_withdrawal_under_a_compromised_key_gives_way_to_the_new_key_and_not_to_the_old_grant() {
    let mut exchange = Exchange::new(1);
    let first = exchange.seal(&grant(), None);
    let second = exchange.seal(&grant(), Some(&first));
    exchange.rotate();
    let withdrawal = exchange.seal(&Decision::Withdrawn, Some(&second));
    exchange.rotate();
    exchange.keys.compromised.push(withdrawal.key());

    let signed_afresh = exchange.seal(&Decision::Withdrawn, Some(&first));
    assert!(outranks(&exchange, &signed_afresh, &withdrawal));
    assert!(!outranks(&exchange, &second, &withdrawal));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_damage_is_an_error(index in prop_oneof![0..200_usize, 0..SIZE], flip in 1_u8.., cut: bool) {
        let mut exchange = Exchange::new(1);
        let mut bytes = exchange.seal(&grant(), None).as_bytes().to_vec();
        if cut { bytes.truncate(index) } else { bytes[index] ^= flip }
        prop_assert!(open(&exchange, bytes).is_err());
    }
}
