//! One open case as an assistant sees it, from when access is switched on until it is switched off.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use attest::{
    calendar::{Day, Timestamp},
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
    Cancellation, Facade, Verdict,
    approval::Pending,
    arguments::{Addressed, Input, LedgerPage},
    case_switch::CaseSwitch,
    catalogue::Action,
    ledger,
    reply::{self, Code, Failure, LONGEST_REPLY},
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

/// Who makes a call.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Caller {
    Assistant,
    /// The page itself, which always means the open case.
    Page,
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
    switch: CaseSwitch,
    /// Today on the caseworker's calendar. Without it, the day is taken in UTC.
    today: Option<fn() -> Day>,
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
            switch: CaseSwitch::none(),
            today: None,
            listener: Box::new(listener),
        }
    }

    /// Takes today's date from `today`, so that the tools and the pages agree on it.
    #[must_use]
    pub fn with_calendar(self, today: fn() -> Day) -> Self {
        Self { today: Some(today), ..self }
    }

    /// Guards against a switch of case. If the assistant last had another case, every call that
    /// names none gets `wrong_case` until it has called `get_case` or named this one.
    ///
    /// Keep whatever `save_note` is given for as long as the same assistant may be connected, and
    /// pass the latest as the next surface's `note`. A first case has none.
    #[must_use]
    pub fn with_switch_guard(self, note: Option<&str>, save_note: impl Fn(&str) + 'static) -> Self {
        let id = self.screener.findings().case().id.clone();
        Self { switch: CaseSwitch::since(note, &id, Box::new(save_note)), ..self }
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

    /// Whether access is on and the case has not been handed over for review.
    pub(crate) fn is_working(&self) -> bool {
        self.open.get() && !self.screener.findings().case().in_review
    }

    /// Ends whatever the assistant had under way.
    pub(crate) fn stand_down(&self) {
        self.screener.forget_wishes_of(Actor::Assistant);
        self.settle(Verdict::Cancelled);
    }

    /// Runs a tool: JSON in, JSON out.
    pub async fn call(&self, tool: &str, input: &str) -> String {
        self.call_until(tool, input, &Cancellation::default()).await
    }

    /// Like [`Self::call`], until `call` is given to [`Self::cancel`]. Await it to its end even
    /// then, so that the ledger gets the reply to a question that is under way.
    pub async fn call_until(&self, tool: &str, input: &str, call: &Cancellation) -> String {
        self.answer(tool, input, Caller::Assistant, call).await
    }

    /// Runs a tool for a button on the page. This does not count as the assistant noticing a switch
    /// of case, and is not refused because of one.
    pub async fn call_from_page(&self, tool: &str, input: &str) -> String {
        self.answer(tool, input, Caller::Page, &Cancellation::default()).await
    }

    async fn answer(&self, tool: &str, input: &str, caller: Caller, call: &Cancellation) -> String {
        let result = self.run(tool, input, caller, call).await;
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

    async fn run(
        &self,
        tool: &str,
        input: &str,
        caller: Caller,
        call: &Cancellation,
    ) -> Result<Value, Failure> {
        let facade = self.facades().into_iter().find(|facade| facade.name == tool);
        let facade = facade.ok_or_else(|| Failure::new(Code::Unavailable, "That tool does not exist now. While a case is in review, only get_case and flag_uncertain do."))?;
        let input = Input::read(input, &facade.input_schema, &self.book)?;
        if call.is_cancelled() {
            return Err(Failure::cancelled());
        }
        if caller == Caller::Assistant {
            self.check_case(input.parse()?, &facade.action)?;
        }
        match &facade.action {
            Action::Check(program) => {
                self.check_chosen(program)?;
                self.screen(std::slice::from_ref(program), call).await?;
                // The caseworker may have unticked it meanwhile, which stops its questions.
                self.check_chosen(program)?;
                let findings = self.screener.findings();
                let result = findings.result(program).expect("the facades come from this pack");
                Ok(results::check(&findings, &result, self.today()))
            }
            Action::Screen => {
                let programs = self.screener.findings().case().programs.clone();
                self.screen(&programs, call).await?;
                Ok(results::screen(&self.screener.findings(), self.today()))
            }
            Action::GetCase => {
                self.screener.check_releases().await?;
                // Only a reply that arrives tells the assistant anything. Calls that it sent along
                // with this one were written before it knew.
                if caller == Caller::Assistant && self.open.get() && !call.is_cancelled() {
                    self.switch.notice(&self.screener.findings().case().id);
                }
                Ok(self.describe_case())
            }
            Action::GetLedger => {
                let cursor = input.parse::<LedgerPage>()?.cursor;
                self.screener.check_releases().await?;
                ledger::page(&self.screener.findings(), cursor.as_deref())
            }
            Action::SetDetails => self.set_details(input.parse()?).await,
            Action::RequestRelease => self.request_release(input.parse()?, call).await,
            Action::Flag => self.flag(input.parse()?).await,
            Action::RequestReview => self.request_review().await,
        }
    }

    /// Refuses a call that may be meant for another household.
    fn check_case(&self, Addressed { case_id }: Addressed, action: &Action) -> Result<(), Failure> {
        let open = self.screener.findings().case().id.clone();
        match case_id {
            Some(named) if named == open.as_str() => {
                self.switch.notice(&open);
                Ok(())
            }
            Some(_) => Err(Failure::new(
                Code::WrongCase,
                "Another case is open. Ask the caseworker to open the one you mean.",
            )),
            None if self.switch.is_unnoticed() && *action != Action::GetCase => Err(Failure::new(
                Code::WrongCase,
                "The caseworker has switched case, so nothing was done. Call get_case, and check that it is the household you mean before you go on.",
            )),
            None => Ok(()),
        }
    }

    fn check_chosen(&self, program: &str) -> Result<(), Failure> {
        if self.screener.findings().case().programs.iter().any(|chosen| chosen == program) {
            return Ok(());
        }
        Err(Failure::new(
            Code::NotChosen,
            format!(
                "The household has not chosen to be screened for {program}. If it wants to be, the caseworker can tick the program under Details, or approve a request_release that names it."
            ),
        ))
    }

    async fn screen(&self, programs: &[String], call: &Cancellation) -> Result<(), Failure> {
        let is_cancelled = || call.is_cancelled() || !self.is_working();
        self.screener.screen_until(programs, Actor::Assistant, &is_cancelled).await?;
        // Half a screening must not pass for a whole one.
        if is_cancelled() { Err(Failure::cancelled()) } else { Ok(()) }
    }

    pub(crate) fn today(&self) -> Day {
        self.today.map_or_else(|| self.screener.now().day(), |today| today())
    }

    /// Stands for the agency's request without giving its locator, which would let the holder
    /// watch the release for good.
    pub(crate) fn binding(&self, agency: &str) -> Option<String> {
        let locator =
            self.screener.findings().case().requests.get(agency)?.ticket.request.locator();
        Some(to_base64(&Hash::of([self.salt, locator.0].concat()).prefix::<12>()))
    }
}
