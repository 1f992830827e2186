//! Bringing a member and the host up to date with each other, and noticing a host that has lost
//! something.

use std::collections::BTreeMap;

use vault::records::Records;

use super::{
    Report, Team,
    records::{HostState, log_key},
    session::Session,
};
use crate::{
    MemberId, SyncError, Work,
    encoding::decode,
    entry::Entry,
    identity::Signed,
    protocol::{FULL, Link, News, Request},
};

/// The host writes an object for each key and two for each entry, within the time of one call.
const OBJECTS_PER_CALL: usize = 100;

impl<R: Records> Team<R> {
    /// Reads what is new at the host, and then sends what is new here. With nothing new on either
    /// side, that is one call. What was read waits in [`Self::arrivals`], even if this fails.
    pub async fn exchange(&self, link: &impl Link, work: &impl Work) -> Result<Report, SyncError> {
        let (mut session, mut report) = (self.session().await?, Report::default());
        // Reading comes first, so that nothing is encrypted under a key that has been replaced.
        session.catch_up(link).await?;
        session.seal_outbox(work, &mut report).await?;
        session.send_files(link, work, &mut report).await?;
        session.send_entries(link).await?;
        if session.state.lacking_keys.is_empty() { Ok(report) } else { Err(SyncError::Dropped) }
    }
}

/// How reading the host's log ended.
#[derive(PartialEq)]
enum Reading {
    Done,
    /// The host lacks something that it has shown before.
    RolledBack,
}

impl<R: Records> Session<'_, R> {
    /// Reads the host's log to its end, and gives the host any roster that it lacks.
    pub(super) async fn catch_up(&mut self, link: &impl Link) -> Result<(), SyncError> {
        let is_known = match self.read_log(link).await {
            Ok(Reading::Done) => true,
            Ok(Reading::RolledBack) => {
                self.start_over().await?;
                false
            }
            // The host is new, or has lost the roster that admitted this computer.
            Err(SyncError::NotAdmitted) if self.opened().is_ok() => {
                self.start_over().await?;
                false
            }
            Err(error) => return Err(error),
        };
        if is_known && self.state.host.rosters == self.state.rosters {
            return Ok(());
        }
        let rosters = self.rosters_from(self.state.host.rosters).await?;
        match self.call(link, Request::AddRosters(rosters)).await {
            Err(SyncError::Behind) => Err(SyncError::Forked),
            other => other,
        }?;
        self.read_back(link).await?;
        (self.state.host.rosters == self.state.rosters).then_some(()).ok_or(SyncError::Dropped)
    }

    /// Reads the log after a write, which the host must show.
    pub(super) async fn read_back(&mut self, link: &impl Link) -> Result<(), SyncError> {
        (self.read_log(link).await? == Reading::Done).then_some(()).ok_or(SyncError::Dropped)
    }

    /// Forgets what the host had, so that whatever it now lacks is sent again.
    async fn start_over(&mut self) -> Result<(), SyncError> {
        if self.state.host != HostState::default() {
            self.state.was_rolled_back = true;
            self.state.host = HostState::default();
            self.queue_all_files().await?;
        }
        self.commit().await
    }

    async fn read_log(&mut self, link: &impl Link) -> Result<Reading, SyncError> {
        loop {
            let HostState { place: after, rosters, .. } = self.state.host;
            let news: News = decode(&self.call(link, Request::Read { after, rosters }).await?)?;
            if news.is_rewound {
                return Ok(Reading::RolledBack);
            }
            self.state.has_host = true;
            for roster in news.new_rosters {
                self.state.host.rosters = roster.verify()?.number + 1;
                self.receive_roster(roster)?;
            }
            // A removal is stored before it is reported.
            self.commit().await?;
            self.opened()?;
            for delivery in &news.entries {
                let (author, logged) = (delivery.entry.signer.id(), self.state.log_length);
                let number = self.receive_entry(delivery).await?;
                let state = &mut self.state;
                if number != state.host.count(author) + 1 {
                    return Err(SyncError::Dropped);
                }
                state.host.counts.insert(author, number);
                if state.host.log_prefix == logged {
                    state.host.log_prefix = state.log_length;
                }
            }
            self.state.host.place = news.place;
            self.commit().await?;
            match news.totals {
                Some((rosters, counts)) => return self.compare(rosters, &counts),
                None if news.place.position <= after.position => return Err(SyncError::Dropped),
                None => {}
            }
        }
    }

    /// Holds what the host says that it has against what it has delivered.
    fn compare(
        &self,
        rosters: u32,
        counts: &BTreeMap<MemberId, u64>,
    ) -> Result<Reading, SyncError> {
        let seen = &self.state.host;
        let has_lost = |(id, count): (_, &u64)| counts.get(id).is_none_or(|now| now < count);
        if rosters < seen.rosters || seen.counts.iter().any(has_lost) {
            Ok(Reading::RolledBack)
        } else if (rosters, counts) == (seen.rosters, &seen.counts) {
            Ok(Reading::Done)
        } else {
            Err(SyncError::Dropped)
        }
    }

    /// Sends every entry that the host lacks, whoever wrote it.
    pub(super) async fn send_entries(&mut self, link: &impl Link) -> Result<(), SyncError> {
        while self.state.host.log_prefix < self.state.log_length {
            let (mut deliveries, mut sent) = (Vec::new(), Vec::new());
            let (mut end, mut size, mut objects) = (self.state.host.log_prefix, 0, 0);
            while end < self.state.log_length && size < FULL && objects < OBJECTS_PER_CALL {
                let signed: Signed<Entry> = self.required(&log_key(end)).await?;
                let (author, number) = (signed.signer.id(), signed.read_stored()?.number);
                end += 1;
                if number > self.state.host.count(author)
                    && self.opened()?.seating.counts(author, number)
                {
                    let delivery = self.delivery(signed).await?;
                    size += delivery.entry.size();
                    objects += 2 + delivery.keys.len();
                    deliveries.push(delivery);
                    sent.push((author, number));
                }
            }
            if !deliveries.is_empty() {
                self.call(link, Request::AddEntries(deliveries)).await?;
                self.read_back(link).await?;
            }
            if sent.iter().any(|&(author, number)| self.state.host.count(author) < number) {
                return Err(SyncError::Dropped);
            }
            self.state.host.log_prefix = end;
            self.commit().await?;
        }
        Ok(())
    }
}
