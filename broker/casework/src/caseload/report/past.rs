//! What happened in one case and when, from its history and its ledger. A computer that has never
//! opened the case comes to the same.

use std::{collections::BTreeMap, rc::Rc};

use attest::{calendar::Timestamp, encoding::Hash, request::Request};
use screening::{
    case::Case,
    findings::{Recap, ReleaseState},
    ledger::{Crossing, Event, Ledger},
    rules::Rulebook,
};
use serde::Deserialize;

use crate::{
    fields::values::{
        FORM, PROGRAMS, REQUEST, StoredForm, StoredRequest, StoredWithdrawal, WITHDRAWAL, split,
    },
    history::History,
};

/// Everything that the history has held, whether or not it has been replaced since.
pub(super) struct Past<'a> {
    ledger: &'a Ledger,
    /// By locator.
    requests: BTreeMap<Hash, StoredRequest>,
    /// When each request's form was marked as sent, by locator.
    sent: BTreeMap<Hash, Option<Timestamp>>,
    withdrawals: Vec<Withdrawal<'a>>,
    /// Each choice of programs, oldest first.
    programs: Vec<(Timestamp, Vec<String>)>,
}

struct Withdrawal<'a> {
    agency: &'a str,
    at: Timestamp,
    /// The request that can never be granted again, if it was withdrawn at the workbench.
    ended: Option<Hash>,
}

/// An agency's first reply to a request.
pub(super) struct Decision<'a> {
    pub agency: &'a str,
    pub state: ReleaseState,
    /// When a workbench first saw it.
    pub at: Timestamp,
    /// How long that was after the form went out. A format 1 case kept only its latest requests.
    pub seconds: Option<i64>,
}

impl<'a> Past<'a> {
    pub(super) fn of(history: &'a History, ledger: &'a Ledger) -> Self {
        let mut past = Self {
            ledger,
            requests: BTreeMap::new(),
            sent: BTreeMap::new(),
            withdrawals: Vec::new(),
            programs: Vec::new(),
        };
        for act in history.acts() {
            for (name, value) in &act.fields {
                past.take(name, value, act.at);
            }
        }
        past
    }

    /// `None` for a value that was removed, or that is of no use here.
    fn take(&mut self, name: &'a str, value: &serde_json::Value, at: Timestamp) -> Option<()> {
        let (kind, rest) = split(name);
        let (agency, rest) = split(rest);
        match kind {
            REQUEST => {
                let stored = StoredRequest::deserialize(value).ok()?;
                self.requests.insert(stored.request.locator(), stored);
            }
            FORM => {
                self.sent.insert(rest.parse().ok()?, StoredForm::deserialize(value).ok()?.sent);
            }
            WITHDRAWAL => {
                let StoredWithdrawal { locator, here } = Deserialize::deserialize(value).ok()?;
                let ended = here.map(|_| locator);
                self.withdrawals.push(Withdrawal { agency, at: here.unwrap_or(at), ended });
            }
            PROGRAMS => self.programs.push((at, Vec::deserialize(value).ok()?)),
            _ => {}
        }
        Some(())
    }

    pub(super) fn decisions(&self) -> Vec<Decision<'a>> {
        use ReleaseState::{Declined, Granted, NoRecord};
        let mut decisions = BTreeMap::new();
        for entry in self.ledger.entries() {
            if let Event::Release(seen) = &entry.event
                && matches!(seen.state, Granted | Declined | NoRecord)
            {
                decisions.entry(seen.locator).or_insert_with(|| Decision {
                    agency: &seen.agency,
                    state: seen.state,
                    at: entry.at,
                    seconds: self.wait(seen.locator, entry.at),
                });
            }
        }
        decisions.into_values().collect()
    }

    /// A form that was never marked as sent, or only afterwards, counts from when it was made.
    fn wait(&self, locator: Hash, decided: Timestamp) -> Option<i64> {
        let made = self.requests.get(&locator)?.made;
        let sent = self.sent.get(&locator).copied().flatten().filter(|sent| *sent <= decided);
        Some((decided.unix() - sent.unwrap_or(made).unix()).max(0))
    }

    /// What the screening stood at after the last of `crossings`, which are all the case's
    /// questions up to then. `None` if its request or its rules are not to be had.
    pub(super) fn recap(
        &self,
        crossings: &[Crossing],
        books: &[Rc<Rulebook>],
    ) -> Option<Vec<Recap>> {
        let last = crossings.last()?;
        let Request { case_id, pack, terms, .. } =
            &self.requests.get(&self.locator(last)?)?.request;
        let book = books.iter().find(|book| book.id == *pack)?;
        let mut case = Case::new(case_id.clone(), book, terms.clone()).ok()?;
        let chosen = self.programs.iter().rfind(|(at, _)| *at <= last.at);
        case.programs.clone_from(&chosen.or(self.programs.first())?.1);

        // An agency's later release takes the place of its earlier ones.
        let mut releases = BTreeMap::new();
        let mut counted = Vec::new();
        for crossing in crossings.iter().rev() {
            let Some(locator) = self.locator(crossing) else { continue };
            let release = (locator, crossing.asked.release);
            let is_latest = *releases.entry(&crossing.asked.agency).or_insert(release) == release;
            let request = self.requests.get(&locator).map(|stored| &stored.request);
            let fits = request.is_some_and(|it| it.pack == *pack && it.terms == *terms);
            if is_latest && fits && !self.is_withdrawn(crossing, locator) {
                counted.push(*crossing);
            }
        }
        Recap::of(book, case, &counted).ok()
    }

    /// The request that a question was asked under.
    fn locator(&self, crossing: &Crossing) -> Option<Hash> {
        let earlier = self.ledger.entries().iter().filter(|entry| entry.number < crossing.number);
        earlier.rev().find_map(|entry| match &entry.event {
            Event::Release(seen)
                if seen.agency == crossing.asked.agency
                    && seen.version == Some(crossing.asked.release) =>
            {
                Some(seen.locator)
            }
            _ => None,
        })
    }

    /// A withdrawal takes back all that its agency had answered, however long before.
    fn is_withdrawn(&self, crossing: &Crossing, locator: Hash) -> bool {
        let mut withdrawals = self.withdrawals.iter();
        withdrawals.any(|it| {
            it.agency == crossing.asked.agency
                && (crossing.at <= it.at || it.ended == Some(locator))
        })
    }
}
