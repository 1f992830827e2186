//! Takes cases from request to outcome in this process, with the code that the sites run.

use std::{
    collections::BTreeMap,
    num::NonZero,
    rc::Rc,
    sync::mpsc::{Receiver, sync_channel},
    thread,
};

use anyhow::{Context, Result};
use attest::{
    calendar::Timestamp,
    keys::{KeySet, SigningKey},
    release::ReleaseFile,
};
use screening::{
    findings::Findings,
    ledger::{Actor, Ledger},
    local::{LocalFrames, Unstored},
    rules::Rulebook,
    screener::Screener,
};
use site::Rules;

use crate::{
    households::{Household, Households},
    now,
    stated::Statements,
};

/// How many cases a thread may be ahead of the output.
const LEAD: usize = 64;

pub struct Simulation<'a> {
    rules: &'a Rules,
    /// Made for this run, and gone after it.
    signing_keys: BTreeMap<String, SigningKey>,
    pub(crate) keys: BTreeMap<String, KeySet>,
    pub(crate) now: Timestamp,
    statements: Option<&'a Statements>,
}

impl<'a> Simulation<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let agencies = rules.schemas().iter().map(|schema| schema.agency.clone());
        let signing_keys: BTreeMap<_, _> =
            agencies.map(|agency| (agency, SigningKey::generate(1, &mut rand::rng()))).collect();
        let keys = signing_keys.iter().map(|(name, key)| (name.clone(), KeySet::of(key))).collect();
        Self { rules, signing_keys, keys, now: now(), statements: None }
    }

    /// Has each case also count what its household states.
    pub(crate) fn with_statements(self, statements: &'a Statements) -> Self {
        Self { statements: Some(statements), ..self }
    }

    /// Screens on every core. `describe` runs there too, and `deliver` gets what it gave, here and
    /// in the order of the cases.
    pub fn run<T: Send>(
        &self,
        households: &Households,
        describe: impl Fn(&Household, &Findings) -> Result<T> + Sync,
        mut deliver: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        thread::scope(|scope| {
            let describe = &describe;
            let start = |first: usize| {
                let (sender, receiver) = sync_channel(LEAD);
                scope.spawn(move || {
                    let book = self.rules.book(self.rules.pack());
                    let share = (first..).step_by(threads).map_while(|index| households.get(index));
                    let mut results = share.map(|household| {
                        let screened = self.screen(&book, &household);
                        let described =
                            screened.and_then(|it| describe(&household, &it.findings()));
                        described.with_context(|| format!("case {}", household.id))
                    });
                    results.try_for_each(|result| sender.send(result).ok())
                });
                receiver
            };
            let receivers: Vec<Receiver<Result<T>>> = (0..threads).map(start).collect();
            let mut in_turn = receivers.iter().cycle().take(households.count());
            in_turn.try_for_each(|receiver| deliver(receiver.recv()??))
        })
    }

    fn screen(
        &self,
        book: &Rc<Rulebook>,
        household: &Household,
    ) -> Result<Screener<LocalFrames, Unstored>> {
        let (now, mut case) = (self.now, household.requested(book, self.now)?.case);
        let frames = LocalFrames::new(self.keys.clone(), now);
        for (agency, requested) in &case.requests {
            let (request, key) = (&requested.ticket.request, &self.signing_keys[agency]);
            let decision = household.decision(request, self.rules, now.day())?;
            frames.publish(ReleaseFile::seal(
                request,
                &decision,
                None,
                key,
                now,
                &mut rand::rng(),
            )?);
        }
        let stated = self.statements.and_then(|all| all.of(&case.id));
        if let Some(stated) = stated {
            stated.note_in(&mut case, book)?;
        }
        let (programs, ledger) = (case.programs.clone(), Ledger::new(&case.id));
        let screener = Screener::new(book, case, ledger, frames, Unstored, move || now)?;
        screener.set_current_income(stated.and_then(|stated| stated.income));
        futures_executor::block_on(screener.screen(&programs, Actor::Caseworker))?;
        Ok(screener)
    }
}
