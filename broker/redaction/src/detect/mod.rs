//! Finds names, addresses, numbers and dates on a page, in English and Spanish.
//!
//! The page is cut into tokens, and each rule in turn claims the tokens that it recognises and that
//! no earlier rule has claimed. Every rule looks only a fixed distance from where it starts, so the
//! time is linear in the text. Where a rule is unsure, it prefers a false alarm to a miss.

mod addresses;
mod amounts;
mod cells;
mod check_digits;
mod dates;
mod emails;
mod finding;
mod known;
mod numbers;
mod people;
mod scan;
mod tags;
mod tokens;
mod words;

use pagetext::Page;

pub(crate) use self::words::is_form_word;
pub use self::{
    finding::{Confidence, Finding, Kind},
    words::{fold, is_common_word, is_number_word},
};
use self::{known::Known, scan::Scan};

/// Finds personal data. The same page and known values always give the same findings.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Detector {
    known: Known,
}

impl Detector {
    /// A detector that knows nothing of the case.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also finds every mention of one of the case's own values, in any case or accenting, and
    /// across line breaks and boxes.
    ///
    /// The words of a name or an address are found in any order, and alone. A birth date, given as
    /// `1984-03-09` or as a document would write it, is found however it is written.
    #[must_use]
    pub fn with_known(mut self, kind: Kind, value: &str) -> Self {
        self.known.add(kind, value);
        self
    }

    /// What the page holds, in order. No two findings overlap.
    pub fn find(&self, page: &Page) -> Vec<Finding> {
        let scan = &mut Scan::new(page);
        // The surer rules go first, since a token belongs to the first rule that claims it.
        emails::find(scan);
        self.known.find_exact_values(scan);
        self.known.find_full_names(scan);
        dates::find(scan, self.known.birth_dates());
        numbers::find_by_form(scan);
        amounts::find(scan);
        addresses::find(scan);
        self.known.find_addresses(scan);
        numbers::find_by_label(scan);
        numbers::find_unlabelled(scan);
        self.known.find_lone_names(scan);
        people::find(scan);
        dates::find_unlabelled_birth_dates(scan);
        scan.findings()
    }
}

/// Leaves out the known values, so that they cannot reach a log.
impl std::fmt::Debug for Detector {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Detector").finish_non_exhaustive()
    }
}
