//! An office's work in a period, as counts. No type here has room for a person or a case's id.

mod csv;
mod figures;
mod past;
mod period;

use std::{collections::BTreeMap, rc::Rc};

use attest::{
    calendar::{Day, Timestamp},
    text::Language::En,
};
use screening::rules::Rulebook;

pub use figures::{AgencyFigures, ProgramFigures};
pub use period::{Period, PeriodError};

use super::FollowUp;
use crate::{StorageError, copy::CaseCopy};
use past::Past;

/// What [`CaseStore::report`](crate::store::CaseStore::report) finds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The days that it covers.
    pub period: Period,
    /// Cases that were started in them.
    pub opened: usize,
    /// Cases that were closed in them, and are closed still.
    pub closed: usize,
    /// The households about which an agency was asked anything, by the first day of the month in
    /// which that first happened in the period.
    screened: BTreeMap<Day, usize>,
    /// Those of them whose outcomes cannot be worked out, as when the site has dropped their rules.
    pub without_outcomes: usize,
    /// Cases that could not be read, and so are in no figure.
    pub unreadable: usize,
    /// In the order of the current pack.
    pub programs: Vec<ProgramFigures>,
    /// In the order of the site.
    pub agencies: Vec<AgencyFigures>,
}

impl Report {
    /// A report of no case yet. `books` has the current rules first.
    pub(crate) fn new(period: Period, books: &[Rc<Rulebook>]) -> Self {
        let mut report = Self {
            period,
            opened: 0,
            closed: 0,
            screened: BTreeMap::new(),
            without_outcomes: 0,
            unreadable: 0,
            programs: Vec::new(),
            agencies: Vec::new(),
        };
        if let Some(current) = books.first() {
            for program in &current.pack.programs {
                report.program(&program.name, books);
            }
            for schema in &current.schemas {
                report.agency(&schema.agency, books);
            }
        }
        report
    }

    /// Counts one case. `day_of` gives the day of a time on the office's calendar.
    pub(crate) fn add(
        &mut self,
        case: &CaseCopy,
        books: &[Rc<Rulebook>],
        day_of: fn(Timestamp) -> Day,
    ) -> Result<(), StorageError> {
        let period = self.period;
        let is_within = |time| period.contains(day_of(time));
        let folder = case.folder()?;
        self.opened += usize::from(is_within(folder.opened));
        self.closed += usize::from(folder.case.closed.is_some_and(is_within));
        for (program, application) in FollowUp::of(case.history()).applications {
            self.program(&program, books).add_application(application, period);
        }

        let ledger = case.ledger();
        let past = Past::of(case.history(), &ledger);
        for decision in past.decisions().iter().filter(|decision| is_within(decision.at)) {
            self.agency(decision.agency, books).add_decision(decision);
        }
        let mut crossings = ledger.crossings();
        crossings.retain(|crossing| day_of(crossing.at) <= period.to);
        let within: Vec<_> = crossings.iter().filter(|crossing| is_within(crossing.at)).collect();
        let Some(first) = within.first() else { return Ok(()) };
        *self.screened.entry(Period::month(day_of(first.at)).from).or_default() += 1;
        for crossing in within {
            self.agency(&crossing.asked.agency, books).questions += 1;
        }
        let recaps = past.recap(&crossings, books);
        self.without_outcomes += usize::from(recaps.is_none());
        for recap in recaps.iter().flatten() {
            self.program(&recap.program, books).add_result(recap);
        }
        Ok(())
    }

    /// How many households an agency was asked anything about.
    pub fn screened(&self) -> usize {
        self.screened.values().sum()
    }

    /// The same by each month's first day, from the first month that has any to the last.
    pub fn screened_by_month(&self) -> Vec<(Day, usize)> {
        let next = |month: &Day| Period::month(*month).to.plus_days(1);
        let months = std::iter::successors(self.screened.keys().next().copied(), next);
        let months = months.take_while(|month| Some(month) <= self.screened.keys().next_back());
        months.map(|month| (month, self.screened.get(&month).copied().unwrap_or(0))).collect()
    }

    /// How many questions the agencies were asked.
    pub fn questions(&self) -> usize {
        self.agencies.iter().map(|agency| agency.questions).sum()
    }

    /// The sum of each program's [value](ProgramFigures::value).
    pub fn value(&self) -> Option<(i64, i64)> {
        let values = self.programs.iter().filter_map(|program| program.value);
        values.reduce(|sum, it| (sum.0.saturating_add(it.0), sum.1.saturating_add(it.1)))
    }

    fn program(&mut self, name: &str, books: &[Rc<Rulebook>]) -> &mut ProgramFigures {
        let place = self.programs.iter().position(|it| it.name == name).unwrap_or_else(|| {
            let known = books.iter().find_map(|book| book.pack.program(name));
            self.programs.push(ProgramFigures::new(name, known.map_or(name, |it| &it.title.en)));
            self.programs.len() - 1
        });
        &mut self.programs[place]
    }

    fn agency(&mut self, name: &str, books: &[Rc<Rulebook>]) -> &mut AgencyFigures {
        let place = self.agencies.iter().position(|it| it.name == name).unwrap_or_else(|| {
            let title = books.first().map_or(name, |book| book.agency_title(name, En));
            self.agencies.push(AgencyFigures::new(name, title));
            self.agencies.len() - 1
        });
        &mut self.agencies[place]
    }
}
