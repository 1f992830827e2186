//! The fields of a case's follow-up, in words.

use attest::{calendar::Day, text::Language::En};
use screening::rules::Rulebook;
use serde::Deserialize;
use serde_json::Value;

use super::{Described, Happening};
use crate::{
    caseload::{
        Application,
        fields::{
            APPLICATION, DUE, EMAIL, HOW_TO_REACH, NOTE, OWNER, PHONE, REASON, StoredNote,
            StoredOwner,
        },
    },
    fields::values::split,
    journal::programs,
    phrase::long_date,
};

const OWNER_LABEL: &str = "Owner";

/// `None` for a field of another kind.
pub(super) fn describe(name: &str, value: &Value, book: &Rulebook) -> Option<Described> {
    let typed = || value.as_str().map(str::to_owned);
    let (kind, program) = split(name);
    let (label, text) = match kind {
        OWNER => (OWNER_LABEL.into(), StoredOwner::deserialize(value).ok().map(owner)),
        PHONE => ("Phone".into(), typed()),
        EMAIL => ("Email".into(), typed()),
        HOW_TO_REACH => ("How to reach them".into(), typed()),
        DUE => ("Follow up on".into(), Day::deserialize(value).ok().map(|it| long_date(it, En))),
        REASON => ("Follow up about".into(), typed()),
        NOTE => ("Note".into(), StoredNote::deserialize(value).ok().map(|note| note.text)),
        APPLICATION => (
            format!("Application for {}", programs(book, &[program.to_owned()])),
            Application::deserialize(value).ok().map(|it| it.to_string()),
        ),
        _ => return None,
    };
    let is_private = text.is_some() && [PHONE, EMAIL, HOW_TO_REACH, REASON, NOTE].contains(&kind);
    let otherwise = if value.is_null() { "removed" } else { "changed" };
    Some(Described { label, value: text.unwrap_or_else(|| otherwise.into()), is_private })
}

fn owner(StoredOwner { name, .. }: StoredOwner) -> String {
    if name.is_empty() { "whoever started the case".into() } else { name }
}

impl Happening {
    /// Whether all that it did was to give the case an owner, which means nothing to a lone user.
    pub fn is_assignment(&self) -> bool {
        self.what.is_none() && self.changes.iter().all(|change| change.label == OWNER_LABEL)
    }
}
