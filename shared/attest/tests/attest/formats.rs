//! What was stored or published in each version of a format must go on opening. Never rewrite
//! these samples; add new ones beside them.

use attest::{
    encoding::from_json,
    keys::{KeySet, SigningKey},
    protocol::Ticket,
    request::Request,
    token::Reference,
    watch::{Source, Watch},
};
use serde_json::json;

use crate::exchange::{after, income};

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
