//! The ledger's part on documents. Each line is a history entry, stored before the assistant gets
//! its reply.

use std::fmt;

use attest::{calendar::Timestamp, encoding::Hash, text::counted};
use screening::ledger::Actor;
use serde::Serialize;

use super::locker::ever_added;
use crate::history::{Ending, Entry, History, Occurrence};

/// One thing that an assistant was told of the documents, or asked for in vain.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Disclosure {
    /// When it was written down.
    pub at: Timestamp,
    /// Who caused it.
    pub actor: Actor,
    /// What it was.
    #[serde(flatten)]
    pub what: Disclosed,
    /// The assistant's query or reason, as it wrote it.
    pub words: String,
    /// The id of its entry in the history.
    pub entry: Hash,
}

/// What a [`Disclosure`] was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Disclosed {
    /// The kind and length of each document.
    List,
    /// Which pages fit a query.
    Query,
    /// A page's text, if the caseworker approved.
    Page {
        /// The document's number.
        document: usize,
        /// Counted from 1.
        page: usize,
        /// What became of the request.
        ending: Ending,
    },
}

/// The documents' figures, which are counted apart from the agencies' answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisclosureCounts {
    /// Searches by an assistant.
    pub queries: usize,
    /// Pages that a person released.
    pub released: usize,
    /// Pages that a person refused.
    pub refused: usize,
}

impl Disclosure {
    /// All that `history` records, oldest first.
    pub fn all(history: &History) -> Vec<Self> {
        let files = ever_added(history);
        history.entries().iter().filter_map(|entry| Self::of(entry, &files)).collect()
    }

    fn of(entry: &Entry, files: &[Hash]) -> Option<Self> {
        let act = entry.act();
        let (what, words) = match act.occurrence.as_ref()? {
            Occurrence::DocumentsListed => (Disclosed::List, String::new()),
            Occurrence::DocumentsSearched { query } => (Disclosed::Query, query.clone()),
            Occurrence::PageRequested { place, reason, ending } => {
                let document = files.iter().position(|file| *file == place.document)? + 1;
                (Disclosed::Page { document, page: place.page, ending: *ending }, reason.clone())
            }
            _ => return None,
        };
        Some(Self { at: act.at, actor: act.author.as_ref()?.actor, what, words, entry: entry.id() })
    }
}

/// "Released: document 2, page 1".
impl fmt::Display for Disclosure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.what {
            Disclosed::List => f.write_str("Listed the documents' kinds and lengths"),
            Disclosed::Query => f.write_str("Searched, and got page numbers only"),
            Disclosed::Page { document, page, ending } => {
                let ending = match ending {
                    Ending::Approved => "Released",
                    Ending::Refused => "Refused",
                    Ending::Cancelled => "Asked for, then cancelled",
                    Ending::TimedOut => "Asked for, and not answered",
                };
                write!(f, "{ending}: document {document}, page {page}")
            }
        }
    }
}

impl DisclosureCounts {
    /// The figures of these disclosures.
    pub fn of(disclosures: &[Disclosure]) -> Self {
        let pages = |wanted: Ending| {
            let ended_so = |it: &&Disclosure| matches!(it.what, Disclosed::Page { ending, .. } if ending == wanted);
            disclosures.iter().filter(ended_so).count()
        };
        Self {
            queries: disclosures.iter().filter(|it| it.what == Disclosed::Query).count(),
            released: pages(Ending::Approved),
            refused: pages(Ending::Refused),
        }
    }
}

/// "1 page released · 2 refused · 3 queries".
impl fmt::Display for DisclosureCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { queries, released, refused } = *self;
        let noun = if queries == 1 { "query" } else { "queries" };
        write!(f, "{} released · {refused} refused · {queries} {noun}", counted(released, "page"))
    }
}
