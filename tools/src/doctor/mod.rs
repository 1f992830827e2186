//! Checks deployed sites against `attestry.toml`, and says how to fix what differs.

mod inbox;
mod origin_trial;
mod responses;
mod team;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use attest::keys::{self, KeySet};
use reqwest::StatusCode;
use site::{
    Project, Rules, Site, folder,
    manifest::{self, BROKER, Manifest},
};

use crate::{client::Remote, now};

/// Something to mend, or only to know about.
pub(crate) struct Finding {
    pub(crate) is_fault: bool,
    pub(crate) what: String,
    pub(crate) fix: String,
}

/// What was learnt about one site.
#[derive(Default)]
pub(crate) struct Report {
    pub(crate) findings: Vec<Finding>,
    published: Option<Manifest>,
    keys: KeySet,
}

impl Report {
    fn fault(&mut self, what: String, fix: &str) {
        self.findings.push(Finding { is_fault: true, what, fix: fix.to_owned() });
    }

    fn note(&mut self, what: String, fix: &str) {
        self.findings.push(Finding { is_fault: false, what, fix: fix.to_owned() });
    }
}

/// A report for each of the sites called `names`.
pub(crate) async fn examine(
    project: &Project,
    names: &[String],
) -> Result<BTreeMap<String, Report>> {
    let (rules, mut reports) = (project.rules()?, BTreeMap::new());
    let office_keys = project.config.broker.keys.as_ref().map(|file| project.folder.join(file));
    let office_keys = office_keys.as_deref().map(folder::read_keys).transpose()?;
    for name in names {
        let wanted = Site::manifest(&project.config, &rules, name)?;
        let mut report = Report::default();
        origin_trial::examine(&wanted, now(), &mut report);
        if let Err(error) = examine_site(&wanted, &rules, office_keys.as_ref(), &mut report).await {
            report.fault(
                format!("{error:#}"),
                &format!(
                    "Check the name, the certificate and the server, and that it serves the whole \
                     of dist/{name}, with its .well-known folder, and does not redirect."
                ),
            );
        }
        reports.insert(name.clone(), report);
    }
    compare_sites(&mut reports);
    Ok(reports)
}

async fn examine_site(
    wanted: &Manifest,
    rules: &Rules,
    office_keys: Option<&KeySet>,
    report: &mut Report,
) -> Result<()> {
    let remote = Remote::new(&wanted.origin)?;
    let published = Manifest::from_json(&remote.file(manifest::PATH).await?)
        .with_context(|| format!("cannot read {}", manifest::PATH))?;
    if published.site != wanted.site {
        let (found, name) = (&published.site, &wanted.site);
        report.fault(format!("This is the site of {found}."), &format!("Deploy dist/{name} here."));
        return Ok(());
    }
    compare_manifests(wanted, &published, report);
    // A site that was built for other origins would differ in most headers, for that one reason.
    responses::examine(&remote, &published, report).await?;
    if wanted.is_broker() {
        for warning in rules.warnings(now().day()) {
            report.note(warning, "Update its figures. Until then its results carry a warning.");
        }
    } else {
        examine_keys(&remote, &wanted.site, report).await?;
        inbox::examine(&remote, &published, office_keys, report).await?;
    }
    team::examine(&remote, &wanted.site, report).await?;
    report.published = Some(published);
    Ok(())
}

fn compare_manifests(wanted: &Manifest, published: &Manifest, report: &mut Report) {
    let rebuild = format!("Run `attestry build --site {}` and deploy it.", wanted.site);
    let own = [(&wanted.site, &wanted.origin, Some(&published.origin))];
    let peers = wanted.peers.iter().map(|(name, origin)| (name, origin, published.peers.get(name)));
    for (name, origin, built) in own.into_iter().chain(peers) {
        if built != Some(origin) {
            let built = built.map_or_else(|| "no origin".to_owned(), ToString::to_string);
            report.fault(format!("It was built with {name} at {built}, not {origin}."), &rebuild);
        }
    }
    for pack in wanted.packs.iter().filter(|pack| !published.packs.contains(pack)) {
        report.fault(format!("It does not support the pack {pack}."), &rebuild);
    }
    if published.origin_trial_tokens != wanted.origin_trial_tokens {
        report.fault("It was built with other origin-trial tokens.".to_owned(), &rebuild);
    } else if wanted.origin_trial_tokens.is_empty() && !wanted.origin.is_loopback() {
        report.note(
            "It has no origin-trial token, so browsers use the fallback transport.".to_owned(),
            "For native WebMCP, register the origin with Chrome and set origin_trial_tokens.",
        );
    }
}

async fn examine_keys(remote: &Remote, name: &str, report: &mut Report) -> Result<()> {
    let publish = format!(
        "At the desk, save the public keys. Then run `attestry publish dist/{name} --keys jwks.json`."
    );
    let reply = remote.get(keys::PATH).await?;
    if has_private_key(&reply.body) {
        report.fault(
            format!("{} holds a private key.", keys::PATH),
            "Remove it now, mark that key compromised at the desk, and publish the new keys.",
        );
    }
    // From the bytes, as a page reads it: a `Value` has already dropped any repeated key.
    match attest::encoding::from_json::<KeySet>(&reply.body) {
        _ if reply.status != StatusCode::OK => {
            report.fault(format!("It publishes no keys ({}).", reply.status), &publish);
        }
        Ok(set) if set.keys.iter().any(|key| set.trusted(key.id()).is_ok()) => report.keys = set,
        Ok(_) => report.fault("It publishes no key that can be trusted.".to_owned(), &publish),
        Err(error) => report.fault(format!("{} is not a key set: {error}.", keys::PATH), &publish),
    }
    Ok(())
}

fn has_private_key(set: &[u8]) -> bool {
    let json: serde_json::Value = serde_json::from_slice(set).unwrap_or_default();
    json["keys"].as_array().into_iter().flatten().any(|key| key.get("d").is_some())
}

/// What can be wrong between sites that are each in order.
fn compare_sites(reports: &mut BTreeMap<String, Report>) {
    let broker = reports.get(BROKER).and_then(|report| report.published.as_ref());
    let current = broker.and_then(|broker| broker.packs.first()).cloned();
    let mut owners = BTreeMap::new();
    for (name, report) in reports {
        if let (Some(pack), Some(published)) = (&current, &report.published)
            && !published.packs.contains(pack)
        {
            report.fault(
                format!("It lacks {pack}, so the broker cannot use its newest rules."),
                "Build it with the broker's version of the pack, and deploy it.",
            );
        }
        let shared =
            report.keys.keys.iter().find_map(|key| {
                owners.insert(key.id(), name.clone()).filter(|other| other != name)
            });
        if let Some(other) = shared {
            report.fault(
                format!("It publishes the same key as {other}, so each can sign for the other."),
                "Publish only the keys of this agency's own desk.",
            );
        }
    }
}
