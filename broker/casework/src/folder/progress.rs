//! How far a case's screening has come, for the list.

use screening::{
    findings::{Findings, ReleaseState},
    ledger::Ledger,
};
use serde::{Deserialize, Serialize};

/// How far the screening has come under the releases that are granted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Screening {
    /// There are questions to ask.
    Due,
    /// An agency's record differs from what the household declared.
    Mismatch,
    Done,
}

impl Screening {
    /// `None` while a release's state is not known, since its answers may yet come back.
    pub fn of(findings: &Findings) -> Option<Self> {
        let is_unknown = |agency: &String| {
            matches!(findings.release(agency), ReleaseState::Checking | ReleaseState::Unreachable)
        };
        if findings.case().requests.keys().any(is_unknown) {
            None
        } else if findings.has_more_to_ask() {
            Some(Self::Due)
        } else if findings.has_size_mismatch() {
            Some(Self::Mismatch)
        } else {
            Some(Self::Done)
        }
    }

    /// As near as a ledger alone can tell, without asking the agencies' frames.
    pub fn guess(ledger: &Ledger) -> Self {
        if ledger.crossings().is_empty() { Self::Due } else { Self::Done }
    }
}
