//! A slow line between a browser and the sites. Chromium's own throttling would give each
//! cross-site frame a line of its own, and charge nothing for a new connection.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use smoke::Result;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::{Mutex, mpsc},
    time::{Instant, sleep, sleep_until},
};

pub(crate) const ROUND_TRIP: Duration = Duration::from_millis(150);
/// At 1.6 Mbit/s.
pub(crate) const PER_BYTE: Duration = Duration::from_micros(5);
/// One for TCP and one for TLS 1.3.
const HANDSHAKES: u32 = 2;
const PACKET: usize = 1460;

pub(crate) struct Line {
    pub port: u16,
    down: Arc<Direction>,
}

/// All connections share one each way.
struct Direction {
    free_at: Mutex<Instant>,
    bytes: AtomicUsize,
}

impl Line {
    pub(crate) async fn to(port: u16) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let [up, down] = [(); 2].map(|()| {
            Arc::new(Direction { free_at: Mutex::new(Instant::now()), bytes: AtomicUsize::new(0) })
        });
        let line = Self { port: listener.local_addr()?.port(), down: down.clone() };
        tokio::spawn(async move {
            while let Ok((browser, _)) = listener.accept().await {
                tokio::spawn(connect(browser, port, up.clone(), down.clone()));
            }
        });
        Ok(line)
    }

    pub(crate) fn downloaded(&self) -> usize {
        self.down.bytes.load(Ordering::Relaxed)
    }
}

async fn connect(
    browser: TcpStream,
    port: u16,
    up: Arc<Direction>,
    down: Arc<Direction>,
) -> Result<()> {
    sleep(ROUND_TRIP * HANDSHAKES).await;
    let site = TcpStream::connect(("127.0.0.1", port)).await?;
    browser.set_nodelay(true).and(site.set_nodelay(true))?;
    let ((from_browser, to_browser), (from_site, to_site)) =
        (browser.into_split(), site.into_split());
    tokio::try_join!(up.carry(from_browser, to_site), down.carry(from_site, to_browser)).map(drop)
}

impl Direction {
    async fn carry(&self, mut from: OwnedReadHalf, mut to: OwnedWriteHalf) -> Result<()> {
        let (send, mut in_flight) = mpsc::unbounded_channel();
        let take = async move {
            let mut packet = [0; PACKET];
            while let length @ 1.. = from.read(&mut packet).await? {
                let mut free_at = self.free_at.lock().await;
                let start = Instant::now().max(*free_at);
                *free_at = start + PER_BYTE * u32::try_from(length)?;
                send.send((*free_at + ROUND_TRIP / 2, packet[..length].to_vec()))?;
                drop(free_at);
                // Queuing one packet at a time lets the other connections take turns.
                sleep_until(start).await;
            }
            anyhow::Ok(())
        };
        let deliver = async move {
            while let Some((arrival, packet)) = in_flight.recv().await {
                sleep_until(arrival).await;
                self.bytes.fetch_add(packet.len(), Ordering::Relaxed);
                to.write_all(&packet).await?;
            }
            Ok(())
        };
        tokio::try_join!(take, deliver).map(drop)
    }
}
