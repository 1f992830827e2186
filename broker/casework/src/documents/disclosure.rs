//! What has left of a case's documents, for the ledger's page and its exports. Each disclosure is a
//! history entry, which is stored before the assistant gets its reply or the caseworker a packet.

use std::fmt;

use attest::{calendar::Timestamp, encoding::Hash, text::counted};
use screening::ledger::Actor;
use serde::Serialize;

use super::locker::ever_added;
use crate::{
    history::{Ending, Entry, ExportedPacket, History, Occurrence},
    place::Place,
};

/// One thing that an assistant was told of the documents or asked for in vain, or a packet that left.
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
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
    /// The type, page and masked preview of each value that the detector found.
    Findings,
    /// One of those values, if the caseworker approved.
    Value {
        /// The document's number.
        document: usize,
        /// Counted from 1.
        page: usize,
        /// Its type, such as `birth_date`.
        #[serde(rename = "type")]
        value_type: String,
        /// What became of the request.
        ending: Ending,
    },
    /// A redacted packet.
    Packet(ExportedPacket),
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
    /// Found values that a person let an assistant see.
    pub values: usize,
    /// Packets that were exported.
    pub packets: usize,
}

impl Disclosure {
    /// All that `history` records, oldest first.
    pub fn all(history: &History) -> Vec<Self> {
        let files = ever_added(history);
        history.entries().iter().filter_map(|entry| Self::of(entry, &files)).collect()
    }

    fn of(entry: &Entry, files: &[Hash]) -> Option<Self> {
        let act = entry.act();
        let number =
            |place: &Place| Some(files.iter().position(|file| *file == place.document)? + 1);
        let (what, words) = match act.occurrence.as_ref()? {
            Occurrence::DocumentsListed => (Disclosed::List, String::new()),
            Occurrence::DocumentsSearched { query } => (Disclosed::Query, query.clone()),
            Occurrence::PageRequested { place, reason, ending } => {
                let (document, page) = (number(place)?, place.page);
                (Disclosed::Page { document, page, ending: *ending }, reason.clone())
            }
            Occurrence::FindingsListed => (Disclosed::Findings, String::new()),
            Occurrence::ValueRequested { place, value_type, reason, ending } => {
                let (document, page) = (number(place)?, place.page);
                let value_type = value_type.clone();
                (Disclosed::Value { document, page, value_type, ending: *ending }, reason.clone())
            }
            Occurrence::PacketExported(packet) => {
                (Disclosed::Packet(packet.clone()), String::new())
            }
            _ => return None,
        };
        Some(Self { at: act.at, actor: act.author.as_ref()?.actor, what, words, entry: entry.id() })
    }
}

/// "Released: document 2, page 1".
impl fmt::Display for Disclosure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ended = |ending| match ending {
            Ending::Approved => "Released",
            Ending::Refused => "Refused",
            Ending::Cancelled => "Asked for, then cancelled",
            Ending::TimedOut => "Asked for, and not answered",
        };
        match &self.what {
            Disclosed::List => f.write_str("Listed the documents' kinds and lengths"),
            Disclosed::Query => f.write_str("Searched, and got page numbers only"),
            Disclosed::Page { document, page, ending } => {
                write!(f, "{}: document {document}, page {page}", ended(*ending))
            }
            Disclosed::Findings => f.write_str("Scanned, and got types, pages and masked previews"),
            Disclosed::Value { document, page, value_type, ending } => {
                let value_type = value_type.replace('_', " ");
                write!(
                    f,
                    "{}: one value ({value_type}) in document {document}, page {page}",
                    ended(*ending)
                )
            }
            Disclosed::Packet(packet) => {
                let ExportedPacket { recipient, sha256, .. } = packet;
                write!(
                    f,
                    "Exported a packet for {recipient}: {} SHA-256 {sha256}",
                    packet.summary()
                )
            }
        }
    }
}

impl DisclosureCounts {
    /// The figures of these disclosures.
    pub fn of(disclosures: &[Disclosure]) -> Self {
        let count = |is_meant: fn(&Disclosed) -> bool| {
            disclosures.iter().filter(|it| is_meant(&it.what)).count()
        };
        Self {
            queries: count(|it| *it == Disclosed::Query),
            released: count(|it| matches!(it, Disclosed::Page { ending: Ending::Approved, .. })),
            refused: count(|it| matches!(it, Disclosed::Page { ending: Ending::Refused, .. })),
            values: count(|it| matches!(it, Disclosed::Value { ending: Ending::Approved, .. })),
            packets: count(|it| matches!(it, Disclosed::Packet(_))),
        }
    }
}

/// "1 page released · 2 refused · 3 queries".
impl fmt::Display for DisclosureCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { queries, released, refused, values, packets } = *self;
        let noun = if queries == 1 { "query" } else { "queries" };
        write!(f, "{} released · {refused} refused · {queries} {noun}", counted(released, "page"))?;
        if values > 0 {
            write!(f, " · {} released", counted(values, "value"))?;
        }
        if packets > 0 {
            write!(f, " · {} exported", counted(packets, "packet"))?;
        }
        Ok(())
    }
}
