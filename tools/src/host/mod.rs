//! Serves one site with its headers, and takes its desk's releases, its inbox's requests and
//! withdrawals, and its team's work.

mod bucket;
mod compression;
mod conditional;
mod folder_objects;
mod inbox;
mod listed;
mod rate;
pub mod releases;
pub mod server;
mod team;
mod upload;

use std::{
    borrow::Cow,
    fmt::Display,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use attest::{
    encoding::{Hash, to_json},
    inbox::{BROKER_KEYS_PATH, Features, OFFER_PATH},
    keys::{self, KeySet},
    release,
};
use axum::{
    Router,
    body::Bytes,
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use reqwest::Url;
use serde::de::DeserializeOwned;
use site::{
    Site,
    headers::{FileKind, file_of},
    manifest::{self, Manifest},
    offer::BuiltOffer,
};
use sync::TeamKey;
use tokio::task::spawn_blocking;
use tracing::{error, warn};

use self::{
    inbox::{Inbox, routes::Route},
    releases::{Refusal, Releases, SharedReleases, Succession},
    team::{Served, TeamHost},
    upload::NotReceived,
};

/// Answers 200 while the site's files and releases can be read, and otherwise 503.
pub const HEALTH_PATH: &str = "/healthz";

pub struct Host {
    manifest: Manifest,
    files: Files,
    /// The broker has none.
    releases: Option<Releases>,
    /// If there is one, it has the releases in place of the folder.
    shared: Option<SharedReleases>,
    /// No route leads to the broker's.
    inbox: Inbox,
    team: Arc<TeamHost>,
    serves_any_team: bool,
    upload_timeout: Duration,
}

enum Files {
    /// Read at each request, so that new keys and a rebuild take effect at once.
    Folder(PathBuf),
    Memory(site::Files),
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
            if let Some(folder) = &self.releases {
                let shared = SharedReleases::open(&url, folder, &self.keys()?)?;
                let moved = self.inbox.move_to(shared.bucket());
                self.inbox = moved.context("cannot move the inbox to the store")?;
                self.shared = Some(shared);
            }
            self.team = Arc::new(TeamHost::in_store(&url)?);
            Ok(self)
        };
        spawn_blocking(open).await?
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn router(self) -> Router {
        Router::new().fallback(respond).with_state(Arc::new(self))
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

    fn get(&self, route: FileKind, path: &str, request: &HeaderMap) -> Result<Response> {
        let found = if route == FileKind::Release {
            let locator = locator(path)?;
            let release = self.release(&locator).context("cannot read a release")?;
            // A frame learns of the withdrawal from its usual poll, and no grant leaves the host.
            if let Some(secret) =
                self.inbox.withdrawal(&locator).context("cannot read the inbox")?
            {
                return Ok((StatusCode::GONE, secret).into_response());
            }
            release.map(Bytes::from)
        } else if path == OFFER_PATH {
            self.features()?.map(|features| to_json(&features).into())
        } else {
            self.files.read(&file_of(path)).context("cannot read a file of the site")?
        };
        let Some(file) = found else { return Ok(not_found()) };
        Ok(conditional::respond(route, file, request)?)
    }

    fn put(&self, path: &str, body: Vec<u8>) -> Result<Response> {
        let releases = self.releases.as_ref().context("only an agency has releases")?;
        let (locator, keys) = (locator(path)?, self.keys()?);
        let stored = self.inbox.withdrawal(&locator).and_then(|withdrawal| {
            let succession =
                if withdrawal.is_some() { Succession::OutrankIt } else { Succession::NameIt };
            let stored = match &self.shared {
                Some(shared) => shared.store_by(succession, &locator, body, &keys)?,
                None => releases.store_by(succession, &locator, body, &keys)?,
            };
            if withdrawal.is_some() && stored.is_ok() {
                self.inbox.keep_withdrawal(&locator)?;
            }
            Ok(stored)
        });
        Ok(match stored {
            Ok(Ok(_)) => StatusCode::NO_CONTENT.into_response(),
            Ok(Err(refusal)) => {
                let status = match refusal {
                    Refusal::Stale => StatusCode::CONFLICT,
                    Refusal::Invalid(release::ReleaseError::Signature(_)) => StatusCode::FORBIDDEN,
                    Refusal::Invalid(_) => StatusCode::BAD_REQUEST,
                };
                refuse_upload(status, refusal)
            }
            Err(error) => match upload::storage_refusal(&error) {
                Some((status, reason)) => refuse_upload(status, reason),
                None => return Err(error).context("cannot store an upload"),
            },
        })
    }

    fn check_health(&self) -> Result<()> {
        let manifest = self.files.read(&file_of(manifest::PATH));
        manifest.context("cannot read the site's folder")?.context("the site's files are gone")?;
        if let Some(releases) = &self.releases {
            match &self.shared {
                Some(shared) => shared.check_readable().context("cannot read the object store")?,
                None => releases.check_readable().context("cannot read the releases folder")?,
            }
            self.keys()?;
        }
        self.team.check_readable().context("cannot read the team's store")
    }
}

impl Files {
    fn read(&self, name: &str) -> io::Result<Option<Bytes>> {
        Ok(match self {
            Self::Folder(root) => read_within(root, name)?.map(Bytes::from),
            Self::Memory(files) => files.get(name).map(|bytes| match bytes {
                Cow::Borrowed(embedded) => Bytes::from_static(embedded),
                Cow::Owned(made) => Bytes::copy_from_slice(made),
            }),
        })
    }
}

/// The file `name` under the canonical path `root`, unless a link leads it elsewhere.
fn read_within(root: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    match root.join(name).canonicalize() {
        Ok(path) if path.starts_with(root) && path.is_file() => fs::read(path).map(Some),
        Err(error) if !matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Err(error)
        }
        _ => Ok(None),
    }
}

fn locator(path: &str) -> Result<Hash> {
    Ok(path.rsplit('/').next().unwrap_or_default().parse()?)
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "Not found.\n").into_response()
}

