//! A ledger as a file: JSON to check elsewhere, and CSV for a spreadsheet.

use attest::{
    encoding::{Hash, to_json},
    request::CaseId,
};
use screening::{
    ledger::{self, Entry, Ledger},
    rules::Rulebook,
    spreadsheet::to_csv,
};
use serde::Serialize;

use super::{Line, actor, lines};
use crate::documents::Disclosure;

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
        [
            case_id.to_string(),
            line.number.to_string(),
            line.at.to_string(),
            line.agency,
            line.what,
            line.question,
            line.caused_by.to_owned(),
            line.programs,
            line.stayed,
            line.reply,
            line.hash.to_string(),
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
