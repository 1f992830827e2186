//! The open cases that have a follow-up date, in the order of those dates.
//!
//! A record's key is `due/<day>/<token>`, and it holds the summary. The token is made from the id
//! of the entry that set the date, which is stored only encrypted. So the keys show on which days
//! the office has follow-ups, and not whose they are.

use attest::{calendar::Day, encoding::Hash, request::CaseId};
use vault::records::{Batch, Records};

use crate::{
    StorageError, caseload::fields::DUE, history::History, store::CaseStore, summary::Summary,
};

const PREFIX: &str = "due/";
const FIRST_READ: u32 = 32;

impl<R: Records + Clone> CaseStore<R> {
    /// The first `limit` wanted cases that are due by `today`, the longest overdue first. The work
    /// depends on how many cases are due, and not on how many there are.
    pub async fn due(
        &self,
        today: Day,
        limit: usize,
        is_wanted: &dyn Fn(&Summary) -> bool,
    ) -> Result<Vec<Summary>, StorageError> {
        let is_due = |case: &Summary| case.due().is_some_and(|due| due <= today);
        let mut count = FIRST_READ;
        loop {
            let records = self.records.read_range(PREFIX, count).await?;
            let mut cases: Vec<_> = records.iter().filter_map(super::summary_in).collect();
            let is_all = records.len() < count as usize || !cases.iter().all(is_due);
            cases.retain(|case| is_due(case) && is_wanted(case));
            if is_all || cases.len() >= limit {
                cases.truncate(limit);
                return Ok(cases);
            }
            count = count.saturating_mul(4);
        }
    }

    /// Removes a case whose history cannot tell its keys.
    pub(super) async fn search_out_of_due(
        &self,
        id: &CaseId,
        batch: &mut Batch,
    ) -> Result<(), StorageError> {
        for record in self.records.read_range(PREFIX, u32::MAX).await? {
            if super::summary_in(&record).is_some_and(|case| case.id == *id) {
                batch.delete(record.key);
            }
        }
        Ok(())
    }
}

/// Lists the case under its date if it has one, and under no earlier date.
pub(super) fn add(summary: &Summary, history: &History, batch: &mut Batch) {
    remove(&summary.id, history, batch);
    if let Some(key) = keys(&summary.id, history).last().filter(|_| summary.due().is_some()) {
        batch.put(key, summary);
    }
}

pub(super) fn remove(id: &CaseId, history: &History, batch: &mut Batch) {
    for key in keys(id, history) {
        batch.delete(key);
    }
}

/// The key for each date that the case has had, the latest to be set last.
fn keys(id: &CaseId, history: &History) -> impl Iterator<Item = String> {
    history.entries().iter().filter_map(move |entry| {
        let day = entry.act().fields.get(DUE)?.as_str()?;
        Some(format!("{PREFIX}{day}/{}", Hash::of(format!("due {id} {}", entry.id()))))
    })
}
