//! What a workbench is built with: its languages, and the office's additions to the form.

use attest::text::Text;
use serde::{Deserialize, Serialize};

use crate::{catalog::Catalog, message::Message, tag::LanguageTag};

/// The wording in a workbench's page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SiteWording {
    /// English is always at hand, since every form carries it.
    pub english: Catalog,
    /// The other languages that any of the site's packs lists.
    pub translations: Vec<Translation>,
    /// The office's additions to the release form.
    pub form: FormAdditions,
}

/// A language that a page loads on demand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Translation {
    /// Which language it is.
    pub tag: LanguageTag,
    /// Its name for itself.
    pub name: String,
    /// Its name for staff.
    pub name_in_english: String,
    /// Where the site serves its [`Catalog`], as JSON.
    pub path: String,
}

/// What an office adds to the release form.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FormAdditions {
    /// Counsel has reviewed the form, so it no longer calls itself a template.
    pub reviewed: bool,
    /// They follow the standard terms.
    pub clauses: Vec<Clause>,
    /// They follow the household's details.
    pub identifiers: Vec<Identifier>,
}

/// A term that the office's counsel has added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Clause {
    /// It may use the placeholders in [`Clause::PLACEHOLDERS`].
    pub text: Text,
    /// The agencies whose forms have it. With none, all do.
    #[serde(default)]
    pub agencies: Vec<String>,
}

/// A number by which an agency knows a person, or files the form.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Identifier {
    /// The agency whose form has it.
    pub agency: String,
    /// What the agency calls it.
    pub label: Text,
    /// Without one, the form has a line to write on.
    pub value: Option<String>,
}

impl SiteWording {
    /// `translations` leaves out English.
    pub fn new(english: Catalog, translations: Vec<Translation>, form: FormAdditions) -> Self {
        Self { english, translations, form }
    }

    /// `None` for English, and for a language that the site does not have.
    pub fn translation(&self, tag: &LanguageTag) -> Option<&Translation> {
        self.translations.iter().find(|translation| translation.tag == *tag)
    }

    /// A language's name for itself.
    pub fn name(&self, tag: &LanguageTag) -> &str {
        self.translation(tag).map_or(self.english.message(Message::LanguageName), |it| &it.name)
    }
}

impl Translation {
    /// `catalog`, served at `path`.
    pub fn new(catalog: &Catalog, path: String) -> Self {
        Self {
            tag: catalog.tag().clone(),
            name: catalog.message(Message::LanguageName).to_owned(),
            name_in_english: catalog.message(Message::LanguageNameInEnglish).to_owned(),
            path,
        }
    }
}

impl Clause {
    /// The agency's name, the office's, and the day on which the permission ends.
    pub const PLACEHOLDERS: &[&str] = &["agency", "office", "date"];

    /// Whether the form for `agency` has this clause.
    pub fn applies_to(&self, agency: &str) -> bool {
        self.agencies.is_empty() || self.agencies.iter().any(|name| name == agency)
    }
}
