//! Releases over HTTP: a frame's reads, and a desk's uploads.

use std::{fmt::Display, io, sync::Arc};

use anyhow::{Context, Result};
use attest::{
    encoding::Hash,
    keys::KeySet,
    release::{self, ReleaseError},
};
use axum::{
    extract::Request,
    http::{HeaderMap, Method, StatusCode},
    response::{IntoResponse, Response},
};
use site::headers::FileKind;
use tokio::task::spawn_blocking;
use tracing::warn;

use super::{Refusal, Releases, Stored, Succession};
use crate::host::{
    Host, conditional,
    routes::{method_not_allowed, not_found},
    upload::{self, NotReceived},
};

pub(in crate::host) async fn respond(host: Arc<Host>, request: Request) -> Result<Response> {
    let (request, body) = request.into_parts();
    let locator = request.uri.path().rsplit('/').next().unwrap_or_default().parse()?;
    match request.method {
        Method::GET | Method::HEAD => read(host, locator, &request.headers).await,
        Method::PUT => match upload::receive(body, release::SIZE, host.upload_timeout).await {
            Ok(body) => spawn_blocking(move || take(&host, &locator, body)).await?,
            Err(cause @ NotReceived::TooLarge) => {
                Ok(refuse(cause.status(), "it is larger than any release"))
            }
            Err(cause) => Ok(refuse(cause.status(), cause)),
        },
        _ => Ok(method_not_allowed("GET, HEAD, PUT")),
    }
}

/// Nothing is cached, so a reply shows every withdrawal that was stored before its request came.
async fn read(host: Arc<Host>, locator: Hash, request: &HeaderMap) -> Result<Response> {
    let (release, withdrawal) = if let Some(shared) = &host.shared {
        shared.poll(&locator).await
    } else {
        spawn_blocking(move || (host.release(&locator), host.inbox.withdrawal(&locator))).await?
    };
    let release = release.context("cannot read a release")?;
    // A frame learns of a household's withdrawal from its usual poll, and no grant leaves the host.
    if let Some(secret) = withdrawal.context("cannot read the inbox")? {
        return Ok((StatusCode::GONE, secret).into_response());
    }
    let Some(file) = release else { return Ok(not_found()) };
    Ok(conditional::respond(FileKind::Release, file.into(), request)?)
}

fn take(host: &Host, locator: &Hash, body: Vec<u8>) -> Result<Response> {
    let folder = host.releases.as_ref().context("only an agency has releases")?;
    Ok(match store(host, folder, locator, body, &host.keys()?) {
        Ok(Ok(_)) => StatusCode::NO_CONTENT.into_response(),
        Ok(Err(refusal)) => {
            let status = match refusal {
                Refusal::Stale => StatusCode::CONFLICT,
                Refusal::Invalid(ReleaseError::Signature(_)) => StatusCode::FORBIDDEN,
                Refusal::Invalid(_) => StatusCode::BAD_REQUEST,
            };
            refuse(status, refusal)
        }
        Err(error) => match upload::storage_refusal(&error) {
            Some((status, reason)) => refuse(status, reason),
            None => return Err(error).context("cannot store an upload"),
        },
    })
}

fn store(
    host: &Host,
    folder: &Releases,
    locator: &Hash,
    body: Vec<u8>,
    keys: &KeySet,
) -> io::Result<Result<Stored, Refusal>> {
    let is_withdrawn = host.inbox.withdrawal(locator)?.is_some();
    let succession = if is_withdrawn { Succession::OutrankIt } else { Succession::NameIt };
    let stored = match &host.shared {
        Some(shared) => shared.store_by(succession, locator, body, keys)?,
        None => folder.store_by(succession, locator, body, keys)?,
    };
    if is_withdrawn && stored.is_ok() {
        host.inbox.keep_withdrawal(locator)?;
    }
    Ok(stored)
}

/// Tells the client and the log why. The reason must name no locator.
fn refuse(status: StatusCode, reason: impl Display) -> Response {
    warn!("Refused an upload with {}: {reason}.", status.as_u16());
    (status, format!("The file was refused: {reason}.\n")).into_response()
}
