//! Accepts connections for a router: with time-outs, a log, and a graceful stop.

use std::{
    convert::Infallible,
    io::{self, ErrorKind},
    time::Duration,
};

use anyhow::{Context, Result};
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_io_timeout::TimeoutStream;
use tracing::{Level, error, info, warn};

/// How long a client may stay idle, take over its headers or its upload, or leave a response
/// unread.
pub const CLIENT_TIMEOUT: Duration = Duration::from_secs(15);
/// How long requests in progress get to finish. Docker kills a process 10 s after asking it to stop.
const STOP_TIMEOUT: Duration = Duration::from_secs(5);
/// The pause after a failure to accept, which would otherwise repeat in a busy loop.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// Failures to accept are over once there has been none for this long. Near the limit, failures
/// and successes alternate, and a line for each would flood the log.
const ACCEPT_RECOVERY: Duration = Duration::from_secs(1);

/// Sends the log to standard error, with the time in UTC on each line.
///
/// No line may hold a request's path: a locator in a log would tie a household to its release.
pub fn start_log() {
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(Level::INFO);
    // A log that cannot be written must not stop the host.
    let log = log.with_target(false).log_internal_errors(false);
    // This fails only if it has been done already.
    let _ = log.try_init();
}

/// Lets this process open as many files as the system allows it. Every open case holds a
/// connection, and the usual default is 1,024 or fewer.
pub fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        /// macOS reports no maximum, but may refuse more than this.
        const WITHOUT_A_MAXIMUM: u64 = 10_240;
        let Rlimit { current, maximum } = getrlimit(Nofile);
        let wanted = maximum.unwrap_or(WITHOUT_A_MAXIMUM);
        if current.is_some_and(|current| current < wanted) {
            // If this fails and the descriptors run out, the log says so then.
            let _ = setrlimit(Nofile, Rlimit { current: Some(wanted), maximum });
        }
    }
}

/// A listening socket that stops gracefully on SIGTERM or SIGINT.
pub struct Server {
    listener: TcpListener,
    client_timeout: Duration,
    signals: StopSignals,
}

impl Server {
    /// Signals are caught from now on, so call this before saying that the server is ready.
    pub fn new(listener: TcpListener, client_timeout: Duration) -> Result<Self> {
        let signals = StopSignals::catch().context("cannot catch signals")?;
        Ok(Self { listener, client_timeout, signals })
    }

    /// Serves until a signal comes, and then until the requests in progress have finished.
    pub async fn run(self, router: Router) {
        let Self { listener, client_timeout, mut signals } = self;
        let mut http = http1::Builder::new();
        // This timer also runs while a kept-alive connection waits for its next request.
        http.timer(TokioTimer::new()).header_read_timeout(client_timeout);
        let connections = GracefulShutdown::new();
        let serve = |stream: TcpStream| {
            // With Nagle's algorithm, the last packet of a response can wait 40 ms.
            let _ = stream.set_nodelay(true);
            let mut stream = TimeoutStream::new(stream);
            stream.set_write_timeout(Some(client_timeout));
            let service = TowerToHyperService::new(router.clone());
            let connection = http.serve_connection(TokioIo::new(Box::pin(stream)), service);
            tokio::spawn(connections.watch(connection));
        };
        let signal = tokio::select! {
            signal = signals.next() => signal,
            never = accept_all(listener, serve) => match never {},
        };

        info!("Stopping on {signal}. Requests in progress have {STOP_TIMEOUT:?} to finish.");
        tokio::select! {
            () = connections.shutdown() => info!("Stopped."),
            () = sleep(STOP_TIMEOUT) => warn!("Stopped, and closed the unfinished connections."),
            signal = signals.next() => warn!("Stopped at once on a further {signal}."),
        }
    }
}

/// Passes each connection to `serve`, and outlasts any failure to accept one.
async fn accept_all(listener: TcpListener, serve: impl Fn(TcpStream)) -> Infallible {
    let accept_until_failure = async || loop {
        match listener.accept().await {
            Ok((stream, _)) => serve(stream),
            Err(error) if is_one_clients_failure(&error) => {}
            Err(error) => return error,
        }
    };
    loop {
        let error = accept_until_failure().await;
        error!(
            "Cannot accept connections: {error}. Trying again as others close. If the host has run \
             out of file descriptors, raise its limit (ulimit -Hn, or LimitNOFILE in systemd)."
        );
        loop {
            sleep(ACCEPT_RETRY).await;
            if timeout(ACCEPT_RECOVERY, accept_until_failure()).await.is_err() {
                break;
            }
        }
        info!("Accepting connections again.");
    }
}

fn is_one_clients_failure(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionAborted, ConnectionRefused, ConnectionReset};
    matches!(error.kind(), ConnectionAborted | ConnectionRefused | ConnectionReset)
}

#[cfg(unix)]
struct StopSignals {
    terminate: tokio::signal::unix::Signal,
    interrupt: tokio::signal::unix::Signal,
}

#[cfg(unix)]
impl StopSignals {
    fn catch() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self {
            terminate: signal(SignalKind::terminate())?,
            interrupt: signal(SignalKind::interrupt())?,
        })
    }

    /// Waits for a signal, and gives its name.
    async fn next(&mut self) -> &'static str {
        tokio::select! {
            _ = self.terminate.recv() => "SIGTERM",
            _ = self.interrupt.recv() => "SIGINT",
        }
    }
}

#[cfg(windows)]
struct StopSignals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl StopSignals {
    fn catch() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    /// Waits for a signal, and gives its name.
    async fn next(&mut self) -> &'static str {
        self.0.recv().await;
        "Ctrl+C"
    }
}
