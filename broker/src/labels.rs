//! States, outcomes and dates as every page shows them.

use attest::{
    calendar::{Day, Timestamp},
    text::Language::En,
};
use casework::{journal::state_name, phrase::long_date};
use screening::{
    findings::{Obstacle, ReleaseState},
    income::Frequency,
    logic::Outcome,
};
use ui::{Status, Tone};
use yew::prelude::*;

use crate::{setup::setup, state::OpenCase};

pub(crate) fn status(tone: Tone, text: impl Into<AttrValue>) -> Html {
    badge(tone, text.into())
}

/// Not generic, so that the page carries one copy of it.
fn badge(tone: Tone, text: AttrValue) -> Html {
    html!(<Status {tone}>{text}</Status>)
}

pub(crate) fn release_tone(state: ReleaseState) -> Tone {
    match state {
        ReleaseState::Granted => Tone::Good,
        ReleaseState::Checking | ReleaseState::Awaiting => Tone::Waiting,
        ReleaseState::NotRequested | ReleaseState::Withdrawn | ReleaseState::WithdrawnHere => {
            Tone::Neutral
        }
        ReleaseState::Declined
        | ReleaseState::NoRecord
        | ReleaseState::Expired
        | ReleaseState::Unreachable => Tone::Warning,
        ReleaseState::Invalid => Tone::Bad,
    }
}

pub(crate) fn release(state: ReleaseState) -> Html {
    status(release_tone(state), state_name(state))
}

/// Whether the agency counts as unreachable only because its replies come too late.
fn is_slow(case: &OpenCase, agency: &str) -> bool {
    case.findings().release(agency) == ReleaseState::Unreachable
        && case.screener.transport().agencies().is_slow(agency)
}

/// Where the open case's release at `agency` stands, in a word or two.
pub(crate) fn release_name(case: &OpenCase, agency: &str) -> &'static str {
    if is_slow(case, agency) { "Slow" } else { state_name(case.findings().release(agency)) }
}

pub(crate) fn release_of(case: &OpenCase, agency: &str) -> Html {
    status(release_tone(case.findings().release(agency)), release_name(case, agency))
}

/// The title of the agency whose slowness is the obstacle, if it is.
fn slow_agency<'a>(case: &'a OpenCase, obstacle: &'a Obstacle) -> Option<&'a str> {
    let agency = obstacle.agency.as_deref().filter(|agency| is_slow(case, agency))?;
    Some(case.book.agency_title(agency, En))
}

/// What keeps a program from being settled, in a sentence.
pub(crate) fn explanation(case: &OpenCase, obstacle: &Obstacle) -> String {
    match slow_agency(case, obstacle) {
        Some(title) => format!("{title} is too slow just now to confirm that its release stands."),
        None => obstacle.explanation(&case.book).en,
    }
}

/// The one thing to do about an obstacle.
pub(crate) fn action(case: &OpenCase, obstacle: &Obstacle) -> String {
    match slow_agency(case, obstacle) {
        Some(title) => {
            format!("Wait. If it lasts, tell {title} that its site takes over 3 seconds.")
        }
        None => obstacle.action(&case.book).en,
    }
}

pub(crate) fn outcome(outcome: Outcome) -> Html {
    match outcome {
        Outcome::Eligible => status(Tone::Good, "Eligible"),
        Outcome::Ineligible => status(Tone::Neutral, "Ineligible"),
        Outcome::Indeterminate => status(Tone::Warning, "Indeterminate"),
    }
}

/// `text`, with the pack's own word for who is screened, such as "applicant", for "household".
pub(crate) fn in_pack_words(text: &str) -> String {
    text.replace("household", &setup().current().guidance().nouns.household)
}

/// "Revenue, Health and Housing".
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn yes_or_no(yes: bool) -> &'static str {
    if yes { "Yes" } else { "No" }
}

pub(crate) fn how_often(frequency: Frequency) -> &'static str {
    match frequency {
        Frequency::Weekly => "Every week",
        Frequency::EveryTwoWeeks => "Every two weeks",
        Frequency::TwiceAMonth => "Twice a month",
        Frequency::Monthly => "Every month",
        Frequency::Yearly => "Once a year",
        other => other.label(),
    }
}

pub(crate) fn date(day: Day) -> String {
    long_date(day, En)
}

/// The day on the caseworker's own calendar.
pub(crate) fn local_day(time: Timestamp) -> Day {
    let local = local(time);
    let day = || {
        let (month, day) =
            ((local.get_month() + 1).try_into().ok()?, local.get_date().try_into().ok()?);
        Day::new(local.get_full_year().cast_signed(), month, day)
    };
    day().unwrap_or(time.day())
}

pub(crate) fn date_of(time: Timestamp) -> String {
    date(local_day(time))
}

/// "December 27, 2026, 2:05 pm", on the caseworker's own clock.
pub(crate) fn time_of(time: Timestamp) -> String {
    let (hours, minutes) = (local(time).get_hours(), local(time).get_minutes());
    let half = if hours < 12 { "am" } else { "pm" };
    format!("{}, {}:{minutes:02} {half}", date_of(time), (hours + 11) % 12 + 1)
}

#[expect(clippy::cast_precision_loss, reason = "seconds up to the year 9999 fit exactly")]
fn local(time: Timestamp) -> js_sys::Date {
    js_sys::Date::new(&(time.unix() as f64 * 1000.0).into())
}

/// One row of a `facts` list, unless there is nothing to say.
pub(crate) fn fact(name: &str, value: &str) -> Html {
    html!(if !value.is_empty() { <dt>{name}</dt><dd>{value}</dd> })
}

/// A table that becomes blocks on a phone. Each row's first cell is its heading.
pub(crate) fn table(label: &'static str, headings: &[&'static str], rows: Vec<Vec<Html>>) -> Html {
    let row = |cells: Vec<Html>| {
        let mut cells = cells.into_iter().zip(headings);
        let first = cells.next().map(|(cell, _)| cell);
        html! {
            <tr>
                <th scope="row">{first}</th>
                for (cell, heading) in cells {
                    <td data-label={(cell != Html::default()).then_some(*heading)}>{cell}</td>
                }
            </tr>
        }
    };
    html! {
        <table class="stack" aria-label={label}>
            <thead><tr>for heading in headings { <th scope="col">{*heading}</th> }</tr></thead>
            <tbody>{for rows.into_iter().map(row)}</tbody>
        </table>
    }
}
