//! The language that a household reads.
//!
//! [`Case::language`] can only be English or Spanish. For any other language it is English, which
//! the forms carry alongside, and the [`FIELD`] of the case's history names the language. Setting
//! `Case::language` afterwards, as an assistant can, ends that choice.
#![warn(missing_docs)]

use attest::text::Language;
use screening::{case::Case, ledger::Actor, rules::Rulebook};
use serde::{Deserialize, Serialize};
use serde_json::json;
use vault::records::Records;
use wording::LanguageTag;

use crate::{
    StorageError,
    fields::values::LANGUAGE,
    history::{Fields, History},
    store::CaseWriter,
};

/// The history field whose value is a [`Choice`].
pub const FIELD: &str = "household_language";

/// The stored value of [`FIELD`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The language.
    pub tag: LanguageTag,
    /// Its name for itself, so that the history can name a language that the site no longer has.
    pub name: String,
}

/// The languages that a household can choose under these rules.
pub fn offered(book: &Rulebook) -> Vec<LanguageTag> {
    book.guidance().languages.iter().filter_map(|tag| tag.parse().ok()).collect()
}

/// The language that was last chosen for the household. The site may not have it, if the case
/// came from another site or has moved to other rules.
pub fn of(case: &Case, history: &History) -> LanguageTag {
    let fields = history.fields();
    let latest = |name| fields.get(name).and_then(|candidates| candidates.last());
    let chosen = latest(FIELD).filter(|chosen| {
        case.language == Language::En && latest(LANGUAGE).is_none_or(|it| it.place < chosen.place)
    });
    let tag = chosen.and_then(|chosen| Choice::deserialize(chosen.value).ok()).map(|it| it.tag);
    tag.filter(|tag| tag.written().is_none()).unwrap_or_else(|| case.language.into())
}

/// What [`Case::language`] must be for a household that reads `tag`.
pub fn of_case(tag: &LanguageTag) -> Language {
    tag.written().unwrap_or(Language::En)
}

/// Completes the caseworker's choice of `tag`. First set [`Case::language`] by [`of_case`].
pub async fn record<R: Records + Clone>(
    writer: &CaseWriter<R>,
    tag: &LanguageTag,
    name: &str,
) -> Result<(), StorageError> {
    if of(&writer.folder().case, &writer.history()) == *tag {
        return Ok(());
    }
    let choice = Choice { tag: tag.clone(), name: name.to_owned() };
    writer.set_fields(Actor::Caseworker, Fields::from([(FIELD.to_owned(), json!(choice))])).await
}
