//! The time of day that databases write after a date. It is recognised whole, so that a second
//! date in a list is never dropped in its place.

/// No date with a time after it is shorter, and none is longer.
const LENGTHS: std::ops::RangeInclusive<usize> = 11..=90;
/// No date is shorter than `1/2/90`.
const SHORTEST_DATE: usize = 6;

/// The text before a time such as `T09:30:00Z`, SAS's `:09:30:00` or Oracle's ` 09.30.00.000 AM`.
pub(super) fn without_time(text: &str) -> &str {
    if !LENGTHS.contains(&text.len()) {
        return text;
    }
    let mut starts = text.match_indices([' ', 'T', ':']).filter(|(at, _)| *at >= SHORTEST_DATE);
    let start = starts.find(|(at, mark)| after_clock(&text[at + 1..], mark).is_some_and(is_suffix));
    start.map_or(text, |(at, _)| &text[..at])
}

/// What follows the hours, minutes, seconds and their fraction at the start of `text`.
fn after_clock<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let (hours, mut rest) = digits(text);
    // ISO 8601's basic form: T093000.
    if !(mark == "T" && hours == 6) {
        let separator = rest.chars().next().filter(|c| matches!(c, ':' | '.'))?;
        let field = |rest: &'a str| {
            let (length, after) = digits(rest.strip_prefix(separator)?);
            (length == 2).then_some(after)
        };
        rest = field(rest).filter(|_| (1..=2).contains(&hours))?;
        // With points, only a time that has seconds can be told from a number.
        rest = field(rest).or((separator == ':').then_some(rest))?;
    }
    Some(match rest.strip_prefix(['.', ':', ',']).map(digits) {
        Some((3 | 6 | 9, after)) => after,
        Some((1..=9, after)) if rest.starts_with('.') => after,
        _ => rest,
    })
}

/// Whether the text is nothing but AM or PM, then a time zone. Either may be left out.
fn is_suffix(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let halves = ["AM", "PM", "am", "pm", "A.M.", "P.M.", "a.m.", "p.m."];
    let after_half = halves.iter().find_map(|half| text.strip_prefix(half));
    is_zone(text) || after_half.is_some_and(|zone| is_zone(zone.trim_ascii_start()))
}

/// Nothing, `Z`, `EST`, `America/New_York`, `-05:00` or `UTC+01`.
fn is_zone(text: &str) -> bool {
    let (name, offset) = text.split_once(['+', '-']).unwrap_or((text, "00"));
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"/_".contains(&byte));
    let is_offset = matches!(digits(offset), (2 | 4, ""))
        || matches!(digits(offset), (1 | 2, minutes) if minutes.strip_prefix(':').map(digits) == Some((2, "")));
    is_name && is_offset
}

/// How many digits the text starts with, and what follows them.
fn digits(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text.len() - rest.len(), rest)
}
