//! Keeps a call that was meant for one household from reaching the next.
//!
//! Every case has tools of the same names, so an assistant cannot tell from them that the
//! caseworker has switched case.

use std::cell::Cell;

use attest::request::CaseId;

/// Saved in place of a case's id until the assistant has learnt of a switch. It matches no case, so
/// the guard still holds after a reload.
const SWITCHED: &str = "";

/// Whether the assistant can be taken to mean the open case when it names none.
pub(crate) struct CaseSwitch {
    unnoticed: Cell<bool>,
    save_note: Box<dyn Fn(&str)>,
}

impl CaseSwitch {
    /// For a first case, where there is no other that the assistant could mean.
    pub(crate) fn none() -> Self {
        Self { unnoticed: Cell::new(false), save_note: Box::new(|_| ()) }
    }

    /// `note` is what `save_note` was last given, for this case or another.
    pub(crate) fn since(note: Option<&str>, open: &CaseId, save_note: Box<dyn Fn(&str)>) -> Self {
        let unnoticed = note.is_some_and(|note| note != open.as_str());
        save_note(if unnoticed { SWITCHED } else { open.as_str() });
        Self { unnoticed: Cell::new(unnoticed), save_note }
    }

    pub(crate) fn is_unnoticed(&self) -> bool {
        self.unnoticed.get()
    }

    /// The assistant has named the open case, or been told which it is.
    pub(crate) fn notice(&self, open: &CaseId) {
        if self.unnoticed.replace(false) {
            (self.save_note)(open.as_str());
        }
    }
}
