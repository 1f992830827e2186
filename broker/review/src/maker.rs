//! Who made an act.

use std::fmt;

use attest::calendar::Timestamp;
use sync::{Member, MemberId, PersonId};

/// The computer whose key signed an act, and whether a person or an assistant was acting there.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Maker {
    /// The id of the key.
    pub computer: MemberId,
    /// `None` if the roster has never had that key, as in a case imported from elsewhere.
    pub member: Option<Member>,
    /// What an assistant calls itself. Nothing verifies it.
    pub model: Option<String>,
    /// When the act was made, by that computer's clock.
    pub at: Timestamp,
}

impl Maker {
    /// Whose workbench it is, even if an assistant acted there.
    pub fn person(&self) -> Option<PersonId> {
        self.member.as_ref().map(|member| member.person)
    }

    /// The member of the office who made the act themselves, if one did.
    pub fn in_person(&self) -> Option<PersonId> {
        self.person().filter(|_| !self.is_assistant())
    }

    /// Whether a tool made the act.
    pub fn is_assistant(&self) -> bool {
        self.model.is_some()
    }

    /// Whether a tool of this computer made the act.
    pub fn is_assistant_at(&self, computer: MemberId) -> bool {
        self.is_assistant() && self.computer == computer
    }
}

/// "Dana", or "Assistant “Model A”, at Dana's workbench".
impl fmt::Display for Maker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.member.as_ref().map(|member| member.name.as_str());
        match (&self.model, name) {
            (None, None) => f.write_str("someone outside this office"),
            (None, Some("")) => f.write_str("the caseworker"),
            (None, Some(name)) => f.write_str(name),
            (Some(model), None) => write!(f, "Assistant “{model}”, outside this office"),
            (Some(model), Some("")) => {
                write!(f, "Assistant “{model}”, at the caseworker's workbench")
            }
            (Some(model), Some(name)) => write!(f, "Assistant “{model}”, at {name}'s workbench"),
        }
    }
}
