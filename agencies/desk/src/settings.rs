//! What a desk stores about itself, beside its keys and its register.

use std::collections::BTreeSet;

use attest::{calendar::Timestamp, encoding::to_json, keys::KeyId};
use issuer::{backup::Format, extract::Mapping};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    format: Format,
    pub clerk: String,
    pub mapping: Mapping,
    /// When a clerk last changed `mapping`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mapped: Option<Timestamp>,
    /// The keys that some backup file is known to hold.
    pub backed_up_keys: BTreeSet<KeyId>,
    /// When the last backup was saved, and how many decisions it held.
    pub last_backup: Option<(Timestamp, usize)>,
}

/// The part of the settings that a team shares.
#[derive(Serialize, Deserialize)]
pub(crate) struct SharedMapping {
    format: Format,
    mapping: Mapping,
    mapped: Option<Timestamp>,
}

impl Settings {
    /// Applies `change`, and notes the time if that is a clerk's change to the mapping.
    pub(crate) fn change(&mut self, change: &dyn Fn(&mut Self), now: Timestamp) {
        let before = self.clone();
        change(self);
        if self.mapping != before.mapping && self.mapped == before.mapped {
            // It must outrank what it replaces, even if a colleague's clock is ahead.
            self.mapped =
                Some(before.mapped.map_or(now, |earlier| now.max(earlier.plus_seconds(1))));
        }
    }

    pub(crate) fn shared_mapping(self) -> Option<SharedMapping> {
        let Self { format, mapping, mapped, .. } = self;
        (mapped.is_some() || !mapping.is_empty()).then_some(SharedMapping {
            format,
            mapping,
            mapped,
        })
    }

    /// The later mapping wins. Of two that are equally late, every desk picks the same.
    pub(crate) fn merge_mapping(&mut self, theirs: &SharedMapping) {
        let rank = |mapped, mapping: &Mapping| (mapped, !mapping.is_empty(), to_json(mapping));
        if rank(theirs.mapped, &theirs.mapping) > rank(self.mapped, &self.mapping) {
            self.mapping = theirs.mapping.clone();
            self.mapped = theirs.mapped;
        }
    }
}
