//! What a person has decided to remove and to keep.

use std::collections::BTreeSet;

use pagetext::Area;
use serde::{Deserialize, Serialize};

use super::Mark;
use crate::{detect::Kind, mentions::plain};

/// Why something is marked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The detector found it, here or on another page.
    Found(Kind),
    /// A person asked for this text to be removed.
    Term,
}

/// Names a mark by its value, so that a choice survives its page being read again with OCR.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MarkId {
    /// The name that its page was marked under.
    pub page: String,
    /// Why it is marked.
    pub cause: Cause,
    pub(super) value: String,
    /// How many marks like it come before it on the page.
    pub(super) repeat: usize,
}

/// By default, all personal data is removed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choices {
    removed_kinds: BTreeSet<Kind>,
    /// Whether the applicant's own name stays, although other names go.
    pub keeps_applicant: bool,
    terms: Vec<String>,
    /// What is drawn over, each with the name of its page.
    pub boxes: Vec<(String, Area)>,
    /// Marks that are decided one by one, and whether each is removed.
    exceptions: Vec<(MarkId, bool)>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            removed_kinds: Kind::ALL.into_iter().filter(|kind| kind.is_personal()).collect(),
            keeps_applicant: false,
            terms: Vec::new(),
            boxes: Vec::new(),
            exceptions: Vec::new(),
        }
    }
}

impl Choices {
    /// Whether this type is removed, apart from any mark that is decided by itself.
    pub fn removes_kind(&self, kind: Kind) -> bool {
        self.removed_kinds.contains(&kind)
    }

    /// Removes or keeps a whole type. Removing it takes in the marks that were kept one by one, but
    /// keeping it brings back none that was removed one by one.
    pub fn set_kind(&mut self, kind: Kind, is_removed: bool) {
        if is_removed {
            self.removed_kinds.insert(kind);
            self.exceptions
                .retain(|(id, is_removed)| id.cause != Cause::Found(kind) || *is_removed);
        } else {
            self.removed_kinds.remove(&kind);
        }
    }

    /// Whether this mark's words are left out.
    pub fn removes(&self, mark: &Mark) -> bool {
        self.exception(&mark.id).unwrap_or(match mark.id.cause {
            Cause::Found(kind) => {
                self.removes_kind(kind) && !(self.keeps_applicant && mark.is_applicant)
            }
            Cause::Term => true,
        })
    }

    /// Removes or keeps one mark.
    pub fn set_mark(&mut self, mark: &Mark, is_removed: bool) {
        self.exceptions.retain(|(id, _)| *id != mark.id);
        if self.removes(mark) != is_removed {
            self.exceptions.push((mark.id.clone(), is_removed));
        }
    }

    /// The texts that are removed wherever they are.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// Removes `text` wherever it is. Gives false if it has no letter or digit to go by.
    pub fn add_term(&mut self, text: &str) -> bool {
        if plain(text).is_empty() {
            return false;
        }
        self.drop_term(text);
        self.terms.push(text.split_whitespace().collect::<Vec<_>>().join(" "));
        true
    }

    /// Undoes [`Self::add_term`].
    pub fn drop_term(&mut self, text: &str) {
        let value = plain(text);
        self.terms.retain(|term| plain(term) != value);
        self.exceptions.retain(|(id, _)| id.cause != Cause::Term || id.value != value);
    }

    /// Forgets what was chosen on every page but those whose name `is_kept`.
    pub fn retain_pages(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.boxes.retain(|(page, _)| is_kept(page));
        self.exceptions.retain(|(id, _)| is_kept(&id.page));
    }

    pub(super) fn exception(&self, id: &MarkId) -> Option<bool> {
        self.exceptions.iter().find(|(it, _)| it == id).map(|(_, is_removed)| *is_removed)
    }
}

/// Leaves out the terms, which are private.
impl std::fmt::Debug for Choices {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Choices")
            .field("removed", &self.removed_kinds)
            .finish_non_exhaustive()
    }
}
