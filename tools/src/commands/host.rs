//! `attestry host`

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result};
use reqwest::Url;
use tokio::net::TcpListener;
use tracing::{info, warn};

use crate::host::{
    Host,
    server::{CLIENT_TIMEOUT, Server, start_log},
};

/// Where a proxy that adds TLS finds the host.
const BEHIND_PROXY: u16 = 8080;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A folder from `attestry build`, such as dist/revenue
    site_dir: PathBuf,
    /// 0 picks a free one [default: the origin's if it is http://, or else 8080]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. The host speaks plain HTTP, so put a proxy with TLS in front
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    address: IpAddr,
    /// Close a connection that is idle, or stalls in its request or its response, for this long
    #[arg(long, value_name = "SECONDS", default_value_t = CLIENT_TIMEOUT.as_secs())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
    /// Keep the releases and the team's work in an object store that several hosts can share: `s3://bucket/prefix`,
    /// `gs://bucket/prefix` or `az://container/prefix`, with the AWS_*, GOOGLE_* or AZURE_* variables
    #[arg(long, value_name = "URL")]
    store: Option<Url>,
}

impl Options {
    pub(super) async fn run(self) -> Result<()> {
        start_log();
        let timeout = Duration::from_secs(self.timeout);
        let host = Host::open(&self.site_dir)?.with_upload_timeout(timeout);
        let host = host.with_store(self.store).await?;
        let origin = &host.manifest().origin;
        let usual = if origin.is_https() { BEHIND_PROXY } else { origin.port() };
        let listener = listen((self.address, self.port.unwrap_or(usual)).into()).await?;
        if !host.manifest().is_broker() && host.keys()?.keys.is_empty() {
            warn!(
                "No keys are published, so every release will be refused. Set up the desk, then \
                 run `attestry publish {} --keys jwks.json`.",
                self.site_dir.display()
            );
        }
        let address = listener.local_addr()?;
        let server = Server::new(listener, timeout)?;
        info!("Serving {} for {origin} on {address}. Press Ctrl+C to stop.", host.manifest().site);
        println!("ready: http://{address}/");
        server.run(host.router()).await;
        Ok(())
    }
}

pub(super) async fn listen(address: SocketAddr) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).await;
    listener.with_context(|| format!("cannot listen on {address}; choose another --port"))
}
