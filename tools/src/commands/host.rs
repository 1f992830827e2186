//! `attestry host`

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result};
use reqwest::Url;
use tokio::net::{TcpListener, TcpSocket};
use tracing::{info, warn};

use crate::host::{
    Host,
    server::{CLIENT_TIMEOUT, Server, raise_open_file_limit, start_log},
};

/// Where a proxy that adds TLS finds the host.
const BEHIND_PROXY: u16 = 8080;
/// How many connections may wait to be accepted. After a restart, every open case reconnects at once.
const BACKLOG: u32 = 4096;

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
    #[arg(long, value_name = "URL", value_parser = store_address)]
    store: Option<Url>,
}

fn store_address(text: &str) -> Result<Url, &'static str> {
    text.parse().or(Err("write an address such as s3://bucket/prefix"))
}

impl Options {
    pub(super) async fn run(self) -> Result<()> {
        start_log();
        raise_open_file_limit();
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
    let bind = async {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // Unix needs this to restart at once. On Windows it would let two hosts share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind.await.with_context(|| format!("cannot listen on {address}; choose another --port"))
}
