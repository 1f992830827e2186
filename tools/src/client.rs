//! The HTTP client with which commands read deployed sites.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use reqwest::{
    Client, ClientBuilder, Method, StatusCode,
    dns::{Addrs, Name, Resolve, Resolving},
    header::HeaderMap,
    redirect::Policy,
};
use site::origin::Origin;

/// More than any file of a site, and little enough to hold in memory.
const LARGEST_REPLY: usize = 64 << 20;

/// One deployed site.
pub(crate) struct Remote {
    pub(crate) origin: Origin,
    client: Client,
}

pub(crate) struct Reply {
    pub(crate) status: StatusCode,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Vec<u8>,
}

impl Remote {
    pub(crate) fn new(origin: &Origin) -> Result<Self> {
        let client = if origin.is_loopback() { loopback() } else { builder() };
        Ok(Self { origin: origin.clone(), client: client.build()? })
    }

    pub(crate) async fn get(&self, path: &str) -> Result<Reply> {
        self.send(Method::GET, path).await
    }

    /// The body of a file that must be there.
    pub(crate) async fn file(&self, path: &str) -> Result<Vec<u8>> {
        match self.get(path).await? {
            Reply { status: StatusCode::OK, body, .. } => Ok(body),
            Reply { status, .. } => bail!("{}{path} answered {status}", self.origin),
        }
    }

    pub(crate) async fn send(&self, method: Method, path: &str) -> Result<Reply> {
        let url = format!("{}{path}", self.origin);
        let exchange = async {
            let mut response = self.client.request(method, &url).body("").send().await?;
            let mut body = Vec::new();
            while body.len() <= LARGEST_REPLY
                && let Some(chunk) = response.chunk().await?
            {
                body.extend(chunk);
            }
            Ok(Reply { status: response.status(), headers: response.headers().clone(), body })
        };
        exchange
            .await
            .map_err(reqwest::Error::without_url)
            .with_context(|| format!("cannot reach {url}"))
    }
}

/// A client that reaches every name at 127.0.0.1. Browsers do that for `*.localhost`, but not
/// every system's resolver does.
pub fn loopback() -> ClientBuilder {
    struct Loopback;

    impl Resolve for Loopback {
        fn resolve(&self, _: Name) -> Resolving {
            let here: Addrs = Box::new([SocketAddr::from((Ipv4Addr::LOCALHOST, 0))].into_iter());
            Box::pin(async { Ok(here) })
        }
    }

    builder().no_proxy().dns_resolver(Loopback)
}

/// Chooses the cryptography of every HTTP client that is made afterwards.
#[expect(deprecated, reason = "ring has no post-quantum secrecy, but only public files travel")]
pub(crate) fn install_tls() {
    // This fails only if it has been done already.
    let _ = rustls::crypto::ring::default_provider().install_default();
}

pub(crate) fn builder() -> ClientBuilder {
    install_tls();
    // Keys and headers count only from the origin itself.
    Client::builder().redirect(Policy::none()).timeout(Duration::from_mins(1))
}
