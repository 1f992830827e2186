//! Requests without paper at `attestry host`: the inbox, its clerks, and households' withdrawals.

use std::fs;

use attest::{
    encoding::{Hash, to_json},
    inbox::{
        Action, BROKER_KEYS_PATH, CLERKS_PATH, Call, Failure, Features, INBOX, Listing, OFFER_PATH,
        PROGRESS, Progress, WITHDRAWALS,
    },
    inbox_key::{InboxKey, InboxSecret, PublishedKeys},
    keys::{KeySet, SigningKey},
    release::{self, ReleaseFile},
    request::Request,
    sealed::{self, SealedRequest},
    submission::{Identity, Mark, Role, Signature, SignedForm, Submission},
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};
use attestry::now;
use reqwest::Method;

use crate::{
    host::HOST,
    office::{Office, Serving, http, mentions},
    releases::{is_published, new_key, request, revenue, seal},
};

const BROKER: &str = "http://broker.localhost:8080";

/// Revenue's built site, with its own keys and the office's published.
pub(crate) struct Agency {
    pub(crate) office: Office,
    pub(crate) key: SigningKey,
    office_key: SigningKey,
}

impl Agency {
    pub(crate) fn new() -> Self {
        let (office, key) = revenue();
        let office_key = new_key(1);
        office.write("jwks.json", to_json(&PublishedKeys::of(&key)));
        office.write("office-keys.json", to_json(&KeySet::of(&office_key)));
        office.run("publish dist/revenue --keys jwks.json --broker-keys office-keys.json");
        Self { office, key, office_key }
    }

    pub(crate) fn seal(&self, request: &Request) -> SealedRequest {
        self.seal_with(request, &self.office_key)
    }

    fn seal_with(&self, request: &Request, key: &SigningKey) -> SealedRequest {
        let signature = Signature::new(Role::Applicant, "Ada Example", Mark::Typed("Ada".into()));
        let form = SignedForm::new("I agree.".into(), "en", vec![signature], now(), "Dana");
        let identity = Identity::new("Ada Example", request.terms.screening_date);
        let submission = Submission::new(request.clone(), identity, form);
        let inbox = InboxSecret::of(&self.key);
        SealedRequest::seal(&submission, inbox.public(), key, &mut rand::rng()).unwrap()
    }

    pub(crate) async fn call(&self, host: &Serving, action: Action) -> Vec<u8> {
        let call = to_json(&Call::sign(action, "revenue", &self.key, now()));
        let (status, body) = send(host, Method::POST, CLERKS_PATH, call.as_bytes()).await;
        Failure::or_body(status, &body).unwrap().to_vec()
    }

    pub(crate) async fn list(&self, host: &Serving) -> Listing {
        serde_json::from_slice(&self.call(host, Action::List).await).unwrap()
    }
}

pub(crate) fn household() -> (Request, WithdrawalSecret) {
    let secret = HouseholdSecret::generate(&mut rand::rng()).for_agency("revenue", 0);
    (request().committed_to(&secret), secret)
}

async fn send(host: &Serving, method: Method, path: &str, body: &[u8]) -> (u16, Vec<u8>) {
    let request = http().request(method, host.origin.clone() + path).body(body.to_vec());
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.bytes().await.unwrap().into())
}

/// The status and the text of the reply to a `PUT`.
pub(crate) async fn put(host: &Serving, folder: &str, at: &Hash, body: &[u8]) -> (u16, String) {
    let (status, body) = send(host, Method::PUT, &format!("{folder}{at}"), body).await;
    (status, String::from_utf8(body).unwrap())
}

pub(crate) async fn deliver(host: &Serving, request: &SealedRequest) -> u16 {
    put(host, INBOX, &request.locator(), request.as_bytes()).await.0
}

pub(crate) async fn withdraw(host: &Serving, request: &Request, secret: &WithdrawalSecret) -> u16 {
    put(host, WITHDRAWALS, &request.locator(), &secret.to_bytes()).await.0
}

async fn publish(host: &Serving, file: &ReleaseFile) -> u16 {
    put(host, "/releases/", &file.locator(), file.as_bytes()).await.0
}

pub(crate) async fn read_release(host: &Serving, request: &Request) -> (u16, Vec<u8>) {
    send(host, Method::GET, &release::path(&request.locator()), b"").await
}

