//! Names, numbers and times as staff read them.

use attest::{
    calendar::{Day, Timestamp},
    text::counted_as,
};
use issuer::register::{Entry, RecordWithdrawal, Stage, Subject};
use js_sys::{Array, Date, Function, Intl::DateTimeFormat, JSON};
use screening::site::DeskSite;

pub(crate) fn site_name(site: &DeskSite) -> String {
    format!("{} desk", site.agency.schema.title.en)
}

// Making a format takes a millisecond or more, and a page may show dozens of dates.
thread_local! {
    static DAY: Function = format(r#"{"dateStyle":"medium","timeZone":"UTC"}"#);
    static TIME: Function = format(r#"{"dateStyle":"medium","timeStyle":"short"}"#);
}

pub(crate) fn day(day: Day) -> String {
    DAY.with(|format| written(format, day.to_string()))
}

/// On the clerk's own clock.
pub(crate) fn time(time: Timestamp) -> String {
    TIME.with(|format| written(format, time.to_string()))
}

fn format(options: &str) -> Function {
    let options = JSON::parse(options).unwrap_or_default();
    DateTimeFormat::new(&Array::of1(&"en-US".into()), &options.into()).format()
}

fn written(format: &Function, iso: String) -> String {
    let text = format.call1(format, &Date::new(&iso.as_str().into()));
    text.ok().and_then(|text| text.as_string()).unwrap_or(iso)
}

/// "Ana Reyes, born Jun 23, 1987 (record R-42)", or as much of that as is known.
pub(crate) fn person(Subject { record_id, name, birth_date }: &Subject) -> String {
    let name = if name.is_empty() { "Name not recorded" } else { name };
    let born = birth_date.map(|born| format!(", born {}", day(born))).unwrap_or_default();
    let record =
        if record_id.is_empty() { String::new() } else { format!(" (record {record_id})") };
    format!("{name}{born}{record}")
}

/// "Marco Ortiz, Elena Ortiz"
pub(crate) fn names<'a>(subjects: impl Iterator<Item = &'a Subject>) -> String {
    subjects.map(|subject| subject.name.as_str()).collect::<Vec<_>>().join(", ")
}

pub(crate) fn withdrew_everything(RecordWithdrawal { at, clerk, .. }: &RecordWithdrawal) -> String {
    format!("The household withdrew everything on {}. {clerk} recorded it.", time(*at))
}

/// "Granted 9 answers by Ana, Dec 25, 2026, 9:30 AM"
pub(crate) fn entry(entry: &Entry) -> String {
    let what = match entry.grant() {
        Some(grant) => format!("Granted {}", counted_as(grant.answers.len(), "answer", "answers")),
        None => Stage::of(&entry.decision).word().to_owned(),
    };
    format!("{what}, by {}, {}", entry.clerk, time(entry.at))
}
