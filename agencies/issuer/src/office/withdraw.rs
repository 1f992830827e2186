//! Withdrawing everything on a household's record.

use attest::{
    encoding::{Hash, random_bytes},
    release::Decision,
};

use super::{Environment, Office, OfficeError};
use crate::register::{Act, RecordWithdrawal, RecordWithdrawals, Release, Subject};

impl<O: Environment> Office<O> {
    /// Records that a household has withdrawn everything, and withdraws its releases. Colleagues'
    /// earlier releases follow when they are merged. It gives the locators to publish.
    pub async fn withdraw_record(
        &self,
        subject: Subject,
        clerk: String,
    ) -> Result<Vec<Hash>, OfficeError> {
        let id = Hash(random_bytes(&mut self.environment.rng()));
        let withdrawal = RecordWithdrawal { id, at: self.environment.now(), clerk, subject };
        self.merge_withdrawals(&RecordWithdrawals::of(withdrawal)).await
    }

    /// Adds withdrawals of whole records to the stored ones, and withdraws the releases that any of
    /// them cover. It gives those releases' locators. With none to add, it loads the stored ones.
    pub async fn merge_withdrawals(
        &self,
        withdrawals: &RecordWithdrawals,
    ) -> Result<Vec<Hash>, OfficeError> {
        let kept = self.environment.keep_withdrawals(withdrawals).await?;
        self.register.borrow_mut().withdrawals.merge(&kept);
        self.environment.changed();
        self.apply_record_withdrawals().await
    }

    pub(super) async fn apply_record_withdrawals(&self) -> Result<Vec<Hash>, OfficeError> {
        let covered: Vec<Hash> = {
            let register = self.register();
            let covered = register.iter().filter(|(_, it)| self.withdrawal_due(it).is_some());
            covered.map(|(locator, _)| *locator).collect()
        };
        let withdraw = |_: &Hash, stored: Option<Release>| {
            let Some(mut release) = stored else { return Ok(None) };
            self.withdraw_if_covered(&mut release)?;
            Ok(Some(release))
        };
        if !covered.is_empty() {
            self.change(&covered, &withdraw).await?;
        }
        Ok(covered)
    }

    /// Says whether it withdrew the release.
    pub(super) fn withdraw_if_covered(&self, release: &mut Release) -> Result<bool, OfficeError> {
        if release.honour_household_withdrawal() {
            return Ok(true);
        }
        let Some(act) = self.withdrawal_due(release) else { return Ok(false) };
        self.add_decision(release, act, Vec::new())?;
        Ok(true)
    }

    /// The withdrawal that a release is owed, in the name of the clerk who took the call.
    fn withdrawal_due(&self, release: &Release) -> Option<Act> {
        let clerk = self.register().withdrawals().covering(release)?.clerk.clone();
        release.can_be_withdrawn(&self.live_keys(), self.environment.now()).then(|| Act {
            decision: Decision::Withdrawn,
            subject: release.subject().cloned(),
            clerk,
            over: None,
        })
    }
}
