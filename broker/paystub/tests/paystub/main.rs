//! Tests on invented pay stubs.

mod amounts;
mod frequencies;
mod generated;
mod other_pages;
mod photo;

use pagetext::Page;
use paystub::{Doubt, Suggestion};

#[track_caller]
fn read(text: &str) -> Suggestion {
    paystub::read(&Page::typed(text)).unwrap_or_else(|| panic!("not taken for a stub:\n{text}"))
}

/// The other doubts are about the gross pay.
fn is_about_frequency(doubt: Doubt) -> bool {
    matches!(
        doubt,
        Doubt::NoFrequency
            | Doubt::FrequencyFromDates
            | Doubt::TwoWeeksOrTwiceAMonth
            | Doubt::FrequencyUnclear
            | Doubt::FrequencyDisagrees
    )
}
