//! What a running tool can see and do.

use std::cell::Ref;

use attest::calendar::{Day, Timestamp};
use casework::documents::DisclosureCounts;
use futures_util::future::LocalBoxFuture;
use screening::{
    case::{Case, CaseError},
    findings::Findings,
    screener::{EditError, StoreError},
};

use crate::{Cancellation, Failure};

pub(crate) type CaseEdit<'a> = Box<dyn FnOnce(&mut Case) -> Result<(), CaseError> + 'a>;

/// The surface without its type parameters, so that a tool need not name a transport or a store.
/// All that it does is done as the assistant.
pub(crate) trait Host {
    fn findings(&self) -> Ref<'_, Findings>;
    fn now(&self) -> Timestamp;
    fn today(&self) -> Day;
    fn is_open(&self) -> bool;
    fn binding(&self, agency: &str) -> Option<String>;
    fn document_disclosures(&self) -> Option<DisclosureCounts>;
    fn stand_down(&self);
    fn check_releases(&self) -> LocalBoxFuture<'_, Result<(), StoreError>>;
    fn edit<'a>(&'a self, change: CaseEdit<'a>) -> LocalBoxFuture<'a, Result<(), EditError>>;
    fn screen<'a>(
        &'a self,
        programs: &'a [String],
        is_stopped: &'a dyn Fn() -> bool,
    ) -> LocalBoxFuture<'a, Result<(), StoreError>>;
}

/// One call of a tool, which has passed the surface's guards. Only a surface makes one.
#[non_exhaustive]
pub struct Call<'a> {
    pub(crate) host: &'a dyn Host,
    pub(crate) cancellation: &'a Cancellation,
    pub(crate) continues_in_review: bool,
}

impl Call<'_> {
    /// The open case, its rules and its ledger. Do not hold this across an `await`.
    pub fn findings(&self) -> Ref<'_, Findings> {
        self.host.findings()
    }

    /// The time on the case's clock.
    pub fn now(&self) -> Timestamp {
        self.host.now()
    }

    /// Today on the caseworker's calendar.
    pub fn today(&self) -> Day {
        self.host.today()
    }

    /// A tool that waits keeps a clone of this for
    /// [`Family::dismiss_cancelled`](crate::Family::dismiss_cancelled).
    pub fn cancellation(&self) -> &Cancellation {
        self.cancellation
    }

    /// Whether the call has been cancelled, access is off, or the case has gone into review and the
    /// tool does not exist there. Ask again after each `await`.
    pub fn is_stopped(&self) -> bool {
        self.cancellation.is_cancelled()
            || !self.host.is_open()
            || (self.findings().case().in_review && !self.continues_in_review)
    }

    /// Fails with `cancelled` if the call [is stopped](Self::is_stopped).
    pub fn check_running(&self) -> Result<(), Failure> {
        if self.is_stopped() { Err(Failure::cancelled()) } else { Ok(()) }
    }

    /// Brings the state of each release up to date, and asks no question.
    pub async fn check_releases(&self) -> Result<(), Failure> {
        Ok(self.host.check_releases().await?)
    }

    /// Changes the case in the assistant's name. Nothing changes if the call is stopped, `change`
    /// fails, or the case cannot be saved.
    pub async fn edit<R>(
        &self,
        change: impl FnOnce(&mut Case) -> Result<R, CaseError>,
    ) -> Result<R, Failure> {
        self.check_running()?;
        let mut result = None;
        let edit = Box::new(|case: &mut Case| {
            result = Some(change(case)?);
            Ok(())
        });
        self.host.edit(edit).await?;
        Ok(result.expect("an edit that succeeds has run its change"))
    }

    /// Asks the agencies what is needed to settle `programs`.
    pub(crate) async fn screen(&self, programs: &[String]) -> Result<(), Failure> {
        self.host.screen(programs, &|| self.is_stopped()).await?;
        // A screening that stopped part of the way must not be reported as a complete one.
        self.check_running()
    }

    /// A random stand-in for the request to `agency`, if there is one.
    pub(crate) fn binding(&self, agency: &str) -> Option<String> {
        self.host.binding(agency)
    }

    /// What has left the case's documents, if it has had any.
    pub(crate) fn document_disclosures(&self) -> Option<DisclosureCounts> {
        self.host.document_disclosures()
    }

    /// Ends whatever the assistant has under way.
    pub(crate) fn stand_down(&self) {
        self.host.stand_down();
    }
}
