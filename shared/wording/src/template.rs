//! Fills in the placeholders of a piece of wording.

use attest::calendar::Day;
pub use screening::sentences::fill;

/// `date` as `template` writes it. `months` has twelve words with a space between them.
pub fn long_date(date: Day, template: &str, months: &str) -> String {
    let (year, month, day) = date.parts();
    let month = months.split(' ').nth(usize::from(month) - 1).unwrap_or_default();
    fill(template, &[("day", &day.to_string()), ("month", month), ("year", &year.to_string())])
}
