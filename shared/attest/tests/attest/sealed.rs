use attest::{
    calendar::Timestamp,
    encoding::{Hash, to_json},
    inbox::{Action, Call, CallError, Failure, Features, NotOffered, Offer, Progress},
    inbox_key::{InboxSecret, PublishedKeys},
    keys::{KeySet, SignatureError, SigningKey},
    sealed::{self, FileError, SealError, SealedRequest},
    submission::{Adult, Identity, Mark, Role, Signature, SignedForm, Submission},
};

use crate::{
    exchange::{Exchange, day, grant, now},
    withdrawal::withdrawable,
};

/// An office, and the household whose two adults have just signed there.
struct Sitting {
    exchange: Exchange,
    office: SigningKey,
    submission: Submission,
}

impl Sitting {
    fn new() -> Self {
        let mut exchange = withdrawable(1).0;
        let mut identity = Identity::new("José O'Brien", day("1982-05-17"));
        identity.other_surnames = "Vega".into();
        identity.address = "12 Elm Street".into();
        identity.other_adult = Some(Adult::new("Mei O'Brien", day("1984-02-29")));
        let strokes = vec![vec![(10, 150), (60, 20), (110, 150)], vec![(30, 90), (90, 90)]];
        let signatures = vec![
            Signature::new(Role::Applicant, "José O'Brien", Mark::Drawn(strokes)),
            Signature::new(Role::OtherAdult, "Mei O'Brien", Mark::Typed("Mei".into())),
        ];
        let mut form = SignedForm::new("Doy mi permiso.".into(), "es", signatures, now(), "Dana");
        form.english = Some("I give my permission.".into());
        let submission = Submission::new(exchange.ticket.request.clone(), identity, form);
        Self { office: SigningKey::generate(1, &mut exchange.rng), exchange, submission }
    }

    fn seal(&mut self) -> Result<SealedRequest, SealError> {
        let inbox = InboxSecret::of(&self.exchange.key);
        SealedRequest::seal(&self.submission, inbox.public(), &self.office, &mut self.exchange.rng)
    }

    fn open(&self, bytes: &[u8], agency: &str, at: Timestamp) -> Result<Submission, SealError> {
        let sealed = SealedRequest::from_bytes(bytes.to_vec())?;
        let signed = sealed.verify(agency, &KeySet::of(&self.office), at)?;
        signed.open(&[InboxSecret::of(&self.exchange.key)])
    }
}

#[test]
fn only_the_agency_reads_what_was_sealed_and_its_size_hides_a_name() {
    let mut sitting = Sitting::new();
    let sealed = sitting.seal().unwrap();
    assert_eq!(sitting.open(sealed.as_bytes(), "revenue", now()), Ok(sitting.submission.clone()));
    let visible = String::from_utf8_lossy(sealed.as_bytes());
    for private in ["O'Brien", "Elm", "1982", sitting.submission.request.case_id.as_str()] {
        assert!(!visible.contains(private), "{private}");
    }
    sitting.submission.identity.address = "1200 Commonwealth Avenue, apartment 4".into();
    assert_eq!(sitting.seal().unwrap().as_bytes().len(), sealed.as_bytes().len());

    sitting.exchange.rotate();
    assert_eq!(sitting.open(sealed.as_bytes(), "revenue", now()), Err(SealError::OtherKey));
}

#[test]
fn each_refusal_has_its_own_reason() {
    let mut sitting = Sitting::new();
    let sealed = sitting.seal().unwrap();
    let (bytes, request) = (sealed.as_bytes(), sitting.submission.request.clone());
    let changed = |index: usize| {
        let mut bytes = bytes.to_vec();
        bytes[index] ^= 3;
        sitting.open(&bytes, "revenue", now())
    };
    assert_eq!(sitting.open(&request.to_bytes(), "revenue", now()), Err(SealError::NotSealed));
    assert_eq!(sitting.open(&bytes[..150], "revenue", now()), Err(SealError::NotSealed));
    assert_eq!(changed(7), Err(SealError::Format(2)));
    for index in [8, 42, 130, 1000, bytes.len() - 1] {
        assert_eq!(changed(index), Err(SealError::Altered), "byte {index}");
    }
    assert_eq!(sitting.open(bytes, "health", now()), Err(SealError::OtherAgency));
    assert!(sitting.open(bytes, "revenue", request.expires.plus_seconds(-1)).is_ok());
    assert_eq!(sitting.open(bytes, "revenue", request.expires), Err(SealError::Expired));

    let under = |keys: KeySet| sealed.verify("revenue", &keys, now()).err();
    assert_eq!(under(sitting.exchange.keys.clone()), Some(SealError::OtherBroker));
    let compromised = vec![sitting.office.public().id()];
    let disowned = KeySet { compromised, ..KeySet::of(&sitting.office) };
    assert_eq!(under(disowned), Some(SealError::CompromisedKey));
}

