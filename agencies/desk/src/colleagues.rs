//! What to tell a clerk about colleagues' work, which depends on how it reaches this desk.

use crate::desk::DeskState;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SharedBy {
    /// The desk is in a team whose host keeps its work.
    Host,
    /// It is in a team with no host.
    TeamFile,
    /// It is in no team.
    Backup,
}

impl SharedBy {
    pub(crate) fn of(desk: &DeskState) -> Self {
        if !desk.team.is_member() {
            Self::Backup
        } else if desk.team.overview.borrow().as_ref().is_some_and(|it| it.has_host) {
            Self::Host
        } else {
            Self::TeamFile
        }
    }

    /// Follows a sentence about something that a colleague has, and this desk lacks.
    pub(crate) fn how_to_get_it(self) -> &'static str {
        match self {
            Self::Host => "It comes through the team as soon as their desk has sent it.",
            Self::TeamFile => "To get it, take in their team file under Team.",
            Self::Backup => "To get it, merge their backup or join their team.",
        }
    }

    /// Whose releases a search of the register covers.
    pub(crate) fn whose_releases(self) -> &'static str {
        match self {
            Self::Host => "The whole team's releases are here.",
            Self::TeamFile => {
                "Colleagues' releases are here once you have taken in their team files."
            }
            Self::Backup => {
                "Colleagues' releases are here once you share a team or have merged their backups."
            }
        }
    }

    /// Follows the withdrawal of a whole record, which colleagues' desks must hear of.
    pub(crate) fn after_withdrawing(self) -> &'static str {
        match self {
            Self::Host => {
                "Any release that a colleague's desk has yet to send is withdrawn when it arrives."
            }
            Self::TeamFile => {
                "Releases that only a colleague's desk knows of still answer, so swap team files now."
            }
            Self::Backup => {
                "Releases that only a colleague's desk knows of still answer, so swap backups now."
            }
        }
    }
}
