//! A case and its tools, with the agencies' frames in this process.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    pin::pin,
    rc::Rc,
    task::{Context, Waker},
};

use attest::{
    calendar::Timestamp,
    keys::{KeySet, SigningKey},
    release::{Decision, Grant, ReleaseFile},
    request::Terms,
};
use facades::Surface;
use futures_executor::block_on;
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use screening::{
    case::{Case, Consent},
    ledger::{Actor, Entry, Ledger},
    local::LocalFrames,
    rules::Rulebook,
    screener::{Screener, Store, StoreError},
};
use serde_json::Value;

pub(crate) const CASE: &str = "CWPV-WCAN-53M3";

pub(crate) fn massachusetts() -> Rc<Rulebook> {
    book(
        include_str!("../../../../shared/packs/massachusetts-2027.toml"),
        &[
            include_str!("../../../../agencies/revenue/schema.toml"),
            include_str!("../../../../agencies/health/schema.toml"),
            include_str!("../../../../agencies/housing/schema.toml"),
        ],
    )
}

pub(crate) fn rental() -> Rc<Rulebook> {
    book(
        include_str!("../../../../shared/scenarios/rental/rental.toml"),
        &[
            include_str!("../../../../shared/scenarios/rental/employer.toml"),
            include_str!("../../../../shared/scenarios/rental/registry.toml"),
        ],
    )
}

fn book(pack: &str, schemas: &[&str]) -> Rc<Rulebook> {
    // Going through a `Value` turns TOML's own dates into the text that a pack expects.
    let mut pack: toml::Value = toml::from_str(pack).unwrap();
    let guidance = pack.as_table_mut().unwrap().remove("guidance").unwrap();
    let schemas = schemas.iter().map(|schema| toml::from_str(schema).unwrap());
    Rulebook::with_guidance(
        pack.try_into().unwrap(),
        guidance.try_into().unwrap(),
        schemas.collect(),
    )
}

fn now() -> Timestamp {
    "2026-12-25T09:30:00Z".parse().unwrap()
}

/// A store that keeps only who made each edit.
#[derive(Default)]
pub(crate) struct Editors(pub RefCell<Vec<Actor>>);

impl Store for Editors {
    async fn save(&self, case: &Case) -> Result<(), StoreError> {
        self.save_as(case, Actor::Caseworker).await
    }

    async fn save_as(&self, _: &Case, actor: Actor) -> Result<(), StoreError> {
        self.0.borrow_mut().push(actor);
        Ok(())
    }

    async fn append(&self, _: &[Entry]) -> Result<(), StoreError> {
        Ok(())
    }
}

type TestSurface = Surface<LocalFrames, Editors>;

pub(crate) struct Office {
    pub screener: Rc<Screener<LocalFrames, Editors>>,
    pub surface: TestSurface,
    book: Rc<Rulebook>,
    files: BTreeMap<String, ReleaseFile>,
    key: SigningKey,
    rng: ChaCha8Rng,
}

impl Office {
    /// A case with no request yet.
    pub(crate) fn new(book: &Rc<Rulebook>) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let key = SigningKey::generate(1, &mut rng);
        let keys = book.schemas.iter().map(|schema| (schema.agency.clone(), KeySet::of(&key)));
        let frames = LocalFrames::new(keys.collect(), now());
        let declared = book.pack.terms.iter().map(|term| (term.name.clone(), term.least));
        let terms = Terms { screening_date: now().day(), declared: declared.collect() };
        let case = Case::new(CASE.parse().unwrap(), book, terms).unwrap();
        let ledger = Ledger::new(&case.id);
        let screener = Screener::new(book, case, ledger, frames, Editors::default(), now);
        let screener = Rc::new(screener.unwrap());
        let surface = Surface::new(screener.clone(), &mut rng, drop);
        Self { screener, surface, book: book.clone(), files: BTreeMap::new(), key, rng }
    }

    pub(crate) fn with(self, configure: impl FnOnce(TestSurface) -> TestSurface) -> Self {
        Self { surface: configure(self.surface), ..self }
    }

    /// Makes a request to `agency`, which answers every question in it with `answer`.
    pub(crate) fn grant(&mut self, agency: &str, answer: bool) {
        self.grant_with(agency, |_| answer);
    }

    /// Like [`Self::grant`], with an answer for each predicate.
    pub(crate) fn grant_with(&mut self, agency: &str, answer: impl Fn(&str) -> bool) {
        let birth_date = "1995-03-09".parse().unwrap();
        let consent = Consent { name: "Rosa Example", birth_date, now: now(), days: 90 };
        let request = self
            .screener
            .edit(|case| case.request(&self.book, agency, consent, &mut self.rng).cloned());
        let questions = self.book.pack.requested(&block_on(request).unwrap()).unwrap();
        let answers = questions.iter().map(|it| (it.clone(), answer(&it.predicate))).collect();
        let grant = Grant { answers, not_on_record: Vec::new(), data_as_of: now().day() };
        self.decide(agency, &Decision::Granted(grant));
    }

    pub(crate) fn decide(&mut self, agency: &str, decision: &Decision) {
        let request = self.screener.findings().case().requests[agency].ticket.request.clone();
        let earlier = self.files.get(agency);
        let file = ReleaseFile::seal(&request, decision, earlier, &self.key, now(), &mut self.rng);
        let file = file.unwrap();
        self.screener.transport().publish(file.clone());
        self.files.insert(agency.to_owned(), file);
    }

    pub(crate) fn call(&self, tool: &str, input: &Value) -> Value {
        serde_json::from_str(&block_on(self.surface.call(tool, &input.to_string()))).unwrap()
    }

    pub(crate) fn tools(&self) -> Vec<&str> {
        self.surface.facades().into_iter().map(|facade| facade.name.as_str()).collect()
    }
}

/// Starts a call that waits, lets `meanwhile` end the wait, and gives the reply.
pub(crate) fn interrupt(call: impl Future<Output = String>, meanwhile: impl FnOnce()) -> Value {
    let mut call = pin!(call);
    let mut poll = || call.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    assert!(poll().is_pending(), "the call did not wait");
    meanwhile();
    let std::task::Poll::Ready(reply) = poll() else { panic!("the call still waits") };
    serde_json::from_str(&reply).unwrap()
}
