//! Whether a site's server sends what [`Manifest::headers`] asks for, and nothing that it should not.

use std::collections::BTreeMap;

use anyhow::Result;
use attest::{
    encoding::{Hash, random_bytes},
    inbox::{BROKER_KEYS_PATH, OFFER_PATH},
    keys,
    protocol::FRAME_PATH,
    release,
};
use reqwest::{Method, StatusCode};
use screening::site::DEMO_OFFICE_KEY_PATH;
use site::{
    headers::{ASSETS, FileKind, NO_CLIENT_HINTS},
    manifest::Manifest,
    pack_path,
};

use super::Report;
use crate::client::{Remote, Reply};

const USE_OURS: &str = "Serve the site with its own nginx.conf or vercel.json, or with `attestry \
                        host`, and let no proxy change its headers.";
const CORS: &str = "Access-Control-Allow-Origin";

pub(super) async fn examine(remote: &Remote, site: &Manifest, report: &mut Report) -> Result<()> {
    let unused = release::path(&Hash(random_bytes(&mut rand::rng())));
    let mut paths = ["/", FRAME_PATH, keys::PATH, &unused].map(str::to_owned).to_vec();
    // An older site has no route for these, so its "not found" has other headers.
    if !site.is_broker() && remote.get(OFFER_PATH).await?.status.is_success() {
        // Paths are taken from the end, and a finding lists the site's own keys first.
        paths.splice(..0, [OFFER_PATH, BROKER_KEYS_PATH].map(str::to_owned));
    }
    paths.extend(site.packs.iter().map(pack_path));
    // By what is wrong, so that a header that is missing everywhere is one finding.
    let mut wrong = BTreeMap::<String, Vec<String>>::new();
    while let Some(path) = paths.pop() {
        let Some(route) = site.route(&path) else { continue };
        let reply = remote.get(&path).await?;
        if matches!(route, FileKind::Page | FileKind::Frame) {
            let html = String::from_utf8_lossy(&reply.body);
            paths.extend(html.split('"').filter(|it| it.starts_with(ASSETS)).map(str::to_owned));
        }
        for difference in differences(site, route, &reply) {
            wrong.entry(difference).or_default().push(path.replace(&unused, "/releases/…"));
        }
    }
    for (difference, paths) in wrong {
        report.fault(format!("{difference}: {}", paths.join(", ")), USE_OURS);
    }

    if site.is_broker() {
        if remote.get(DEMO_OFFICE_KEY_PATH).await?.status.is_success() {
            let what = "It serves a demo, whose office's key anyone can download.";
            report.fault(what.to_owned(), "Deploy a folder from `attestry build` in its place.");
        }
    } else {
        if remote.get("/demo/desk.json").await?.status.is_success() {
            let what = "It serves a demo, whose signing key anyone can download.";
            report.fault(what.to_owned(), "Deploy a folder from `attestry build` in its place.");
        }
        if remote.get(&format!("/{}/", release::FOLDER)).await?.status.is_success() {
            report.fault("It lists its releases folder.".to_owned(), USE_OURS);
        }
        if remote.send(Method::PUT, &unused).await?.status.is_success() {
            let what = format!("It let a stranger upload an empty file, as {unused}.");
            report
                .fault(what, "Delete the file. Put uploads behind a password, as nginx.conf does.");
        }
    }
    Ok(())
}

fn differences(site: &Manifest, route: FileKind, reply: &Reply) -> Vec<String> {
    match (route, reply.status) {
        (FileKind::Keys | FileKind::Release, StatusCode::NOT_FOUND) => {}
        (FileKind::Release, status) => {
            return vec![format!("A missing file gives {status}, not 404")];
        }
        (_, StatusCode::OK) => {}
        (_, status) => return vec![format!("The server answers {status}")],
    }
    let sent = |name: &str| {
        let values = reply.headers.get_all(name).iter().filter_map(|value| value.to_str().ok());
        values.collect::<Vec<_>>().join(", ")
    };
    let mut wanted = site.headers(Some(route));
    if reply.status == StatusCode::OK {
        wanted.push(("Content-Type", route.content_type().to_owned()));
    }
    let mut differences = Vec::new();
    for (name, value) in wanted {
        let sent = sent(name);
        if sent.is_empty() {
            differences.push(format!("The header {name} is missing"));
        } else if !satisfies(name, &sent, &value) {
            differences.push(format!("{name} is \"{sent}\" and should be \"{value}\""));
        }
    }
    if route != FileKind::Keys && !["", &site.origin.to_string()].contains(&sent(CORS).as_str()) {
        differences.push(format!("{CORS} lets other sites read more than the keys"));
    }
    differences
}

fn satisfies(name: &str, sent: &str, wanted: &str) -> bool {
    match name {
        // An organisation's own policy may well be stricter.
        "Strict-Transport-Security" => true,
        "Cache-Control" => wanted.split(", ").all(|directive| sent.contains(directive)),
        "Content-Type" => sent.split(';').next() == wanted.split(';').next(),
        // A site that an earlier version built is as safe, and only polls with more bytes.
        "Permissions-Policy" => [wanted, wanted.trim_end_matches(NO_CLIENT_HINTS)].contains(&sent),
        _ => sent == wanted,
    }
}
