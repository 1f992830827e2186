//! A case and its tools with no browser.

use std::{collections::BTreeMap, rc::Rc};

use attest::{
    calendar::Timestamp,
    keys::{KeySet, SigningKey},
    release::{Decision, ReleaseFile},
    request::Request,
};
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