pub(crate) async fn progress(host: &Serving, request: &Request) -> Progress {
    let path = format!("{PROGRESS}{}", request.locator());
    let (status, body) = send(host, Method::GET, &path, b"").await;
    Progress::of_reply(status, &body).unwrap()
}

#[tokio::test]
async fn a_request_goes_from_the_office_to_a_clerk_and_cannot_be_sent_again() {
    let agency = Agency::new();
    let host = agency.office.serve(HOST);
    let (first, second) = (household().0, request());
    assert_eq!(progress(&host, &first).await, Progress::Unknown);
    let sealed = agency.seal(&first);
    assert_eq!(deliver(&host, &sealed).await, 200);
    assert_eq!(deliver(&host, &agency.seal(&second)).await, 200);
    assert_eq!(progress(&host, &first).await, Progress::Waiting);
    assert_eq!(deliver(&host, &agency.seal(&first)).await, 409);

    // What the host acknowledged survives its being killed.
    drop(host);
    let host = agency.office.serve(HOST);
    let waiting = async || -> Vec<_> {
        agency.list(&host).await.waiting.iter().map(|it| it.locator).collect()
    };
    assert_eq!(waiting().await, [first.locator(), second.locator()]);
    let fetched = agency.call(&host, Action::Fetch(vec![first.locator(), Hash::default()])).await;
    assert_eq!(sealed::from_file(&fetched).unwrap(), [Ok(sealed.clone())]);
    assert_eq!(progress(&host, &first).await, Progress::Received);

    agency.call(&host, Action::Clear(vec![first.locator()])).await;
    let (status, reason) = put(&host, INBOX, &first.locator(), sealed.as_bytes()).await;
    assert_eq!(status, 409);
    mentions(&reason, &["it has been received before"]);
    assert_eq!(waiting().await, [second.locator()]);
    assert_eq!(publish(&host, &seal(&first, None, &agency.key)).await, 204);
    assert_eq!(progress(&host, &first).await, Progress::Replied);
}

#[tokio::test]
async fn the_inbox_takes_only_what_its_broker_signed_and_says_why_not() {
    let agency = Agency::new();
    let host = agency.office.serve(HOST);
    let asked = request();
    let good = agency.seal(&asked).as_bytes().to_vec();
    let mut altered = good.clone();
    altered[500] ^= 1;
    let sealed = |request: Request| (request.locator(), agency.seal(&request).as_bytes().to_vec());
    let here = |body: Vec<u8>| (asked.locator(), body);
    for ((locator, body), status, reason) in [
        (here(asked.to_bytes()), 400, "not a request that an office has signed"),
        (here(Vec::new()), 400, "not a request that an office has signed"),
        (here(altered), 403, "changed after the office signed it"),
        (here(agency.seal_with(&asked, &new_key(1)).as_bytes().into()), 403, "has not agreed"),
        (here(agency.seal_with(&asked, &agency.key).as_bytes().into()), 403, "has not agreed"),
        (sealed(Request { expires: now(), ..request() }), 400, "it has expired"),
        (sealed(Request { agency: "health".into(), ..request() }), 400, "for another agency"),
        ((Hash::default(), good.clone()), 400, "the address of another request"),
        (here(vec![0; sealed::LARGEST + 1]), 413, "larger than 128 KiB"),
    ] {
        let reply = put(&host, INBOX, &locator, &body).await;
        assert_eq!(reply.0, status, "{reason}");
        mentions(&reply.1, &["The request was refused", reason]);
    }

    let disowned = vec![agency.office_key.public().id()];
    let keys = KeySet { compromised: disowned, ..KeySet::of(&new_key(2)) };
    agency.office.write("new-keys.json", format!("\u{feff}{}\r\n", to_json(&keys)));
    agency.office.run("publish dist/revenue --broker-keys new-keys.json");
    agency.office.run("publish dist/revenue --broker-keys office-keys.json");
    let (status, reason) = put(&host, INBOX, &asked.locator(), &good).await;
    assert_eq!(status, 403);
    mentions(&reason, &["marked compromised"]);
    assert_eq!(agency.list(&host).await, Listing::default());
}

