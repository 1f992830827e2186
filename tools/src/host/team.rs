//! Takes the calls of the one team whose key the site publishes.

use std::{io, path::Path, sync::Arc, time::Duration};

use anyhow::Result;
use axum::{
    extract::Request,
    http::{Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use site::folder::TEAM_FOLDER;
use sync::{
    MemberId, TeamKey,
    host::{Objects, Policy, Positions, Refusal},
    protocol::{CALLS_PER_MINUTE, LARGEST_CALL},
};
use tokio::task::spawn_blocking;
use tracing::error;

use super::{
    bucket::{Bucket, PROBE},
    folder_objects::FolderObjects,
    rate::RateLimit,
    upload::{self, NotReceived},
};

const MEDIA_TYPE: &str = "application/octet-stream";

pub(super) struct TeamHost {
    objects: Arc<dyn Objects + Send + Sync>,
    is_in_store: bool,
    positions: Positions,
    rate: RateLimit<MemberId>,
}

/// Which teams a host serves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Served {
    Nobody,
    Only(TeamKey),
    /// A demonstration has no operator to publish a key.
    Anyone,
}

impl TeamHost {
    pub(super) fn in_folder(site: &Path) -> io::Result<Self> {
        Ok(Self::new(Arc::new(FolderObjects::at(&site.join(TEAM_FOLDER))?), false))
    }

    /// Nothing is copied from the folder. Members fill a new store from their own copies.
    pub(super) fn in_store(bucket: Arc<Bucket>) -> Self {
        Self::new(bucket, true)
    }

    fn new(objects: Arc<dyn Objects + Send + Sync>, is_in_store: bool) -> Self {
        let rate = RateLimit::per_minute(CALLS_PER_MINUTE);
        Self { objects, is_in_store, positions: Positions::default(), rate }
    }

    /// A bucket that is gone only looks empty, so there the probe must exist.
    pub(super) fn check_readable(&self) -> io::Result<()> {
        match self.objects.read(PROBE)? {
            None if self.is_in_store => Err(io::Error::other("the bucket is gone, or was emptied")),
            _ => Ok(()),
        }
    }

    pub(super) async fn respond(
        self: Arc<Self>,
        served: Served,
        request: Request,
        patience: Duration,
    ) -> Result<Response> {
        if served == Served::Nobody {
            return Ok(refuse(&Refusal::OtherTeam));
        }
        if request.method() != Method::POST {
            return Ok((StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "POST")]).into_response());
        }
        let call = match receive(request, patience).await {
            Ok(call) => call,
            Err(refusal) => return Ok(refusal.into_response()),
        };
        let answer = spawn_blocking(move || {
            let rules = Rules { served, rate: &self.rate };
            sync::host::answer(&call, &*self.objects, &rules, &self.positions)
        });
        Ok(match answer.await? {
            Ok(reply) => ([(header::CONTENT_TYPE, MEDIA_TYPE)], reply).into_response(),
            Err(refusal) => refuse(&refusal),
        })
    }
}

struct Rules<'a> {
    served: Served,
    rate: &'a RateLimit<MemberId>,
}

impl Policy for Rules<'_> {
    fn serves(&self, team: TeamKey) -> bool {
        self.served == Served::Anyone || self.served == Served::Only(team)
    }

    fn is_within_rate(&self, member: MemberId) -> bool {
        self.rate.admit(member)
    }
}

async fn receive(request: Request, patience: Duration) -> Result<Vec<u8>, (StatusCode, String)> {
    // Another site's page cannot send this type without a permission that the host never gives.
    if request.headers().get(header::CONTENT_TYPE).is_none_or(|kind| kind != MEDIA_TYPE) {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, format!("A call is {MEDIA_TYPE}.\n")));
    }
    upload::receive(request.into_body(), LARGEST_CALL, patience).await.map_err(|cause| {
        if matches!(cause, NotReceived::TooLarge) {
            (cause.status(), format!("A call can be {} MB at most.\n", LARGEST_CALL / 1_000_000))
        } else {
            (StatusCode::REQUEST_TIMEOUT, "The call did not arrive in time.\n".into())
        }
    })
}

fn refuse(refusal: &Refusal) -> Response {
    if let Refusal::Store(cause) = refusal {
        error!("Cannot use the team's store: {cause}");
    }
    let status = StatusCode::from_u16(refusal.status()).expect("a refusal has a real status");
    (status, format!("{refusal}\n")).into_response()
}
