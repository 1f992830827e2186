//! The inbox over HTTP: who may do what, and the status and reason of each refusal.

use std::{fmt::Display, io, sync::Arc};

use anyhow::{Context, Result};
use attest::{
    encoding::{Hash, to_json},
    inbox::{Action, CLERKS_PATH, Call, CallError, INBOX, PROGRESS, Progress, WITHDRAWALS},
    sealed::{self, SealError, SealedRequest},
    withdrawal::{ProofError, WithdrawalSecret},
};
use axum::{
    extract::Request,
    http::{HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use site::{headers::NO_UPLOADS, manifest::Manifest};
use tokio::task::spawn_blocking;
use tracing::warn;

use super::NotTaken;
use crate::{
    host::{
        Host,
        upload::{self, NotReceived},
    },
    now,
};

/// Ample for a call that names [`attest::inbox::MOST_IN_A_CALL`] requests.
const LARGEST_CALL: usize = 8192;
/// Leaves room for a later format, which can then be refused by name.
const LARGEST_PROOF: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::host) enum Route {
    Request(Hash),
    Withdrawal(Hash),
    Progress(Hash),
    Clerks,
}

impl Route {
    pub(in crate::host) fn of(manifest: &Manifest, path: &str) -> Option<Self> {
        let located = |folder| path.strip_prefix(folder)?.parse().ok();
        let route = (located(INBOX).map(Self::Request))
            .or_else(|| located(WITHDRAWALS).map(Self::Withdrawal))
            .or_else(|| located(PROGRESS).map(Self::Progress))
            .or((path == CLERKS_PATH).then_some(Self::Clerks));
        route.filter(|_| !manifest.is_broker())
    }

    /// Lets the broker's pages, and no others, read the reply. Clerks are on the agency's origin.
    pub(in crate::host) fn allow_broker(self, manifest: &Manifest, response: &mut Response) {
        if let Some((name, value)) = manifest.broker_access().filter(|_| self != Self::Clerks) {
            let value = HeaderValue::try_from(value).expect("an origin is plain ASCII");
            response.headers_mut().insert(name, value);
        }
    }

    fn method(self) -> Method {
        match self {
            Self::Request(_) | Self::Withdrawal(_) => Method::PUT,
            Self::Progress(_) => Method::GET,
            Self::Clerks => Method::POST,
        }
    }

    fn largest_body(self) -> usize {
        match self {
            Self::Request(_) => sealed::LARGEST,
            Self::Withdrawal(_) => LARGEST_PROOF,
            Self::Progress(_) => 0,
            Self::Clerks => LARGEST_CALL,
        }
    }

    /// The reason must name no locator, since it is also logged.
    fn refuse(self, status: StatusCode, reason: impl Display) -> Response {
        let subject = match self {
            Self::Request(_) | Self::Progress(_) => "request",
            Self::Withdrawal(_) => "withdrawal",
            Self::Clerks => "call",
        };
        warn!("Refused a {subject} at the inbox with {}: {reason}.", status.as_u16());
        (status, format!("The {subject} was refused: {reason}.\n")).into_response()
    }
}

/// A status and its reason, or a failure that is the host's own.
enum Refusal {
    Because(StatusCode, String),
    Failed(anyhow::Error),
}

impl Refusal {
    fn new(status: StatusCode, reason: &impl ToString) -> Self {
        Self::Because(status, reason.to_string())
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match upload::storage_refusal(&error) {
            Some((status, reason)) => Self::new(status, &reason),
            None => Self::Failed(anyhow::Error::new(error).context("cannot use the inbox")),
        }
    }
}

impl From<NotTaken> for Refusal {
    fn from(cause: NotTaken) -> Self {
        let status = match cause {
            NotTaken::Replayed => StatusCode::CONFLICT,
            NotTaken::TooFast(_) => StatusCode::TOO_MANY_REQUESTS,
            NotTaken::InboxFull(_) | NotTaken::TooManyUnmatched => StatusCode::INSUFFICIENT_STORAGE,
            NotTaken::Store(error) => return error.into(),
        };
        Self::new(status, &cause)
    }
}

impl From<SealError> for Refusal {
    fn from(error: SealError) -> Self {
        use SealError::{Altered, CompromisedKey, OtherBroker};
        let is_unsigned = matches!(error, Altered | CompromisedKey | OtherBroker);
        Self::new(if is_unsigned { StatusCode::FORBIDDEN } else { StatusCode::BAD_REQUEST }, &error)
    }
}

impl From<ProofError> for Refusal {
    fn from(error: ProofError) -> Self {
        let is_wrong = error == ProofError::WrongSecret;
        Self::new(if is_wrong { StatusCode::FORBIDDEN } else { StatusCode::BAD_REQUEST }, &error)
    }
}

impl From<CallError> for Refusal {
    fn from(error: CallError) -> Self {
        let is_unsigned = matches!(error, CallError::Signature(_) | CallError::Stale);
        Self::new(if is_unsigned { StatusCode::FORBIDDEN } else { StatusCode::BAD_REQUEST }, &error)
    }
}

pub(in crate::host) async fn respond(
    host: Arc<Host>,
    route: Route,
    request: Request,
) -> Result<Response> {
    let method = route.method().to_string();
    if request.method() == Method::OPTIONS && route != Route::Clerks {
        let allowed = [
            (header::ACCESS_CONTROL_ALLOW_METHODS, method),
            (header::ACCESS_CONTROL_ALLOW_HEADERS, header::CONTENT_TYPE.to_string()),
        ];
        return Ok((StatusCode::NO_CONTENT, allowed).into_response());
    }
    if request.method() != route.method() {
        return Ok((StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, method)]).into_response());
    }
    let largest = route.largest_body();
    let body = match upload::receive(request.into_body(), largest, host.upload_timeout).await {
        Ok(body) => body,
        // The size of a proof is no limit to learn: whatever is larger is simply not one.
        Err(NotReceived::TooLarge) if matches!(route, Route::Withdrawal(_)) => {
            return Ok(route.refuse(StatusCode::BAD_REQUEST, ProofError::NotAProof));
        }
        Err(cause @ NotReceived::TooLarge) => {
            let reason = format!("it is larger than {} KiB", largest / 1024);
            return Ok(route.refuse(cause.status(), reason));
        }
        Err(cause) => return Ok(route.refuse(cause.status(), cause)),
    };
    match spawn_blocking(move || host.answer(route, body)).await.context("the inbox panicked")? {
        Ok(response) => Ok(response),
        Err(Refusal::Because(status, reason)) => Ok(route.refuse(status, reason)),
        Err(Refusal::Failed(error)) => Err(error),
    }
}

