//! Case review: proposals, seconds, objections and the quorum.

#![warn(missing_docs)]

/// The team's setting for how many people must second a proposal.
pub const SECONDS_SETTING: &str = "review/seconds";
