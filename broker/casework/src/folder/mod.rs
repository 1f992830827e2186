//! A case as it stands, apart from its ledger's entries.

mod format1;
mod forms;
mod progress;
mod revision;

use std::collections::{BTreeMap, BTreeSet};

use attest::{
    calendar::{Day, Timestamp},
    encoding::Hash,
    protocol::Ticket,
    request::{CaseId, DEFAULT_DAYS, LONGEST_DAYS},
    watch::{Memory, ReleaseStatus, Status},
};
use rand_core::CryptoRng;
use screening::{
    case::{Case, CaseError, Requested},
    findings::ReleaseState,
    ledger::{Broken, Entry, Event, Ledger, Sighting},
    rules::Rulebook,
};
use serde::{Deserialize, Serialize};

pub(crate) use forms::FormRecord;
pub use forms::Holder;
pub use progress::Screening;
pub use revision::{Changes, Consequence, allows_corrections};

use crate::{applicant::Applicant, intake::Intake};
use format1::FolderV1;

/// The format that a folder is serialised in. The workbench stores a history instead.
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "FolderV1", into = "FolderV1")]
pub struct Folder {
    format: u32,
    pub applicant: Applicant,
    pub opened: Timestamp,
    pub case: Case,
    /// A release has changed since the caseworker last opened the case.
    pub news: bool,
    /// The hash of the last entry that was [noted](Self::note). Format 1 checks its ledger by this.
    pub(crate) head: Hash,
    /// The ledger's latest word on each agency: a request's locator, and its state.
    pub(crate) seen: BTreeMap<String, (Hash, ReleaseState)>,
    /// The day of the ledger's latest status check at each agency.
    pub(crate) checked: BTreeMap<String, Day>,
    /// The locators of corrected requests. A format 1 case may list unsigned ones too.
    pub(crate) corrected: BTreeSet<Hash>,
    /// The caseworker's choice of how long new forms last. A format 1 case may lack it.
    pub(crate) form_days: Option<i32>,
    /// Which forms are signed and sent, by agency. `None` in a format 1 case that has no record.
    pub(crate) forms: Option<BTreeMap<String, FormRecord>>,
    /// When the other adult was last added or changed, if that was after the case began.
    pub(crate) other_adult_changed: Option<Timestamp>,
    /// The agencies that gave no state at their latest status check.
    pub(crate) missed: BTreeSet<String>,
    /// How far the screening has come, so that the list need not open each case. `None` if unknown.
    pub screening: Option<Screening>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FolderError {
    #[error(transparent)]
    Broken(#[from] Broken),
    #[error(
        "The case is in format {0}, and this site reads format {FORMAT}. The site needs an upgrade."
    )]
    Format(u32),
}

impl Folder {
    pub fn new(applicant: Applicant, case: Case, now: Timestamp) -> Self {
        let head = Ledger::new(&case.id).head();
        Self {
            format: FORMAT,
            applicant,
            opened: now,
            case,
            news: false,
            head,
            seen: BTreeMap::new(),
            checked: BTreeMap::new(),
            corrected: BTreeSet::new(),
            form_days: None,
            forms: Some(BTreeMap::new()),
            other_adult_changed: None,
            missed: BTreeSet::new(),
            screening: None,
        }
    }

