//! The names of the caseload's fields in a case's history. Stored histories depend on them, so a
//! value in a later format takes a new name.

use serde::{Deserialize, Serialize};
use sync::MemberId;

/// A [`StoredOwner`].
pub(crate) const OWNER: &str = "owner";
pub(crate) const PHONE: &str = "phone";
pub(crate) const EMAIL: &str = "email";
pub(crate) const HOW_TO_REACH: &str = "how_to_reach";
/// The day of the next follow-up.
pub(crate) const DUE: &str = "follow_up_on";
pub(crate) const REASON: &str = "follow_up_about";
/// `application/<program>`
pub(crate) const APPLICATION: &str = "application";
/// `case_note/<random id>`, a [`StoredNote`]. With a field each, two notes never conflict.
pub(crate) const NOTE: &str = "case_note";

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredOwner {
    pub member: MemberId,
    /// As the roster had it, for the history's wording. A lone user may have none.
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredNote {
    pub text: String,
    pub by: String,
}
