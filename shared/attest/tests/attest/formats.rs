//! What was stored or published in each version of a format must go on opening. Never rewrite
//! these samples; add new ones beside them.

use attest::{
    keys::{KeySet, SigningKey},
    protocol::Ticket,
    request::Request,
    token::Reference,
    watch::{Source, Watch},
};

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
