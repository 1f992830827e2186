//! The shipped rules, with three desks and a workbench in memory.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use attest::{
    calendar::Timestamp,
    keys::{KeySet, SigningKey},
    protocol::Ticket,
    question::Question,
    record::Record,
    release::{Decision, Grant, ReleaseFile},
    request::{CaseId, Request, Terms},
    schema::Schema,
    watch::Status,
};
use futures_executor::block_on;
use proptest::test_runner::{Config, RngSeed};
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use screening::{
    case::{Case, Consent},
    findings::ProgramResult,
    ledger::{Actor, Entry, Ledger},
    local::LocalFrames,
    logic::Outcome,
    rules::Rulebook,
    screener::{Screener, Store, StoreError, Transport},
};

use crate::household::{Household, day};

pub(crate) const PACK: &str = include_str!("../../../packs/massachusetts.toml");
pub(crate) const AGENCIES: [&str; 3] = ["revenue", "health", "housing"];

pub(crate) fn schemas() -> Vec<Schema> {
    [
        include_str!("../../../../agencies/revenue/schema.toml"),
        include_str!("../../../../agencies/health/schema.toml"),
        include_str!("../../../../agencies/housing/schema.toml"),
    ]
    .map(|text| toml::from_str(text).unwrap())
    .into()
}

