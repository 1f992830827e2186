//! Whether an agency's site can take requests without paper, and takes them from nobody else.

use anyhow::Result;
use attest::{
    encoding::{Hash, from_json, random_bytes},
    inbox::{BROKER_KEYS_PATH, CLERKS_PATH, Features, INBOX, OFFER_PATH, PROGRESS, WITHDRAWALS},
    inbox_key::PublishedKeys,
    keys::{self, KeySet},
};
use reqwest::{Method, StatusCode, header};
use site::manifest::Manifest;

use super::{Report, has_private_key};
use crate::client::{Remote, Reply};

const PASS_ON: &str = "Have any proxy pass /inbox, /inbox/, /withdrawals/ and /progress/ on to \
                       `attestry host`, with every method and with its headers unchanged.";

/// `wanted` is the office's keys, if `attestry.toml` names them.
pub(super) async fn examine(
    remote: &Remote,
    site: &Manifest,
    wanted: Option<&KeySet>,
    report: &mut Report,
) -> Result<()> {
    let name = &site.site;
    let offer = remote.get(OFFER_PATH).await?;
    let features = from_json::<Features>(&offer.body).ok().filter(|_| offer.status.is_success());
    let Some(features) = features else {
        report.note(
            "It takes only paper forms.".to_owned(),
            &format!("To take requests without paper, build {name} with this version."),
        );
        return Ok(());
    };
    let published = from_json::<PublishedKeys>(&remote.get(keys::PATH).await?.body);
    let publish = format!(
        "At the desk, save the public keys again. Then run `attestry publish dist/{name} --keys \
         jwks.json`."
    );
    match published {
        // The signing keys have their own finding.
        _ if report.keys.keys.is_empty() => {}
        Ok(keys) if keys.current_inbox().is_some() => {}
        Ok(_) => report.note("It has no inbox key, so it takes only paper.".to_owned(), &publish),
        Err(error) => report.fault(format!("In {}, {error}.", keys::PATH), &publish),
    }
    examine_broker_keys(remote, name, wanted, report).await?;
    if features.inbox {
        return examine_routes(remote, site, report).await;
    }
    report.note(
        "It has no inbox. Requests come by file or on paper, and a household must call to withdraw."
            .to_owned(),
        "For an inbox, set publishing = \"put\" and serve the site with `attestry host`.",
    );
    Ok(())
}

async fn examine_broker_keys(
    remote: &Remote,
    name: &str,
    wanted: Option<&KeySet>,
    report: &mut Report,
) -> Result<()> {
    let publish = format!(
        "Get the office's public keys, and run `attestry publish dist/{name} --broker-keys \
         office-keys.json`."
    );
    let reply = remote.get(BROKER_KEYS_PATH).await?;
    if has_private_key(&reply.body) {
        report.fault(
            format!("{BROKER_KEYS_PATH} holds a private key."),
            "Remove it now, and have the office replace that key.",
        );
    }
    let served = match from_json::<KeySet>(&reply.body) {
        _ if reply.status != StatusCode::OK => KeySet::default(),
        Ok(served) => served,
        Err(error) => {
            report.fault(format!("{BROKER_KEYS_PATH} is not a key set: {error}."), &publish);
            return Ok(());
        }
    };
    let is_trusted = |id| served.trusted(id).is_ok();
    if report.keys.keys.iter().any(|key| is_trusted(key.id())) {
        report.fault(
            "It lists one key as both its own and the office's, so one can sign for the other."
                .to_owned(),
            "Have the key's owner mark it compromised, and publish both sets again.",
        );
    }
    let is_behind = |wanted: &KeySet| {
        let is_known = |id| is_trusted(id) || served.compromised.contains(&id);
        !wanted.keys.iter().all(|key| is_known(key.id()))
            || wanted.compromised.iter().any(|id| is_trusted(*id))
    };
    if wanted.is_some_and(is_behind) {
        report.fault("Its list of the office's keys is out of date.".to_owned(), &publish);
    } else if !served.keys.iter().any(|key| is_trusted(key.id())) {
        report.note("It has no key of the office's, so it takes only paper.".to_owned(), &publish);
    }
    Ok(())
}

async fn examine_routes(remote: &Remote, site: &Manifest, report: &mut Report) -> Result<()> {
    let unused = Hash(random_bytes(&mut rand::rng()));
    let broker = site.broker_access().map(|(_, origin)| origin).unwrap_or_default();
    let is_open_to_broker = |reply: &Reply| {
        reply.headers.get(header::ACCESS_CONTROL_ALLOW_ORIGIN).is_some_and(|it| *it == *broker)
    };
    let mut unusable = Vec::new();
    for (method, folder) in
        [(Method::OPTIONS, INBOX), (Method::OPTIONS, WITHDRAWALS), (Method::GET, PROGRESS)]
    {
        let reply = remote.send(method, &format!("{folder}{unused}")).await?;
        if !reply.status.is_success() || !is_open_to_broker(&reply) {
            unusable.push(folder);
        }
    }
    if !unusable.is_empty() {
        report.fault(format!("The broker's pages cannot use {}.", unusable.join(", ")), PASS_ON);
    }
    for (method, route, path) in [
        (Method::PUT, INBOX, format!("{INBOX}{unused}")),
        (Method::PUT, WITHDRAWALS, format!("{WITHDRAWALS}{unused}")),
        (Method::POST, CLERKS_PATH, CLERKS_PATH.to_owned()),
    ] {
        let status = remote.send(method.clone(), &path).await?.status;
        if status != StatusCode::BAD_REQUEST {
            let what = format!("An empty {method} to {route} gives {status}, and not 400.");
            report.fault(what, PASS_ON);
        }
    }
    Ok(())
}
