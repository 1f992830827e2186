//! What was stored or published in each version of a format must go on opening. Never rewrite
//! these samples; add new ones beside them.

use attest::{
    encoding::{from_json, to_json},
    household::HouseholdLink,
    inbox::{Action, Call, Features},
    inbox_key::{InboxSecret, PublishedKeys},
    keys::{KeySet, PublicKey, SigningKey},
    protocol::Ticket,
    release::ReleaseFile,
    request::Request,
    sealed,
    submission::Submission,
    token::Reference,
    watch::{Source, Watch},
};
use serde_json::json;

use crate::exchange::{after, income, now};

#[test]
fn format_1_opens() {
    let ticket: Ticket = serde_json::from_str(include_str!("../samples/1/ticket.json")).unwrap();
    let keys: KeySet = serde_json::from_str(include_str!("../samples/1/jwks.json")).unwrap();
    let key: SigningKey =
        serde_json::from_str(include_str!("../samples/1/signing-key.json")).unwrap();
    assert_eq!(KeySet::of(&key), keys);
    assert_eq!(
        Request::from_code(include_str!("../samples/1/request.txt")).as_ref(),
        Ok(&ticket.request)
    );

    let mut watch = Watch::new(ticket);
    watch
        .observe(
            Source::Host,
            Some(include_bytes!("../samples/1/release").to_vec()),
            &keys,
            after(0),
        )
        .unwrap();
    let reference = Reference(include_str!("../samples/1/ref.txt").trim().to_owned());
    assert_eq!(watch.answer(&income(70_073), after(0)).unwrap().reference, reference);
    let signed = reference.verify(&keys).unwrap();
    assert_eq!(
        (signed.question, signed.attested, signed.claims.terms.household_size()),
        (income(70_073), true, Some(2))
    );
}

#[test]
fn keys_for_other_purposes_are_passed_over_and_a_damaged_signing_key_is_not() {
    let read = |set: &serde_json::Value| from_json::<KeySet>(set.to_string().as_bytes());
    let mut set = serde_json::from_str(include_str!("../samples/1/jwks.json")).unwrap();
    let ours = read(&set).unwrap();
    set["keys"].as_array_mut().unwrap().extend([
        json!({"kty": "RSA", "kid": "login-2026", "n": "0vx7", "e": "AQAB"}),
        json!({"kty": "EC", "crv": "P-256", "x": "f83O", "y": "x_FE"}),
        json!({"kty": "OKP", "crv": "Ed25519", "kid": "payroll", "x": "11qY"}),
    ]);
    assert_eq!(read(&set).unwrap(), ours);
    set["keys"][0]["x"] = "cut short".into();
    assert!(read(&set).is_err());
}

macro_rules! paperless_1 {
    ($name:literal) => {
        include_bytes!(concat!("../samples/paperless-1/", $name))
    };
}

#[test]
fn the_first_formats_of_requests_without_paper_open() {
    let key: SigningKey = from_json(paperless_1!("signing-key.json")).unwrap();
    let keys: PublishedKeys = from_json(paperless_1!("jwks.json")).unwrap();
    assert_eq!(keys, PublishedKeys::of(&key));

    let office_keys: KeySet = from_json(paperless_1!("office-keys.json")).unwrap();
    let sealed = sealed::from_file(paperless_1!("sealed.attestry-requests")).unwrap().remove(0);
    let signed = sealed.as_ref().unwrap().verify("revenue", &office_keys, now()).unwrap();
    let submission: Submission = from_json(paperless_1!("submission.json")).unwrap();
    assert_eq!(signed.open(&[InboxSecret::of(&key)]).unwrap(), submission);

    let ticket: Ticket = from_json(paperless_1!("ticket.json")).unwrap();
    let link: HouseholdLink = str::from_utf8(paperless_1!("link.txt")).unwrap().parse().unwrap();
    assert_eq!(ticket.request, submission.request);
    assert_eq!((&link.language[..], link.asked[0].locator), ("es", ticket.request.locator()));
    assert_eq!(link.secret_for(&link.asked[0]).unwrap().to_bytes(), paperless_1!("withdrawal"));
    assert_eq!(Watch::new(ticket).observe_withdrawal(paperless_1!("withdrawal")), Ok(()));

    let call = Call::verify(paperless_1!("call.json"), "revenue", &keys.signing, now());
    assert_eq!(call, Ok(Action::List));
    let features: Features = from_json(paperless_1!("offer.json")).unwrap();
    assert_eq!((features.request_formats, features.inbox), (vec![1, 2], true));
}

#[test]
fn a_format_1_request_is_written_byte_for_byte_as_the_first_release_wrote_it() {
    let stored = include_bytes!("../samples/1/ticket.json");
    let ticket: Ticket = from_json(stored).unwrap();
    assert_eq!(json!(ticket), from_json::<serde_json::Value>(stored).unwrap());
    let release = ReleaseFile::from_bytes(include_bytes!("../samples/1/release").into()).unwrap();
    assert_eq!(ticket.request.locator(), release.locator());
}

#[test]
fn the_first_workbench_reads_a_key_set_that_has_inbox_keys() {
    /// The first release's reader, for which every one of `keys` must be a signing key.
    #[derive(serde::Deserialize)]
    struct FirstKeySet {
        keys: Vec<PublicKey>,
    }
    let key: SigningKey = from_json(include_bytes!("../samples/1/signing-key.json")).unwrap();
    let json = to_json(&PublishedKeys::of(&key));
    assert!(json.contains("X25519"));
    assert_eq!(from_json::<FirstKeySet>(json.as_bytes()).unwrap().keys, [key.public().clone()]);
}