impl Host {
    fn answer(&self, route: Route, body: Vec<u8>) -> Result<Response, Refusal> {
        match route {
            Route::Progress(locator) => Ok(json(&self.progress(&locator)?)),
            _ if !self.features()?.is_some_and(|features| features.inbox) => {
                Ok((StatusCode::METHOD_NOT_ALLOWED, format!("{NO_UPLOADS}\n")).into_response())
            }
            Route::Request(locator) => self.take_request(&locator, body),
            Route::Withdrawal(locator) => {
                let secret = WithdrawalSecret::proving(&locator, &body)?;
                self.inbox.withdraw(&locator, &secret, self.release(&locator)?.is_some())?;
                Ok(json(&Progress::Withdrawn))
            }
            Route::Clerks => self.obey_clerk(&body),
        }
    }

    fn take_request(&self, locator: &Hash, body: Vec<u8>) -> Result<Response, Refusal> {
        let request = SealedRequest::from_bytes(body)?;
        request.verify(&self.manifest.site, &self.broker_keys()?, now())?;
        if request.locator() != *locator {
            return Err(SealError::Misplaced.into());
        }
        // It may have come on paper or by file, and been decided already.
        if self.release(locator)?.is_some() {
            return Err(NotTaken::Replayed.into());
        }
        self.inbox.add(&request)?;
        if self.inbox.withdrawal(locator)?.is_none() {
            return Ok(json(&Progress::Waiting));
        }
        self.inbox.keep_withdrawal(locator)?;
        Ok(json(&Progress::Withdrawn))
    }

    fn progress(&self, locator: &Hash) -> io::Result<Progress> {
        if self.inbox.withdrawal(locator)?.is_some() {
            Ok(Progress::Withdrawn)
        } else if self.release(locator)?.is_some() {
            Ok(Progress::Replied)
        } else {
            self.inbox.progress(locator)
        }
    }

    fn obey_clerk(&self, call: &[u8]) -> Result<Response, Refusal> {
        match Call::verify(call, &self.manifest.site, &self.keys()?, now())? {
            Action::List => Ok(json(&self.inbox.list(now())?)),
            Action::Fetch(locators) => {
                let fetched = locators.iter().filter_map(|it| self.inbox.fetch(it).transpose());
                Ok(sealed::to_file(&fetched.collect::<io::Result<Vec<_>>>()?).into_response())
            }
            Action::Clear(locators) => {
                locators.iter().try_for_each(|locator| self.inbox.clear(locator))?;
                Ok(json(&()))
            }
            _ => Err(CallError::NotACall.into()),
        }
    }
}

fn json(value: &impl Serialize) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], to_json(value)).into_response()
}
