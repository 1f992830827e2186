use std::collections::BTreeSet;

use attest::{
    calendar::Timestamp,
    encoding::{from_base64, to_base64},
    envelope::{Envelope, Expected, Rejection, Reply},
    keys::{KeySet, SignatureError, SigningKey},
    question::Question,
    request::{Request, Terms},
    token::{Reference, TokenError},
    watch::Version,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::exchange::{Exchange, after, day, grant, income, now, seeded};

/// A true answer, with all that it is checked against.
struct Check {
    envelope: Envelope,
    question: Question,
    request: Request,
    release: Version,
    keys: KeySet,
    now: Timestamp,
}

impl Check {
    fn new() -> Self {
        let mut exchange = Exchange::new(1);
        let file = exchange.seal(&grant(), None);
        let (watch, question) = (exchange.watch(&[&file]), income(43_280));
        let (envelope, release) = (
            watch.answer(&question, after(0)).unwrap(),
            watch.status(after(0)).memory.latest.unwrap(),
        );
        Self {
            envelope,
            question,
            request: exchange.ticket.request,
            release,
            keys: exchange.keys,
            now: now(),
        }
    }

    /// The verdict, which must be the same beside another answer of the release.
    fn after(change: impl FnOnce(&mut Self)) -> Option<Rejection> {
        let mut check = Self::new();
        let sibling = check.envelope.clone().verify(check.expected(), check.now).unwrap();
        change(&mut check);
        let alone = check.envelope.clone().verify(check.expected(), check.now);
        let beside =
            check.envelope.clone().verify_beside(Some(&sibling), check.expected(), check.now);
        assert_eq!(beside, alone);
        alone.err()
    }

    fn expected(&self) -> Expected<'_> {
        let Self { question, request, release, keys, .. } = self;
        Expected { question, request, release, keys }
    }
}

#[test]
fn an_answer_has_exactly_five_keys() {
    let text = Reply::Answer(Check::new().envelope).to_json();
    let mut value: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        value.as_object().unwrap().keys().map(String::as_str).collect::<BTreeSet<_>>(),
        ["attested", "predicate", "agency", "ref", "ts"].into()
    );
    let as_array =
        json!([value["attested"], value["predicate"], value["agency"], value["ref"], value["ts"]]);
    value["income"] = json!(50_000);
    for reply in
        [value, as_array, json!({"error": "withdrawn", "income": 1}), json!({"error": "50000"})]
    {
        assert_eq!(Reply::parse(&reply.to_string()), Err(Rejection::Malformed));
    }
    let smuggling = text.replacen('{', r#"{"agency":"earns 50000","#, 1);
    assert_eq!(Reply::parse(&smuggling), Err(Rejection::Malformed));
}

#[test]
fn each_mismatch_has_its_rejection() {
    assert_eq!(Check::after(|_| ()), None);
    assert_eq!(Check::after(|check| check.envelope.attested = true), Some(Rejection::Altered));
    assert_eq!(
        Check::after(|check| check.request.case_id = "other".parse().unwrap()),
        Some(Rejection::OtherCase)
    );
    assert_eq!(
        Check::after(|check| check.envelope.agency = "health".into()),
        Some(Rejection::OtherAgency)
    );
    assert_eq!(
        Check::after(|check| check.request.terms = Terms::for_household(3, day("2026-12-25"))),
        Some(Rejection::OtherTerms)
    );
    assert_eq!(Check::after(|check| check.release.sequence += 1), Some(Rejection::OtherRelease));
    assert_eq!(Check::after(|check| check.now = now().plus_days(90)), Some(Rejection::Expired));
    let relabel = |check: &mut Check| {
        (check.question, check.envelope.predicate) = (income(70_073), income(70_073));
    };
    assert_eq!(Check::after(relabel), Some(Rejection::OtherQuestion));
    let other_key = |check: &mut Check| {
        check.keys = KeySet::of(&SigningKey::generate(1, &mut Exchange::new(9).rng));
    };
    assert_eq!(
        Check::after(other_key),
        Some(TokenError::Signature(SignatureError::UnknownKey).into())
    );
}

#[test]
fn a_rewritten_disclosure_is_not_signed() {
    let rewrite = |check: &mut Check| {
        let (jwt, disclosure) =
            check.envelope.reference.0.trim_end_matches('~').split_once('~').unwrap();
        let flipped =
            String::from_utf8(from_base64(disclosure).unwrap()).unwrap().replace("false", "true");
        check.envelope.reference = Reference(format!("{jwt}~{}~", to_base64(flipped.as_bytes())));
        check.envelope.attested = true;
    };
    assert_eq!(Check::after(rewrite), Some(TokenError::NotSigned.into()));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ref_with_any_character_changed_fails(index: prop::sample::Index, typed in "[A-Za-z0-9~.é]") {
        let mut changed = false;
        let rejection = Check::after(|check| {
            let text = &mut check.envelope.reference.0;
            let index = index.index(text.len());
            changed = text[index..=index] != typed;
            text.replace_range(index..=index, &typed);
        });
        prop_assert_eq!(rejection.is_some(), changed);
    }
}