pub(crate) fn book() -> Rc<Rulebook> {
    thread_local!(static BOOK: Rc<Rulebook> = Rulebook::new(toml::from_str(PACK).unwrap(), schemas()));
    BOOK.with(Rc::clone)
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

pub(crate) fn now() -> Timestamp {
    day("2026-12-25").start()
}

fn key(agency: &str) -> SigningKey {
    SigningKey::generate(1, &mut ChaCha8Rng::from_seed(attest::encoding::Hash::of(agency).0))
}

/// Sees each reply on its way back, and may change it or lose it.
pub(crate) type Meddler = Box<dyn Fn(&LocalFrames, &Question, String) -> Option<String>>;

pub(crate) struct Wire {
    pub frames: LocalFrames,
    pub meddler: RefCell<Meddler>,
    pub calls: Cell<usize>,
    /// An agency whose frame does not reply.
    pub down: Cell<&'static str>,
    /// An agency whose frame keeps its caller waiting.
    pub slow: Cell<&'static str>,
}

impl Transport for Wire {
    async fn status(&self, ticket: &Ticket) -> Option<Status> {
        if ticket.request.agency == self.slow.get() {
            std::future::pending::<()>().await;
        }
        self.frames.status(ticket).await.filter(|_| ticket.request.agency != self.down.get())
    }

    async fn unpair(&self, agency: &str) {
        self.frames.unpair(agency).await;
    }

    async fn keys(&self, agency: &str) -> Option<KeySet> {
        self.frames.keys(agency).await
    }

    async fn ask(&self, agency: &str, question: &Question) -> Option<String> {
        self.calls.set(self.calls.get() + 1);
        let reply = self.frames.ask(agency, question).await?;
        self.meddler.borrow()(&self.frames, question, reply)
    }
}

#[derive(Default)]
pub(crate) struct Disk {
    pub case: RefCell<Option<Case>>,
    pub entries: RefCell<Vec<Entry>>,
    pub full: Cell<bool>,
    /// The entries of each write.
    pub writes: RefCell<Vec<usize>>,
}

impl Disk {
    fn has_room(&self) -> Result<(), StoreError> {
        if self.full.get() { Err(StoreError("The disk is full.".into())) } else { Ok(()) }
    }
}

impl Store for Disk {
    async fn save(&self, case: &Case) -> Result<(), StoreError> {
        self.has_room().map(|()| *self.case.borrow_mut() = Some(case.clone()))
    }

    async fn append(&self, entries: &[Entry]) -> Result<(), StoreError> {
        self.writes.borrow_mut().push(entries.len());
        self.has_room().map(|()| self.entries.borrow_mut().extend_from_slice(entries))
    }
}

pub(crate) struct Office {
    pub screener: Rc<Screener<Wire, Disk>>,
    pub record: Record,
    pub files: BTreeMap<String, ReleaseFile>,
    rng: ChaCha8Rng,
}

impl Office {
    /// A case with its three requests made and none answered.
    pub(crate) fn awaiting(household: &Household, seed: u64) -> Self {
        let (book, mut rng) = (book(), ChaCha8Rng::seed_from_u64(seed));
        let mut case = Case::new(
            CaseId::random(&mut rng),
            &book,
            Terms::for_household(household.declared_size, household.date),
        )
        .unwrap();
        for agency in AGENCIES {
            case.request(
                &book,
                agency,
                Consent {
                    name: "Rosa Example",
                    birth_date: household.born[0],
                    now: now(),
                    days: 90,
                },
                &mut rng,
            )
            .unwrap();
        }
        let ledger = Ledger::new(&case.id);
        Self {
            screener: screener(case, ledger, now()),
            record: household.record(),
            files: BTreeMap::new(),
            rng,
        }
    }

    pub(crate) fn granted(household: &Household) -> Self {
        let mut office = Self::awaiting(household, 1);
        for agency in AGENCIES {
            office.grant(agency);
        }
        office
    }

    /// The same case at a later sitting, from what was stored.
    pub(crate) fn reopened(self, at: Timestamp) -> Self {
        let case = self.screener.store().case.take().unwrap();
        let entries = self.screener.store().entries.take();
        let screener = screener(case.clone(), Ledger::open(&case.id, entries.clone()).unwrap(), at);
        screener.store().case.replace(Some(case));
        screener.store().entries.replace(entries);
        self.files.values().for_each(|file| screener.transport().frames.publish(file.clone()));
        Self { screener, ..self }
    }

    pub(crate) fn request(&self, agency: &str) -> Request {
        self.screener.findings().case().requests[agency].ticket.request.clone()
    }

    pub(crate) fn grant(&mut self, agency: &str) {
        self.grant_only(agency, |_| true);
    }

    pub(crate) fn grant_only(&mut self, agency: &str, mut ticked: impl FnMut(&Question) -> bool) {
        let (book, request) = (book(), self.request(agency));
        let mut grant =
            Grant { answers: Vec::new(), not_on_record: Vec::new(), data_as_of: day("2026-12-01") };
        for question in
            book.pack.requested(&request).unwrap().into_iter().filter(|question| ticked(question))
        {
            match book.schema(agency).unwrap().answer(
                &question,
                &self.record,
                request.terms.screening_date,
            ) {
                Ok(yes) => grant.answers.push((question, yes)),
                Err(_) => grant.not_on_record.push(question),
            }
        }
        self.decide(agency, &Decision::Granted(grant));
    }

    pub(crate) fn seal(&mut self, agency: &str, decision: &Decision) -> ReleaseFile {
        ReleaseFile::seal(
            &self.request(agency),
            decision,
            self.files.get(agency),
            &key(agency),
            now(),
            &mut self.rng,
        )
        .unwrap()
    }

    pub(crate) fn decide(&mut self, agency: &str, decision: &Decision) {
        let file = self.seal(agency, decision);
        self.screener.transport().frames.publish(file.clone());
        self.files.insert(agency.to_owned(), file);
    }

    pub(crate) fn meddle(
        &self,
        meddler: impl Fn(&LocalFrames, &Question, String) -> Option<String> + 'static,
    ) {
        *self.screener.transport().meddler.borrow_mut() = Box::new(meddler);
    }

    /// Screens for every program.
    pub(crate) fn screen(&self) -> Vec<Outcome> {
        block_on(self.screener.screen(&book().pack.program_names(), Actor::Caseworker)).unwrap();
        self.outcomes()
    }

    pub(crate) fn refresh(&self) -> Vec<Outcome> {
        block_on(self.screener.refresh()).unwrap();
        self.outcomes()
    }

    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        self.screener.findings().outcomes().into_iter().map(|(_, outcome)| outcome).collect()
    }

    pub(crate) fn result(&self, program: &str) -> ProgramResult {
        self.screener.findings().result(program).unwrap()
    }

    pub(crate) fn calls(&self) -> usize {
        self.screener.transport().calls.get()
    }

    pub(crate) fn edit(&self, change: impl FnOnce(&mut Case)) {
        block_on(self.screener.edit(|case| {
            change(case);
            Ok(())
        }))
        .unwrap();
    }
}

fn screener(case: Case, ledger: Ledger, at: Timestamp) -> Rc<Screener<Wire, Disk>> {
    let keys = AGENCIES.map(|agency| (agency.to_owned(), KeySet::of(&key(agency))));
    let wire = Wire {
        frames: LocalFrames::new(keys.into(), at),
        meddler: RefCell::new(Box::new(|_, _, reply| Some(reply))),
        calls: Cell::new(0),
        down: Cell::new(""),
        slow: Cell::new(""),
    };
    Rc::new(Screener::new(&book(), case, ledger, wire, Disk::default(), move || at).unwrap())
}
