//! A case and its tools with no browser.

use std::{
    collections::BTreeMap,
    pin::{Pin, pin},
    rc::Rc,
    task::{Context, Poll, Waker},
};

use attest::{
    calendar::{Day, Timestamp},
    keys::{KeySet, SigningKey},
    release::{Decision, ReleaseFile},
    request::Request,
};
use attestry::households::{Folder, Household, Households};
use facades::Surface;
use futures_executor::block_on;
use rand::{SeedableRng, rngs::StdRng};
use screening::{
    case::Case,
    ledger::Ledger,
    local::{LocalFrames, Unstored},
    rules::Rulebook,
    screener::Screener,
};
use serde_json::Value;
use site::{Project, Rules};

use crate::CASE;

pub(crate) struct Samples {
    rules: Rules,
    pub book: Rc<Rulebook>,
    pub households: Households,
}

impl Samples {
    pub(crate) fn of(scenario: &str) -> Self {
        let project = Project::named(scenario).unwrap();
        let (rules, folder) = (project.rules().unwrap(), Folder::of(&project).unwrap());
        let households =
            Households::read(&folder, &rules, |agency| folder.extract(agency).map(Some)).unwrap();
        Self { book: rules.book(rules.pack()), rules, households }
    }

    pub(crate) fn open(&self, household: &Household, change: impl FnOnce(&mut Case)) -> Offline {
        let mut case = household.requested(&self.book, now()).unwrap().case;
        change(&mut case);
        Offline::new(&self.book, &case, |request| {
            household.decision(request, &self.rules, now().day()).unwrap()
        })
    }
}

/// [`CASE`] with all its releases granted.
pub(crate) fn case(change: impl FnOnce(&mut Case)) -> Offline {
    let samples = Samples::of("massachusetts");
    samples.open(&samples.households.find(CASE).unwrap(), change)
}

pub(crate) struct Offline {
    pub screener: Rc<Screener<LocalFrames, Unstored>>,
    pub surface: Surface<LocalFrames, Unstored>,
    pub files: BTreeMap<String, ReleaseFile>,
    key: SigningKey,
    rng: StdRng,
}

pub(crate) fn now() -> Timestamp {
    "2026-12-25T09:30:00Z".parse().unwrap()
}

/// A day after every program was due for review, when replies carry a warning.
pub(crate) fn overdue() -> Day {
    "2027-10-01".parse().unwrap()
}

/// A call's reply, unless it is waiting.
pub(crate) fn poll(call: Pin<&mut impl Future<Output = String>>) -> Option<Value> {
    match call.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(reply) => Some(serde_json::from_str(&reply).unwrap()),
        Poll::Pending => None,
    }
}

impl Offline {
    /// Keys, salts and times are the same in every run.
    pub(crate) fn new(
        book: &Rc<Rulebook>,
        case: &Case,
        decide: impl Fn(&Request) -> Decision,
    ) -> Self {
        let mut rng = StdRng::seed_from_u64(1);
        let key = SigningKey::generate(1, &mut rng);
        let keys =
            book.schemas.iter().map(|schema| (schema.agency.clone(), KeySet::of(&key))).collect();
        let (ledger, frames) = (Ledger::new(&case.id), LocalFrames::new(keys, now()));
        let screener =
            Rc::new(Screener::new(book, case.clone(), ledger, frames, Unstored, now).unwrap());
        let surface = Surface::new(screener.clone(), &mut rng, drop);
        let mut offline = Self { screener, surface, files: BTreeMap::new(), key, rng };
        for (agency, requested) in &case.requests {
            offline.decide(agency, &decide(&requested.ticket.request));
        }
        offline
    }

    /// The same case for a caseworker whose calendar says `today`.
    pub(crate) fn on(self, today: fn() -> Day) -> Self {
        Self { surface: self.surface.with_calendar(today), ..self }
    }

    pub(crate) fn decide(&mut self, agency: &str, decision: &Decision) {
        let request = self.screener.findings().case().requests[agency].ticket.request.clone();
        let file = ReleaseFile::seal(
            &request,
            decision,
            self.files.get(agency),
            &self.key,
            now(),
            &mut self.rng,
        )
        .unwrap();
        self.screener.transport().publish(file.clone());
        self.files.insert(agency.to_owned(), file);
    }

    pub(crate) fn call(&self, tool: &str, input: &str) -> Value {
        serde_json::from_str(&block_on(self.surface.call(tool, input))).unwrap()
    }

    /// Makes a call that waits for the caseworker, lets `meanwhile` end the wait, and gives the reply.
    pub(crate) fn call_while(&self, tool: &str, input: &str, meanwhile: impl FnOnce()) -> Value {
        let mut call = pin!(self.surface.call(tool, input));
        assert!(poll(call.as_mut()).is_none(), "{tool} did not wait");
        meanwhile();
        poll(call).expect("the wait has ended")
    }

    /// Every reply that reading and screening can give.
    pub(crate) fn walk(&self) -> Vec<Value> {
        let programs = self.screener.findings().case().programs.clone();
        let tools = programs
            .iter()
            .map(|program| format!("check_{program}"))
            .chain(["screen_household", "get_case", "get_disclosure_ledger"].map(String::from));
        let mut replies: Vec<_> = tools.map(|tool| self.call(&tool, "{}")).collect();
        while let Some(cursor) = replies.last().unwrap().get("next_cursor") {
            replies.push(self.call("get_disclosure_ledger", &format!(r#"{{"cursor":{cursor}}}"#)));
        }
        replies
    }
}
