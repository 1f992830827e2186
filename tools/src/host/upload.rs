//! What any upload can fail by: its body, or the place where it would be kept.

use std::{
    io::{self, ErrorKind},
    time::Duration,
};

use axum::{body::Body, http::StatusCode};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tracing::error;

#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(super) enum NotReceived {
    #[error("it is too large")]
    TooLarge,
    #[error("the upload broke off")]
    BrokeOff,
    #[error("the upload did not finish in time")]
    TooSlow,
}

impl NotReceived {
    pub(super) fn status(self) -> StatusCode {
        match self {
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::BrokeOff => StatusCode::BAD_REQUEST,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
        }
    }
}

pub(super) async fn receive(
    body: Body,
    largest: usize,
    within: Duration,
) -> Result<Vec<u8>, NotReceived> {
    match tokio::time::timeout(within, Limited::new(body, largest).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes().into()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(NotReceived::TooLarge),
        Ok(Err(_)) => Err(NotReceived::BrokeOff),
        Err(_) => Err(NotReceived::TooSlow),
    }
}

/// The status and reason for a failure of storage that the site's operator can mend.
pub(super) fn storage_refusal(error: &io::Error) -> Option<(StatusCode, &'static str)> {
    Some(match error.kind() {
        ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the host's releases folder is read-only. Tell whoever runs the site",
        ),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => (
            StatusCode::INSUFFICIENT_STORAGE,
            "the host's disk is full. Tell whoever runs the site",
        ),
        ErrorKind::HostUnreachable => {
            error!("Cannot store an upload: {error}");
            (
                StatusCode::SERVICE_UNAVAILABLE,
                "the host cannot reach its store. Try again, or tell whoever runs the site",
            )
        }
        _ => return None,
    })
}
