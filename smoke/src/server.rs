//! One loopback port that serves any number of origins, and that a test can meddle with.

use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, TcpListener},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use attestry::demo::host_name;
use axum::{
    Router,
    extract::Request,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

/// The site behind an interceptor.
#[derive(Clone)]
pub struct Next(pub(crate) Router);

impl Next {
    pub async fn run(self, request: Request) -> Response {
        self.0.oneshot(request).await.into_response()
    }
}

#[derive(Default)]
pub(crate) struct Table {
    /// By host name.
    pub(crate) sites: BTreeMap<String, Router>,
    /// What stands in front of a site for now.
    pub(crate) fronts: BTreeMap<String, Router>,
    /// `GET revenue.localhost/frame/`, for every request so far.
    pub(crate) log: Vec<String>,
}

pub(crate) struct Server {
    pub(crate) port: u16,
    table: Arc<Mutex<Table>>,
    /// A runtime of its own, because ending one is the only way to cut every open connection.
    runtime: Mutex<Option<Runtime>>,
}

impl Server {
    pub(crate) fn start() -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let port = listener.local_addr()?.port();
        let server = Self { port, table: Arc::default(), runtime: Mutex::default() };
        server.serve(listener)?;
        Ok(server)
    }

    pub(crate) fn table(&self) -> MutexGuard<'_, Table> {
        lock(&self.table)
    }

    pub(crate) fn stop(&self) {
        if let Some(runtime) = lock(&self.runtime).take() {
            // A runtime may not be waited for from inside another.
            let _ = std::thread::spawn(move || drop(runtime)).join();
        }
    }

    pub(crate) fn resume(&self) -> Result<()> {
        self.serve(TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))?)
    }

    fn serve(&self, listener: TcpListener) -> Result<()> {
        let table = self.table.clone();
        let router = Router::new().fallback(async move |request: Request| {
            let site = {
                let (mut table, host) = (lock(&table), host_name(&request));
                table.log.push(format!("{} {host}{}", request.method(), request.uri()));
                table.fronts.get(&host).or(table.sites.get(&host)).cloned()
            };
            match site {
                Some(site) => Next(site).run(request).await,
                None => StatusCode::NOT_FOUND.into_response(),
            }
        });
        listener.set_nonblocking(true)?;
        let runtime = Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        runtime.spawn(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
        });
        *lock(&self.runtime) = Some(runtime);
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
