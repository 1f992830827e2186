//! What a check of every case's releases could not find out.

use std::{collections::BTreeMap, fmt};

use attest::{request::CaseId, text::counted};

/// The gaps in one check. As text, it says either that there are none or what each one is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// By an agency's title, how many of its releases gave no state.
    pub unreached: BTreeMap<String, usize>,
    /// How many cases another tab was using.
    pub in_other_tabs: usize,
    /// The cases that could not be read or saved, each with the reason.
    pub failed: Vec<(CaseId, String)>,
}

impl CheckReport {
    /// Counts one release that the agency with this title gave no state for.
    pub fn add_unreached(&mut self, title: &str) {
        *self.unreached.entry(title.to_owned()).or_default() += 1;
    }

    /// Whether every release was checked.
    pub fn is_complete(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_complete() {
            return f.write_str("The list is up to date.");
        }
        for (title, &count) in &self.unreached {
            let releases = counted(count, "release");
            write!(f, "{title} did not reply, so {releases} could not be checked. ")?;
        }
        if self.in_other_tabs > 0 {
            let cases = counted(self.in_other_tabs, "case");
            write!(f, "{cases} could not be checked here while open in another tab. ")?;
        }
        if let Some((id, reason)) = self.failed.first() {
            match self.failed.len() - 1 {
                0 => write!(f, "Case {id} could not be checked. {reason} ")?,
                more => {
                    let others = counted(more, "other");
                    write!(f, "Case {id} and {others} could not be checked. {reason} ")?;
                }
            }
        }
        f.write_str("For these, the list shows what was last known.")
    }
}
