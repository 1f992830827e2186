//! The service worker that opens a desk or a workbench while its host is down.

use attest::encoding::{Hash, to_json};
use serde_json::json;

use crate::{
    headers::SERVICE_WORKER,
    manifest::Manifest,
    pages::{Asset, Bundle, Role},
};

pub(crate) struct ServiceWorker {
    /// Holds a hash of all that the worker keeps, so each deployment has a worker of its own.
    pub path: String,
    pub script: String,
}

impl ServiceWorker {
    /// The worker that keeps the site's `page`, the files of `bundles` with the page's own first,
    /// and the `catalogs` of its languages.
    pub(crate) fn of(
        page: &[u8],
        manifest: &Manifest,
        bundles: &[&Bundle],
        catalogs: &[String],
    ) -> Self {
        let assets = || bundles.iter().flat_map(|bundle| bundle.0);
        let settings = json!({
            "assets": assets().map(Asset::path).chain(catalogs.iter().cloned()).collect::<Vec<_>>(),
            "entry": assets().find(|asset| asset.role == Role::Entry).map(Asset::path),
        });
        let script = format!("const SITE = {settings};\n{}", include_str!("service-worker.js"));
        // The page is kept with its headers, which follow from the manifest.
        let manifest = to_json(manifest);
        let kept = [script.as_bytes(), page, manifest.as_bytes()].concat();
        let version = Hash::of(kept).to_string();
        Self { path: format!("{SERVICE_WORKER}{}.js", &version[..16]), script }
    }
}
