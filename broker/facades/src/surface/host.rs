//! Gives a running tool the open case, with the assistant as the actor of all that it does.

use std::cell::Ref;

use attest::{
    calendar::{Day, Timestamp},
    encoding::{Hash, to_base64},
};
use casework::documents::DisclosureCounts;
use futures_util::future::LocalBoxFuture;
use screening::{
    findings::Findings,
    ledger::Actor,
    screener::{EditError, Store, StoreError, Transport},
};

use super::Surface;
use crate::call::{CaseEdit, Host};

impl<T: Transport, S: Store> Host for Surface<T, S> {
    fn findings(&self) -> Ref<'_, Findings> {
        self.screener.findings()
    }

    fn now(&self) -> Timestamp {
        self.screener.now()
    }

    fn today(&self) -> Day {
        self.today.map_or_else(|| self.now().day(), |today| today())
    }

    fn is_open(&self) -> bool {
        self.open.get()
    }

    /// The request's locator is hashed with a salt, because whoever has the locator itself can
    /// watch the release for as long as it is published.
    fn binding(&self, agency: &str) -> Option<String> {
        let locator = self.findings().case().requests.get(agency)?.ticket.request.locator();
        Some(to_base64(&Hash::of([self.salt, locator.0].concat()).prefix::<12>()))
    }

    fn document_disclosures(&self) -> Option<DisclosureCounts> {
        self.families.iter().find_map(|family| family.document_disclosures())
    }

    fn stand_down(&self) {
        self.stop_work();
    }

    fn check_releases(&self) -> LocalBoxFuture<'_, Result<(), StoreError>> {
        Box::pin(self.screener.check_releases())
    }

    fn edit<'a>(&'a self, change: CaseEdit<'a>) -> LocalBoxFuture<'a, Result<(), EditError>> {
        Box::pin(self.screener.edit_as(Actor::Assistant, change))
    }

    fn screen<'a>(
        &'a self,
        programs: &'a [String],
        is_stopped: &'a dyn Fn() -> bool,
    ) -> LocalBoxFuture<'a, Result<(), StoreError>> {
        Box::pin(self.screener.screen_until(programs, Actor::Assistant, is_stopped))
    }
}
