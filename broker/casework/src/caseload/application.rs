//! Whether the household applied for a program, and what came of it.

use std::fmt;

use attest::{calendar::Day, text::Language::En};
use serde::{Deserialize, Serialize};

use crate::phrase::long_date;

/// Where an application stands, as the household or the program told the caseworker.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// The program has yet to decide.
    Applied,
    /// The program has put the household on a waiting list.
    Waitlisted,
    /// The program said yes.
    Approved,
    /// The program said no.
    Denied,
    /// The household applied, and did not go through with it.
    Abandoned,
    /// The household chose not to apply.
    NotApplying,
}

/// One program's application. It is one field, so a stage never merges with another's dates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Application {
    /// Where it stands.
    pub stage: Stage,
    /// When the household applied, if it [has](Stage::has_applied).
    pub applied: Option<Day>,
    /// When the program decided, if it [has](Stage::is_decided).
    pub decided: Option<Day>,
}

impl Stage {
    /// In the order in which they are offered.
    pub const ALL: &[Self] = &[
        Self::Applied,
        Self::Waitlisted,
        Self::Approved,
        Self::Denied,
        Self::Abandoned,
        Self::NotApplying,
    ];

    /// "Applied, awaiting a decision"
    pub fn label(self) -> &'static str {
        match self {
            Self::Applied => "Applied, awaiting a decision",
            Self::Waitlisted => "On a waiting list",
            Self::Approved => "Approved",
            Self::Denied => "Denied",
            Self::Abandoned => "Applied, then gave up",
            Self::NotApplying => "Chose not to apply",
        }
    }

    /// Whether an application was made.
    pub fn has_applied(self) -> bool {
        self != Self::NotApplying
    }

    /// Whether the program has said yes or no.
    pub fn is_decided(self) -> bool {
        matches!(self, Self::Approved | Self::Denied)
    }
}

/// "Approved (applied June 1, 2026, decided June 9, 2026)"
impl fmt::Display for Application {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.stage.label())?;
        let Some(applied) = self.applied else { return Ok(()) };
        write!(f, " (applied {}", long_date(applied, En))?;
        if let Some(decided) = self.decided {
            write!(f, ", decided {}", long_date(decided, En))?;
        }
        f.write_str(")")
    }
}
