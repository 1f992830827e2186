use std::collections::BTreeMap;

use attest::{
    encoding::to_base64,
    keys::{KeySet, SignatureError},
    release::Decision,
    token::{Reference, TokenError},
};
use futures_executor::block_on;
use screening::{
    case::Statement,
    logic::Outcome,
    receipt::{Evidence, Failure, Flaw, Proved, Receipt},
    rules::Rulebook,
    screener::Transport,
};

use crate::{
    household::family,
    office::{AGENCIES, Office, book, now, schemas},
};

fn screened(seed: u64) -> Office {
    let mut office = Office::awaiting(&family(), seed);
    for agency in AGENCIES {
        office.grant(agency);
    }
    office.screen();
    office
}

fn receipt(office: &Office) -> Receipt {
    Receipt::new(&office.screener.findings(), now())
}

fn keys() -> BTreeMap<String, KeySet> {
    let office = Office::awaiting(&family(), 1);
    let published = |agency| block_on(office.screener.transport().keys(agency)).unwrap();
    AGENCIES.map(|agency| (agency.to_owned(), published(agency))).into()
}

fn verify(text: &str) -> Result<Proved, Failure> {
    Evidence::read(text)?.verify(&[book()], &keys())
}

/// Why a good receipt fails after `change`.
fn failure_after(change: impl FnOnce(&mut Receipt)) -> Failure {
    let mut receipt = receipt(&screened(1));
    change(&mut receipt);
    verify(&receipt.to_json()).unwrap_err()
}

fn first_ref(flaw: Flaw) -> Failure {
    Failure::Reference { number: 1, flaw }
}

#[test]
fn a_receipt_verifies_and_so_does_each_ref_alone() {
    let office = screened(1);
    let receipt = receipt(&office);
    let proved = verify(&receipt.to_json()).unwrap();
    assert_eq!((proved.receipt.as_ref(), proved.answers.len()), (Some(&receipt), office.calls()));
    for (reference, answer) in receipt.refs.iter().zip(proved.answers) {
        assert_eq!(verify(&format!(" \"{reference}\"\n")).unwrap().answers, [answer]);
    }
}

