//! How many seconds a proposal needs.

use std::fmt;

use attest::text::counted;
use sync::{PersonId, Roster};

/// The team's setting for how many people must second a proposal.
pub const SECONDS_SETTING: &str = "review/seconds";
/// How many must, unless the office has set another number.
pub const DEFAULT_SECONDS: u32 = 3;

/// The votes that count on one proposal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many people second it.
    pub seconds: usize,
    /// How many object to it.
    pub objections: usize,
    /// The least number of seconds. It is 0 only if the office has nobody but the author.
    pub quorum: usize,
}

impl Tally {
    /// How many more seconds it takes to reach the quorum and outnumber any objections.
    pub fn needs(self) -> usize {
        let to_outnumber = if self.objections == 0 { 0 } else { self.objections + 1 };
        self.quorum.max(to_outnumber).saturating_sub(self.seconds)
    }
}

/// "2 seconds and 1 objection".
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let objections = counted(self.objections, "objection");
        write!(f, "{} and {objections}", counted(self.seconds, "second"))
    }
}

/// The office's number, or all of its people but the author if those are fewer.
pub(crate) fn quorum(roster: &Roster, author: Option<PersonId>) -> usize {
    let wanted = roster.setting(SECONDS_SETTING).unwrap_or(DEFAULT_SECONDS).max(1);
    let others = roster.people().into_iter().filter(|member| Some(member.person) != author);
    others.take(wanted as usize).count()
}
