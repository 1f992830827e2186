//! A proxy that loses requests, and the ways in which a host is down.

use std::{
    future::{pending, ready},
    io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use anyhow::Result;
use axum::{
    body::Body,
    extract::Request,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures_util::stream;

use crate::Sites;

/// How one request is lost.
#[derive(Debug, Clone, Copy)]
pub enum Loss {
    BadGateway,
    Cut,
    Hang,
}

/// How a whole site is down.
#[derive(Debug, Clone, Copy)]
pub enum Outage {
    /// Every site's connections are refused.
    Refused,
    BadGateway,
    Hang,
}

impl Loss {
    pub const ALL: [Self; 3] = [Self::BadGateway, Self::Cut, Self::Hang];

    async fn response(self) -> Response {
        match self {
            Self::BadGateway => StatusCode::BAD_GATEWAY.into_response(),
            Self::Cut => {
                let failure = Err::<Vec<u8>, _>(io::Error::from(io::ErrorKind::ConnectionReset));
                Body::from_stream(stream::once(ready(failure))).into_response()
            }
            Self::Hang => pending().await,
        }
    }
}

impl Outage {
    pub const ALL: [Self; 3] = [Self::Refused, Self::BadGateway, Self::Hang];

    /// Runs `test` while `site` is down in this way.
    pub async fn during(
        self,
        sites: &Sites,
        site: &str,
        test: impl AsyncFnOnce() -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Refused => sites.stop(),
            Self::BadGateway => sites.take_down(site),
            Self::Hang => sites.intercept(site, |_, _| pending()),
        }
        test().await.map_err(|error| error.context(format!("while {site} was down: {self:?}")))?;
        sites.restore(site);
        // This also ends the requests that still hang.
        sites.stop();
        sites.resume()
    }
}

impl Sites {
    /// Loses each request to `site` for whose path `choose` gives a loss, until [`Self::restore`].
    /// The counter says how many have been lost.
    pub fn lose_requests(
        &self,
        site: &str,
        choose: impl FnMut(&str) -> Option<Loss> + Send + 'static,
    ) -> Arc<AtomicUsize> {
        let choose = Arc::new(Mutex::new(choose));
        let count = Arc::new(AtomicUsize::new(0));
        let counter = count.clone();
        self.intercept(site, move |request: Request, next| {
            let loss = choose.lock().expect("choosing does not panic")(request.uri().path());
            count.fetch_add(usize::from(loss.is_some()), Ordering::Relaxed);
            async move {
                match loss {
                    Some(loss) => loss.response().await,
                    None => next.run(request).await,
                }
            }
        });
        counter
    }
}