    /// A new case, with a request to each agency that its programs need.
    pub fn start(
        intake: Intake,
        book: &Rulebook,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, CaseError> {
        let mut case = Case::new(CaseId::random(rng), book, intake.terms)?;
        case.programs = intake.programs;
        case.language = intake.language;
        let mut folder = Self::new(intake.applicant, case, now);
        folder.form_days = Some(intake.days);
        for agency in folder.case.agencies(book) {
            folder.request(book, agency, Holder::Applicant, now, rng)?;
        }
        Ok(folder)
    }

    /// The details as the form for changing them shows them.
    pub fn intake(&self) -> Intake {
        let Case { terms, programs, language, .. } = self.case.clone();
        let days = self.form_days();
        Intake { applicant: self.applicant.clone(), terms, programs, language, days }
    }

    /// How many days every new form of this case lasts. If the choice was not stored, it is taken
    /// from the shortest of the case's requests.
    pub fn form_days(&self) -> i32 {
        let days = |requested: &Requested| {
            let seconds = requested.ticket.request.expires.unix() - requested.made.unix();
            i32::try_from(seconds / 86_400).ok().filter(|days| (1..=LONGEST_DAYS).contains(days))
        };
        let shortest = || self.case.requests.values().filter_map(days).min();
        self.form_days.or_else(shortest).unwrap_or(DEFAULT_DAYS)
    }

    /// Checks the entries of a format 1 ledger against each other and against this folder.
    pub fn ledger(&self, entries: Vec<Entry>) -> Result<Ledger, FolderError> {
        if self.format > FORMAT {
            return Err(FolderError::Format(self.format));
        }
        let ledger = Ledger::open(&self.case.id, entries)?;
        if ledger.head() != self.head {
            return Err(Broken(ledger.entries().last().map_or(1, |last| last.number + 1)).into());
        }
        Ok(ledger)
    }

    /// Updates what the list shows for a new ledger entry. Write both in one transaction.
    pub fn note(&mut self, entry: &Entry) {
        self.head = entry.hash;
        match &entry.event {
            // An outage says nothing about the release.
            Event::Release(Sighting { state: ReleaseState::Unreachable, .. }) => {}
            Event::Release(Sighting { agency, locator, state, .. }) => {
                let before = self.seen.insert(agency.clone(), (*locator, *state));
                if *state == ReleaseState::Granted && before != Some((*locator, *state)) {
                    self.screening = Some(Screening::Due);
                }
            }
            Event::StatusCheck { agency } => {
                self.checked.insert(agency.clone(), entry.at.day());
            }
            _ => {}
        }
    }

    /// The latest file that has been seen of each request, by its locator.
    pub(crate) fn memories(&self) -> impl Iterator<Item = (Hash, Memory)> {
        let tickets = self.case.requests.values().map(|requested| &requested.ticket);
        let seen = tickets.filter(|ticket| ticket.memory != Memory::default());
        seen.map(|ticket| (ticket.request.locator(), ticket.memory))
    }

    /// Whether the lists need no change, as after a question or its reply.
    pub fn is_listed_like(&self, other: &Self) -> bool {
        *self == Self { head: self.head, ..other.clone() }
    }

    /// Where the request to `agency` stood when it was last looked at.
    pub fn last_seen(&self, agency: &str) -> ReleaseState {
        let Some(requested) = self.case.requests.get(agency) else {
            return ReleaseState::NotRequested;
        };
        let locator = requested.ticket.request.locator();
        let seen = self.seen.get(agency).filter(|seen| seen.0 == locator).map(|seen| seen.1);
        match (self.case.ended(agency), seen) {
            (Some(ReleaseState::Expired), Some(ReleaseState::Withdrawn)) => ReleaseState::Withdrawn,
            (ended, seen) => ended.or(seen).unwrap_or(ReleaseState::Awaiting),
        }
    }

    /// Whether an agency has decided anything new since the folder was as in `earlier`.
    pub fn has_news_since(&self, earlier: &Self) -> bool {
        self.case.requests.keys().any(|agency| {
            let (Some(now), Some(then)) =
                (self.case.followed(agency), earlier.case.followed(agency))
            else {
                return false;
            };
            now.ticket.request == then.ticket.request
                && (now.ticket.memory.latest != then.ticket.memory.latest
                    || self.last_seen(agency) != earlier.last_seen(agency))
        })
    }

    /// Whether the ledger has today's status check of `agency`.
    pub fn is_checked(&self, agency: &str, now: Timestamp) -> bool {
        self.checked.get(agency) == Some(&now.day())
    }

    /// Every release that an agency can still change.
    pub fn open_tickets(&self, now: Timestamp) -> Vec<Ticket> {
        let followed = self.case.requests.keys().filter_map(|agency| self.case.followed(agency));
        let tickets = followed.map(|requested| &requested.ticket);
        tickets.filter(|ticket| now < ticket.request.expires).cloned().collect()
    }

    /// The releases to look at in the background: those that are awaited, and the other open ones
    /// until they have given their state once today. A closed case has none.
    pub fn due(&self, now: Timestamp) -> Vec<Ticket> {
        let is_due = |agency: &str| {
            self.last_seen(agency) == ReleaseState::Awaiting
                || !self.is_checked(agency, now)
                || self.missed.contains(agency)
        };
        let mut tickets = self.open_tickets(now);
        tickets.retain(|ticket| self.case.closed.is_none() && is_due(&ticket.request.agency));
        tickets
    }

    /// Records whether a status check of `agency` got a state. One that did not stays due.
    pub fn set_reached(&mut self, agency: &str, reached: bool) {
        if reached {
            self.missed.remove(agency);
        } else {
            self.missed.insert(agency.to_owned());
        }
    }

    /// Takes in a status check's result, and gives what the ledger must be told, if anything.
    pub fn observe(&mut self, agency: &str, status: Status, now: Timestamp) -> Option<Event> {
        let before = self.last_seen(agency);
        let Ticket { request, memory, .. } = &mut self.case.requests.get_mut(agency)?.ticket;
        let state = ReleaseState::of(Some(&status), request, *memory, now);
        if state == ReleaseState::Unreachable
            || (state, status.memory.latest) == (before, memory.latest)
        {
            return None;
        }
        *memory = status.memory;
        self.news = true;
        // Without a release's answers, the other agencies may have to be asked more.
        if state == ReleaseState::Granted || before == ReleaseState::Granted {
            self.screening = Some(Screening::Due);
        }
        let released = match status.state {
            ReleaseStatus::Granted { questions } if state == ReleaseState::Granted => questions,
            _ => Vec::new(),
        };
        Some(Event::Release(Sighting {
            agency: agency.to_owned(),
            locator: request.locator(),
            state,
            version: memory.latest,
            released,
        }))
    }
}
