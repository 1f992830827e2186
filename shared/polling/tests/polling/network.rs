//! A host, the network in front of it, and a clock that jumps to the next timer.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    future::pending,
    rc::Rc,
};

use attest::{
    calendar::{Day, Moment},
    encoding::{Hash, to_json},
    keys::{self, KeySet},
};
use futures_channel::oneshot;
use futures_executor::{LocalPool, LocalSpawner};
use futures_util::{FutureExt, future::LocalBoxFuture, task::LocalSpawnExt};
use polling::{Header, Response, Runtime};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

/// What a browser allows to one HTTP/1.1 host. Further requests wait their turn.
const CONNECTIONS: usize = 6;

/// How a request is lost.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Loss {
    Status(u16),
    /// A proxy's own page, with status 200.
    ErrorPage,
    Cut,
    Hang,
}

/// Which conditional reads a host understands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Server {
    /// `attestry host`: an `ETag` that is the file's hash.
    Tags,
    /// A static host.
    Ranges,
    Neither,
}

pub(crate) struct NetworkState {
    pub server: Server,
    pub file: Option<Vec<u8>>,
    pub keys: KeySet,
    pub round_trip_ms: u32,
    pub loss_rate: f64,
    pub losses: Vec<Loss>,
    pub rng: StdRng,
    pub release_requests: usize,
    /// The bytes of all the bodies that were sent for the release.
    pub release_bytes: usize,
}

pub(crate) struct Network {
    pub state: RefCell<NetworkState>,
    now: Cell<i64>,
    timers: RefCell<BTreeMap<i64, Vec<oneshot::Sender<()>>>>,
    /// Each open request holds a clone.
    connections: Rc<()>,
    spawner: LocalSpawner,
}

#[derive(Clone)]
pub(crate) struct Simulated(pub Rc<Network>);

pub(crate) fn today() -> Day {
    "2026-12-25".parse().unwrap()
}

/// Runs `test` to its end in virtual time.
pub(crate) fn simulate(seed: u64, test: impl AsyncFnOnce(Simulated) + 'static) {
    let mut pool = LocalPool::new();
    let network = Rc::new(Network {
        state: RefCell::new(NetworkState {
            server: Server::Tags,
            file: None,
            keys: KeySet::default(),
            round_trip_ms: 20,
            loss_rate: 0.0,
            losses: Vec::new(),
            rng: StdRng::seed_from_u64(seed),
            release_requests: 0,
            release_bytes: 0,
        }),
        now: Cell::new(Moment::from(today().start()).0),
        timers: RefCell::default(),
        connections: Rc::new(()),
        spawner: pool.spawner(),
    });
    let runtime = Simulated(network.clone());
    let (finish, mut finished) = oneshot::channel();
    let test = async move {
        test(runtime).await;
        finish.send(()).unwrap();
    };
    pool.spawner().spawn_local(test).unwrap();
    loop {
        pool.run_until_stalled();
        if finished.try_recv().unwrap().is_some() {
            return;
        }
        let (time, due) = network.timers.borrow_mut().pop_first().expect("the test is stuck");
        network.now.set(time);
        for timer in due {
            timer.send(()).ok();
        }
    }
}

impl Simulated {
    pub(crate) fn change(&self, change: impl FnOnce(&mut NetworkState)) {
        change(&mut self.0.state.borrow_mut());
    }

    /// Loses this share of the requests from now on, each in one of these ways.
    pub(crate) fn lose(&self, rate: f64, losses: &[Loss]) {
        self.change(|state| {
            state.loss_rate = rate;
            state.losses = losses.to_vec();
        });
    }

    pub(crate) fn random(&self, range: std::ops::RangeInclusive<u32>) -> u32 {
        self.0.state.borrow_mut().rng.random_range(range)
    }
}

impl Runtime for Simulated {
    fn now(&self) -> Moment {
        Moment(self.0.now.get())
    }

    fn sleep(&self, milliseconds: u32) -> impl Future<Output = ()> {
        let (timer, fired) = oneshot::channel();
        let time = self.0.now.get() + i64::from(milliseconds);
        self.0.timers.borrow_mut().entry(time).or_default().push(timer);
        fired.map(drop)
    }

    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        self.0.spawner.spawn_local(task).unwrap();
    }

    async fn get(&self, url: &str, headers: &[Header]) -> Option<Response> {
        while Rc::strong_count(&self.0.connections) > CONNECTIONS {
            self.sleep(10).await;
        }
        let _connection = self.0.connections.clone();
        // The host reads its file at once, so a reply is as stale as it can be when it arrives.
        let (outcome, usual) = {
            let mut state = self.0.state.borrow_mut();
            (state.respond(url, headers), state.round_trip_ms)
        };
        self.sleep(usual + self.random(0..=usual / 10)).await;
        let (status, body) = match outcome {
            Ok(response) => response,
            Err(Loss::Status(status)) => (status, Vec::new()),
            Err(Loss::ErrorPage) => (200, b"<h1>Try again later</h1>".to_vec()),
            Err(Loss::Cut) => return None,
            Err(Loss::Hang) => pending().await,
        };
        Some(Response { status, body, date: None })
    }
}

impl NetworkState {
    fn respond(&mut self, url: &str, headers: &[Header]) -> Result<(u16, Vec<u8>), Loss> {
        self.release_requests += usize::from(url != keys::PATH);
        if self.rng.random_bool(self.loss_rate) {
            return Err(*self.losses.choose(&mut self.rng).unwrap());
        }
        if url == keys::PATH {
            return Ok((200, to_json(&self.keys).into_bytes()));
        }
        let Some(file) = &self.file else { return Ok((404, Vec::new())) };
        let header = |name| headers.iter().find(|it| it.0 == name).map(|it| it.1.as_str());
        let tag = format!("\"{}\"", Hash::of(file));
        let (status, body) = match (self.server, header("Range")) {
            (Server::Tags, _) if header("If-None-Match") == Some(&tag) => (304, Vec::new()),
            (Server::Ranges, Some(_)) if file.is_empty() => (416, Vec::new()),
            (Server::Ranges, Some(range)) => {
                let last: usize = range.strip_prefix("bytes=0-").unwrap().parse().unwrap();
                (206, file.iter().copied().take(last + 1).collect())
            }
            _ => (200, file.clone()),
        };
        self.release_bytes += body.len();
        Ok((status, body))
    }
}
