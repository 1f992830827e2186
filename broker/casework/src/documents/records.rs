//! The values of the documents' fields. A later format of one would take a new field name.

use attest::{
    encoding::{Hash, to_json},
    question::Question,
    text::counted,
};
use screening::{case::Statement, findings::NamedQuestion, income::Pay};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    history::Fields,
    place::{Passage, Place},
};

pub(crate) const DOCUMENT: &str = "document";
pub(crate) const EVIDENCE: &str = "evidence";
pub(crate) const PAY_EVIDENCE: &str = "pay_evidence";
pub(crate) const PROPOSED_ANSWER: &str = "proposed_answer";
pub(crate) const CHALLENGE: &str = "challenge";

/// What sort of paper a document is. An assistant is told this, so it is never free text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// One period's pay.
    PayStub,
    /// A rental agreement.
    Lease,
    /// A program's notice of a benefit.
    AwardLetter,
    /// Such as a W-2.
    TaxForm,
    /// A bill or an invoice.
    Bill,
    /// A bank's statement.
    BankStatement,
    /// A card or certificate that says who someone is.
    Identity,
    /// A form that applies for something.
    Application,
    /// Anything else, or a kind that a later version has added.
    #[serde(other)]
    Other,
}

impl Kind {
    /// Every kind, with [`Self::Other`] last.
    pub const ALL: &[Self] = &[
        Self::PayStub,
        Self::Lease,
        Self::AwardLetter,
        Self::TaxForm,
        Self::Bill,
        Self::BankStatement,
        Self::Identity,
        Self::Application,
        Self::Other,
    ];

    /// In English, with a capital.
    pub fn label(self) -> &'static str {
        match self {
            Self::PayStub => "Pay stub",
            Self::Lease => "Lease",
            Self::AwardLetter => "Award letter",
            Self::TaxForm => "Tax form",
            Self::Bill => "Bill",
            Self::BankStatement => "Bank statement",
            Self::Identity => "Identity document",
            Self::Application => "Application",
            Self::Other => "Other",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredDocument {
    pub kind: Kind,
    pub pages: usize,
    pub unread_pages: usize,
    pub reading: Hash,
}

impl StoredDocument {
    pub(super) fn field(&self, file: Hash) -> Fields {
        field(Document::field_name(file), json!(self))
    }

    /// "Pay stub, 2 pages".
    pub(crate) fn summary(&self) -> String {
        format!("{}, {}", self.kind.label(), counted(self.pages, "page"))
    }
}

/// A file that the case has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The blob of the file as it was added.
    pub file: Hash,
    /// Counted from 1 in the order of adding. A deleted document's number is not used again.
    pub number: usize,
    /// What sort of paper it is.
    pub kind: Kind,
    /// How many pages it has.
    pub pages: usize,
    /// How many of them have pictures that OCR has not read.
    pub unread_pages: usize,
    /// The blob of its name and words.
    pub reading: Hash,
}

impl Document {
    pub(super) fn field_name(file: Hash) -> String {
        format!("{DOCUMENT}/{file}")
    }

    /// One of its pages, counted from 1.
    pub fn place(&self, page: usize) -> Option<Place> {
        (1..=self.pages).contains(&page).then(|| Place::new(self.file, page))
    }

    /// "Document 2 (pay stub)". It names nobody.
    pub fn title(&self) -> String {
        match self.kind {
            Kind::Other => format!("Document {}", self.number),
            kind => format!("Document {} ({})", self.number, kind.label().to_lowercase()),
        }
    }

    /// The change that corrects its kind.
    pub fn with_kind(&self, kind: Kind) -> Fields {
        let Self { file, pages, unread_pages, reading, .. } = *self;
        StoredDocument { kind, pages, unread_pages, reading }.field(file)
    }
}

/// An answer to a question, with the passage that shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CitedAnswer {
    /// The agency that could answer the question, or the household's stand-in for one.
    pub agency: String,
    /// What is asked.
    pub question: Question,
    /// What the passage shows.
    pub answer: bool,
    /// Where it is shown.
    pub passage: Passage,
}

impl CitedAnswer {
    /// `passage` shows that the answer to `question` is `answer`.
    pub fn new(question: NamedQuestion, answer: bool, passage: Passage) -> Self {
        Self { agency: question.agency, question: question.question, answer, passage }
    }

    /// The household's statement that this documents.
    pub fn statement(&self) -> Statement {
        let (agency, question) = (self.agency.clone(), self.question.clone());
        Statement { agency, question, answer: Some(self.answer), disputes: false }
    }

    /// Whether this documents `statement`.
    pub fn shows(&self, statement: &Statement) -> bool {
        Statement { disputes: statement.disputes, ..self.statement() } == *statement
    }

    /// The change that makes this the evidence for its question.
    pub fn as_evidence(&self) -> Fields {
        field(self.field_name(EVIDENCE), json!(self))
    }

    /// The change that leaves its question with no evidence.
    pub fn evidence_removed(&self) -> Fields {
        field(self.field_name(EVIDENCE), Value::Null)
    }

    /// The change that offers this to the caseworker. It counts for nothing until it is accepted.
    pub fn as_proposal(&self) -> Fields {
        field(self.field_name(PROPOSED_ANSWER), json!(self))
    }

    /// The change that ends the proposal, whether it was accepted or not.
    pub fn proposal_decided(&self) -> Fields {
        field(self.field_name(PROPOSED_ANSWER), Value::Null)
    }

    fn field_name(&self, kind: &str) -> String {
        format!("{kind}/{}/{}", self.agency, self.question)
    }
}

/// One of the household's pays, with the passage that shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CitedPay {
    /// What the passage shows.
    pub pay: Pay,
    /// Where it is shown.
    pub passage: Passage,
}

impl CitedPay {
    /// `passage` shows `pay`.
    pub fn new(pay: Pay, passage: Passage) -> Self {
        Self { pay, passage }
    }

    /// Whether this documents `pay`. Correcting the earner's name does not change that.
    pub fn shows(&self, pay: &Pay) -> bool {
        (self.pay.cents, self.pay.frequency) == (pay.cents, pay.frequency)
    }

    /// The change that stores this.
    pub fn as_evidence(&self) -> Fields {
        field(format!("{PAY_EVIDENCE}/{}", Hash::of(to_json(self))), json!(self))
    }
}

/// An assistant's doubt about the answer to a question. It changes no outcome.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Challenge {
    /// The agency that could answer the question, or the household's stand-in for one.
    pub agency: String,
    /// What is asked.
    pub question: Question,
    /// As the assistant wrote it.
    pub note: String,
    /// Pages that the assistant had read.
    pub cites: Vec<Place>,
    /// Pages that it had found and not read.
    pub unread: Vec<Place>,
}

impl Challenge {
    /// A doubt about `question`.
    pub fn new(
        question: NamedQuestion,
        note: String,
        cites: Vec<Place>,
        unread: Vec<Place>,
    ) -> Self {
        Self { agency: question.agency, question: question.question, note, cites, unread }
    }

    /// The change that puts this to the caseworker.
    pub fn opened(&self) -> Fields {
        field(self.field_name(), json!(self))
    }

    /// The change that ends it.
    pub fn resolved(&self) -> Fields {
        field(self.field_name(), Value::Null)
    }

    fn field_name(&self) -> String {
        format!("{CHALLENGE}/{}", Hash::of(to_json(self)))
    }
}

fn field(name: String, value: Value) -> Fields {
    Fields::from([(name, value)])
}
