//! The bytes that an open case exchanges with each agency in an hour, counted by a proxy between
//! Chromium and the hosts. They are HTTP/1.1 with its headers, and without TLS or TCP's own.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use anyhow::ensure;
use smoke::{Browser, Engine, Result, Sites, workbench::Workbench};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    time::sleep,
};

use crate::ratio;

const CASE: &str = "open-0098";
const AGENCIES: [&str; 3] = ["revenue", "health", "housing"];
/// Long enough for the pages to have loaded all that they will.
const SETTLING: Duration = Duration::from_secs(10);
/// A frame reads the keys twice in this time.
const COUNTED: Duration = Duration::from_secs(100);

/// The bytes that have passed one agency's proxy.
#[derive(Default)]
struct Counts {
    sent: AtomicUsize,
    received: AtomicUsize,
}

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::demo()?;
    let (mut rules, mut counts) = (Vec::new(), Vec::new());
    for agency in AGENCIES {
        let (port, count) = proxy(sites.port()).await?;
        rules.push(format!("MAP {agency}.localhost 127.0.0.1:{port}"));
        counts.push(count);
    }
    let through = format!(
        "--host-resolver-rules={}, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        rules.join(", ")
    );
    let browser = Browser::unwatched(Engine::WebMcp, &[&through]).await?;
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    workbench.screen().await?;
    workbench.wait_for_outcome("Heating", "Eligible").await?;
    sleep(SETTLING).await;

    let earlier = sites.log().len();
    for count in &counts {
        count.take();
    }
    sleep(COUNTED).await;
    let taken: Vec<_> = counts.iter().map(|count| count.take()).collect();
    let log = sites.log().split_off(earlier);
    // The case must have followed its releases all along.
    workbench.wait_for_outcome("Heating", "Eligible").await?;

    let periods_an_hour = Duration::from_hours(1).div_duration_f64(COUNTED);
    let hourly = |bytes| ratio(bytes, 1_000_000) * periods_an_hour;
    println!("| Agency | Polls in {COUNTED:?} | Other requests | Sent an hour | Received | Both |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (agency, [sent, received]) in AGENCIES.into_iter().zip(taken) {
        let requests = log.iter().filter(|line| line.contains(&format!(" {agency}.localhost/")));
        let (polls, others): (Vec<_>, Vec<_>) = requests.partition(|it| it.contains("/releases/"));
        ensure!(sent > 0 && !polls.is_empty(), "no poll of {agency} went through its proxy");
        println!(
            "| {agency} | {} | {} | {:.2} MB | {:.2} MB | {:.2} MB |",
            polls.len(),
            others.len(),
            hourly(sent),
            hourly(received),
            hourly(sent + received)
        );
    }
    Ok(())
}

impl Counts {
    /// Gives what was sent and what was received, and counts from zero again.
    fn take(&self) -> [usize; 2] {
        [&self.sent, &self.received].map(|count| count.swap(0, Ordering::Relaxed))
    }
}

/// Starts a proxy for the sites at `port`, and gives its own port.
async fn proxy(port: u16) -> Result<(u16, Arc<Counts>)> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let counts = Arc::<Counts>::default();
    let proxy = (listener.local_addr()?.port(), counts.clone());
    tokio::spawn(async move {
        while let Ok((browser, _)) = listener.accept().await {
            tokio::spawn(connect(browser, port, counts.clone()));
        }
    });
    Ok(proxy)
}

async fn connect(browser: TcpStream, port: u16, counts: Arc<Counts>) -> Result<()> {
    let (from_browser, to_browser) = browser.into_split();
    let (from_site, to_site) = TcpStream::connect(("127.0.0.1", port)).await?.into_split();
    let up = carry(from_browser, to_site, &counts.sent);
    let down = carry(from_site, to_browser, &counts.received);
    tokio::try_join!(up, down).map(drop)
}

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, count: &AtomicUsize) -> Result<()> {
    let mut buffer = [0; 4096];
    while let length @ 1.. = from.read(&mut buffer).await? {
        count.fetch_add(length, Ordering::Relaxed);
        to.write_all(&buffer[..length]).await?;
    }
    Ok(())
}
