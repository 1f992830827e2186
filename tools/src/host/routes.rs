//! Sends each request to the part of the host that answers it, and adds the site's headers.

use std::sync::Arc;

use anyhow::{Context, Result};
use attest::{encoding::to_json, inbox::OFFER_PATH};
use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use site::{
    headers::{FileKind, file_of},
    manifest::Manifest,
};
use tokio::task::spawn_blocking;
use tracing::error;

use super::{
    HEALTH_PATH, Host, conditional,
    inbox::{self, routes::Route},
    releases,
};

pub(super) async fn respond(State(host): State<Arc<Host>>, request: Request) -> Response {
    let path = request.uri().path();
    let kind = host.manifest.route(path);
    let inbox_route = Route::of(&host.manifest, path);
    let response = match (kind, inbox_route) {
        (Some(FileKind::Release), _) => releases::routes::respond(host.clone(), request).await,
        (Some(kind), _) => file(host.clone(), kind, request).await,
        (None, Some(route)) => inbox::routes::respond(host.clone(), route, request).await,
        (None, None) if path == sync::protocol::PATH => team_call(host.clone(), request).await,
        (None, None) if path == HEALTH_PATH => Ok(health(host.clone(), request).await),
        (None, None) => Ok(not_found()),
    };
    let mut response = response.unwrap_or_else(|error| failed(&host, &error));
    if let Some(route) = inbox_route {
        route.allow_broker(&host.manifest, &mut response);
    }
    let is_unchanged = response.status() == StatusCode::NOT_MODIFIED;
    if is_unchanged && kind == Some(FileKind::Release) {
        // Every open case gets this reply every two seconds. It has no body and updates no cached
        // copy, so the other headers would protect nothing.
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    } else {
        // A hashed file may be cached for a year, but the news that it is missing may not.
        let is_found = response.status().is_success() || is_unchanged;
        let kind = kind.filter(|kind| is_found || !kind.is_hashed());
        add_headers(&mut response, &host.manifest, kind);
    }
    response
}

pub(crate) fn add_headers(response: &mut Response, manifest: &Manifest, kind: Option<FileKind>) {
    for (name, value) in manifest.headers(kind) {
        let value = HeaderValue::try_from(value).expect("origins and tokens are plain ASCII");
        response.headers_mut().insert(name, value);
    }
}

async fn file(host: Arc<Host>, kind: FileKind, request: Request) -> Result<Response> {
    let (request, _) = request.into_parts();
    if !matches!(request.method, Method::GET | Method::HEAD) {
        return Ok(method_not_allowed("GET, HEAD"));
    }
    let read = move || {
        let found = match request.uri.path() {
            OFFER_PATH => host.features()?.map(|features| to_json(&features).into()),
            path => host.files.read(&file_of(path)).context("cannot read a file of the site")?,
        };
        let Some(file) = found else { return Ok(not_found()) };
        Ok(conditional::respond(kind, file, &request.headers)?)
    };
    spawn_blocking(read).await?
}

async fn team_call(host: Arc<Host>, request: Request) -> Result<Response> {
    let team = host.team.clone();
    let timeout = host.upload_timeout;
    let served = spawn_blocking(move || host.served_team()).await??;
    team.respond(served, request, timeout).await
}

async fn health(host: Arc<Host>, request: Request) -> Response {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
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

fn failed(host: &Host, error: &anyhow::Error) -> Response {
    if host.failure_log.admit(()) {
        error!("Answered a request with 500: {error:#}");
    }
    let message = "The host could not read or write its files. Its log says why.\n";
    (StatusCode::INTERNAL_SERVER_ERROR, message).into_response()
}

pub(super) fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "Not found.\n").into_response()
}

pub(super) fn method_not_allowed(allowed: &'static str) -> Response {
    (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, allowed)]).into_response()
}
