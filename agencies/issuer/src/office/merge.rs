//! Making a backup for colleagues, and taking in theirs.

use std::{cell::RefCell, collections::BTreeSet};

use attest::encoding::Hash;

use super::{Environment, Office, OfficeError};
use crate::{
    backup::{Backup, Format, FullBackup},
    extract::Mapping,
    register::{RecordWithdrawals, Register, Release},
};

/// What merging a backup did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// How many decisions were new to this desk.
    pub new_decisions: usize,
    /// How many releases it withdrew, because their households had withdrawn everything.
    pub withdrawn: usize,
    /// How many more grants now stand whose clerk did not know of such a withdrawal before it.
    pub to_check: usize,
}

impl<O: Environment> Office<O> {
    /// All that the office keeps, with the desk's column `mapping`.
    pub fn backup(&self, agency: &str, mapping: Mapping) -> FullBackup {
        let register = self.register();
        let backup = Backup {
            format: Format,
            agency: agency.to_owned(),
            keyring: self.keyring().clone(),
            releases: register.releases().cloned().collect(),
            mapping,
        };
        FullBackup { backup, record_withdrawals: register.withdrawals().clone() }
    }

    /// Takes in a backup, and withdraws what either desk's withdrawals of whole records cover.
    pub async fn merge_backup(&self, theirs: FullBackup) -> Result<Merged, OfficeError> {
        let entries_before = self.register().entries();
        let to_check_before = self.grants_to_check().len();
        self.merge_keys(&theirs.backup.keyring).await?;
        // Releases come first: one may hold a later grant that the household asked for anew.
        let mut withdrawn = self.take_in(theirs.backup.releases).await?;
        withdrawn += self.merge_withdrawals(&theirs.record_withdrawals).await?.len();
        Ok(Merged {
            new_decisions: (self.register().entries() - entries_before).saturating_sub(withdrawn),
            withdrawn,
            to_check: self.grants_to_check().len().saturating_sub(to_check_before),
        })
    }

    /// Takes in a backup, and says how many decisions were new.
    pub async fn restore(&self, backup: Backup) -> Result<usize, OfficeError> {
        let backup = FullBackup { backup, record_withdrawals: RecordWithdrawals::default() };
        Ok(self.merge_backup(backup).await?.new_decisions)
    }

    /// Takes in a colleague's releases, and says how many decisions were new.
    pub async fn merge_releases(&self, releases: Vec<Release>) -> Result<usize, OfficeError> {
        let before = self.register().entries();
        let withdrawn = self.take_in(releases).await?;
        Ok((self.register().entries() - before).saturating_sub(withdrawn))
    }

    /// The unexpired grants that were made after their household withdrew everything, by a clerk
    /// who did not know.
    pub fn grants_to_check(&self) -> Vec<Hash> {
        let (register, now) = (self.register(), self.environment.now());
        let current = register.iter().filter(|(_, release)| !release.has_expired(now));
        current
            .filter(|(_, release)| register.withdrawals().overlooked_by(release).is_some())
            .map(|(locator, _)| *locator)
            .collect()
    }

    /// Merges releases, and says how many it withdrew. Both happen in one write, so that a covered
    /// grant is never published from here.
    async fn take_in(&self, releases: Vec<Release>) -> Result<usize, OfficeError> {
        let theirs = Register::from_iter(releases);
        let differs =
            |(locator, release): &(&Hash, &Release)| self.register().get(locator) != Some(release);
        let locators: Vec<_> = theirs.iter().filter(differs).map(|(locator, _)| *locator).collect();
        let withdrawn = RefCell::new(BTreeSet::new());
        let merge = |locator: &Hash, ours: Option<Release>| {
            let Some(theirs) = theirs.get(locator) else { return Ok(None) };
            let mut merged = ours.unwrap_or_else(|| theirs.clone());
            merged.merge(theirs);
            if let Some(&held) = self.seen_unregistered.borrow().get(locator) {
                merged.correct_finding(held);
            }
            if self.withdraw_if_covered(&mut merged)? {
                withdrawn.borrow_mut().insert(*locator);
            }
            Ok(Some(merged))
        };
        self.change(&locators, &merge).await?;
        Ok(withdrawn.into_inner().len())
    }
}
