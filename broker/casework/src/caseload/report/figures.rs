//! What a report counts for one program, and for one agency.

use screening::{
    findings::{Recap, ReleaseState},
    logic::Outcome,
};

use super::{Period, past::Decision};
use crate::caseload::{Application, Stage};

/// One program in a period.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProgramFigures {
    /// Its name in the pack.
    pub name: String,
    /// In English.
    pub title: String,
    /// Households that the agencies' answers made eligible.
    pub eligible: usize,
    /// Households that they made ineligible.
    pub ineligible: usize,
    /// Households that they left undecided.
    pub indeterminate: usize,
    /// The least and the most that it is worth to the eligible households, in dollars a year.
    /// `None` if the pack gives a value for none of them.
    pub value: Option<(i64, i64)>,
    /// Applications made in the period.
    pub applied: usize,
    /// Applications approved in the period, whenever they were made.
    pub approved: usize,
    /// Applications denied in the period, whenever they were made.
    pub denied: usize,
}

/// One agency in a period.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgencyFigures {
    /// Its name in the pack.
    pub name: String,
    /// In English.
    pub title: String,
    /// Requests that it granted.
    pub granted: usize,
    /// Requests that it declined.
    pub declined: usize,
    /// Requests for which it found no record.
    pub no_record: usize,
    /// Questions that it was asked.
    pub questions: usize,
    /// How long each decision took, in seconds, shortest first.
    waits: Vec<i64>,
}

impl ProgramFigures {
    pub(super) fn new(name: &str, title: &str) -> Self {
        Self { name: name.to_owned(), title: title.to_owned(), ..Self::default() }
    }

    pub(super) fn add_result(&mut self, recap: &Recap) {
        match recap.outcome {
            Outcome::Eligible => self.eligible += 1,
            Outcome::Ineligible => self.ineligible += 1,
            Outcome::Indeterminate => self.indeterminate += 1,
        }
        if let Some(estimate) = &recap.estimate {
            let (least, most) = self.value.get_or_insert_default();
            *least = least.saturating_add(estimate.least);
            *most = most.saturating_add(estimate.most);
        }
    }

    pub(super) fn add_application(&mut self, application: Application, period: Period) {
        if application.applied.is_some_and(|day| period.contains(day)) {
            self.applied += 1;
        }
        if application.decided.is_some_and(|day| period.contains(day)) {
            match application.stage {
                Stage::Approved => self.approved += 1,
                _ => self.denied += 1,
            }
        }
    }
}

impl AgencyFigures {
    pub(super) fn new(name: &str, title: &str) -> Self {
        Self { name: name.to_owned(), title: title.to_owned(), ..Self::default() }
    }

    pub(super) fn add_decision(&mut self, decision: &Decision) {
        match decision.state {
            ReleaseState::Granted => self.granted += 1,
            ReleaseState::NoRecord => self.no_record += 1,
            _ => self.declined += 1,
        }
        if let Some(seconds) = decision.seconds {
            self.waits.insert(self.waits.partition_point(|wait| *wait < seconds), seconds);
        }
    }

    /// Half of its decisions took no more days than this.
    pub fn median_days(&self) -> Option<f64> {
        let last = self.waits.len().checked_sub(1)?;
        Some(days(self.waits[last / 2].midpoint(self.waits[last.div_ceil(2)])))
    }

    /// The days that its slowest decision took.
    pub fn longest_days(&self) -> Option<f64> {
        self.waits.last().copied().map(days)
    }
}

#[expect(clippy::cast_precision_loss, reason = "seconds up to the year 9999 fit exactly")]
fn days(seconds: i64) -> f64 {
    seconds as f64 / 86_400.0
}