#[tokio::test]
async fn only_the_agencys_clerks_can_list_the_inbox() {
    let agency = Agency::new();
    let host = agency.office.serve(HOST);
    let sealed = agency.seal(&request());
    assert_eq!(deliver(&host, &sealed).await, 200);
    let call = |name, key, at| to_json(&Call::sign(Action::List, name, key, at));
    for (body, status, reason) in [
        (String::new(), 400, "not a call that a desk has signed"),
        (call("revenue", &agency.office_key, now()), 403, "has not published"),
        (call("health", &agency.key, now()), 403, "signature does not match"),
        (call("revenue", &agency.key, now().plus_seconds(-600)), 403, "clock"),
    ] {
        let reply = send(&host, Method::POST, CLERKS_PATH, body.as_bytes()).await;
        assert_eq!(reply.0, status, "{reason}");
        mentions(str::from_utf8(&reply.1).unwrap(), &[reason]);
    }
    let locator = sealed.locator();
    for (path, status) in [
        (CLERKS_PATH.to_owned(), 405),
        (INBOX.to_owned(), 404),
        (format!("{INBOX}{locator}"), 405),
        (format!("/releases/.inbox/waiting/{locator}"), 404),
    ] {
        assert_eq!(send(&host, Method::GET, &path, b"").await.0, status, "{path}");
    }
}

#[tokio::test]
async fn the_households_secret_ends_a_release_for_good_and_a_wrong_one_ends_nothing() {
    let agency = Agency::new();
    let host = agency.office.serve(HOST);
    let (asked, secret) = household();
    let grant = seal(&asked, None, &agency.key);
    assert_eq!(publish(&host, &grant).await, 204);

    assert_eq!(withdraw(&host, &asked, &household().1).await, 403);
    for junk in [&b""[..], &asked.to_bytes(), &[0; 5000]] {
        assert_eq!(put(&host, WITHDRAWALS, &asked.locator(), junk).await.0, 400);
    }
    assert_eq!(read_release(&host, &asked).await, (200, grant.as_bytes().to_vec()));
    assert!(agency.list(&host).await.withdrawn.is_empty());

    for _ in 0..2 {
        assert_eq!(withdraw(&host, &asked, &secret).await, 200);
    }
    let gone = (410, secret.to_bytes());
    assert_eq!(read_release(&host, &asked).await, gone);
    assert_eq!(progress(&host, &asked).await, Progress::Withdrawn);
    let listed = agency.list(&host).await.withdrawn;
    assert!(listed.len() == 1 && listed[0].commitment.covers(&asked.locator()));
    // A frame that holds the grant asks only whether it has changed.
    let poll = http().get(host.origin.clone() + &release::path(&asked.locator()));
    let poll = poll.header("if-none-match", format!("\"{}\"", grant.hash()));
    assert_eq!(poll.send().await.unwrap().status(), 410);

    // The desk's own file is kept though it names no predecessor that the host has.
    let unseen = seal(&asked, Some(&grant), &agency.key);
    let later = seal(&asked, Some(&unseen), &agency.key);
    assert_eq!(publish(&host, &later).await, 204);
    assert_eq!(publish(&host, &grant).await, 409);
    assert!(is_published(&agency.office, &later));

    drop(host);
    agency.office.run("build --site revenue");
    agency.office.run("publish dist/revenue --prune");
    let host = agency.office.serve(HOST);
    assert_eq!(read_release(&host, &asked).await, gone);
}

#[tokio::test]
async fn a_withdrawal_also_ends_requests_that_the_host_has_yet_to_see() {
    let agency = Agency::new();
    let host = agency.office.serve(HOST);
    let (on_handout, secret) = household();
    assert_eq!(withdraw(&host, &on_handout, &secret).await, 200);

    let corrected = request().committed_to(&secret);
    let sealed = agency.seal(&corrected);
    let reply = put(&host, INBOX, &corrected.locator(), sealed.as_bytes()).await;
    assert_eq!(reply, (200, to_json(&Progress::Withdrawn)));
    for asked in [on_handout, corrected] {
        assert_eq!(publish(&host, &seal(&asked, None, &agency.key)).await, 204);
        assert_eq!(read_release(&host, &asked).await, (410, secret.to_bytes()));
    }
}

