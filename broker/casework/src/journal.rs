//! A ledger in words, for the page and for a spreadsheet.

use attest::{
    calendar::Timestamp,
    encoding::{Hash, to_json},
    envelope::Reply,
    request::CaseId,
    text::{Language::En, counted},
};
use screening::{
    findings::ReleaseState,
    ledger::{self, Actor, Asked, Entry, Event, Ledger, Replied, Sighting},
    rules::Rulebook,
    spreadsheet::to_csv,
};
use serde::Serialize;

use crate::documents::Disclosure;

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
        let plain = |agency: &str, what: String| {
            let (question, programs, stayed, reply) = Default::default();
            let (number, at, hash) = (entry.number, entry.at, entry.hash);
            let agency = book.agency_title(agency, En).to_owned();
            Self {
                number,
                at,
                agency,
                what,
                question,
                caused_by: "Workbench",
                programs,
                stayed,
                reply,
                hash,
            }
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

/// The entries as they are hashed, so that the chains can be checked elsewhere. It has no name.
///
/// A ledger with only its first chain is in format 1. Any other is in format 2, where `entries` is
/// for reading and `chains` for checking.
pub fn export_json(case_id: &CaseId, ledger: &Ledger) -> String {
    export_json_with(case_id, ledger, &[])
}

/// Like [`export_json`], with what an assistant was told of the `documents`, if anything.
pub fn export_json_with(case_id: &CaseId, ledger: &Ledger, documents: &[Disclosure]) -> String {
    #[derive(Serialize)]
    struct Export<'a> {
        format: u32,
        case_id: &'a CaseId,
        head: Hash,
        entries: &'a [Entry],
        #[serde(skip_serializing_if = "Option::is_none")]
        chains: Option<Vec<ExportedChain<'a>>>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        documents: &'a [Disclosure],
    }
    #[derive(Serialize)]
    struct ExportedChain<'a> {
        name: Option<Hash>,
        entries: &'a [Entry],
    }
    let chains = ledger.chains();
    let is_format_1 = chains.len() <= 1 && chains.iter().all(|chain| chain.name().is_none());
    let chains = chains.iter().map(|it| ExportedChain { name: it.name(), entries: it.entries() });
    to_json(&Export {
        format: if is_format_1 { ledger::FORMAT } else { 2 },
        case_id,
        head: ledger.head(),
        entries: ledger.entries(),
        chains: (!is_format_1).then(|| chains.collect()),
        documents,
    })
}

pub fn export_csv(case_id: &CaseId, ledger: &Ledger, book: &Rulebook) -> String {
    export_csv_with(case_id, ledger, book, &[])
}

/// Like [`export_csv`], and then what an assistant was told of the `documents`, numbered apart.
pub fn export_csv_with(
    case_id: &CaseId,
    ledger: &Ledger,
    book: &Rulebook,
    documents: &[Disclosure],
) -> String {
    let header = [
        "case_id",
        "entry",
        "time",
        "agency",
        "event",
        "question",
        "caused_by",
        "programs",
        "stayed_at_agency",
        "exact_reply",
        "hash",
    ];
    let row = |line: Line| {
        let (id, number, at) = (case_id.to_string(), line.number.to_string(), line.at.to_string());
        let Line { agency, what, question, caused_by, programs, stayed, reply, hash, .. } = line;
        [
            id,
            number,
            at,
            agency,
            what,
            question,
            caused_by.into(),
            programs,
            stayed,
            reply,
            hash.to_string(),
        ]
    };
    let disclosed = documents.iter().zip(1..).map(|(disclosure, number)| Line {
        number,
        at: disclosure.at,
        agency: "Documents".into(),
        what: disclosure.to_string(),
        question: disclosure.words.clone(),
        caused_by: actor(disclosure.actor),
        programs: String::new(),
        stayed: String::new(),
        reply: String::new(),
        hash: disclosure.entry,
    });
    to_csv(&header, lines(ledger, book).into_iter().chain(disclosed).map(row))
}
