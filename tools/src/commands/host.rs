//! `attestry host`

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};

use anyhow::{Context, Result};
use tokio::net::TcpListener;

use crate::host::Host;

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
}

impl Options {
    pub(super) async fn run(self) -> Result<()> {
        let host = Host::open(&self.site_dir)?;
        let origin = &host.manifest().origin;
        let usual = if origin.is_https() { BEHIND_PROXY } else { origin.port() };
        let listener = listen((self.address, self.port.unwrap_or(usual)).into()).await?;
        if !host.manifest().is_broker() && host.keys()?.keys.is_empty() {
            eprintln!(
                "No keys are published, so every release will be refused. Set up the desk, then \
                 run `attestry publish {} --keys jwks.json`.",
                self.site_dir.display()
            );
        }
        eprintln!("Serving {} for {origin}. Press Ctrl+C to stop.", host.manifest().site);
        println!("ready: http://{}/", listener.local_addr()?);
        Ok(axum::serve(listener, host.router()).await?)
    }
}

pub(super) async fn listen(address: SocketAddr) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).await;
    listener.with_context(|| format!("cannot listen on {address}; choose another --port"))
}
