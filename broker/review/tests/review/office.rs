//! An office whose members share one case.

use std::{cell::Cell, fs, rc::Rc};

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    request::{CaseId, Terms},
};
use casework::{
    applicant::Applicant,
    documents::Locker,
    folder::Folder,
    history::{Fields, History},
    store::{CaseStore, CaseWriter},
};
use futures_executor::block_on;
use review::{Conclusion, Evidence, Proposal, Refused, Review, SignedAct, Signer};
use screening::{
    case::Case, ledger::Actor, local::LocalFrames, rules::Rulebook, screener::Screener,
};
use sync::{Identity, Role, Roster};
use vault::memory::MemoryRecords;

pub(crate) const CASE: &str = "CWPV-WCAN-53M3";
pub(crate) const FIVE: &[&str] = &["Dana", "Lee", "Sam", "Kim", "Ravi"];

pub(crate) fn book() -> Rc<Rulebook> {
    thread_local!(static BOOK: Rc<Rulebook> = read_book());
    BOOK.with(Rc::clone)
}

fn read_book() -> Rc<Rulebook> {
    let read = |path: &str| fs::read_to_string(format!("../../{path}")).unwrap();
    let schema = |agency| toml::from_str(&read(&format!("agencies/{agency}/schema.toml"))).unwrap();
    let pack = toml::from_str(&read("shared/packs/massachusetts.toml")).unwrap();
    Rulebook::new(pack, ["revenue", "health", "housing"].map(schema).into())
}

pub(crate) fn now() -> Timestamp {
    "2026-06-01T09:30:00Z".parse().unwrap()
}

pub(crate) fn case_id() -> CaseId {
    CASE.parse().unwrap()
}

/// The keys of the computer with this name.
pub(crate) fn keys(computer: &str) -> Identity {
    Hash::of(computer).0.into()
}

fn empty_store(device: &'static str) -> CaseStore<MemoryRecords> {
    let clock = Cell::new(now());
    let tick = move || clock.replace(clock.get().plus_seconds(1));
    CaseStore::new(MemoryRecords::default(), tick, move || Hash::of(device))
}

/// One copy of the case, at which any member can act.
pub(crate) struct Office {
    pub roster: Roster,
    store: CaseStore<MemoryRecords>,
}

impl Office {
    /// A case with no review.
    pub(crate) fn of(people: &[&str]) -> Self {
        let mut roster = Roster::alone(keys(people[0]).card(), people[0]);
        for name in &people[1..] {
            roster.admit(keys(name).card(), name, Role::Member).unwrap();
        }
        let (book, store) = (book(), empty_store("first"));
        let declared = book.pack.terms.iter().map(|term| (term.name.clone(), term.least));
        let terms = Terms { screening_date: now().day(), declared: declared.collect() };
        let case = Case::new(case_id(), &book, terms).unwrap();
        let applicant = Applicant::named("Rosa Quintero", "1985-03-27".parse().unwrap());
        block_on(store.add(Folder::new(applicant, case, now()))).unwrap();
        Self { roster, store }
    }

    /// The first person has opened a review and made a proposal, whose id this gives.
    pub(crate) fn with_proposal(people: &[&str]) -> (Self, Hash) {
        let office = Self::of(people);
        office.act(people[0], |it| it.open("Does the severance count?")).unwrap();
        let proposal = office.act(people[0], |it| it.propose(&conclusion())).unwrap();
        (office, proposal)
    }

    /// A second workbench, which has the case as it now stands.
    pub(crate) fn elsewhere(&self, device: &'static str) -> Self {
        let other = Self { roster: self.roster.clone(), store: empty_store(device) };
        other.take_from(self);
        other
    }

    pub(crate) fn take_from(&self, other: &Self) {
        block_on(self.store.merge(block_on(other.store.copy(&case_id())).unwrap())).unwrap();
    }

    pub(crate) fn writer(&self) -> CaseWriter<MemoryRecords> {
        block_on(self.store.open(&case_id())).unwrap().0
    }

    pub(crate) fn history(&self) -> Rc<History> {
        self.writer().history()
    }

    pub(crate) fn review(&self) -> Review {
        Review::of(&case_id(), &self.history(), &self.roster)
    }

    pub(crate) fn proposal(&self, id: Hash) -> Proposal {
        self.review().proposal(id).unwrap().clone()
    }

    pub(crate) fn store(&self, fields: Fields) {
        block_on(self.writer().set_fields(Actor::Caseworker, fields)).unwrap();
    }

    pub(crate) fn act(
        &self,
        computer: &str,
        sign: impl FnOnce(Signer) -> Result<SignedAct, Refused>,
    ) -> Result<Hash, Refused> {
        let act = sign(Signer::new(&self.review(), &keys(computer), now()))?;
        self.store(act.fields);
        Ok(act.id)
    }

    pub(crate) fn second(&self, proposal: Hash, people: &[&str]) -> Vec<Hash> {
        people.iter().map(|name| self.act(name, |it| it.second(proposal, "")).unwrap()).collect()
    }

    /// What stands against a proposal's ratification.
    pub(crate) fn caveats(&self, proposal: Hash) -> Vec<String> {
        let (writer, ledger) = block_on(self.store.open(&case_id())).unwrap();
        let (case, locker) = (writer.folder().case.clone(), Locker::of(&writer.history()));
        let frames = LocalFrames::new(std::collections::BTreeMap::new(), now());
        let screener = Screener::new(&book(), case, ledger, frames, writer, now).unwrap();
        let (findings, proposal) = (screener.findings(), self.proposal(proposal));
        let caveats = proposal.caveats(&Evidence::new(&findings, &locker));
        caveats.into_iter().map(|caveat| caveat.text).collect()
    }
}

pub(crate) fn conclusion() -> Conclusion {
    Conclusion::new("Severance is left out", "It was paid once, so it is not monthly income.")
}
