//! The office, for the components that speak of owners.

use casework::caseload::Office;
use yew::prelude::*;

use crate::state::use_team;

/// `None` for a moment after unlocking.
#[hook]
pub(crate) fn use_office() -> Option<Office> {
    use_team().as_deref().map(Office::of)
}
