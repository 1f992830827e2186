//! Where a release stands for the broker: what its frame reports, and what the case itself knows.

use attest::{
    calendar::Timestamp,
    request::Request,
    watch::{Memory, ReleaseStatus, Status},
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReleaseState {
    NotRequested,
    /// There is a request, and its frame has not replied yet.
    Checking,
    Awaiting,
    Granted,
    Declined,
    NoRecord,
    Withdrawn,
    /// Withdrawn at the caseworker's desk. The agency may not know yet.
    WithdrawnHere,
    Expired,
    Unreachable,
    /// The agency's site serves a file that fails its checks.
    Invalid,
}

impl ReleaseState {
    /// What a frame's status comes to. `None` is a frame that did not reply.
    pub fn of(
        status: Option<&Status>,
        request: &Request,
        remembered: Memory,
        now: Timestamp,
    ) -> Self {
        match status.map(|status| &status.state) {
            Some(ReleaseStatus::Withdrawn) => Self::Withdrawn,
            None if remembered.latest.is_some_and(|latest| latest.withdrawn) => Self::Withdrawn,
            _ if now >= request.expires => Self::Expired,
            Some(ReleaseStatus::Awaiting) => Self::Awaiting,
            Some(ReleaseStatus::Granted { .. }) => Self::Granted,
            Some(ReleaseStatus::Declined) => Self::Declined,
            Some(ReleaseStatus::NoRecord) => Self::NoRecord,
            Some(ReleaseStatus::Expired) => Self::Expired,
            Some(ReleaseStatus::Invalid) => Self::Invalid,
            Some(ReleaseStatus::Unreachable) | None => Self::Unreachable,
        }
    }
}
