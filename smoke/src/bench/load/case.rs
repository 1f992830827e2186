//! An open case, as its host sees it: a frame's poller with connections of its own.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant, UNIX_EPOCH},
};

use attest::{calendar::Moment, watch::ReleaseStatus};
use futures_util::future::LocalBoxFuture;
use polling::{Header, Poller, Response, Runtime};
use smoke::Result;
use tokio::time::{MissedTickBehavior, interval_at, sleep};

use super::{FRESH, POLL, agency::Household};

/// How long a case is given to see its withdrawal.
const PATIENCE: Duration = Duration::from_secs(15);

/// What all the cases have done.
#[derive(Default)]
pub(super) struct Log {
    /// In the order in which they ended.
    pub reads: RefCell<Vec<Read>>,
    pub requests: Cell<u32>,
}

/// One poll, with all its attempts.
pub(super) struct Read {
    pub ended: Instant,
    pub took: Duration,
    pub is_served: bool,
}

/// How a case took its withdrawal.
pub(super) struct Withdrawn {
    /// From when it was sent.
    pub seen: Option<Duration>,
    /// From the host's acknowledgement until the last moment at which a frame would have answered.
    pub last_answer: Duration,
}

pub(super) struct OpenCase {
    poller: Rc<Poller<Network>>,
    log: Rc<Log>,
}

impl Read {
    pub(super) fn is_in_time(&self) -> bool {
        self.is_served && self.took < FRESH
    }
}

impl OpenCase {
    pub(super) fn new(origin: &str, household: &Household, log: &Rc<Log>) -> Result<Self> {
        // Loading the system's certificates for each of thousands of clients would take minutes.
        let client = attestry::client::loopback().tls_certs_only([]).build()?;
        let host = polling::Host::new(Network { client, origin: origin.into(), log: log.clone() });
        Ok(Self { poller: Poller::new(&host, household.ticket.clone()), log: log.clone() })
    }

    /// Polls from `opened` on. As in a frame, no read starts while another is under way.
    pub(super) async fn follow(self: Rc<Self>, opened: Instant) {
        let mut timer = interval_at(opened.into(), POLL);
        timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
        while !self.poller.watch().borrow().is_ended() {
            timer.tick().await;
            let read = self.read().await;
            self.log.reads.borrow_mut().push(read);
        }
    }

    pub(super) async fn read(&self) -> Read {
        let (start, asked) = (Instant::now(), moment());
        self.poller.poll().await;
        let watch = self.poller.watch().borrow();
        let is_served = watch.is_ended() || watch.confirmed().is_some_and(|at| at.0 >= asked.0);
        Read { ended: Instant::now(), took: start.elapsed(), is_served }
    }

    /// Call this as soon as the host has acknowledged a withdrawal that was `sent`.
    pub(super) async fn await_withdrawal(&self, sent: Instant) -> Withdrawn {
        let acknowledged = Instant::now();
        let mut withdrawn = Withdrawn { seen: None, last_answer: Duration::ZERO };
        while withdrawn.seen.is_none() && acknowledged.elapsed() < PATIENCE {
            let elapsed = acknowledged.elapsed();
            match self.poller.watch().borrow().status(moment()).state {
                ReleaseStatus::Granted { .. } => withdrawn.last_answer = elapsed,
                ReleaseStatus::Withdrawn => withdrawn.seen = Some(sent.elapsed()),
                _ => {}
            }
            sleep(Duration::from_millis(10)).await;
        }
        withdrawn
    }
}

struct Network {
    client: reqwest::Client,
    origin: String,
    log: Rc<Log>,
}

impl Runtime for Network {
    fn now(&self) -> Moment {
        moment()
    }

    fn sleep(&self, milliseconds: u32) -> impl Future<Output = ()> {
        sleep(Duration::from_millis(milliseconds.into()))
    }

    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        tokio::task::spawn_local(task);
    }

    async fn get(&self, path: &str, headers: &[Header]) -> Option<Response> {
        self.log.requests.update(|count| count + 1);
        let mut request = self.client.get(format!("{}{path}", self.origin));
        for (name, value) in headers {
            request = request.header(*name, value);
        }
        let response = request.send().await.ok()?;
        let status = response.status().as_u16();
        Some(Response { status, body: response.bytes().await.ok()?.into(), date: None })
    }
}

fn moment() -> Moment {
    Moment(UNIX_EPOCH.elapsed().unwrap_or_default().as_millis().try_into().unwrap_or(i64::MAX))
}