/// Tells the client and the log why. The reason must name no locator.
fn refuse_upload(status: StatusCode, reason: impl Display) -> Response {
    warn!("Refused an upload with {}: {reason}.", status.as_u16());
    (status, format!("The file was refused: {reason}.\n")).into_response()
}

fn method_not_allowed(allowed: &'static str) -> Response {
    (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, allowed)]).into_response()
}

async fn health(host: Arc<Host>, method: Method) -> Response {
    if !matches!(method, Method::GET | Method::HEAD) {
        return method_not_allowed("GET, HEAD");
    }
    let checked = spawn_blocking(move || host.check_health()).await;
    match checked.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(()) => "ok\n".into_response(),
        Err(error) => {
            error!("The health check failed: {error:#}");
            let message = "The host cannot read its files. Its log says why.\n";
            (StatusCode::SERVICE_UNAVAILABLE, message).into_response()
        }
    }
}

fn failed(error: &anyhow::Error) -> Response {
    error!("Answered a request with 500: {error:#}");
    let message = "The host could not read or write its files. Its log says why.\n";
    (StatusCode::INTERNAL_SERVER_ERROR, message).into_response()
}

async fn team_call(host: Arc<Host>, request: Request) -> Result<Response> {
    let (team, patience) = (host.team.clone(), host.upload_timeout);
    team.respond(spawn_blocking(move || host.served_team()).await??, request, patience).await
}

async fn inbox_call(host: Arc<Host>, route: Route, request: Request) -> Response {
    let response = inbox::routes::respond(host.clone(), route, request).await;
    let mut response = response.unwrap_or_else(|it| failed(&it));
    route.allow_broker(&host.manifest, &mut response);
    response
}

async fn respond(State(host): State<Arc<Host>>, request: Request) -> Response {
    let route = host.manifest.route(request.uri().path());
    let inbox_route = Route::of(&host.manifest, request.uri().path());
    let mut response = match route {
        Some(route) => handle(host.clone(), route, request).await.unwrap_or_else(|it| failed(&it)),
        None if request.uri().path() == sync::protocol::PATH => {
            team_call(host.clone(), request).await.unwrap_or_else(|it| failed(&it))
        }
        None if request.uri().path() == HEALTH_PATH => {
            health(host.clone(), request.into_parts().0.method).await
        }
        None => match inbox_route {
            Some(route) => inbox_call(host.clone(), route, request).await,
            None => not_found(),
        },
    };
    // That a file is missing must not be remembered for ever.
    let is_found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let route = route.filter(|route| is_found || !route.is_hashed());
    add_headers(&mut response, &host.manifest, route);
    response
}

pub(crate) fn add_headers(response: &mut Response, manifest: &Manifest, route: Option<FileKind>) {
    for (name, value) in manifest.headers(route) {
        let value = HeaderValue::try_from(value).expect("origins and tokens are plain ASCII");
        response.headers_mut().insert(name, value);
    }
}

async fn handle(host: Arc<Host>, route: FileKind, request: Request) -> Result<Response> {
    let path = request.uri().path().to_owned();
    match *request.method() {
        Method::GET | Method::HEAD => {
            let headers = request.into_parts().0.headers;
            spawn_blocking(move || host.get(route, &path, &headers)).await?
        }
        Method::PUT if route == FileKind::Release => {
            match upload::receive(request.into_body(), release::SIZE, host.upload_timeout).await {
                Ok(body) => spawn_blocking(move || host.put(&path, body)).await?,
                Err(cause @ NotReceived::TooLarge) => {
                    Ok(refuse_upload(cause.status(), "it is larger than any release"))
                }
                Err(cause) => Ok(refuse_upload(cause.status(), cause)),
            }
        }
        _ if route == FileKind::Release => Ok(method_not_allowed("GET, HEAD, PUT")),
        _ => Ok(method_not_allowed("GET, HEAD")),
    }
}
