//! The demo's cases. Each is requested and granted when it is first wanted, so that a folder of
//! any size starts at once.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result};
use attest::{
    calendar::{Day, Timestamp},
    encoding::{Hash, to_json},
    keys::{KeySet, SigningKey},
    protocol::Ticket,
    release::{Contents, Decision, ReleaseFile},
    request::{CaseId, Request},
};
use screening::site::Sample;
use site::{Rules, manifest::BROKER};

use super::state::StateFolder;
use crate::{
    host::releases::Releases,
    households::{Household, Households},
    now,
};

/// Samples are made anew after this many seconds, well before their requests expire.
const RENEWAL: i64 = 60 * 86_400;

pub struct Samples {
    rules: Rules,
    households: Households,
    state: StateFolder,
    agencies: BTreeMap<String, Agency>,
    office_key: SigningKey,
    started: Timestamp,
    /// A desk and the broker may want the same sample at once.
    granting: Mutex<()>,
}

struct Agency {
    key: SigningKey,
    releases: Releases,
}

impl Samples {
    pub(super) fn new(rules: Rules, households: Households, state: StateFolder) -> Result<Self> {
        let generate = || Ok(SigningKey::generate(1, &mut rand::rng()));
        let office_key = state.keep(&format!("keys/{BROKER}"), generate)?;
        let mut agencies = BTreeMap::new();
        for name in rules.schemas().iter().map(|schema| &schema.agency) {
            let key = state.keep(&format!("keys/{name}"), generate)?;
            let releases = Releases::open(&state.folder.join("sites").join(name))?;
            agencies.insert(name.clone(), Agency { key, releases });
        }
        Ok(Self {
            rules,
            households,
            state,
            agencies,
            office_key,
            started: now(),
            granting: Mutex::new(()),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn key(&self, agency: &str) -> Result<&SigningKey> {
        Ok(&self.agency(agency)?.key)
    }

    /// The key with which the office signs its requests. Every agency trusts it.
    pub fn office_key(&self) -> &SigningKey {
        &self.office_key
    }

    /// The folder that holds a site's `releases`.
    pub fn site_folder(&self, name: &str) -> PathBuf {
        self.state.folder.join("sites").join(name)
    }

    pub(super) fn data_as_of(&self) -> Day {
        self.started.day()
    }

    /// The case as the workbench gets it. Every one of its requests has a release by now.
    pub fn sample(&self, case: &str) -> Result<Option<Sample>> {
        self.households.find(case).map(|household| self.granted(&household)).transpose()
    }

    /// What `site` serves for a case.
    pub(super) fn json(&self, site: &str, case: &str) -> Result<Option<String>> {
        let Some(household) = self.households.find(case) else { return Ok(None) };
        let sample = self.granted(&household)?;
        if site == BROKER {
            return Ok(Some(to_json(&sample)));
        }
        let Some(requested) = sample.case.requests.get(site) else { return Ok(None) };
        let (Ticket { request, secret, .. }, agency) = (&requested.ticket, self.agency(site)?);
        let file = agency.releases.current(&request.locator())?.context("the release is gone")?;
        let contents = file.verify(&request.locator(), &KeySet::of(&agency.key))?.open(secret)?;
        Ok(Some(to_json(&issuer::demo::joint_sample(
            request,
            &household.subjects(site),
            household.decision(request, &self.rules, self.data_as_of())?,
            contents == Contents::Withdrawn,
            &file,
            now(),
        ))))
    }

    fn granted(&self, household: &Household) -> Result<Sample> {
        let _granting = self.granting.lock().unwrap_or_else(PoisonError::into_inner);
        let sample: Sample =
            self.state.keep(&format!("cases/{}", self.digest(household)), || {
                household.requested(&self.rules.book(self.rules.pack()), now())
            })?;
        self.grant_missing(household, &sample)?;
        Ok(sample)
    }

    /// A new, granted case for the same household as `model`.
    pub(super) fn copy_of(&self, model: &CaseId) -> Result<Sample> {
        let mut household =
            self.households.find(model.as_str()).context("there is no such sample")?;
        household.id = CaseId::random(&mut rand::rng());
        let sample = household.requested(&self.rules.book(self.rules.pack()), now())?;
        self.grant_missing(&household, &sample)?;
        Ok(sample)
    }

    fn grant_missing(&self, household: &Household, sample: &Sample) -> Result<()> {
        for request in sample.case.requests.values().map(|requested| &requested.ticket.request) {
            if self.agency(&request.agency)?.releases.current(&request.locator())?.is_none() {
                self.publish(
                    request,
                    &household.decision(request, &self.rules, self.data_as_of())?,
                )?;
            }
        }
        Ok(())
    }

    /// Does what the agency's desk would.
    pub(super) fn publish(&self, request: &Request, decision: &Decision) -> Result<()> {
        let (Agency { key, releases }, locator) =
            (self.agency(&request.agency)?, request.locator());
        let previous = releases.current(&locator)?;
        let file =
            ReleaseFile::seal(request, decision, previous.as_ref(), key, now(), &mut rand::rng())?;
        releases.store(&locator, file.as_bytes().to_vec(), &KeySet::of(key))??;
        Ok(())
    }

    /// All that a sample's releases depend on, so that a changed file gives a new sample.
    fn digest(&self, household: &Household) -> Hash {
        let records: Vec<_> = (self.agencies.iter())
            .map(|(name, agency)| (agency.key.public().id(), household.answered_from(name)))
            .collect();
        let rules = (self.rules.pack().hash(), to_json(&self.rules.schemas()));
        let period = self.started.unix() / RENEWAL;
        Hash::of(format!("{:?}", (&household.id, &household.terms, records, rules, period)))
    }

    fn agency(&self, name: &str) -> Result<&Agency> {
        self.agencies.get(name).with_context(|| format!("the demo has no agency {name}"))
    }
}
