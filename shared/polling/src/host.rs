//! What is known of an agency's host, whichever release is read: its keys, and how it responds.

use std::{
    cell::{Cell, Ref, RefCell},
    rc::Rc,
};

use attest::{
    calendar::Moment,
    encoding::from_json,
    keys::{self, KeySet},
};
use futures_util::{
    FutureExt,
    future::{LocalBoxFuture, Shared},
};

use crate::{
    Reply, Runtime, Schedule,
    schedule::{GIVE_UP_MS, USUAL_ROUND_TRIP_MS, fresh_ms},
};

/// A key that the agency marks compromised stops counting in an open frame within this time.
const KEYS_LAST_MS: u32 = 60_000;
/// The keys are read again at this age, which leaves five polls to get them in.
const KEYS_RENEWED_MS: u32 = 50_000;
/// How long a host counts as slow after a late reply, unless a prompt one follows.
const SLOW_LASTS_MS: u32 = 10_000;
/// How long a caller waits for a host whose last read failed.
const PATIENCE_WHILE_FAILING_MS: u32 = 1000;

/// An agency's own site, as its frame reads it.
pub struct Host<R> {
    pub(crate) runtime: R,
    keys: RefCell<KeySet>,
    keys_asked: Cell<Option<Moment>>,
    keys_read: SharedRead,
    round_trip_ms: Cell<u32>,
    /// The last read of a release got no reply in time.
    failing: Cell<bool>,
    /// When a reply last came too late to confirm anything.
    replied_late: Cell<Option<Moment>>,
    /// A caller has stopped waiting for a read that is still open.
    overdue: Cell<bool>,
}

impl<R: Runtime> Host<R> {
    /// The host at the runtime's own origin.
    pub fn new(runtime: R) -> Rc<Self> {
        Rc::new(Self {
            runtime,
            keys: RefCell::default(),
            keys_asked: Cell::new(None),
            keys_read: SharedRead::default(),
            round_trip_ms: Cell::new(USUAL_ROUND_TRIP_MS),
            failing: Cell::new(false),
            replied_late: Cell::new(None),
            overdue: Cell::new(false),
        })
    }

    /// The keys as they were last read. Do not hold this across an `await`.
    pub fn keys(&self) -> Ref<'_, KeySet> {
        self.keys.borrow()
    }

    /// Whether the host is late, as opposed to prompt or down.
    pub fn is_slow(&self) -> bool {
        self.overdue.get() || self.is_within(SLOW_LASTS_MS, self.replied_late.get())
    }

    pub(crate) fn schedule(&self) -> Schedule {
        if self.failing.get() {
            Schedule::SPARING
        } else {
            Schedule::eager(self.round_trip_ms.get())
        }
    }

    /// How much longer a caller should wait for a read that began at `started`.
    pub(crate) fn patience_ms(&self, started: Moment) -> u32 {
        if self.failing.get() {
            return PATIENCE_WHILE_FAILING_MS;
        }
        // A distant host's attempts are further apart.
        let whole = fresh_ms() + 3 * self.round_trip_ms.get();
        whole.saturating_sub(self.runtime.since(started))
    }

    /// Notes that a caller's patience has run out.
    pub(crate) fn note_overdue(&self) {
        self.overdue.set(!self.failing.get());
    }

    /// Notes how a read of a release ended: with a reply that took this long, or with none.
    pub(crate) fn note_read(&self, round_trip_ms: Option<u32>) {
        self.overdue.set(false);
        self.failing.set(round_trip_ms.is_none_or(|taken| taken >= fresh_ms()));
        let Some(taken) = round_trip_ms else { return };
        self.replied_late.set((taken >= fresh_ms()).then(|| self.runtime.now()));
        // The estimate falls at once and rises by halves, since too high a one delays the retries.
        self.round_trip_ms.set(taken.min(taken.midpoint(self.round_trip_ms.get())));
    }

    /// Starts reading the keys in the background, if they are missing or will soon run out.
    pub(crate) fn renew_keys(self: &Rc<Self>) {
        if !self.is_within(KEYS_RENEWED_MS, self.keys_asked.get()) {
            self.read_keys();
        }
    }

    /// Whether the keys are recent enough to rely on, after reading them if they were not.
    pub(crate) async fn has_current_keys(self: &Rc<Self>) -> bool {
        self.is_within(KEYS_LAST_MS, self.keys_asked.get()) || self.read_keys().outcome.await
    }

    pub(crate) fn read_keys(self: &Rc<Self>) -> Read {
        let host = self.clone();
        self.keys_read.join_or_start(&self.runtime, async move {
            let asked = host.runtime.now();
            let reply = fetch_keys(&host.runtime, "", host.schedule()).await;
            let Some(keys) = reply.and_then(|reply| reply.value) else { return false };
            host.keys.replace(keys);
            host.keys_asked.set(Some(asked));
            true
        })
    }

    fn is_within(&self, milliseconds: u32, moment: Option<Moment>) -> bool {
        moment.is_some_and(|moment| self.runtime.since(moment) < milliseconds)
    }
}

/// Reads the keys at `origin`. `None` if the host does not reply, and a reply of `None` if it has
/// published no keys.
pub async fn fetch_keys(
    runtime: &impl Runtime,
    origin: &str,
    schedule: Schedule,
) -> Option<Reply<Option<KeySet>>> {
    let url = format!("{origin}{}", keys::PATH);
    let attempt = || async {
        let response = runtime.get(&url, &[]).await?;
        match response.status {
            200 => from_json(&response.body).ok().map(Some),
            404 => Some(None),
            _ => None,
        }
    };
    schedule.run(runtime, attempt).await
}

/// A read that is running in the background, with all its attempts.
#[derive(Clone)]
pub(crate) struct Read {
    pub started: Moment,
    /// Whether it succeeded.
    pub outcome: Shared<LocalBoxFuture<'static, bool>>,
}

/// Lets callers share one read, so that they do not multiply the requests to a struggling host.
#[derive(Default)]
pub(crate) struct SharedRead(RefCell<Option<Read>>);

impl SharedRead {
    pub(crate) fn join_or_start(
        &self,
        runtime: &impl Runtime,
        read: impl Future<Output = bool> + 'static,
    ) -> Read {
        // A read can outlast its limit in a tab whose timers are throttled.
        let is_open =
            |read: &Read| read.outcome.peek().is_none() && runtime.since(read.started) < GIVE_UP_MS;
        if let Some(open) = self.0.borrow().clone().filter(is_open) {
            return open;
        }
        let read = Read { started: runtime.now(), outcome: read.boxed_local().shared() };
        runtime.spawn(read.outcome.clone().map(drop).boxed_local());
        self.0.replace(Some(read.clone()));
        read
    }
}
