//! A ledger in words, for the page and for a spreadsheet.

mod export;

use attest::{
    calendar::Timestamp,
    encoding::{Hash, to_json},
    envelope::Reply,
    text::{Language::En, counted},
};
use screening::{
    findings::ReleaseState,
    ledger::{Actor, Asked, Entry, Event, Ledger, Replied, Sighting},
    rules::Rulebook,
};

pub use export::{export_csv, export_csv_with, export_json, export_json_with};

/// One entry of the ledger. A reply repeats who asked its question, and why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub number: u32,
    pub at: Timestamp,
    pub agency: String,
    pub what: String,
    pub question: String,
    pub caused_by: &'static str,
    pub programs: String,
    /// The record's fields that the question reads, all of which stayed at the agency.
    pub stayed: String,
    /// The text that came back.
    pub reply: String,
    pub hash: Hash,
}

pub fn lines(ledger: &Ledger, book: &Rulebook) -> Vec<Line> {
    ledger.entries().iter().map(|entry| Line::of(entry, ledger, book)).collect()
}

/// Like [`lines`], without what came back to the questions in the entries numbered `hidden`.
pub fn lines_hiding(ledger: &Ledger, book: &Rulebook, hidden: &[u32]) -> Vec<Line> {
    let line = |entry: &Entry| {
        let line = Line::of(entry, ledger, book);
        match &entry.event {
            Event::Replied { asked, .. } if hidden.contains(asked) => {
                let what = format!("Reply to entry {asked}: Hidden");
                Line { what, reply: String::new(), ..line }
            }
            _ => line,
        }
    };
    ledger.entries().iter().map(line).collect()
}

impl Line {
    fn of(entry: &Entry, ledger: &Ledger, book: &Rulebook) -> Self {
        let plain = |agency: &str, what: String| Self {
            number: entry.number,
            at: entry.at,
            agency: book.agency_title(agency, En).to_owned(),
            what,
            question: String::new(),
            caused_by: "Workbench",
            programs: String::new(),
            stayed: String::new(),
            reply: String::new(),
            hash: entry.hash,
        };
        let about = |asked: &Asked, what: String| Self {
            question: book.wording(&asked.agency, &asked.question, En),
            caused_by: actor(asked.actor),
            programs: programs(book, &asked.programs),
            stayed: stayed(book, asked),
            ..plain(&asked.agency, what)
        };
        match &entry.event {
            Event::Release(sighting) => plain(&sighting.agency, sighted(sighting)),
            Event::StatusCheck { agency } => {
                plain(agency, "Status checks for the day, which give no answer".into())
            }
            Event::Probe { agency, tool } => Self {
                caused_by: actor(Actor::Caseworker),
                ..plain(agency, format!("Boundary probe of {tool}"))
            },
            Event::Asked(asked) => about(asked, "Asked".into()),
            Event::Replied { asked: number, reply } => {
                let what = format!("Reply to entry {number}: {}", outcome(reply));
                let line = match ledger.entries().iter().find(|entry| entry.number == *number) {
                    Some(Entry { event: Event::Asked(asked), .. }) => about(asked, what),
                    _ => plain("", what),
                };
                Self { reply: exact(reply), ..line }
            }
        }
    }
}

fn sighted(Sighting { state, released, .. }: &Sighting) -> String {
    match state {
        ReleaseState::Granted => {
            format!("Release: Granted, {} to ask", counted(released.len(), "question"))
        }
        state => format!("Release: {}", state_name(*state)),
    }
}

pub fn state_name(state: ReleaseState) -> &'static str {
    match state {
        ReleaseState::NotRequested => "Not requested",
        ReleaseState::Checking => "Checking",
        ReleaseState::Awaiting => "Waiting",
        ReleaseState::Granted => "Granted",
        ReleaseState::Declined => "Declined",
        ReleaseState::NoRecord => "No record",
        ReleaseState::Withdrawn => "Withdrawn",
        ReleaseState::WithdrawnHere => "Withdrawn here",
        ReleaseState::Expired => "Expired",
        ReleaseState::Unreachable => "Unreachable",
        ReleaseState::Invalid => "Failed its checks",
    }
}

pub fn actor(actor: Actor) -> &'static str {
    match actor {
        Actor::Caseworker => "Caseworker",
        Actor::Assistant => "Assistant",
    }
}

/// The titles of the named programs.
pub fn programs(book: &Rulebook, names: &[String]) -> String {
    let titles =
        names.iter().map(|name| book.pack.program(name).map_or(name, |program| &program.title.en));
    titles.map(String::as_str).collect::<Vec<_>>().join(", ")
}

/// The labels of the fields that a question reads.
pub fn stayed(book: &Rulebook, asked: &Asked) -> String {
    let fields = book.schema(&asked.agency).map(|schema| schema.fields(&asked.question));
    fields.iter().flatten().map(|column| column.label.as_str()).collect::<Vec<_>>().join(", ")
}

/// What came back, in a few words.
pub fn outcome(reply: &Replied) -> String {
    match reply {
        Replied::Answer { attested: true, .. } => "Yes".into(),
        Replied::Answer { attested: false, .. } => "No".into(),
        Replied::Refused(refusal) => {
            format!("Refused ({})", to_json(refusal).trim_matches('"').replace('_', " "))
        }
        Replied::Rejected { why, .. } => format!("Rejected, because {why}"),
        Replied::Discarded => "Discarded, because the release had ended".into(),
        Replied::NoReply => "No reply".into(),
    }
}

/// The reply as it came, where the ledger keeps it.
pub fn exact(reply: &Replied) -> String {
    match reply {
        Replied::Answer { text, .. } => text.clone(),
        Replied::Refused(refusal) => Reply::Refusal(*refusal).to_json(),
        Replied::Rejected { digest, .. } => format!("Not kept. Its SHA-256 was {digest}."),
        Replied::Discarded | Replied::NoReply => String::new(),
    }
}
