//! How fast `attestry host` gives a release, with 10,000 of them and with 100,000.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::ensure;
use attest::{encoding::Hash, release};
use attestry::host::Host;
use reqwest::Client;
use site::{Project, folder};
use smoke::Result;
use tempfile::TempDir;
use tokio::{net::TcpListener, task::JoinSet};

use crate::median;

const READS: usize = 5001;
const READERS: usize = 32;
const LOAD: Duration = Duration::from_secs(5);

#[derive(Clone)]
struct Stocked {
    origin: String,
    releases: u32,
    client: Client,
}

pub(crate) async fn run() -> Result<()> {
    let (hosts, _folders): (Vec<_>, Vec<_>) =
        [Stocked::start(10_000).await?, Stocked::start(100_000).await?].into_iter().unzip();
    let mut times = [Vec::new(), Vec::new()];
    // Taking turns gives both the same share of whatever else the machine is doing.
    for _ in 0..READS {
        for (host, times) in hosts.iter().zip(&mut times) {
            let start = Instant::now();
            host.read().await?;
            times.push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    let times = times.map(median);
    println!("| Releases | One read | Ratio | Reads a second, from {READERS} readers | Bytes |");
    println!("|--:|--:|--:|--:|--:|");
    for (host, time) in hosts.iter().zip(times) {
        let (ratio, rate, bytes) = (time / times[0], host.rate().await?, host.read().await?);
        println!("| {} | {time:.0} µs | {ratio:.2} | {rate:.0} | {bytes} |", host.releases);
    }
    Ok(())
}

impl Stocked {
    async fn start(releases: u32) -> Result<(Self, TempDir)> {
        let (site, listener) = (tempfile::tempdir()?, TcpListener::bind("127.0.0.1:0").await?);
        let (mut project, address) = (Project::named("massachusetts")?, listener.local_addr()?);
        project.config.localize(address.port())?;
        folder::build(&project, "revenue", site.path())?;
        // The host checks a file when it takes it, so for reading any bytes will do.
        for number in 0..releases {
            let path = site.path().join(release::FOLDER).join(locator(number).to_string());
            fs::write(path, [0; release::SIZE])?;
        }
        tokio::spawn(axum::serve(listener, Host::open(site.path())?.router()).into_future());
        Ok((Self { origin: format!("http://{address}"), releases, client: smoke::http()? }, site))
    }

    /// Reads any one release, and gives the bytes of the response with its headers.
    async fn read(&self) -> Result<usize> {
        let path = release::path(&locator(rand::random_range(..self.releases)));
        let response = self.client.get(format!("{}{path}", self.origin)).send().await?;
        let lines = response.headers().iter().map(|(name, it)| name.as_str().len() + it.len() + 4);
        let head: usize = lines.sum();
        ensure!(response.bytes().await?.len() == release::SIZE, "{path} was not served");
        Ok(head + release::SIZE)
    }

    async fn rate(&self) -> Result<f64> {
        let (start, mut readers) = (Instant::now(), JoinSet::new());
        for host in std::iter::repeat_n(self.clone(), READERS) {
            readers.spawn(async move {
                let mut reads = 0_u32;
                while start.elapsed() < LOAD {
                    reads += host.read().await.map(|_| 1)?;
                }
                Ok(reads)
            });
        }
        let reads = readers.join_all().await.into_iter().sum::<Result<u32>>()?;
        Ok(f64::from(reads) / start.elapsed().as_secs_f64())
    }
}

fn locator(number: u32) -> Hash {
    Hash::of(number.to_be_bytes())
}
