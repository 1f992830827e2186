//! Calls to an agency's host about requests without paper. `origin` is the agency's, or empty on
//! its own pages.

use attest::{
    encoding::{Hash, to_json},
    inbox::{
        Action, BROKER_KEYS_PATH, CLERKS_PATH, Call, Failure, Features, INBOX, Listing,
        MOST_IN_A_CALL, OFFER_PATH, Offer, PROGRESS, Progress, WITHDRAWALS,
    },
    keys::{self, SigningKey},
    sealed::{self, SealedRequest},
    withdrawal::WithdrawalSecret,
};
use futures_util::future::join3;
use serde::de::DeserializeOwned;

use crate::fetch::{self, Response};

/// The status with which a host says that it has had a request before.
const REPLAYED: u16 = 409;

/// What the agency can take, or `None` if its site cannot be reached.
pub async fn offer(origin: &str) -> Option<Offer> {
    // Every version lets other origins read its keys, so they show whether the site is there.
    let (keys, features, broker_keys) = join3(
        published(origin, keys::PATH),
        optional(origin, OFFER_PATH),
        optional(origin, BROKER_KEYS_PATH),
    )
    .await;
    let is_older = features == Features::default();
    keys.map(
        |keys| if is_older { Offer::default() } else { Offer::new(features, keys, broker_keys) },
    )
}

/// A site need not let other origins read its 404, which then looks like a lost request. So a file
/// counts as missing after a second try.
async fn optional<T: DeserializeOwned + Default>(origin: &str, path: &str) -> T {
    match published(origin, path).await {
        Some(value) => value,
        None => published(origin, path).await.unwrap_or_default(),
    }
}

/// The JSON at `path`, or the default if the site has no such file.
async fn published<T: DeserializeOwned + Default>(origin: &str, path: &str) -> Option<T> {
    let Response { status, body, .. } = fetch::get(&format!("{origin}{path}")).await?;
    if matches!(status, 403 | 404) {
        Some(T::default())
    } else {
        Failure::or_json(status, &body).ok()
    }
}

/// Puts a request in the agency's inbox. That it was there already is a success.
pub async fn send(origin: &str, request: &SealedRequest) -> Result<Progress, Failure> {
    let locator = request.locator();
    let reply = upload(origin, INBOX, &locator, request.as_bytes()).await?;
    if reply.status == REPLAYED {
        return progress(origin, &locator).await;
    }
    Failure::or_json(reply.status, &reply.body)
}

/// How far the request at `locator` has come.
pub async fn progress(origin: &str, locator: &Hash) -> Result<Progress, Failure> {
    let reply = fetch::get(&format!("{origin}{PROGRESS}{locator}")).await;
    let Response { status, body, .. } = reply.ok_or(Failure::Unreachable)?;
    Progress::of_reply(status, &body)
}

/// Shows the host a household's secret. This succeeds only if the host says that it has stored it.
pub async fn withdraw(
    origin: &str,
    locator: &Hash,
    secret: &WithdrawalSecret,
) -> Result<(), Failure> {
    let reply = upload(origin, WITHDRAWALS, locator, &secret.to_bytes()).await?;
    match Failure::or_json(reply.status, &reply.body)? {
        Progress::Withdrawn => Ok(()),
        _ => Err(Failure::Unreachable),
    }
}

async fn upload(
    origin: &str,
    folder: &str,
    locator: &Hash,
    body: &[u8],
) -> Result<Response, Failure> {
    if let Some(reply) = fetch::upload(&format!("{origin}{folder}{locator}"), body).await {
        return Ok(reply);
    }
    // A static host fails the browser's preflight, which looks like no reply at all.
    match offer(origin).await {
        Some(offer) if !offer.has_inbox() => Err(Failure::NoUploads),
        _ => Err(Failure::Unreachable),
    }
}

/// A desk's calls to its own host.
#[derive(Debug, Clone)]
pub struct Clerk {
    agency: String,
    key: SigningKey,
}

impl Clerk {
    /// The site must have published `key`.
    pub fn new(agency: &str, key: SigningKey) -> Self {
        Self { agency: agency.to_owned(), key }
    }

    /// The requests that wait, and the households' withdrawals.
    pub async fn list(&self) -> Result<Listing, Failure> {
        let reply = self.call(Action::List).await?;
        Failure::or_json(reply.status, &reply.body)
    }

    /// Those of these requests that still wait. The office then sees them as received.
    pub async fn fetch(&self, locators: &[Hash]) -> Result<Vec<SealedRequest>, Failure> {
        let mut requests = Vec::new();
        for batch in locators.chunks(MOST_IN_A_CALL) {
            let reply = self.call(Action::Fetch(batch.to_vec())).await?;
            let file = sealed::from_file(Failure::or_body(reply.status, &reply.body)?);
            requests.extend(file.or(Err(Failure::Unreachable))?.into_iter().flatten());
        }
        Ok(requests)
    }

    /// Takes these requests out of the inbox for good.
    pub async fn clear(&self, locators: &[Hash]) -> Result<(), Failure> {
        for batch in locators.chunks(MOST_IN_A_CALL) {
            let reply = self.call(Action::Clear(batch.to_vec())).await?;
            Failure::or_json::<()>(reply.status, &reply.body)?;
        }
        Ok(())
    }

    async fn call(&self, action: Action) -> Result<Response, Failure> {
        let call = to_json(&Call::sign(action, &self.agency, &self.key, crate::now()));
        fetch::post(CLERKS_PATH, call.as_bytes()).await.ok_or(Failure::Unreachable)
    }
}
