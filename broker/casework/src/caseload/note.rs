//! What caseworkers write down for themselves and each other.

use attest::{calendar::Timestamp, encoding::Hash};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    InputError,
    fields::{NOTE, StoredNote},
};
use crate::{
    fields::values::split,
    history::{Fields, History},
};

/// In characters.
const LONGEST: usize = 5000;

/// One note on a case. It can be removed, and never changed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// It may have several lines.
    pub text: String,
    /// The writer's name, which a lone user may not have given.
    pub by: String,
    /// By the writer's clock.
    pub at: Timestamp,
    field: String,
}

impl Note {
    /// A case's notes, oldest first.
    pub fn all(history: &History) -> Vec<Self> {
        let mut notes: Vec<Self> = Vec::new();
        for act in history.acts() {
            for (field, value) in act.fields.iter().filter(|(name, _)| split(name).0 == NOTE) {
                notes.retain(|note| note.field != *field);
                if let Ok(StoredNote { text, by }) = StoredNote::deserialize(value) {
                    notes.push(Self { text, by, at: act.at, field: field.clone() });
                }
            }
        }
        notes
    }

    /// The change that adds a note. `id` must be random.
    pub fn add(typed: &str, by: &str, id: Hash) -> Result<Fields, InputError> {
        let text = typed.trim();
        if text.is_empty() {
            return Err(InputError::EmptyNote);
        }
        if text.chars().count() > LONGEST {
            return Err(InputError::LongNote(LONGEST));
        }
        let note = StoredNote { text: text.to_owned(), by: by.to_owned() };
        Ok(Fields::from([(format!("{NOTE}/{id}"), json!(note))]))
    }

    /// The change that removes this note. The history keeps its words.
    pub fn remove(&self) -> Fields {
        Fields::from([(self.field.clone(), Value::Null)])
    }
}
