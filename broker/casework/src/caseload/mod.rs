//! Who has a case, how to reach the household, and what came of it.
//!
//! All of it is kept as fields of the case's history, so it merges as the rest of a case does. A
//! [`FollowUp`] is what those fields come to, [`Edits`] change them, and a [`Report`] counts many
//! cases.
#![warn(missing_docs)]

mod application;
mod edits;
pub(crate) mod fields;
mod follow_up;
mod note;
mod office;
mod report;
mod retention;

pub use application::{Application, Stage};
pub use edits::{Edits, Input, InputError};
pub use follow_up::FollowUp;
pub use note::Note;
pub use office::{Office, Owner};
pub use report::{AgencyFigures, Period, PeriodError, ProgramFigures, Report};
pub use retention::Retention;

/// The team's setting for how many days a closed case is kept.
pub const RETENTION_SETTING: &str = "caseload/days-kept";
