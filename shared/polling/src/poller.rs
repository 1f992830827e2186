//! Shows one release's [`Watch`] what the host holds.

use std::{
    cell::{Cell, RefCell},
    pin::pin,
    rc::Rc,
};

use attest::{
    keys::SignatureError,
    protocol::Ticket,
    release::{self, ReleaseFile},
    watch::{Source, Watch},
};
use futures_util::future::{Either, select};

use crate::{
    HeldFile, Host, Response, Runtime,
    host::{Read, SharedRead},
};

/// Reads one release from its host.
pub struct Poller<R> {
    watch: RefCell<Watch>,
    host: Rc<Host<R>>,
    held: RefCell<Option<HeldFile>>,
    read: SharedRead,
    /// The last read confirmed the release. A reply that does not is then more likely a proxy's
    /// error page than the host's own word, so it is retried.
    was_confirmed: Cell<bool>,
}

impl<R: Runtime> Poller<R> {
    /// Nothing is read until [`Self::poll`] or [`Self::freshen`].
    pub fn new(host: &Rc<Host<R>>, ticket: Ticket) -> Rc<Self> {
        Rc::new(Self {
            watch: Watch::new(ticket).into(),
            host: host.clone(),
            held: RefCell::new(None),
            read: SharedRead::default(),
            was_confirmed: Cell::new(false),
        })
    }

    /// Where the release stands. Do not hold a borrow across an `await`.
    pub fn watch(&self) -> &RefCell<Watch> {
        &self.watch
    }

    /// Reads the host, to the last attempt. If all fail, the confirmation simply runs out.
    pub async fn poll(self: &Rc<Self>) {
        if !self.watch.borrow().is_ended() {
            self.join_or_start().outcome.await;
        }
    }

    /// Like [`Self::poll`], for a caller that someone is waiting on: it stops waiting for a host
    /// that is late, and the read goes on in the background.
    pub async fn freshen(self: &Rc<Self>) {
        let read = self.join_or_start();
        let patience = pin!(self.host.runtime.sleep(self.host.patience_ms(read.started)));
        if let Either::Right(_) = select(read.outcome, patience).await {
            self.host.note_overdue();
        }
    }

    fn join_or_start(self: &Rc<Self>) -> Read {
        let poller = self.clone();
        self.read.join_or_start(&self.host.runtime, async move {
            let host = &poller.host;
            host.renew_keys();
            let reply = host.schedule().run(&host.runtime, || poller.attempt()).await;
            host.note_read(reply.as_ref().map(|reply| reply.round_trip_ms));
            let confirmed = reply.is_some_and(|reply| reply.value);
            poller.was_confirmed.set(confirmed);
            confirmed
        })
    }

    /// Whether the host's reply confirmed the release, or `None` if it is worth trying again.
    async fn attempt(&self) -> Option<bool> {
        // The confirmation counts from here, so a reply that was long on its way is worth less.
        let asked = self.host.runtime.now();
        let response = self.fetch().await?;
        if let Some(date) = response.date {
            self.watch.borrow_mut().observe_host_time(date);
        }
        let file = match response.status {
            200 => {
                self.get_keys_for(&response.body).await?;
                Some(response.body)
            }
            // The host has the household's secret, and serves it in place of any release.
            410 if self.watch.borrow_mut().observe_withdrawal(&response.body).is_ok() => {
                return Some(true);
            }
            // Object stores answer 403 for a missing file where listing is not allowed.
            403 | 404 | 410 => None,
            _ => return None,
        };
        let mut watch = self.watch.borrow_mut();
        let checked = watch.observe(Source::Host, file.clone(), &self.host.keys(), asked);
        // A file that failed its checks may have been damaged on the way, so it is read whole again.
        self.held.replace(file.filter(|_| checked.is_ok()).map(HeldFile::new));
        let confirmed = watch.confirmed().is_some_and(|confirmed| confirmed.0 >= asked.0);
        (confirmed || !self.was_confirmed.get()).then_some(confirmed)
    }

    /// The host's response, with the held file filled in if that is still the one that it has.
    async fn fetch(&self) -> Option<Response> {
        let runtime = &self.host.runtime;
        let path = release::path(self.watch.borrow().locator());
        let held = self.held.borrow().clone();
        if let Some(held) = held {
            let response = runtime.get(&path, &held.headers()).await?;
            if held.is_confirmed_by(&response) {
                return Some(Response { status: 200, body: held.0, ..response });
            }
            // 206 is the start of another file, and 416 means an empty one.
            let needs_whole_file = [206, 416].contains(&response.status);
            if !needs_whole_file {
                return Some(response);
            }
            self.held.take();
        }
        runtime.get(&path, &[]).await
    }

    /// `None` if the keys that `file` must be checked with cannot be read.
    async fn get_keys_for(&self, file: &[u8]) -> Option<()> {
        // Without today's keys, a compromised one could pass.
        if !self.host.has_current_keys().await {
            return None;
        }
        let signer = ReleaseFile::from_bytes(file.to_vec()).map(|file| file.key());
        let is_unknown = signer.is_ok_and(|signer| {
            self.host.keys().trusted(signer).err() == Some(SignatureError::UnknownKey)
        });
        // The agency may have rotated its key. If not, the status will say that the file is invalid.
        (!is_unknown || self.host.read_keys().outcome.await).then_some(())
    }
}
