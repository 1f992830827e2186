//! The documents' fields in words. They name no file and quote nothing.

use attest::text::Language::En;
use screening::rules::Rulebook;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    documents::{
        CHALLENGE, Challenge, CitedAnswer, CitedPay, DOCUMENT, EVIDENCE, PAY_EVIDENCE,
        PROPOSED_ANSWER, StoredDocument,
    },
    fields::values::{BLOB, split},
    history::Act,
    income,
};

/// A label and a value, if the field is one of the documents'.
pub(super) fn describe(name: &str, value: &Value, book: &Rulebook) -> Option<(String, String)> {
    let (kind, rest) = split(name);
    let question = || {
        let (agency, question) = split(rest);
        question.parse().map_or(question.to_owned(), |it| book.wording(agency, &it, En))
    };
    let answer = || {
        let cited = CitedAnswer::deserialize(value).ok()?;
        let answer = if cited.answer { "yes" } else { "no" };
        Some(format!("{answer}, from page {} of a document", cited.passage.place.page))
    };
    let (label, text, removed) = match kind {
        DOCUMENT => {
            let summary = StoredDocument::deserialize(value).ok().map(|it| it.summary());
            ("Document".into(), summary, "deleted")
        }
        EVIDENCE => (format!("Evidence on “{}”", question()), answer(), "removed"),
        PROPOSED_ANSWER => (format!("Proposed answer to “{}”", question()), answer(), "decided"),
        PAY_EVIDENCE => {
            let pay = CitedPay::deserialize(value).ok().map(|it| income::describe(&it.pay));
            ("Income read from a document".into(), pay, "removed")
        }
        CHALLENGE => {
            ("Challenge".into(), Challenge::deserialize(value).ok().map(|it| it.note), "resolved")
        }
        _ => return None,
    };
    Some((label, text.unwrap_or_else(|| removed.into())))
}

/// Whether the field is a blob that came or went with a document, whose own line says it all.
pub(super) fn is_part_of_document(name: &str, act: &Act) -> bool {
    split(name).0 == BLOB && act.fields.keys().any(|other| split(other).0 == DOCUMENT)
}
