//! A withdrawal that the household made by itself, at the agency's host.
//!
//! It took effect when the host stored the household's secret, and cannot be undone. The desk
//! records it, and signs the ordinary withdrawal so that the host's file says the same.

use std::{cell::Cell, collections::BTreeMap};

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    inbox::Withdrawal,
    keys::KeySet,
    release::{self, Decision},
    request::Request,
};

use super::{Environment, Office, OfficeError};
use crate::register::{Publication, Release};

impl<O: Environment> Office<O> {
    /// Records those of `withdrawals` that end a release or a waiting request, and are new here.
    pub async fn take_household_withdrawals(
        &self,
        withdrawals: &[Withdrawal],
    ) -> Result<(), OfficeError> {
        let times: BTreeMap<_, _> = withdrawals.iter().map(|it| (it.commitment, it.at)).collect();
        let ended: Vec<(Request, Timestamp)> = {
            let (register, queue) = (self.register(), self.queue());
            let unaware = register.releases().filter(|it| it.household_withdrawal().is_none());
            let undecided = queue.iter().filter(|(locator, _)| register.get(locator).is_none());
            let requests =
                unaware.map(Release::request).chain(undecided.map(|(_, it)| &it.request));
            let with_time = |request: &Request| {
                let at = *times.get(&request.commitment()?)?;
                (at < request.expires).then(|| (request.clone(), at))
            };
            requests.filter_map(with_time).collect()
        };
        for (request, at) in ended {
            self.record_household_withdrawal(&request, at).await?;
            self.publish(&request.locator()).await;
        }
        Ok(())
    }

    pub(super) async fn record_household_withdrawal(
        &self,
        request: &Request,
        at: Timestamp,
    ) -> Result<(), OfficeError> {
        let record = |_: &Hash, stored: Option<Release>| {
            let mut release = stored.unwrap_or_else(|| Release::blank(request));
            self.attach_form(&mut release);
            release.note_household_withdrawal(at);
            release.honour_household_withdrawal();
            Ok(Some(release))
        };
        self.change(&[request.locator()], &record).await
    }

    /// The host would store any other decision and never serve it.
    pub(super) fn check_not_withdrawn(
        release: &Release,
        decision: &Decision,
    ) -> Result<(), OfficeError> {
        if release.household_withdrawal().is_some() && *decision != Decision::Withdrawn {
            let reason = "the household has withdrawn this request, and that is final.";
            return Err(OfficeError::Refused(reason.into()));
        }
        Ok(())
    }

    /// Sends the signed withdrawal once. The host goes on serving the secret in its place, so it
    /// cannot be read back.
    pub(super) async fn send_household_withdrawal(
        &self,
        locator: &Hash,
        served: &KeySet,
    ) -> Result<(), OfficeError> {
        let (trusted, live_keys) = (self.keyring().key_set(served), self.live_keys());
        let outgoing = Cell::new(None);
        let sign = |_: &Hash, stored: Option<Release>| {
            let unsent = stored.filter(|it| it.publication(&live_keys) != Publication::Live);
            let Some(mut release) = unsent else { return Ok(None) };
            outgoing.set(Some(self.file_to_send(&mut release, None, &trusted)?));
            Ok(Some(release))
        };
        self.change(&[*locator], &sign).await?;
        let Some(file) = outgoing.into_inner() else { return Ok(()) };
        served.trusted(file.key()).map_err(|_| OfficeError::KeyNotServed)?;
        self.environment.put(&release::path(locator), file.as_bytes()).await?;
        let note = |_: &Hash, stored: Option<Release>| {
            let Some(mut release) = stored else { return Ok(None) };
            release.observe(Some(&file), &trusted, served);
            Ok(Some(release))
        };
        self.change(&[*locator], &note).await
    }
}
