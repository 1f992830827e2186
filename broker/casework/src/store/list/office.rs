//! Work on all the cases of an office: duplicates, status checks, the report and retention.

use std::rc::Rc;

use attest::{
    calendar::{Day, Timestamp},
    request::CaseId,
};
use screening::{findings::ReleaseState, rules::Rulebook};
use vault::records::Records;

use crate::{
    StorageError,
    caseload::{Office, Period, Report, Retention},
    store::{CaseStore, keys},
    summary::{DuplicateFinder, Duplicates, Summary},
};

/// The keys of the list that share this many characters are of cases started within 12 days.
const SLICE: usize = keys::LIST.len() + 6;

impl<R: Records + Clone> CaseStore<R> {
    /// The open cases that may be about one person. This reads every summary.
    pub async fn duplicates(&self) -> Result<Duplicates, StorageError> {
        let mut finder = DuplicateFinder::default();
        self.visit_summaries(&mut |case| finder.add(case)).await?;
        Ok(finder.finish())
    }

    /// The cases whose releases this computer checks in the background: those that fall to its user
    /// and have a release that has not expired. Colleagues check theirs, and share what they hear.
    pub async fn to_check(&self, office: &Office) -> Result<Vec<CaseId>, StorageError> {
        let now = (self.clock)();
        let mut ids = Vec::new();
        let mut select = |case: &Summary| {
            let is_running = case.releases(now).any(|(_, state)| state != ReleaseState::Expired);
            if is_running && office.falls_to_me(case.follow_up()) {
                ids.push(case.id.clone());
            }
        };
        let unlisted = self.visit_summaries(&mut select).await?;
        Ok([ids, unlisted].concat())
    }

    /// Counts the work of `period`, reading only the cases that may have any. `books` has the
    /// current rules first, `day_of` gives the day of a time on the office's calendar, and
    /// `progress` is told how many cases have been read, and of how many.
    pub async fn report(
        &self,
        period: Period,
        books: &[Rc<Rulebook>],
        day_of: fn(Timestamp) -> Day,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Report, StorageError> {
        let mut ids = Vec::new();
        let mut select = |case: &Summary| {
            if case.may_count_in(period, day_of) {
                ids.push(case.id.clone());
            }
        };
        let unlisted = self.visit_summaries(&mut select).await?;
        ids.extend(unlisted);
        let mut report = Report::new(period, books);
        for (done, id) in ids.iter().enumerate() {
            progress(done, ids.len());
            match self.copy(id).await.and_then(|case| report.add(&case, books, day_of)) {
                // It has been deleted meanwhile.
                Ok(()) | Err(StorageError::Missing(_)) => {}
                Err(error @ StorageError::Records(_)) => return Err(error),
                Err(_) => report.unreadable += 1,
            }
        }
        Ok(report)
    }

    /// The cases that have been closed for longer than they are kept, going by the list.
    pub async fn past_retention(&self, retention: Retention) -> Result<Vec<CaseId>, StorageError> {
        let now = (self.clock)();
        let mut ids = Vec::new();
        let mut select = |case: &Summary| {
            if case.closed().is_some_and(|closed| retention.end(closed) <= now) {
                ids.push(case.id.clone());
            }
        };
        self.visit_summaries(&mut select).await?;
        Ok(ids)
    }

    /// Deletes a case if its own history says that its time is up, and says whether it did. A case
    /// that cannot be read whole is never deleted here, since the lost part may have reopened it.
    pub async fn delete_if_past_retention(
        &self,
        id: &CaseId,
        retention: Retention,
    ) -> Result<bool, StorageError> {
        let has_ended = retention.has_ended(self.copy(id).await?.history(), (self.clock)());
        if has_ended {
            self.delete(id).await?;
        }
        Ok(has_ended)
    }

    /// Reads the list in slices, so that the page stays responsive. Gives the cases whose summaries
    /// cannot be read.
    async fn visit_summaries(
        &self,
        visit: &mut dyn FnMut(&Summary),
    ) -> Result<Vec<CaseId>, StorageError> {
        let keys = self.records.read_keys(keys::LIST).await?;
        let mut slices: Vec<_> = keys.iter().filter_map(|key| key.get(..SLICE)).collect();
        slices.dedup();
        let mut unreadable = Vec::new();
        for slice in slices {
            let listing = self.listing(slice, u32::MAX).await?;
            listing.cases.iter().for_each(&mut *visit);
            unreadable.extend(listing.unreadable);
        }
        Ok(unreadable)
    }
}
