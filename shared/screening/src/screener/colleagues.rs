//! Going on with a case that colleagues have worked on meanwhile.

use super::{EditError, Screener, Store, StoreError, Transport};
use crate::{
    case::Case,
    findings::{Findings, Live},
    ledger::Ledger,
};

impl<T: Transport, S: Store> Screener<T, S> {
    /// Runs `merge` while nothing else writes, and goes on from the case and the ledger that it
    /// gives. Colleagues' answers count once they are verified here, and are not asked again. If the
    /// case no longer fits this screener's rules, open it afresh.
    pub async fn take_in(
        &self,
        merge: impl AsyncFnOnce() -> Result<(Case, Ledger), StoreError>,
    ) -> Result<(), EditError> {
        let _guard = self.write_lock.lock().await;
        let (case, ledger) = merge().await?;
        let rules = case.rules(self.findings().rules.book())?;
        self.keep_wanted(&case, &rules);
        let now = self.now();
        self.update(|findings| {
            findings.keep_own_sightings();
            (findings.case, findings.rules, findings.ledger) = (case, rules, ledger);
            let Findings { case, standings, ledger, .. } = findings;
            // A colleague has seen a later file, which may be a withdrawal.
            standings.retain(|agency, standing| {
                let theirs = case.requests.get(agency).and_then(|it| it.ticket.memory.latest);
                let ours = standing.memory.latest;
                theirs.is_none_or(|theirs| ours.is_some_and(|ours| !theirs.is_later_than(&ours)))
            });
            for standing in standings.values_mut() {
                let Some(live) = &mut standing.live else { continue };
                let (keys, released) = (live.keys.clone(), live.released.clone());
                let all =
                    Live::resume(&standing.request, live.version, keys, released, ledger, now);
                live.answers.extend(all.answers);
                live.failures.extend(all.failures);
                live.failures.retain(|question, _| !live.answers.contains_key(question));
            }
        });
        Ok(())
    }
}

impl Findings {
    fn keep_own_sightings(&mut self) {
        for sighting in self.ledger.sightings().rev() {
            self.own_sightings.entry(sighting.agency.clone()).or_insert_with(|| sighting.clone());
        }
    }
}
