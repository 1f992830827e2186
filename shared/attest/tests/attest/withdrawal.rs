use attest::{
    encoding::{from_json, to_json},
    household::{HouseholdLink, LinkError},
    keys::KeySet,
    protocol::Ticket,
    release::Decision,
    request::Request,
    tool::Refusal,
    watch::{ReleaseStatus, Source, Version, Watch},
    withdrawal::{HouseholdSecret, ProofError, WithdrawalSecret},
};
use proptest::prelude::*;

use crate::exchange::{Exchange, after, grant, income, seeded};

/// An exchange whose request is in format 2.
pub(crate) fn withdrawable(seed: u64) -> (Exchange, HouseholdSecret) {
    let mut exchange = Exchange::new(seed);
    let household = HouseholdSecret::generate(&mut exchange.rng);
    let request = exchange.ticket.request.clone();
    exchange.ticket.request = request.committed_to(&household.for_agency("revenue", 0));
    (exchange, household)
}

#[test]
fn a_secret_fits_its_own_households_requests_to_one_agency_in_one_round() {
    let (exchange, household) = withdrawable(1);
    let (locator, secret) = (exchange.ticket.request.locator(), household.for_agency("revenue", 0));
    let correction = Exchange::new(2).ticket.request.committed_to(&secret).locator();
    assert!(locator != correction && secret.fits(&locator) && secret.fits(&correction));

    assert!(!secret.fits(&Exchange::new(1).ticket.request.locator()));
    for other in [
        household.for_agency("health", 0),
        household.for_agency("revenue", 1),
        withdrawable(2).1.for_agency("revenue", 0),
    ] {
        let proof = WithdrawalSecret::proving(&locator, &other.to_bytes());
        assert_eq!(proof, Err(ProofError::WrongSecret));
    }
}

#[test]
fn a_request_keeps_its_commitment_in_a_code_and_in_a_ticket() {
    let ticket = withdrawable(1).0.ticket;
    assert_eq!(ticket.request.to_bytes()[0], 2);
    assert_eq!(Request::from_code(&ticket.request.code()).as_ref(), Ok(&ticket.request));
    assert_eq!(from_json::<Ticket>(to_json(&ticket).as_bytes()).unwrap(), ticket);
}

#[test]
fn a_wrong_secret_withdraws_nothing_at_a_frame() {
    let (mut exchange, household) = withdrawable(1);
    let file = exchange.seal(&grant(), None);
    let mut watch = exchange.watch(&[&file]);
    let right = household.for_agency("revenue", 0).to_bytes();
    let mut later = right.clone();
    later[7] = 2;
    for (proof, error) in [
        (&household.for_agency("health", 0).to_bytes()[..], ProofError::WrongSecret),
        (&right[..39], ProofError::NotAProof),
        (b"Gone", ProofError::NotAProof),
        (&later, ProofError::Format(2)),
    ] {
        assert_eq!(watch.observe_withdrawal(proof), Err(error));
    }
    assert!(watch.answer(&income(70_073), after(0)).is_ok());
}

#[test]
fn no_file_key_or_reload_undoes_the_households_withdrawal() {
    for is_granted_first in [true, false] {
        let (mut exchange, household) = withdrawable(1);
        let granted = exchange.seal(&grant(), None);
        let mut watch = exchange.watch(&[&granted][..usize::from(is_granted_first)]);
        watch.observe_withdrawal(&household.for_agency("revenue", 0).to_bytes()).unwrap();
        let memory = from_json(to_json(&watch.status(after(0)).memory).as_bytes()).unwrap();
        let reloaded = Watch::new(Ticket { memory, ..exchange.ticket.clone() });

        let withdrawn = exchange.seal(&Decision::Withdrawn, Some(&granted));
        exchange.rotate();
        let again = exchange.seal(&grant(), Some(&withdrawn));
        for mut watch in [watch, reloaded] {
            let compromised = vec![Version::BY_HOUSEHOLD.key];
            watch.observe_keys(&KeySet { compromised, ..exchange.keys.clone() });
            for source in [Source::Host, Source::DeskWindow] {
                for file in [&granted, &withdrawn, &again] {
                    exchange.show(&mut watch, source, file, 0);
                }
            }
            assert_eq!(watch.status(after(0)).state, ReleaseStatus::Withdrawn);
            assert_eq!(watch.answer(&income(70_073), after(0)), Err(Refusal::Withdrawn));
        }
    }
}

#[test]
fn a_handouts_link_is_short_and_finds_each_agencys_secret() {
    let (exchange, household) = withdrawable(1);
    let to = |agency: &str| Request { agency: agency.into(), ..Exchange::new(2).ticket.request };
    let renewed = household.for_agency("housing", 3);
    let mut link = HouseholdLink::new(household.clone(), "zh-Hans");
    for request in [exchange.ticket.request, to("health"), to("housing").committed_to(&renewed)] {
        link.add(&request);
    }
    let url = link.url("https://screening.example.org");
    assert!(url.len() < 300, "{url}");

    let read: HouseholdLink = url.parse().unwrap();
    let secrets: Vec<_> = read.asked.iter().map(|asked| read.secret_for(asked)).collect();
    assert_eq!(secrets, [Some(household.for_agency("revenue", 0)), None, Some(renewed)]);
    assert_eq!(read, link);
    for length in 0..url.len() {
        assert_eq!(url[..length].parse::<HouseholdLink>(), Err(LinkError::Damaged));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_is_a_link_or_an_error(text in "\\PC*|[A-Za-z0-9_-]{0,200}") {
        prop_assert!(text.parse::<HouseholdLink>().is_err());
    }
}
