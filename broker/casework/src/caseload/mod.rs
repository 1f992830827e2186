//! Who has a case, how to reach the household, and what came of it.

/// The team's setting for how many days a closed case is kept.
pub const RETENTION_SETTING: &str = "caseload/days-kept";
