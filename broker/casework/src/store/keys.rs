//! The names of the records. They are stored in the clear, so they say nothing about anyone.
//!
//! | Key | Record |
//! |---|---|
//! | `case/<id>/folder` | The head. Every write to a case requires its revision. |
//! | `case/<id>/folder/<number>` | One entry of the history. |
//! | `case/<id>/ledger/<number>` | One entry of the ledger's chain in slot 0. |
//! | `case/<id>/ledger/<slot>/<number>` | One entry of another chain. |
//! | `blob/<id>/<name>/<number>` | One chunk of a blob. |
//! | `blob/<id>/<name>/whole` | How many chunks the blob has. It is written last. |
//! | `local/<id>/<name>` | Unfinished work on the case, which stays on this device. |
//! | `list/<age>/<id>` | The summary, newest first, so a page of the list reads only that page. |
//! | `news/<id>` | The summary again, while the case has news. |
//! | `due/<day>/<token>` | The summary again, while the case is open and has a follow-up date. The token hides which case. |
//! | `withdrawals/<hash of the id>` | The withdrawals of a case that was deleted. |
//! | `outgoing/<id>` | That the case has something to send, and its withdrawals among that. |
//! | `office-keys` | The keys with which the office signs requests. |
//! | `offer/<agency>` | What the agency's site last offered to take. |
//! | `device` | This browser profile's random id. |
//! | `draft` | The form of a new case that is still being typed. |
//! | `settings` | The caseworker's settings. |
//! | `team/…` | What the `sync` crate keeps. |

use attest::{calendar::Timestamp, encoding::Hash, request::CaseId};

pub(super) const DEVICE: &str = "device";
pub(super) const DRAFT: &str = "draft";
pub(super) const SETTINGS: &str = "settings";
pub(super) const LIST: &str = "list/";
pub(super) const NEWS: &str = "news/";
pub(super) const OUTGOING: &str = "outgoing/";
pub(super) const OFFICE_KEYS: &str = "office-keys";

pub(super) fn case(id: &CaseId) -> String {
    format!("case/{id}/")
}

/// As a prefix, this covers the history too.
pub(super) fn head(id: &CaseId) -> String {
    format!("case/{id}/folder")
}

pub(super) fn history_entry(id: &CaseId, number: usize) -> String {
    format!("case/{id}/folder/{number:010}")
}

pub(super) fn ledger(id: &CaseId) -> String {
    format!("case/{id}/ledger/")
}

pub(super) fn ledger_entry(id: &CaseId, slot: usize, number: u32) -> String {
    match slot {
        0 => format!("case/{id}/ledger/{number:010}"),
        _ => format!("case/{id}/ledger/{slot}/{number:010}"),
    }
}

/// What a record under [`case`] holds.
pub(super) enum CaseRecord {
    Head,
    HistoryEntry,
    LedgerEntry { slot: usize },
}

impl CaseRecord {
    pub(super) fn of(key: &str) -> Option<Self> {
        match key.split('/').skip(2).collect::<Vec<_>>()[..] {
            ["folder"] => Some(Self::Head),
            ["folder", _] => Some(Self::HistoryEntry),
            ["ledger", _] => Some(Self::LedgerEntry { slot: 0 }),
            ["ledger", slot, _] => Some(Self::LedgerEntry { slot: slot.parse().ok()? }),
            _ => None,
        }
    }
}

pub(super) fn blobs(id: &CaseId) -> String {
    format!("blob/{id}/")
}

pub(super) fn local(id: &CaseId) -> String {
    format!("local/{id}/")
}

pub(super) fn list_entry(id: &CaseId, opened: Timestamp) -> String {
    format!("{LIST}{:012}/{id}", 999_999_999_999 - opened.unix())
}

pub(super) fn news(id: &CaseId) -> String {
    format!("{NEWS}{id}")
}

pub(super) fn outgoing(id: &CaseId) -> String {
    format!("{OUTGOING}{id}")
}

pub(super) fn offer(agency: &str) -> String {
    format!("offer/{agency}")
}

/// The case that a key under [`LIST`], [`NEWS`] or [`OUTGOING`] is for.
pub(super) fn listed_id(key: &str) -> Option<CaseId> {
    key.rsplit('/').next()?.parse().ok()
}

pub(super) fn withdrawals(id: &CaseId) -> String {
    format!("withdrawals/{}", Hash::of(id.as_str()))
}
