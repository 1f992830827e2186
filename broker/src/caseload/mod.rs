//! Who has each case and what came of it, and the office's report.

mod charts;
mod duplicates;
mod filters;
mod follow_up;
mod form;
mod listed;
mod notes;
mod office;
mod reassigning;
mod report;
mod retention;

pub(crate) use duplicates::{keep_finding_duplicates, use_duplicates};
pub(crate) use filters::filters;
pub(crate) use follow_up::follow_up;
pub(crate) use listed::{due_table, duplicate_warning, follow_up_cell};
pub(crate) use office::use_office;
pub(crate) use reassigning::reassigning;
pub(crate) use report::report;
pub(crate) use retention::keep_retention;
