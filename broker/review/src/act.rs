//! An act as it is signed and stored.

use attest::{
    calendar::Timestamp,
    encoding::{Hash, to_json},
    request::CaseId,
};
use casework::history::{Fields, History};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sync::{Card, Identity, Signature};

use crate::evidence::Citation;

/// How the name of each act's field starts. The act's id follows.
const FIELD: &str = "review_act/";
const PURPOSE: &str = "review act 1";
const FORMAT: u64 = 1;

/// What was done. Proposals and votes go by the id of the act that made them.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Act {
    Open { question: String },
    Propose { title: String, body: String, program: Option<String>, cites: Vec<Citation> },
    Amend { proposal: Hash, body: String, summary: String, cites: Vec<Citation> },
    Second { proposal: Hash, rationale: String },
    Object { proposal: Hash, rationale: String },
    Retract { proposal: Hash, votes: Vec<Hash> },
    Ratify { proposal: Hash, count: Count },
}

/// What a ratification rests on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Count {
    /// How many seconds the office asked for.
    pub quorum: usize,
    pub seconds: Vec<Hash>,
    pub objections: Vec<Hash>,
    /// Objections that its maker saw and that had no weight, such as an assistant's.
    pub uncounted: Vec<Hash>,
}

/// All that a signature covers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Statement {
    pub case: CaseId,
    /// One more than the highest turn that its maker had seen. Acts are taken in this order, so
    /// that copying one to another place in the history changes nothing.
    pub turn: usize,
    pub at: Timestamp,
    /// What an assistant calls itself. A person's own act has none.
    pub model: Option<String>,
    pub act: Act,
}

/// The value of an act's field.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Envelope {
    format: u64,
    pub signer: Card,
    /// A [`Statement`], as the very JSON that was signed.
    pub text: String,
    signature: Signature,
}

/// An act that is ready to be stored.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SignedAct {
    /// What later acts call it.
    pub id: Hash,
    /// Give these to [`CaseWriter::set_fields`](casework::store::CaseWriter::set_fields).
    pub fields: Fields,
}

impl SignedAct {
    pub(crate) fn new(statement: &Statement, identity: &Identity) -> Self {
        let text = to_json(statement);
        let signature = identity.sign(PURPOSE, text.as_bytes());
        let envelope = Envelope { format: FORMAT, signer: identity.card(), text, signature };
        let id = envelope.id();
        Self { id, fields: Fields::from([(format!("{FIELD}{id}"), json!(envelope))]) }
    }
}

impl Envelope {
    pub(crate) fn is_from_newer_version(value: &Value) -> bool {
        value["format"].as_u64().is_some_and(|format| format > FORMAT)
    }

    pub(crate) fn id(&self) -> Hash {
        Hash::of(format!("{}{}", self.signer.id(), self.text))
    }

    pub(crate) fn is_genuine(&self) -> bool {
        self.signer.verifies(PURPOSE, self.text.as_bytes(), &self.signature)
    }
}

/// Every value that any entry has given an act's field, with that entry's time. A field's latest
/// value would not do, since a later entry could then erase or replace an act.
pub(crate) fn stored_values(history: &History) -> impl Iterator<Item = (Timestamp, &Value)> {
    history.entries().iter().flat_map(|entry| {
        let acts = entry.act().fields.iter().filter(|(name, _)| name.starts_with(FIELD));
        acts.map(|(_, value)| (entry.act().at, value))
    })
}

/// Whether the case has anything for a review to show. It checks no signature.
pub fn has_acts(history: &History) -> bool {
    stored_values(history).next().is_some()
}
