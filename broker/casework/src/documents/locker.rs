//! Reads from a case's history which documents it has now, and what cites them.

use attest::encoding::Hash;
use serde::de::DeserializeOwned;

use super::records::{
    CHALLENGE, Challenge, CitedAnswer, CitedPay, DOCUMENT, Document, EVIDENCE, PAY_EVIDENCE,
    PROPOSED_ANSWER, StoredDocument,
};
use crate::{
    fields::values::split,
    history::{Candidate, History},
    place::Place,
};

/// A case's documents, and all that points into them. Evidence and proposals go with their document
/// when it is deleted.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Locker {
    /// In the order of adding.
    pub documents: Vec<Document>,
    /// How many the case has had, with those that were deleted.
    pub ever_added: usize,
    /// Each counts while the case holds the statement that it [shows](CitedAnswer::shows).
    pub evidence: Vec<CitedAnswer>,
    /// Each counts while today's income holds the pay that it [shows](CitedPay::shows).
    pub pay_evidence: Vec<CitedPay>,
    /// Answers that an assistant has proposed and nobody has decided on, oldest first.
    pub proposals: Vec<CitedAnswer>,
    /// Those that nobody has resolved, oldest first.
    pub challenges: Vec<Challenge>,
}

impl Locker {
    /// What `history` comes to.
    pub fn of(history: &History) -> Self {
        let ever_added = ever_added(history);
        if ever_added.is_empty() {
            return Self::default();
        }
        let fields = history.fields();
        let mut latest: Vec<(&str, &Candidate)> =
            fields.iter().filter_map(|(name, values)| Some((*name, values.last()?))).collect();
        latest.sort_by_key(|(_, candidate)| candidate.place);

        let document = |(&file, number): (&Hash, usize)| {
            let value = fields.get(Document::field_name(file).as_str())?.last()?.value;
            let StoredDocument { kind, pages, unread_pages, reading } = read(value)?;
            Some(Document { file, number, kind, pages, unread_pages, reading })
        };
        let documents: Vec<_> = ever_added.iter().zip(1..).filter_map(document).collect();
        let is_kept = |place: &Place| documents.iter().any(|it| it.file == place.document);
        let answers = |kind| {
            values(&latest, kind).filter(|it: &CitedAnswer| is_kept(&it.passage.place)).collect()
        };
        let pays = values(&latest, PAY_EVIDENCE).filter(|it: &CitedPay| is_kept(&it.passage.place));
        Self {
            evidence: answers(EVIDENCE),
            proposals: answers(PROPOSED_ANSWER),
            pay_evidence: pays.collect(),
            challenges: values(&latest, CHALLENGE).collect(),
            ever_added: ever_added.len(),
            documents,
        }
    }

    /// The document whose file has this hash.
    pub fn document(&self, file: Hash) -> Option<&Document> {
        self.documents.iter().find(|document| document.file == file)
    }

    /// The document with this [number](Document::number).
    pub fn numbered(&self, number: usize) -> Option<&Document> {
        self.documents.iter().find(|document| document.number == number)
    }

    /// "Document 2 (pay stub), page 1".
    pub fn cite(&self, place: Place) -> String {
        let title = self.document(place.document).map(Document::title);
        format!("{}, page {}", title.as_deref().unwrap_or("A deleted document"), place.page)
    }
}

/// The file of every document that the case has had, in the order of adding.
pub(super) fn ever_added(history: &History) -> Vec<Hash> {
    let mut files = Vec::new();
    for (name, _) in history.assignments() {
        if let (DOCUMENT, file) = split(name)
            && let Ok(file) = file.parse()
            && !files.contains(&file)
        {
            files.push(file);
        }
    }
    files
}

fn values<'a, T: DeserializeOwned>(
    latest: &'a [(&str, &Candidate)],
    kind: &'a str,
) -> impl Iterator<Item = T> {
    let of_kind = latest.iter().filter(move |(name, _)| split(name).0 == kind);
    of_kind.filter_map(|(_, candidate)| read(candidate.value))
}

/// `None` for a value that was removed.
pub(super) fn read<T: DeserializeOwned>(value: &serde_json::Value) -> Option<T> {
    T::deserialize(value).ok()
}
