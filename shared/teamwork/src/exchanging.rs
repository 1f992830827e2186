//! Keeps an unlocked page in step with its colleagues.

use std::{cell::RefCell, collections::BTreeMap, mem, ops::Deref, rc::Rc};

use sync::{
    MemberId, Report, SyncError, Team,
    protocol::{Link, PATH},
};
use ui::{
    store::{Batch, Store},
    vault::records::Records,
};
use web::{Sleep, lock::Lock};

use crate::{
    Site,
    state::{Outcome, TeamState},
};

/// How soon a change is sent. Changes within this time go together.
const TICK_MS: u32 = 250;
/// How often the host is asked for news.
const TICKS_PER_POLL: u32 = 8;
/// How often a team with no host, or a computer that was removed, looks whether that is still so.
const TICKS_WHILE_IDLE: u32 = 24;
/// How many items are merged between one showing of the progress and the next.
const MERGES_PER_STEP: usize = 100;

/// The page's own origin.
#[derive(Debug, Clone, Copy)]
pub struct Host;

impl Link for Host {
    async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)> {
        web::fetch::post(PATH, call).await.map(|response| (response.status, response.body))
    }
}

/// A site together with its team. Clones share them.
pub struct Teamwork<S> {
    pub(crate) state: Rc<TeamState>,
    pub(crate) site: Rc<S>,
    /// Each member's entries, when the site was last told of a merge.
    shown: Rc<RefCell<BTreeMap<MemberId, u64>>>,
}

impl<S> Clone for Teamwork<S> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), site: self.site.clone(), shown: self.shown.clone() }
    }
}

impl<S> PartialEq for Teamwork<S> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<S> Deref for Teamwork<S> {
    type Target = TeamState;

    fn deref(&self) -> &TeamState {
        &self.state
    }
}

impl<S: Site> Teamwork<S> {
    /// Starts nothing yet.
    pub fn new(state: Rc<TeamState>, site: S) -> Self {
        Self { state, site: Rc::new(site), shown: Rc::default() }
    }

    /// Exchanges with the host until the page is locked. With no team it does so only when it is
    /// hurried, as it is when this tab or another enters one.
    pub async fn keep_exchanging(self) {
        // Pages need the roster before a slow host has answered. A failure shows after the exchange.
        self.refresh().await.ok();
        while !self.site.is_closed() {
            if self.is_alone() && !self.is_hurried.take() {
                Sleep::new(TICK_MS).await;
                continue;
            }
            let writes = self.writes.get();
            self.exchange().await;
            if !self.is_alone() {
                self.wait_for_next_exchange(writes).await;
            }
        }
    }

    /// `writes` is their count before the last exchange. A further one cuts the wait short, unless
    /// that exchange failed.
    async fn wait_for_next_exchange(&self, writes: u64) {
        let error = self.outcome.borrow().as_ref().and_then(|outcome| outcome.error.clone());
        let ticks = match error {
            Some(SyncError::NoHost | SyncError::Removed) => TICKS_WHILE_IDLE,
            _ => TICKS_PER_POLL,
        };
        for _ in 0..ticks {
            Sleep::new(TICK_MS).await;
            if self.is_hurried.take() || (error.is_none() && self.writes.get() != writes) {
                break;
            }
        }
    }

    /// Sends and receives once, and merges what came.
    pub async fn exchange(&self) {
        let _turn = self.turn().await;
        let mut outcome = Outcome::default();
        match self.team.exchange(&Host, &*self.site).await {
            Ok(Report { problems, .. }) => outcome.problems = problems,
            Err(error) => outcome.error = Some(error),
        }
        let taken_in = self.take_in(&mut outcome).await;
        outcome.error = outcome.error.or(taken_in.err());
        self.outcome.set(Some(outcome));
    }

    /// Runs `action` while no exchange does, merges what it brought, and shows the result.
    pub async fn act<T>(
        &self,
        action: impl AsyncFnOnce(&Team<Store>, &S) -> Result<T, SyncError>,
    ) -> Result<T, SyncError> {
        let _turn = self.turn().await;
        let result = action(&self.team, &self.site).await;
        self.hurry();
        self.other_tabs.signal_others();
        self.take_in(&mut Outcome::default()).await?;
        result
    }

    async fn turn(&self) -> Option<Lock> {
        Lock::wait("team").await
    }

    async fn take_in(&self, outcome: &mut Outcome) -> Result<(), SyncError> {
        // The roster comes first, since what is merged may be signed by someone new.
        self.refresh().await?;
        let tickets = self.team.arrivals().await?;
        let (mut settled, mut has_merged) = (Batch::new(), false);
        for (step, some) in tickets.chunks(MERGES_PER_STEP).enumerate() {
            if step > 0 {
                self.merging.set(tickets.len() - step * MERGES_PER_STEP);
                self.site.show_merged();
            }
            for ticket in some {
                let Some(arrival) = self.team.arrival(ticket).await? else { continue };
                match self.site.merge(&arrival).await {
                    Ok(true) => arrival.settle(&mut settled),
                    Ok(false) => outcome.has_unmerged = true,
                    Err(problem) => outcome.problems.push(problem),
                }
            }
            if !settled.operations().is_empty() {
                self.store.commit(&mem::take(&mut settled)).await?;
                has_merged = true;
            }
        }
        self.merging.set(0);
        let entries = self.overview.get().map(|it| it.entries.clone()).unwrap_or_default();
        if self.shown.replace(entries.clone()) != entries || has_merged {
            self.site.show_merged();
        }
        Ok(())
    }

    async fn refresh(&self) -> Result<(), SyncError> {
        let writes = self.writes.get();
        let overview = self.team.overview(&self.site.user()).await?;
        self.overview.set(Some(Rc::new(overview)));
        self.writes_in_overview.set(writes);
        Ok(())
    }
}
