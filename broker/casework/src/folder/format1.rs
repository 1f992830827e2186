//! A folder as format 1 stored it: one record, rewritten at each change. A folder's `Serialize` and
//! `Deserialize` are this format.

use std::collections::{BTreeMap, BTreeSet};

use attest::{
    calendar::{Day, Timestamp},
    encoding::Hash,
};
use screening::{case::Case, findings::ReleaseState};
use serde::{Deserialize, Serialize};

use super::{Folder, FormRecord, Screening};
use crate::applicant::Applicant;

#[derive(Serialize, Deserialize)]
pub(super) struct FolderV1 {
    format: u32,
    applicant: Applicant,
    opened: Timestamp,
    case: Case,
    news: bool,
    head: Hash,
    seen: BTreeMap<String, (Hash, ReleaseState)>,
    checked: BTreeMap<String, Day>,
    corrected: BTreeSet<Hash>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    form_days: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forms: Option<BTreeMap<String, FormRecord>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    other_adult_changed: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    missed: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    screening: Option<Screening>,
}

/// Both directions move the same members.
macro_rules! convert {
    ($from:ty => $to:ty) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                Self {
                    format: from.format,
                    applicant: from.applicant,
                    opened: from.opened,
                    case: from.case,
                    news: from.news,
                    head: from.head,
                    seen: from.seen,
                    checked: from.checked,
                    corrected: from.corrected,
                    form_days: from.form_days,
                    forms: from.forms,
                    other_adult_changed: from.other_adult_changed,
                    missed: from.missed,
                    screening: from.screening,
                }
            }
        }
    };
}

convert!(FolderV1 => Folder);
convert!(Folder => FolderV1);
