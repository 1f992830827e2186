//! A site's headers and routes as Vercel reads them.

use attest::release;
use serde_json::{Value, json};

use crate::{
    headers::{FileKind, Header, PROGRESS, Paths, file_of},
    manifest::Manifest,
};

fn headers_of(manifest: &Manifest, route: FileKind) -> Vec<Header> {
    let mut headers = manifest.headers(Some(route));
    headers.push(("Content-Type", route.content_type().to_owned()));
    if route != FileKind::Keys {
        // Vercel allows every origin to read a static file unless it is told otherwise.
        headers.push(("Access-Control-Allow-Origin", manifest.origin.to_string()));
    }
    headers
}

/// The headers at an agency's [`PROGRESS`], and where its requests go.
fn progress(manifest: &Manifest) -> Option<(Vec<Header>, String)> {
    let mut headers = manifest.headers(None);
    headers.push(manifest.broker_access()?);
    let releases = (manifest.releases_origin.as_ref())
        .map_or_else(|| format!("/{}", release::FOLDER), ToString::to_string);
    Some((headers, format!("{releases}/$1")))
}

fn rule(source: &str, headers: Vec<Header>) -> Value {
    let headers: Vec<_> =
        headers.into_iter().map(|(key, value)| json!({ "key": key, "value": value })).collect();
    json!({ "source": source, "headers": headers })
}

/// The `vercel.json` of a site's folder, for `vercel deploy`.
pub(crate) fn project(manifest: &Manifest) -> Value {
    let (mut rules, mut redirects) = (Vec::new(), Vec::new());
    for (route, paths) in manifest.served() {
        let source = match paths {
            Paths::Exactly(path) => path.to_owned(),
            other => other.pattern(),
        };
        rules.push(rule(&source, headers_of(manifest, route)));
        // Vercel also serves a page under these names, where it would lack its headers.
        let file = format!("/{}", file_of(&source));
        let aliases = [&file, source.trim_end_matches('/')].into_iter();
        for alias in aliases.filter(|alias| ![&source[..], ""].contains(alias)) {
            redirects.push(json!({ "source": alias, "destination": source }));
        }
    }
    let mut rewrites: Vec<_> = (manifest.releases_origin.iter())
        .map(|origin| {
            let source = FileKind::Release.paths().pattern();
            json!({ "source": source, "destination": format!("{origin}/$1") })
        })
        .collect();
    if let Some((headers, destination)) = progress(manifest) {
        rules.push(rule(&PROGRESS.pattern(), headers));
        rewrites.push(json!({ "source": PROGRESS.pattern(), "destination": destination }));
    }
    json!({ "framework": null, "headers": rules, "redirects": redirects, "rewrites": rewrites })
}

/// The `vercel.json` of a `releases` folder that is a deployment of its own.
pub(crate) fn releases_project(manifest: &Manifest) -> Value {
    json!({ "framework": null, "headers": [rule("/(.*)", headers_of(manifest, FileKind::Release))] })
}

/// The `config.json` of Vercel's Build Output API, for a build that runs on Vercel. A
/// `vercel.json` is read before the build starts, so it could not depend on which site is built.
pub(crate) fn build_output(manifest: &Manifest) -> Value {
    let as_map = |headers: Vec<Header>| -> Value { headers.into_iter().collect() };
    let served = manifest.served().map(|(route, paths)| {
        let destination = match (paths, &manifest.releases_origin) {
            (Paths::Exactly(path), _) => format!("/{}", file_of(path)),
            (Paths::Located(_), Some(origin)) => format!("{origin}/$1"),
            (Paths::Named(folder, _) | Paths::Located(folder), _) => format!("{folder}$1"),
        };
        json!({
            "src": format!("^{}$", paths.pattern()),
            "dest": destination,
            "headers": as_map(headers_of(manifest, route)),
        })
    });
    let progress = progress(manifest).map(|(headers, destination)| {
        let source = format!("^{}$", PROGRESS.pattern());
        json!({ "src": source, "dest": destination, "headers": as_map(headers) })
    });
    let refusal = json!({
        "src": "^/.*$", "dest": "/404", "status": 404, "headers": as_map(manifest.headers(None)),
    });
    json!({ "version": 3, "routes": served.chain(progress).chain([refusal]).collect::<Vec<_>>() })
}
