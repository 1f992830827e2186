//! An agency with a built site, and the releases that its desk would sign.

use attest::{
    encoding::to_json,
    keys::{KeySet, SigningKey},
    release::{Decision, Link, ReleaseFile},
    request::{CaseId, PackId, Request, RequestSecret, Scope, Terms},
};
use attestry::now;

use crate::office::Office;

pub(crate) fn new_key(generation: u32) -> SigningKey {
    SigningKey::generate(generation, &mut rand::rng())
}

/// An office with Revenue's site in `dist/revenue`, and the key that the site publishes.
pub(crate) fn revenue() -> (Office, SigningKey) {
    let (office, key) = (Office::new(), new_key(1));
    office.run("init");
    office.run("build --site revenue");
    publish_key(&office, "revenue", &key);
    (office, key)
}

pub(crate) fn publish_key(office: &Office, agency: &str, key: &SigningKey) {
    office.write("jwks.json", to_json(&KeySet::of(key)));
    office.run(&format!("publish dist/{agency} --keys jwks.json"));
}

pub(crate) fn request() -> Request {
    let (_, key) = RequestSecret::generate(&mut rand::rng());
    Request {
        key,
        case_id: CaseId::random(&mut rand::rng()),
        agency: "revenue".to_owned(),
        pack: PackId::new("any", &attest::encoding::Hash::default()),
        terms: Terms::for_household(1, now().day()),
        scope: Scope(1),
        expires: now().plus_days(1),
        check: key.identity_check("Ada Example", now().day()),
    }
}

/// A host cannot see inside a file, so the decision makes no difference to it.
pub(crate) fn seal(
    request: &Request,
    after: Option<&ReleaseFile>,
    key: &SigningKey,
) -> ReleaseFile {
    ReleaseFile::seal(request, &Decision::Withdrawn, after, key, now(), &mut rand::rng()).unwrap()
}

/// A file as a desk signs it while `unpublished` waits: later than that one, but naming the file
/// that the desk last saw on the host as its predecessor.
pub(crate) fn seal_past(
    request: &Request,
    on_host: &ReleaseFile,
    unpublished: &ReleaseFile,
    key: &SigningKey,
) -> ReleaseFile {
    let link = Some(Link { after: unpublished.sequence(), replaces: on_host.hash() });
    ReleaseFile::seal_after(request, &Decision::Withdrawn, link, key, now(), &mut rand::rng())
        .unwrap()
}

/// Where Revenue's site keeps the file.
pub(crate) fn stored_at(file: &ReleaseFile) -> String {
    format!("dist/revenue/releases/{}", file.locator())
}

pub(crate) fn is_published(office: &Office, file: &ReleaseFile) -> bool {
    std::fs::read(office.path(&stored_at(file))).is_ok_and(|bytes| bytes == file.as_bytes())
}
