//! Names, numbers and times as staff read them.

use attest::{
    calendar::{Day, Timestamp},
    text::dollars,
};
use issuer::register::{Entry, Stage, Subject};
use js_sys::{Date, JSON};
use screening::site::DeskSite;

pub(crate) fn site_name(site: &DeskSite) -> String {
    format!("{} desk", site.agency.schema.title.en)
}

/// "1 row" or "1,200 rows".
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    let grouped = dollars(number.try_into().unwrap_or(i64::MAX));
    format!("{} {}", grouped.trim_start_matches('$'), if number == 1 { one } else { many })
}

pub(crate) fn day(day: Day) -> String {
    local(&day.to_string(), r#"{"dateStyle":"medium","timeZone":"UTC"}"#)
}

/// On the clerk's own clock.
pub(crate) fn time(time: Timestamp) -> String {
    local(&time.to_string(), r#"{"dateStyle":"medium","timeStyle":"short"}"#)
}

fn local(iso: &str, options: &str) -> String {
    let options = JSON::parse(options).unwrap_or_default();
    Date::new(&iso.into()).to_locale_string("en-US", &options).into()
}

pub(crate) fn person(subject: &Subject) -> String {
    let born = subject.birth_date.map(|born| format!(", born {}", day(born))).unwrap_or_default();
    format!("{}{born} (record {})", subject.name, subject.record_id)
}

/// "Granted 9 answers by Ana, Dec 25, 2026, 9:30 AM"
pub(crate) fn entry(entry: &Entry) -> String {
    let what = match entry.grant() {
        Some(grant) => format!("Granted {}", count(grant.answers.len(), "answer", "answers")),
        None => Stage::of(&entry.decision).word().to_owned(),
    };
    format!("{what}, by {}, {}", entry.clerk, time(entry.at))
}
