//! Fills in the placeholders of a piece of wording.

use attest::calendar::Day;

/// `template` with its `{placeholders}` filled in. Braces inside a value stay as they are.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        let value = values.iter().find(|(given, _)| *given == name);
        text.extend([value.map_or(name, |(_, value)| value), rest]);
    }
    text
}

/// `date` as `template` writes it. `months` has twelve words with a space between them.
pub fn long_date(date: Day, template: &str, months: &str) -> String {
    let (year, month, day) = date.parts();
    let month = months.split(' ').nth(usize::from(month) - 1).unwrap_or_default();
    fill(template, &[("day", &day.to_string()), ("month", month), ("year", &year.to_string())])
}
