//! What a desk stores about itself, beside its keys and its register.

use std::collections::BTreeSet;

use attest::{calendar::Timestamp, keys::KeyId};
use issuer::{backup::Format, extract::Mapping};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    format: Format,
    pub clerk: String,
    pub mapping: Mapping,
    /// The keys that some backup file is known to hold.
    pub backed_up_keys: BTreeSet<KeyId>,
    /// When the last backup was saved, and how many decisions it held.
    pub last_backup: Option<(Timestamp, usize)>,
}
