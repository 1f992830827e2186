//! A case's history in words: who did what and when, and where two people disagree.

mod caseload;
mod documents;
mod fields;
mod paperless;
mod plan;
mod review;

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    text::{Language::En, counted},
};
use screening::{
    ledger::{Actor, Chain, Event, Ledger},
    rules::Rulebook,
};

pub use fields::Described;

use crate::{
    fields::{CurrentFields, values::CHAIN},
    history::{Act, Author, Candidate, Ending, History, Occurrence},
};
use fields::describe;

/// Questions that are further apart than this belong to different screenings.
const SCREENING_GAP_SECONDS: i64 = 60;

/// One row of the History page.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Happening {
    /// By the clock of whoever did it.
    pub at: Timestamp,
    /// "Dana", or "Assistant, at Dana's workbench".
    pub who: String,
    /// What was done, unless `changes` says it all.
    pub what: Option<String>,
    /// Each field that it set.
    pub changes: Vec<Described>,
}

/// A field that two people changed without knowing of each other.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The field's name, for [`CaseWriter::choose`](crate::store::CaseWriter::choose).
    pub field: String,
    /// At least two. The last is in use until someone chooses.
    pub choices: Vec<Choice>,
}

/// One of the values in a [`Conflict`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The id of the entry that gave it.
    pub entry: Hash,
    /// The field and this value.
    pub described: Described,
    /// Who gave it.
    pub who: String,
    /// When they did.
    pub at: Timestamp,
}

/// Everything that was done, with each screening from the ledger, oldest first.
pub fn happenings(history: &History, ledger: &Ledger, book: &Rulebook) -> Vec<Happening> {
    let acts = history.acts().filter_map(|act| happening(act, book));
    let mut screenings: Vec<_> =
        ledger.chains().iter().flat_map(|chain| screenings(chain, history)).collect();
    screenings.sort_by_key(|screening| screening.at);
    // Two branches of one chain share their first screenings.
    screenings.dedup();
    // The acts keep their own order, which is right even where clocks differ.
    let mut screenings = screenings.into_iter().peekable();
    let mut all = Vec::new();
    for act in acts {
        all.extend(std::iter::from_fn(|| screenings.next_if(|screening| screening.at < act.at)));
        all.push(act);
    }
    all.extend(screenings);
    all
}

/// The fields that the caseworker must choose a value for.
pub fn conflicts(history: &History, book: &Rulebook) -> Vec<Conflict> {
    let conflict = |(field, candidates): (&str, Vec<Candidate>)| {
        let choice = |Candidate { entry, value, .. }: Candidate| {
            let Act { at, author, .. } = entry.act();
            let described = describe(field, value, book)?;
            Some(Choice { entry: entry.id(), described, who: who(author.as_ref()), at: *at })
        };
        let choices = candidates.into_iter().map(choice).collect::<Option<_>>()?;
        Some(Conflict { field: field.to_owned(), choices })
    };
    CurrentFields::of(history).disputed().into_iter().filter_map(conflict).collect()
}

fn happening(act: &Act, book: &Rulebook) -> Option<Happening> {
    let told = act.fields.iter().filter(|(name, _)| !documents::is_part_of_document(name, act));
    let changes: Vec<_> = told.filter_map(|(name, value)| describe(name, value, book)).collect();
    let what = match (&act.occurrence, &act.author) {
        (Some(occurrence), _) => Some(occurred(occurrence, book)),
        (None, None) => Some("The case as it stood before its history was kept".into()),
        (None, Some(_)) if changes.is_empty() => return None,
        (None, Some(_)) => None,
    };
    Some(Happening { at: act.at, who: who(act.author.as_ref()), what, changes })
}

fn occurred(occurrence: &Occurrence, book: &Rulebook) -> String {
    match occurrence {
        Occurrence::Started => "Started the case".into(),
        Occurrence::Exported => "Exported the case".into(),
        Occurrence::Chose => "Chose between two values".into(),
        Occurrence::WithdrawalsRestored => {
            "Imported a copy that lacked withdrawals made before the case was deleted".into()
        }
        Occurrence::AccessGiven => {
            "Gave an assistant access, with the household's agreement".into()
        }
        Occurrence::AccessEnded => "Ended the assistant's access".into(),
        Occurrence::ReleaseProposed { agency, ending } => {
            format!(
                "Asked for a release from {}: {}",
                book.agency_title(agency, En),
                ended(*ending)
            )
        }
        Occurrence::DocumentsListed => "Listed the documents".into(),
        Occurrence::DocumentsSearched { query } => format!("Searched the documents for “{query}”"),
        Occurrence::PageRequested { place, ending: Ending::Approved, .. } => {
            format!("Released page {} of a document to the assistant", place.page)
        }
        Occurrence::PageRequested { place, ending, .. } => {
            format!("The assistant asked for page {} of a document: {}", place.page, ended(*ending))
        }
        Occurrence::FindingsListed => "Scanned the packet's documents for personal data".into(),
        Occurrence::ValueRequested { place, ending, .. } => {
            format!(
                "The assistant asked for a value on page {} of a document: {}",
                place.page,
                ended(*ending)
            )
        }
        Occurrence::PacketExported(packet) => format!("Exported a packet: {}", packet.summary()),
        Occurrence::Unknown => "Something that a newer version recorded".into(),
    }
}

fn ended(ending: Ending) -> &'static str {
    match ending {
        Ending::Approved => "the caseworker approved",
        Ending::Refused => "the caseworker refused",
        Ending::Cancelled => "it was cancelled",
        Ending::TimedOut => "nobody answered in time",
    }
}

/// One line for each run of questions by one actor.
fn screenings(chain: &Chain, history: &History) -> Vec<Happening> {
    // The first chain is written where the case was started.
    let starts_chain = |act: &&Act| match chain.name() {
        Some(name) => act.fields.contains_key(&format!("{CHAIN}/{name}")),
        None => act.occurrence == Some(Occurrence::Started),
    };
    let starter = history.acts().find(starts_chain);
    let name = starter.and_then(|act| act.author.as_ref()).map_or("", |author| &author.name);
    let questions = chain.entries().iter().filter_map(|entry| match &entry.event {
        Event::Asked(asked) => Some((entry.at, asked.actor)),
        _ => None,
    });
    let questions: Vec<_> = questions.collect();
    let runs = questions.chunk_by(|(earlier, one), (later, other)| {
        one == other && later.unix() - earlier.unix() <= SCREENING_GAP_SECONDS
    });
    let line = |run: &[(Timestamp, Actor)]| Happening {
        at: run[0].0,
        who: person(name, run[0].1),
        what: Some(format!("Asked the agencies {}", counted(run.len(), "question"))),
        changes: Vec::new(),
    };
    runs.map(line).collect()
}

fn who(author: Option<&Author>) -> String {
    author.map_or("Not recorded".into(), |author| person(&author.name, author.actor))
}

fn person(name: &str, actor: Actor) -> String {
    match (actor, name) {
        (Actor::Caseworker, "") => "Caseworker".into(),
        (Actor::Caseworker, name) => name.into(),
        (Actor::Assistant, "") => "Assistant".into(),
        (Actor::Assistant, name) => format!("Assistant, at {name}'s workbench"),
    }
}
