//! The agencies' hosts as this browser reaches them, and what each of them takes.

use std::{collections::BTreeMap, rc::Rc};

use attest::{
    encoding::Hash,
    inbox::{Failure, Offer, Progress},
    keys::SigningKey,
    sealed::SealedRequest,
    withdrawal::WithdrawalSecret,
};
use casework::{
    StorageError,
    paperless::{Hosts, OfficeKeys, Way},
};
use screening::site::DEMO_OFFICE_KEY_PATH;
use ui::{Watched, use_watched};
use web::inbox;
use yew::prelude::*;

use crate::{setup::setup, state::use_workbench, storage::CaseStore};

/// It remembers each offer that it reads in the store.
pub(super) struct Network<'a>(pub &'a CaseStore);

/// A case that came from another site may name an agency that this one does not have.
pub(super) fn origin(agency: &str) -> Result<String, Failure> {
    let unknown = || Failure::Refused("This workbench does not work with that agency.".into());
    setup().agency(agency).map(|agency| agency.origin.clone()).ok_or_else(unknown)
}

impl Hosts for Network<'_> {
    async fn offer(&self, agency: &str) -> Option<Offer> {
        let offer = inbox::offer(&origin(agency).ok()?).await?;
        // If this cannot be stored, it is only missed during an outage.
        self.0.keep_offer(agency, &offer).await.ok();
        Some(offer)
    }

    async fn send(&self, agency: &str, request: &SealedRequest) -> Result<Progress, Failure> {
        inbox::send(&origin(agency)?, request).await
    }

    async fn withdraw(
        &self,
        agency: &str,
        locator: &Hash,
        secret: &WithdrawalSecret,
    ) -> Result<(), Failure> {
        inbox::withdraw(&origin(agency)?, locator, secret).await
    }
}

/// The office's keys. A demonstration's is not stored, since each demonstration has its own.
pub(super) async fn office_keys(store: &CaseStore) -> Result<OfficeKeys, StorageError> {
    let mut keys = store.office_keys().await?;
    if setup().site.demo.is_some()
        && let Some(key) = web::fetch::json::<SigningKey>(DEMO_OFFICE_KEY_PATH).await
    {
        keys.merge(&key.into());
    }
    Ok(keys)
}

/// What is known so far of how requests can reach the agencies.
#[derive(Clone, Default)]
pub(super) struct Ways {
    /// `None` until they have been read.
    pub keys: Option<Result<Rc<OfficeKeys>, StorageError>>,
    /// By agency: the way to it, or why there is none. It is absent while that is being found out.
    pub to: BTreeMap<String, Result<Way, String>>,
}

/// Goes by each agency's last offer until it has been asked again. A new `attempt` starts afresh.
#[hook]
pub(super) fn use_ways(attempt: u32) -> Ways {
    let (store, ways) = (use_workbench().store.clone(), use_memo(attempt, |_| Watched::default()));
    use_effect_with((*ways).clone(), |ways| web::spawn(find_ways(store, ways.clone())));
    use_watched(&ways)
}

async fn find_ways(store: CaseStore, ways: Watched<Ways>) {
    let keys = office_keys(&store).await.map(Rc::new);
    ways.replace(Ways { keys: Some(keys.clone()), to: BTreeMap::new() });
    let Some(keys) = keys.ok().filter(|keys| !keys.is_empty()) else { return };
    for agency in &setup().site.agencies {
        web::spawn(find_way(
            store.clone(),
            keys.clone(),
            agency.schema.agency.clone(),
            ways.clone(),
        ));
    }
}

async fn find_way(store: CaseStore, keys: Rc<OfficeKeys>, agency: String, ways: Watched<Ways>) {
    let show = |offer: Option<&Offer>| {
        let way = offer.map_or(Err(Failure::Unreachable.to_string()), |offer| {
            Way::of(offer, &keys).map_err(|reason| reason.to_string())
        });
        let mut found = ways.get();
        found.to.insert(agency.clone(), way);
        ways.replace(found);
    };
    let last = store.last_offer(&agency).await;
    if last.is_some() {
        show(last.as_ref());
    }
    show(Network(&store).offer(&agency).await.or(last).as_ref());
}
