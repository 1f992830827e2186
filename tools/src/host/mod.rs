//! Serves one site with its headers, and takes its desk's releases, its inbox's requests and
//! withdrawals, and its team's work.

mod bucket;
mod compression;
mod conditional;
mod files;
mod folder_objects;
mod inbox;
mod listed;
mod rate;
pub mod releases;
mod routes;
pub mod server;
mod team;
mod upload;

use std::{io, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use attest::{
    encoding::Hash,
    inbox::{BROKER_KEYS_PATH, Features, OFFER_PATH},
    keys::{self, KeySet},
};
use axum::Router;
use reqwest::Url;
use serde::de::DeserializeOwned;
use site::{
    Site,
    headers::file_of,
    manifest::{self, Manifest},
    offer::BuiltOffer,
};
use sync::TeamKey;
use tokio::task::spawn_blocking;
use tracing::warn;

pub(crate) use self::routes::add_headers;
use self::{
    bucket::Bucket,
    files::Files,
    inbox::Inbox,
    rate::RateLimit,
    releases::{Releases, SharedReleases},
    team::{Served, TeamHost},
};

/// Answers 200 while the site's files and releases can be read, and otherwise 503.
pub const HEALTH_PATH: &str = "/healthz";
/// While a store is down, thousands of requests a second fail for the same reason.
const FAILURES_LOGGED_PER_MINUTE: u32 = 60;

pub struct Host {
    manifest: Manifest,
    files: Files,
    /// The broker has none.
    releases: Option<Releases>,
    /// With `--store`, this has the releases in place of the folder.
    shared: Option<SharedReleases>,
    /// The broker's stays empty, since no route leads to it.
    inbox: Inbox,
    team: Arc<TeamHost>,
    serves_any_team: bool,
    upload_timeout: Duration,
    failure_log: RateLimit<()>,
}

impl Host {
    /// The site that was built into `folder`.
    pub fn open(folder: &Path) -> Result<Self> {
        let files = Files::Folder(folder.canonicalize().unwrap_or_default());
        Self::new(Manifest::read(folder)?, files, folder)
    }

    /// A site that was never written out. Only its releases are kept, under `folder`.
    pub fn in_memory(site: Site, folder: &Path) -> Result<Self> {
        Self::new(site.manifest, Files::Memory(site.files), folder)
    }

    fn new(manifest: Manifest, files: Files, folder: &Path) -> Result<Self> {
        let releases = (!manifest.is_broker()).then(|| Releases::at(folder)).transpose()?;
        if let Some(Err(error)) = releases.as_ref().map(Releases::prepare_to_write) {
            warn!("Cannot write to the releases folder, so uploads will be refused: {error}");
        }
        Ok(Self {
            manifest,
            files,
            releases,
            shared: None,
            inbox: Inbox::in_folder(folder)?,
            team: Arc::new(TeamHost::in_folder(folder)?),
            serves_any_team: false,
            upload_timeout: server::CLIENT_TIMEOUT,
            failure_log: RateLimit::per_minute(FAILURES_LOGGED_PER_MINUTE),
        })
    }

    /// Keeps the work of any team, with no key published. Only a demonstration does this.
    pub(crate) fn serving_any_team(self) -> Self {
        Self { serves_any_team: true, ..self }
    }

    /// Sets how long the body of an upload may take to arrive.
    #[must_use]
    pub fn with_upload_timeout(self, upload_timeout: Duration) -> Self {
        Self { upload_timeout, ..self }
    }

    /// Keeps the releases and the team's work in the object store at `url`, and copies the folder's
    /// releases there the first time. With no `url`, this checks that they were never moved to one.
    pub(crate) async fn with_store(mut self, url: Option<Url>) -> Result<Self> {
        let open = move || {
            let Some(url) = url else {
                self.releases.as_ref().map(Releases::check_not_moved).transpose()?;
                return Ok(self);
            };
            let bucket = match &self.releases {
                Some(folder) => {
                    let shared = SharedReleases::open(&url, folder, &self.keys()?)?;
                    let moved = self.inbox.move_to(shared.bucket());
                    self.inbox = moved.context("cannot move the inbox to the store")?;
                    self.shared.insert(shared).bucket()
                }
                None => Arc::new(Bucket::open(&url)?),
            };
            self.team = Arc::new(TeamHost::in_store(bucket));
            Ok(self)
        };
        spawn_blocking(open).await?
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn router(self) -> Router {
        Router::new().fallback(routes::respond).with_state(Arc::new(self))
    }

    /// The agency's published keys. A site whose desk is not set up has none.
    pub fn keys(&self) -> Result<KeySet> {
        Ok(self.published(keys::PATH, "a key set")?.unwrap_or_default())
    }

    /// The keys of the office whose requests the inbox takes.
    fn broker_keys(&self) -> Result<KeySet> {
        Ok(self.published(BROKER_KEYS_PATH, "a key set")?.unwrap_or_default())
    }

    /// What the site takes. One that was built before there were inboxes does not say.
    fn features(&self) -> Result<Option<Features>> {
        Ok(self.published(OFFER_PATH, "an offer")?.map(BuiltOffer::when_hosted))
    }

    fn published<T: DeserializeOwned>(&self, path: &str, expected: &str) -> Result<Option<T>> {
        let json = self.files.read(&file_of(path));
        let json = json.with_context(|| format!("cannot read the site's {path}"))?;
        let value = json.map(|json| serde_json::from_slice(&json)).transpose();
        value.with_context(|| format!("the site's {path} is not {expected}"))
    }

    fn served_team(&self) -> Result<Served> {
        if self.serves_any_team {
            return Ok(Served::Anyone);
        }
        Ok(self.published(TeamKey::PATH, "a team's key")?.map_or(Served::Nobody, Served::Only))
    }

    /// The stored file, whether or not the household has withdrawn.
    fn release(&self, locator: &Hash) -> io::Result<Option<Vec<u8>>> {
        match (&self.shared, &self.releases) {
            (Some(shared), _) => shared.read(locator),
            (None, Some(folder)) => folder.read(locator),
            (None, None) => Ok(None),
        }
    }

    fn check_health(&self) -> Result<()> {
        let manifest = self.files.read(&file_of(manifest::PATH));
        manifest.context("cannot read the site's folder")?.context("the site's files are gone")?;
        if let Some(folder) = &self.releases {
            self.keys()?;
            if let Some(shared) = &self.shared {
                // The team's work is in the same bucket.
                return shared.bucket().check_readable().context("cannot read the object store");
            }
            folder.check_readable().context("cannot read the releases folder")?;
        }
        self.team.check_readable().context("cannot read the team's store")
    }
}
