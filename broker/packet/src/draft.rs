//! What the caseworker has chosen for a packet.

use std::collections::BTreeSet;

use attest::encoding::Hash;
use casework::place::Place;
use redaction::{
    detect::Kind,
    marks::{Choices, MarkId},
};
use serde::{Deserialize, Serialize};

/// What a kind of recipient usually needs. The caseworker can change any of it afterwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// It must know whose application this is, and the figures.
    ProgramOffice,
    /// The brief and the receipt tell of income and health, which are none of a landlord's business.
    Landlord,
    /// The reasoning and the figures, about nobody in particular.
    Auditor,
}

impl Preset {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::ProgramOffice, Self::Landlord, Self::Auditor];

    /// Such as "a program office".
    pub fn recipient(self) -> &'static str {
        match self {
            Self::ProgramOffice => "a program office",
            Self::Landlord => "a landlord",
            Self::Auditor => "an auditor",
        }
    }

    /// What it comes to, as a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Self::ProgramOffice => {
                "A program office: keeps the applicant's name, amounts and dates"
            }
            Self::Landlord => {
                "A landlord: keeps the applicant's name and dates, with no brief or receipt"
            }
            Self::Auditor => "An auditor: keeps amounts and dates, and no identity",
        }
    }
}

/// It is stored as JSON, on this device only. Its terms are private.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Draft {
    format: Format,
    /// Who the packet is for. It goes in the ledger, and not in the packet.
    pub recipient: String,
    /// What the choices started from.
    pub preset: Preset,
    /// The files of the chosen documents. They go in the order of their numbers.
    pub documents: BTreeSet<Hash>,
    /// Whether the brief follows the cover.
    pub with_brief: bool,
    /// Whether the receipt is attached.
    pub with_receipt: bool,
    /// Whether colours are left out, which makes a smaller file.
    pub in_grey: bool,
    /// What is removed.
    pub choices: Choices,
    /// Pages with a picture that OCR has not read, which the caseworker has checked by eye.
    pub looked_at: BTreeSet<Place>,
    /// Marks that would have been removed but for an assistant's plan.
    pub(crate) kept_by_assistant: BTreeSet<MarkId>,
}

/// A draft in a later format does not parse, and is left as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "1")]
    One,
}

impl Draft {
    /// With the choices of `preset`.
    pub fn new(recipient: String, preset: Preset, documents: BTreeSet<Hash>) -> Self {
        let is_landlord = preset == Preset::Landlord;
        let mut choices = Choices::default();
        choices.keeps_applicant = preset != Preset::Auditor;
        choices.set_kind(Kind::Amount, is_landlord);
        Self {
            format: Format::One,
            recipient,
            preset,
            documents,
            with_brief: !is_landlord,
            with_receipt: !is_landlord,
            in_grey: false,
            choices,
            looked_at: BTreeSet::new(),
            kept_by_assistant: BTreeSet::new(),
        }
    }

    /// The name that choices about the page at `place` go by.
    pub fn page_name(place: Place) -> String {
        format!("{}/{}", place.document, place.page)
    }

    /// Erases all that it holds about a document that has been deleted.
    pub fn forget(&mut self, document: Hash) {
        let is_other = |page: &str| !page.starts_with(&document.to_string());
        self.documents.remove(&document);
        self.choices.retain_pages(is_other);
        self.looked_at.retain(|place| place.document != document);
        self.kept_by_assistant.retain(|mark| is_other(&mark.page));
    }
}