#[test]
fn a_receipt_that_repeats_a_key_is_refused() {
    let json = receipt(&screened(1)).to_json();
    for (start, repeated) in [
        ("{", r#""case_id": "OTHER","#),
        (r#""outcomes": {"#, r#""snap": "ineligible","#),
        (r#""declared": {"#, r#""household_size": 9,"#),
    ] {
        let failure = verify(&json.replacen(start, &format!("{start}{repeated}"), 1)).unwrap_err();
        assert!(failure.to_string().contains("duplicate"), "{failure}");
    }
}

#[test]
fn a_changed_outcome_fails_and_is_named() {
    let failure =
        failure_after(|receipt| _ = receipt.outcomes.insert("snap".into(), Outcome::Ineligible));
    assert_eq!(
        failure.to_string(),
        "The receipt says that snap is ineligible, but its refs make it eligible."
    );
}

#[test]
fn a_flipped_answer_fails() {
    let failure = failure_after(|receipt| {
        let jwt = receipt.refs[0].0.split('~').next().unwrap();
        let forged = to_base64(br#"["c2FsdA","child_under(5)",false]"#);
        receipt.refs[0] = Reference(format!("{jwt}~{forged}~"));
    });
    assert_eq!(failure, first_ref(TokenError::NotSigned.into()));
}

#[test]
fn dropping_a_needed_ref_fails() {
    let residence = |reference: &Reference| {
        verify(&reference.0).unwrap().answers[0].question.predicate == "state_resident"
    };
    let failure = failure_after(|receipt| receipt.refs.retain(|reference| !residence(reference)));
    assert!(
        matches!(failure, Failure::Outcome { proved: Outcome::Indeterminate, .. }),
        "{failure}"
    );
}

#[test]
fn a_ref_of_another_case_fails() {
    let other = receipt(&screened(2));
    let failure = failure_after(|receipt| receipt.refs[0] = other.refs[0].clone());
    assert_eq!(failure, first_ref(Flaw::OtherCase(other.case_id)));
}

#[test]
fn refs_from_two_releases_of_one_agency_fail() {
    let mut office = screened(1);
    let mut mixed = receipt(&office);
    office.grant("revenue");
    office.refresh();
    mixed.refs.push(receipt(&office).refs.pop().unwrap());
    let expected = Failure::Reference { number: mixed.refs.len(), flaw: Flaw::OtherRelease };
    assert_eq!(verify(&mixed.to_json()), Err(expected));
}

#[test]
fn a_ref_signed_with_another_key_fails() {
    let (evidence, mut keys) = (Evidence::Receipt(receipt(&screened(1))), keys());
    assert_eq!(evidence.agencies(), keys.keys().cloned().collect());
    keys.insert("health".into(), keys["housing"].clone());
    let unknown = TokenError::from(SignatureError::UnknownKey);
    assert_eq!(evidence.clone().verify(&[book()], &keys), Err(first_ref(unknown.into())));
    keys.remove("health");
    assert_eq!(
        evidence.verify(&[book()], &keys),
        Err(first_ref(Flaw::UnknownAgency("health".into())))
    );
}

#[test]
fn changed_terms_or_rules_fail() {
    let larger =
        failure_after(|receipt| receipt.terms.declared.values_mut().for_each(|size| *size += 1));
    assert_eq!(larger, first_ref(Flaw::OtherTerms));
    let other_rules = failure_after(|receipt| receipt.pack.hash.0[31] ^= 1);
    assert_eq!(other_rules, Failure::UnknownPack(book().id.clone()));
    assert_eq!(failure_after(|receipt| receipt.outcomes.clear()), Failure::Empty);
    assert_eq!(failure_after(|receipt| receipt.format = 2), Failure::Format(2));
}

#[test]
fn what_is_no_receipt_is_told_apart() {
    assert_eq!(verify("case_id,program"), Err(Failure::Unrecognised));
    assert!(matches!(verify(r#"{"format":1,"case_id":"#), Err(Failure::Damaged(_))));
}

#[test]
fn withdrawn_answers_and_statements_stay_out_of_a_receipt() {
    let mut office = screened(1);
    let income = office.screener.findings().released("revenue")[1].clone();
    office.decide("revenue", &Decision::Withdrawn);
    office.edit(|case| {
        case.state(Statement {
            agency: "revenue".into(),
            question: income,
            answer: Some(true),
            disputes: true,
        });
    });
    office.refresh();
    let proved = verify(&receipt(&office).to_json()).unwrap();
    assert!(proved.answers.iter().all(|answer| answer.claims.agency != "revenue"));
    assert_eq!(proved.receipt.unwrap().outcomes["heating"], Outcome::Indeterminate);
}

/// The sample has its own copy of the pack, so that it outlives the shipped one.
#[test]
fn a_receipt_of_format_1_still_verifies() {
    let pack = serde_json::from_str(include_str!("../samples/receipt-1-pack.json")).unwrap();
    let evidence = Evidence::read(include_str!("../samples/receipt-1.json")).unwrap();
    let receipt =
        evidence.verify(&[Rulebook::new(pack, schemas())], &keys()).unwrap().receipt.unwrap();
    assert_eq!(receipt.outcomes["snap"], Outcome::Eligible);
}

#[test]
fn a_repeated_ref_and_more_refs_than_a_pack_has_questions_are_refused() {
    let repeat =
        |times| failure_after(|receipt| receipt.refs.extend(vec![receipt.refs[0].clone(); times]));
    assert!(repeat(1).to_string().contains("repeats an earlier answer"), "{}", repeat(1));
    assert!(repeat(64).to_string().contains("more than 64 questions"));
    assert!(repeat(5000).to_string().contains("over 1 MB"));
}

#[test]
fn a_receipt_with_an_outcome_taken_out_verifies_and_names_it() {
    let mut receipt = receipt(&screened(1));
    assert_eq!(verify(&receipt.to_json()).unwrap().left_out, [""; 0]);
    receipt.outcomes.remove("lifeline");
    assert_eq!(verify(&receipt.to_json()).unwrap().left_out, ["lifeline"]);
}
