//! One open case as an assistant sees it, from when access is switched on until it is switched off.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use attest::{
    calendar::Timestamp,
    encoding::{Hash, random_bytes, to_base64},
};
use rand_core::CryptoRng;
use screening::{
    ledger::Actor,
    rules::Rulebook,
    screener::{Screener, Store, Transport},
};
use serde_json::{Value, json};

use crate::{
    Facade, Verdict,
    approval::Pending,
    arguments::{Addressed, Input, LedgerPage},
    catalogue::Action,
    ledger,
    reply::{self, Failure, LONGEST_REPLY},
    results,
};

const MOST_ACTIVITY: usize = 100;

/// One call, with the very bytes that it returned.
#[derive(Debug, Clone, PartialEq)]
pub struct Activity {
    pub at: Timestamp,
    pub tool: String,
    pub input: String,
    pub output: String,
}

/// What is different on a [`Surface`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Activity,
    Proposal,
}

pub struct Surface<T, S> {
    pub(crate) screener: Rc<Screener<T, S>>,
    pub(crate) book: Rc<Rulebook>,
    pub(crate) pending: RefCell<Option<Pending>>,
    facades: Vec<Facade>,
    /// Never stored, so bindings die with the page.
    salt: [u8; 32],
    activity: RefCell<VecDeque<Activity>>,
    open: Cell<bool>,
    pub(crate) listener: Box<dyn Fn(Change)>,
}

impl<T: Transport, S: Store> Surface<T, S> {
    pub fn new(
        screener: Rc<Screener<T, S>>,
        rng: &mut impl CryptoRng,
        listener: impl Fn(Change) + 'static,
    ) -> Self {
        let book = screener.findings().rules().book().clone();
        Self {
            facades: Facade::all(&book),
            screener,
            book,
            pending: RefCell::new(None),
            salt: random_bytes(rng),
            activity: RefCell::default(),
            open: Cell::new(true),
            listener: Box::new(listener),
        }
    }

    /// The tools that exist now.
    pub fn facades(&self) -> Vec<&Facade> {
        let in_review = self.screener.findings().case().in_review;
        self.facades
            .iter()
            .filter(|facade| self.open.get() && (!in_review || facade.exists_in_review()))
            .collect()
    }

    /// The latest calls, newest first.
    pub fn activity(&self) -> Vec<Activity> {
        self.activity.borrow().iter().cloned().collect()
    }

    /// Switches access off. A call that is under way asks nothing more and is told nothing.
    pub fn close(&self) {
        self.open.set(false);
        self.stand_down();
    }

    /// Ends whatever the assistant had under way.
    pub(crate) fn stand_down(&self) {
        self.screener.forget_wishes_of(Actor::Assistant);
        self.settle(Verdict::Cancelled);
    }

    /// Runs a tool: JSON in, JSON out.
    pub async fn call(&self, tool: &str, input: &str) -> String {
        let result = self.run(tool, input).await;
        let is_cancellation =
            result.as_ref().is_ok_and(|reply| reply["status"] == json!(Verdict::Cancelled));
        let reply = match result {
            _ if !self.open.get() && !is_cancellation => Failure::access_off().to_value(),
            Ok(mut reply) => {
                reply["case_id"] = json!(self.screener.findings().case().id);
                reply
            }
            Err(failure) => failure.to_value(),
        };
        let output = reply::release(reply, &self.book);
        let mut activity = self.activity.borrow_mut();
        activity.truncate(MOST_ACTIVITY - 1);
        activity.push_front(Activity {
            at: self.screener.now(),
            tool: tool.to_owned(),
            input: input.chars().take(LONGEST_REPLY).collect(),
            output: output.clone(),
        });
        drop(activity);
        (self.listener)(Change::Activity);
        output
    }

    async fn run(&self, tool: &str, input: &str) -> Result<Value, Failure> {
        let facade = self.facades().into_iter().find(|facade| facade.name == tool);
        let facade = facade.ok_or_else(|| Failure::new("unavailable", "That tool does not exist now. While a case is in review, only get_case and flag_uncertain do."))?;
        let input = Input::read(input, &facade.input_schema)?;
        if input
            .parse::<Addressed>()?
            .case_id
            .is_some_and(|id| id != self.screener.findings().case().id.as_str())
        {
            return Err(Failure::new(
                "wrong_case",
                "Another case is open. Ask the caseworker to open the one you mean.",
            ));
        }
        let today = self.screener.now().day();
        match &facade.action {
            Action::Check(program) => {
                self.screener.screen(std::slice::from_ref(program), Actor::Assistant).await?;
                let findings = self.screener.findings();
                Ok(results::check(
                    &findings,
                    &findings.result(program).expect("the facades come from this pack"),
                    today,
                ))
            }
            Action::Screen => {
                let programs = self.screener.findings().case().programs.clone();
                self.screener.screen(&programs, Actor::Assistant).await?;
                Ok(results::screen(&self.screener.findings(), today))
            }
            Action::GetCase => {
                self.screener.check_releases().await?;
                Ok(self.describe_case())
            }
            Action::GetLedger => {
                let cursor = input.parse::<LedgerPage>()?.cursor;
                self.screener.check_releases().await?;
                ledger::page(&self.screener.findings(), cursor.as_deref())
            }
            Action::SetDetails => self.set_details(input.parse()?).await,
            Action::RequestRelease => self.request_release(input.parse()?).await,
            Action::Flag => self.flag(input.parse()?).await,
            Action::RequestReview => self.request_review().await,
        }
    }

    /// Stands for the agency's request without giving its locator, which would let the holder
    /// watch the release for good.
    pub(crate) fn binding(&self, agency: &str) -> Option<String> {
        let locator =
            self.screener.findings().case().requests.get(agency)?.ticket.request.locator();
        Some(to_base64(&Hash::of([self.salt, locator.0].concat()).prefix::<12>()))
    }
}