#[tokio::test]
async fn only_the_brokers_pages_may_use_the_inbox_from_a_browser() {
    let agency = Agency::new();
    let host = agency.office.serve(HOST);
    let at = |folder: &str| format!("{folder}{}", Hash::default());
    for (method, path, readers) in [
        (Method::OPTIONS, at(INBOX), Some(BROKER)),
        (Method::PUT, at(WITHDRAWALS), Some(BROKER)),
        (Method::GET, at(PROGRESS), Some(BROKER)),
        (Method::GET, OFFER_PATH.to_owned(), Some("*")),
        (Method::GET, BROKER_KEYS_PATH.to_owned(), Some("*")),
        (Method::OPTIONS, CLERKS_PATH.to_owned(), None),
    ] {
        let request = http().request(method, host.origin.clone() + &path);
        let response = request.header("origin", "http://stranger.localhost").send().await.unwrap();
        let header = |name| response.headers().get(name).map(|value| value.to_str().unwrap());
        assert_eq!(header("access-control-allow-origin"), readers, "{path}");
        assert_eq!(header("cache-control"), Some("no-store"), "{path}");
    }
}

#[tokio::test]
async fn a_site_that_takes_no_uploads_says_so() {
    let agency = Agency::new();
    let (office, offer_file) = (&agency.office, format!("dist/revenue{OFFER_PATH}"));
    let host = office.serve(HOST);
    let has_inbox = async || {
        let (status, body) = send(&host, Method::GET, OFFER_PATH, b"").await;
        Failure::or_json::<Features>(status, &body).map(|features| features.inbox)
    };
    assert_eq!(has_inbox().await, Ok(true));
    // A static host would serve this file as it is.
    assert_eq!(office.json(&offer_file)["inbox"], false);

    let (asked, secret) = household();
    let refuses = async || {
        let (status, reason) = put(&host, WITHDRAWALS, &asked.locator(), &secret.to_bytes()).await;
        mentions(&reason, &["takes no uploads", "call the agency"]);
        assert_eq!(Failure::or_body(status, reason.as_bytes()), Err(Failure::NoUploads));
        assert_eq!(deliver(&host, &agency.seal(&asked)).await, 405);
    };
    office.edit("attestry.toml", "publishing = \"put\"", "publishing = \"files\"");
    office.run("build --site revenue");
    assert_eq!(has_inbox().await, Ok(false));
    refuses().await;

    // A folder that an older version built has a desk that would never look in the inbox.
    fs::remove_file(office.path(&offer_file)).unwrap();
    assert!(has_inbox().await.is_err());
    refuses().await;
}

#[test]
fn inbox_keys_are_published_with_their_signing_keys_and_go_with_them() {
    let Agency { office, key, .. } = Agency::new();
    let publish = |keys: &PublishedKeys| {
        office.write("jwks.json", to_json(keys));
        office.run("publish dist/revenue --keys jwks.json");
        let served = office.json("dist/revenue/.well-known/jwks.json");
        let served: PublishedKeys = serde_json::from_value(served).unwrap();
        (served.inbox.len(), served.current_inbox().map(InboxKey::signing_key))
    };
    // A desk of an older version saves no inbox key.
    assert_eq!(publish(&PublishedKeys::new(KeySet::of(&key), [])), (1, Some(key.public().id())));
    let newer = new_key(2);
    let mut keys = PublishedKeys::of(&newer);
    assert_eq!(publish(&keys), (2, Some(newer.public().id())));
    keys.signing.compromised.push(key.public().id());
    assert_eq!(publish(&keys), (1, Some(newer.public().id())));
}

#[test]
fn the_offices_keys_and_the_agencys_cannot_be_mixed_up() {
    let Agency { office, .. } = Agency::new();
    let refusal = |flags: &str| office.refuses(&format!("publish dist/revenue {flags}"));
    mentions(&refusal("--keys office-keys.json"), &["a key of the office's", "--broker-keys"]);
    mentions(&refusal("--broker-keys jwks.json"), &["has an agency's keys"]);
    mentions(&refusal("--broker-keys attestry.toml"), &["is not an office-keys.json"]);

    office.edit("attestry.toml", "\n[broker]\n", "\n[broker]\nkeys = \"office-keys.json\"\n");
    office.run("build --site health --site broker");
    let served = office.json(&format!("dist/health{BROKER_KEYS_PATH}"));
    assert_eq!(served, office.json("office-keys.json"));
    assert!(!office.path("dist/broker/.well-known/jwks.json").exists());
}
