//! Keeps the findings and the stored case in step with each agency's release.

use std::pin::pin;

use attest::{
    keys::KeySet,
    protocol::Ticket,
    watch::{ReleaseStatus, Status},
};
use futures_util::future::{Either, join_all, maybe_done, select};

use super::{Screener, Store, StoreError, Transport, WriteGuard};
use crate::{
    case::Case,
    findings::{Findings, Live, ReleaseState, Standing},
    ledger::{Event, Sighting},
};

impl<T: Transport, S: Store> Screener<T, S> {
    /// Looks at every release again, and asks no question.
    pub async fn check_releases(&self) -> Result<(), StoreError> {
        let book = self.findings().rules.book().clone();
        join_all(book.schemas.iter().map(|schema| self.look_at(&schema.agency))).await;
        self.log_releases(&self.write_lock.lock().await).await
    }

    pub(super) async fn look_at(&self, agency: &str) {
        if self.closed.get() {
            return;
        }
        let ticket = self.findings().ticket(agency);
        let Some(ticket) = ticket else { return self.transport.unpair(agency).await };
        let (status, keys) = self.status_and_keys(&ticket).await;
        let current =
            self.findings().ticket(agency).is_some_and(|current| current.request == ticket.request);
        if current && !self.closed.get() {
            self.take_status(ticket, status, keys);
        }
    }

    /// A release's status and, if it is a grant that is new here, its agency's keys.
    async fn status_and_keys(&self, ticket: &Ticket) -> (Option<Status>, Option<KeySet>) {
        let agency = &ticket.request.agency;
        let mut status = pin!(self.transport.status(ticket));
        let mut keys = pin!(maybe_done(self.transport.keys(agency)));
        // A first look is likely to need the keys, so they do not wait for the frame to load.
        let status = if self.findings().standing(agency).is_some() {
            status.await
        } else {
            match select(&mut status, &mut keys).await {
                Either::Left((status, _)) => status,
                Either::Right(((), status)) => status.await,
            }
        };
        let is_new = |status: &Status| {
            matches!(status.state, ReleaseStatus::Granted { .. })
                && self.findings().granted(agency) != status.memory.latest
        };
        if !status.as_ref().is_some_and(is_new) {
            return (status, None);
        }
        keys.as_mut().await;
        // A status is used only at the moment it arrives, and fetching the keys took time.
        (self.transport.status(ticket).await, keys.take_output().flatten())
    }

    fn take_status(
        &self,
        Ticket { request, memory, .. }: Ticket,
        status: Option<Status>,
        keys: Option<KeySet>,
    ) {
        let (now, findings) = (self.now(), self.findings());
        let before = findings.standing(&request.agency);
        let remembered = before.map_or(memory, |standing| standing.memory);
        let mut state = ReleaseState::of(status.as_ref(), &request, remembered, now);
        let memory = status.as_ref().map_or(remembered, |status| status.memory);
        if before.is_some_and(|before| (before.state, before.memory) == (state, memory)) {
            return;
        }
        let mut live = None;
        if let (ReleaseState::Granted, Some(ReleaseStatus::Granted { questions })) =
            (state, status.map(|status| status.state))
        {
            let keys = keys.or_else(|| Some(findings.live(&request.agency)?.keys.clone()));
            live = memory.latest.zip(keys).map(|(version, keys)| {
                Live::resume(&request, version, keys, questions, &findings.ledger, now)
            });
            if live.is_none() {
                state = ReleaseState::Unreachable;
            }
        }
        drop(findings);
        self.update(|findings| {
            let standing = Standing { locator: request.locator(), request, state, memory, live };
            findings.standings.insert(standing.request.agency.clone(), standing);
        });
    }

    /// Stores what is new about each release: in the case's memory, and in the ledger.
    pub(super) async fn log_releases(&self, guard: &WriteGuard<'_>) -> Result<(), StoreError> {
        let agencies: Vec<_> = self.findings().case.requests.keys().cloned().collect();
        for agency in agencies {
            let remembering = self.findings().case_with_memory_of(&agency);
            if let Some(case) = remembering {
                self.store.save(&case).await?;
                self.findings.borrow_mut().case = case;
            }
            let news = self.findings().unlogged_release(&agency);
            if let Some(sighting) = news {
                self.write(guard, Event::Release(sighting), None).await?;
                self.findings.borrow_mut().own_sightings.remove(&agency);
            }
        }
        Ok(())
    }
}

impl Findings {
    /// What the agency's frame is paired with. For a request that has ended, it is given nothing.
    fn ticket(&self, agency: &str) -> Option<Ticket> {
        let ticket = &self.case.followed(agency)?.ticket;
        Some(Ticket {
            memory: self.standing(agency).map_or(ticket.memory, |standing| standing.memory),
            ..ticket.clone()
        })
    }

    /// The case as it should be stored, if it does not yet remember the latest release.
    fn case_with_memory_of(&self, agency: &str) -> Option<Case> {
        let memory = self.standing(agency)?.memory;
        (self.case.requests[agency].ticket.memory != memory).then(|| {
            let mut case = self.case.clone();
            if let Some(requested) = case.requests.get_mut(agency) {
                requested.ticket.memory = memory;
            }
            case
        })
    }

    pub(super) fn has_unlogged_release(&self) -> bool {
        self.case.requests.keys().any(|agency| self.unlogged_release(agency).is_some())
    }

    /// Where the release stands, if the ledger does not say so yet.
    fn unlogged_release(&self, agency: &str) -> Option<Sighting> {
        let state = Some(self.release(agency)).filter(|state| *state != ReleaseState::Checking)?;
        let ticket = &self.case.requests[agency].ticket;
        let (locator, version) = match self.standing(agency) {
            Some(standing) => (standing.locator, standing.memory.latest),
            None => (ticket.request.locator(), ticket.memory.latest),
        };
        let last = self.ledger.sightings().rfind(|last| last.agency == agency);
        let mut logged = last.into_iter().chain(self.own_sightings.get(agency));
        logged.all(|it| (it.locator, it.state, it.version) != (locator, state, version)).then(
            || Sighting {
                agency: agency.to_owned(),
                locator,
                state,
                version,
                released: self.released(agency).to_vec(),
            },
        )
    }
}
