//! Granting many requests at one press.

use std::cell::{Cell, RefCell};

use attest::{
    encoding::{Hash, random_bytes},
    keys::KeySet,
    release::Decision,
    schema::Schema,
};
use futures_util::{StreamExt, stream};

use super::{Environment, Office, OfficeError};
use crate::{
    queue::{Proposal, Source, warning},
    register::{Act, Publication, Release},
};

/// How many requests are on their way to the host at a time.
const AT_ONCE: usize = 4;

/// What became of some proposals. Those that no count includes still wait.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Granted {
    /// The host serves these grants.
    pub live: usize,
    /// These are recorded, and the host does not serve them yet.
    pub prepared: usize,
    /// A colleague decided these first.
    pub by_colleagues: usize,
    /// Their households have withdrawn these.
    pub withdrawn: usize,
    /// Something has come up against these since the clerk looked.
    pub held_back: usize,
    /// Why the rest were not tried.
    pub stopped: Option<OfficeError>,
}

impl Granted {
    /// How many have been dealt with.
    pub fn count(&self) -> usize {
        self.live + self.prepared + self.by_colleagues + self.withdrawn + self.held_back
    }
}

enum Outcome {
    Live,
    Prepared,
    ByColleague,
    Withdrawn,
    HeldBack,
}

impl<O: Environment> Office<O> {
    /// Grants and publishes each proposal, unless the host or the register now says otherwise.
    /// It never replaces a decision. `onprogress` is told how many have been dealt with.
    pub async fn grant_together(
        &self,
        proposals: &[Proposal],
        schema: &Schema,
        clerk: &str,
        onprogress: &dyn Fn(usize),
    ) -> Granted {
        let served = match self.read_served_keys().await {
            Ok(served) => served,
            Err(error) => return Granted { stopped: Some(error), ..Granted::default() },
        };
        // Two clerks who went through the queue in the same order would race for every request.
        let mut shuffled: Vec<_> = proposals.iter().collect();
        shuffled.sort_by_cached_key(|_| random_bytes::<8>(&mut self.environment.rng()));
        let granted = RefCell::new(Granted::default());
        let grant = async |proposal| {
            if granted.borrow().stopped.is_some() {
                return;
            }
            let outcome = self.grant_unless_decided(proposal, schema, clerk, &served).await;
            let mut granted = granted.borrow_mut();
            match outcome {
                Ok(Outcome::Live) => granted.live += 1,
                Ok(Outcome::Prepared) => granted.prepared += 1,
                Ok(Outcome::ByColleague) => granted.by_colleagues += 1,
                Ok(Outcome::Withdrawn) => granted.withdrawn += 1,
                Ok(Outcome::HeldBack) => granted.held_back += 1,
                Err(error) => granted.stopped = Some(error),
            }
            onprogress(granted.count());
        };
        stream::iter(shuffled).for_each_concurrent(AT_ONCE, grant).await;
        granted.into_inner()
    }

    async fn grant_unless_decided(
        &self,
        proposal: &Proposal,
        schema: &Schema,
        clerk: &str,
        served: &KeySet,
    ) -> Result<Outcome, OfficeError> {
        let Proposal { request, subjects, grant } = proposal;
        let locator = request.locator();
        let reading = self.read_host(&locator, served).await?;
        if reading.is_ended {
            self.record_household_withdrawal(request, self.environment.now()).await?;
            self.publish_under(&locator, Ok(served)).await;
            return Ok(Outcome::Withdrawn);
        }
        if reading.held.is_some() {
            // The colleague's desk clears the inbox. Nobody else can clear this desk's own entry.
            let is_own = self.queue().get(&locator).is_some_and(|it| it.source != Source::Inbox);
            if is_own && self.register().get(&locator).is_none() {
                self.dequeue(&[locator]).await?;
            }
            return Ok(Outcome::ByColleague);
        }
        let objection = Cell::new(None);
        // The checks are made in the write itself, so that nothing can come between the two.
        let decide = |_: &Hash, stored: Option<Release>| {
            let stands = || {
                let queue = self.queue();
                queue.get(&locator).is_some()
                    && self.environment.now() < request.expires
                    && warning(proposal, schema, &self.register(), &queue, &[]).is_none()
            };
            if stored.is_some() || !stands() {
                let outcome =
                    if stored.is_some() { Outcome::ByColleague } else { Outcome::HeldBack };
                objection.set(Some(outcome));
                return Ok(None);
            }
            let act = Act {
                decision: Decision::Granted(grant.clone()),
                subject: subjects.first().cloned(),
                clerk: clerk.to_owned(),
                over: None,
            };
            let mut release = Release::blank(request);
            self.add_decision(&mut release, act, subjects.iter().skip(1).cloned().collect())?;
            Ok(Some(release))
        };
        self.change(&[locator], &decide).await?;
        if let Some(outcome) = objection.into_inner() {
            return Ok(outcome);
        }
        self.publish_under(&locator, Ok(served)).await;
        let (register, keys) = (self.register(), self.live_keys());
        Ok(
            match register
                .get(&locator)
                .map(|it| (it.household_withdrawal(), it.publication(&keys)))
            {
                Some((Some(_), _)) => Outcome::Withdrawn,
                Some((_, Publication::Live)) => Outcome::Live,
                Some((_, Publication::Prepared)) => Outcome::Prepared,
                _ => Outcome::ByColleague,
            },
        )
    }
}
