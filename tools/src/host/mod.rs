//! Serves one site with its headers, and takes the releases that its desk publishes.

mod compression;
pub mod releases;

use std::{
    borrow::Cow,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use attest::{
    keys::{self, KeySet},
    release,
};
use axum::{
    Router,
    body::{Body, Bytes, to_bytes},
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use site::{
    Site,
    headers::{Route, file_of},
    manifest::Manifest,
};
use tokio::task::spawn_blocking;

use self::releases::{Refusal, Releases};

/// How long an upload of one release may take.
const UPLOAD_TIME: Duration = Duration::from_secs(30);

pub struct Host {
    manifest: Manifest,
    files: Files,
    /// The broker has none.
    releases: Option<Releases>,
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
        let releases = (!manifest.is_broker()).then(|| Releases::open(folder)).transpose()?;
        Ok(Self { manifest, files, releases })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn router(self) -> Router {
        Router::new().fallback(respond).with_state(Arc::new(self))
    }

    /// The agency's published keys. A site whose desk is not set up has none.
    pub fn keys(&self) -> Result<KeySet> {
        let json = self.files.read(&file_of(keys::PATH))?;
        json.map_or_else(|| Ok(KeySet::default()), |json| serde_json::from_slice(&json))
            .with_context(|| format!("the site's {} is not a key set", keys::PATH))
    }

    fn get(&self, route: Route, path: &str, request: &HeaderMap) -> Result<Response> {
        let found = match (&self.releases, route) {
            // It is encrypted, so it would not shrink.
            (Some(releases), Route::Release) => {
                releases.read(&locator(path)?)?.map(IntoResponse::into_response)
            }
            _ => (self.files.read(&file_of(path))?)
                .map(|file| compression::respond(file, request))
                .transpose()?,
        };
        Ok(found.map_or_else(not_found, |file| {
            ([(header::CONTENT_TYPE, route.content_type())], file).into_response()
        }))
    }

    fn put(&self, path: &str, body: Vec<u8>) -> Result<Response> {
        let releases = self.releases.as_ref().context("only an agency has releases")?;
        let Err(refusal) = releases.store(&locator(path)?, body, &self.keys()?)? else {
            return Ok(StatusCode::NO_CONTENT.into_response());
        };
        let status = match refusal {
            Refusal::Stale => StatusCode::CONFLICT,
            Refusal::Invalid(release::ReleaseError::Signature(_)) => StatusCode::FORBIDDEN,
            Refusal::Invalid(_) => StatusCode::BAD_REQUEST,
        };
        Ok((status, format!("The file was refused: {refusal}.\n")).into_response())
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

fn locator(path: &str) -> Result<attest::encoding::Hash> {
    Ok(path.rsplit('/').next().unwrap_or_default().parse()?)
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "Not found.\n").into_response()
}

async fn respond(State(host): State<Arc<Host>>, request: Request) -> Response {
    let route = host.manifest.route(request.uri().path());
    let mut response = match route {
        Some(route) => handle(host.clone(), route, request).await.unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            let message = "The host could not read or write its files. Its log says why.\n";
            (StatusCode::INTERNAL_SERVER_ERROR, message).into_response()
        }),
        None => not_found(),
    };
    // That a file is missing must not be remembered for ever.
    let route = route.filter(|route| response.status().is_success() || !route.is_hashed());
    add_headers(&mut response, &host.manifest, route);
    response
}

pub(crate) fn add_headers(response: &mut Response, manifest: &Manifest, route: Option<Route>) {
    for (name, value) in manifest.headers(route) {
        let value = HeaderValue::try_from(value).expect("origins and tokens are plain ASCII");
        response.headers_mut().insert(name, value);
    }
}

async fn handle(host: Arc<Host>, route: Route, request: Request) -> Result<Response> {
    let path = request.uri().path().to_owned();
    match *request.method() {
        Method::GET | Method::HEAD => {
            let headers = request.into_parts().0.headers;
            spawn_blocking(move || host.get(route, &path, &headers)).await?
        }
        Method::PUT if route == Route::Release => match upload(request.into_body()).await {
            Ok(body) => spawn_blocking(move || host.put(&path, body)).await?,
            Err(refusal) => Ok(refusal.into_response()),
        },
        _ => {
            let allowed = if route == Route::Release { "GET, HEAD, PUT" } else { "GET, HEAD" };
            Ok((StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, allowed)]).into_response())
        }
    }
}

async fn upload(body: Body) -> Result<Vec<u8>, (StatusCode, &'static str)> {
    match tokio::time::timeout(UPLOAD_TIME, to_bytes(body, release::SIZE)).await {
        Ok(Ok(bytes)) => Ok(bytes.into()),
        Ok(Err(_)) => Err((
            StatusCode::PAYLOAD_TOO_LARGE,
            "The file was refused: it is larger than any release.\n",
        )),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "The upload did not finish.\n")),
    }
}