#[test]
fn an_office_cannot_seal_a_form_that_an_adult_has_not_signed() {
    let refusal = |change: fn(&mut Submission)| {
        let mut sitting = Sitting::new();
        change(&mut sitting.submission);
        sitting.seal().err()
    };
    let unsigned = Some(SealError::FormUnsigned);
    assert_eq!(refusal(|it| it.form.signatures[0].mark = Mark::Drawn(vec![Vec::new()])), unsigned);
    assert_eq!(refusal(|it| it.form.signatures[1].mark = Mark::Typed(" ".into())), unsigned);
    assert_eq!(refusal(|it| it.identity.name = "Ann Lee".into()), Some(SealError::OtherPerson));
    assert_eq!(refusal(|it| it.form.text = "a".repeat(sealed::LARGEST)), Some(SealError::TooLarge));
}

#[test]
fn one_damaged_request_in_a_file_costs_none_of_the_others() {
    let mut sitting = Sitting::new();
    let requests = [sitting.seal().unwrap(), sitting.seal().unwrap()];
    let mut file = sealed::to_file(&requests);
    assert_eq!(sealed::from_file(&file[..file.len() - 1]), Err(FileError::Incomplete));
    assert_eq!(sealed::from_file(b"%PDF-1.7"), Err(FileError::OtherKind));
    assert_eq!(sealed::from_file(b"ATTESTB\x02"), Err(FileError::Format(2)));
    assert_eq!(sealed::from_file(b"ATTESTB\x01\xff\xff\x03"), Err(FileError::TooMany));
    file[12] = 0;
    let expected = vec![Err(SealError::NotSealed), Ok(requests[1].clone())];
    assert_eq!(sealed::from_file(&file), Ok(expected));
}

#[test]
fn a_call_counts_only_as_it_was_signed_and_for_five_minutes() {
    let Exchange { key, keys, .. } = Exchange::new(1);
    let sign = |action| to_json(&Call::sign(action, "revenue", &key, now()));
    let verify = |json: &str, seconds| {
        Call::verify(json.as_bytes(), "revenue", &keys, now().plus_seconds(seconds))
    };
    let fetch = sign(Action::Fetch(vec![Hash::default()]));
    assert_eq!(verify(&fetch, 300), Ok(Action::Fetch(vec![Hash::default()])));
    assert_eq!([301, -301].map(|late| verify(&fetch, late).err()), [Some(CallError::Stale); 2]);
    assert_eq!(verify(&fetch.replace("fetch", "clear"), 0), Err(SignatureError::Forged.into()));
    assert_eq!(verify(&sign(Action::Clear(vec![Hash::default(); 51])), 0), Err(CallError::TooMany));
}

#[test]
fn an_offer_says_what_is_missing_and_gives_the_newest_trusted_inbox_key() {
    let Sitting { mut exchange, office, .. } = Sitting::new();
    let id = office.public().id();
    assert_eq!(Offer::default().key_for(id), Err(NotOffered::PaperOnly));
    assert!(!Offer::default().takes_withdrawable());

    let keys = PublishedKeys::new(exchange.keys.clone(), []);
    let mut offer = Offer::new(Features::current(true), keys, KeySet::default());
    assert_eq!(offer.key_for(id), Err(NotOffered::OfficeUnknown));
    offer.broker_keys = KeySet::of(&office);
    assert_eq!(offer.key_for(id), Err(NotOffered::NoInboxKey));

    let old = InboxSecret::of(&exchange.key).public().clone();
    exchange.rotate();
    let new = InboxSecret::of(&exchange.key).public().clone();
    offer.keys = PublishedKeys::new(exchange.keys, [new.clone(), old.clone()]);
    assert_eq!(offer.key_for(id), Ok(&new));
    offer.keys.signing.compromised.push(new.signing_key());
    assert_eq!(offer.key_for(id), Ok(&old));
    offer.broker_keys.compromised.push(id);
    assert_eq!(offer.key_for(id), Err(NotOffered::OfficeCompromised));
}

#[test]
fn only_the_hosts_own_reply_is_a_success() {
    let read = |status, body: &str| Failure::or_json::<Progress>(status, body.as_bytes());
    assert_eq!(read(200, "\"withdrawn\""), Ok(Progress::Withdrawn));
    for (status, page) in [(200, "<h1>Welcome</h1>"), (201, ""), (204, ""), (502, "<h1>Bad</h1>")] {
        assert_eq!(read(status, page), Err(Failure::Unreachable), "{status}");
    }
    assert_eq!(read(405, "<h1>Not Allowed</h1>"), Err(Failure::NoUploads));
    assert_eq!(read(429, "Too fast.\n"), Err(Failure::Busy("Too fast.".into())));
    assert_eq!(read(403, "Altered.\n"), Err(Failure::Refused("Altered.".into())));

    let release = Exchange::new(1).seal(&grant(), None);
    assert_eq!(Progress::of_reply(200, release.as_bytes()), Ok(Progress::Replied));
    assert_eq!(Progress::of_reply(404, b""), Ok(Progress::Unknown));
}
