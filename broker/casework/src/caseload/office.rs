//! The roster as the caseload needs it: who owns a case, and who may hand it on.

use serde_json::json;
use sync::{Member, MemberId, Membership, Overview, PersonId, Roster};

use super::{
    FollowUp, RETENTION_SETTING, Retention,
    fields::{OWNER, StoredOwner},
};
use crate::history::Fields;

/// An office as one of its computers sees it. A lone user's has only that user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Office {
    roster: Roster,
    me: MemberId,
}

/// Whose a case is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner<'a> {
    /// Someone who is in the office.
    Present(&'a Member),
    /// Someone who has no computer in the office any more.
    Departed(&'a Member),
    /// The case was never given an owner, or came from another office.
    Nobody,
}

impl Office {
    /// The office of the computer `me`.
    pub fn new(roster: Roster, me: MemberId) -> Self {
        Self { roster, me }
    }

    /// The office that a page is in.
    pub fn of(overview: &Overview) -> Self {
        let mut roster = overview.roster.clone();
        // The last roster that a removed computer can read still gives it its role.
        if overview.membership == Membership::Removed {
            roster.remove(overview.me);
        }
        Self::new(roster, overview.me)
    }

    /// Whether anyone else is or was in the office. Until then, no page speaks of owners.
    pub fn has_colleagues(&self) -> bool {
        self.roster.members().iter().any(|member| member.person != self.my_person())
    }

    /// Whether this computer may reassign cases and read the report. A lone user's may.
    pub fn is_supervisor(&self) -> bool {
        self.roster.is_supervisor(self.me)
    }

    /// The person at this computer.
    pub fn my_person(&self) -> PersonId {
        self.roster.member(self.me).map_or(self.me, |member| member.person)
    }

    /// That person's name, which a lone user may not have given.
    pub fn my_name(&self) -> &str {
        self.roster.member(self.me).map_or("", |member| &member.name)
    }

    /// Each person who is in the office, once.
    pub fn people(&self) -> Vec<&Member> {
        self.roster.people()
    }

    /// Each person who is or was in the office, once. Those who have left come last.
    pub fn owners(&self) -> Vec<Owner<'_>> {
        let firsts = self.roster.members().iter().filter(|member| member.id == member.person);
        let mut owners: Vec<_> = firsts.map(|member| self.person(member)).collect();
        owners.sort_by_key(|owner| matches!(owner, Owner::Departed(_)));
        owners
    }

    /// The person whose case it is, whichever of their computers the case names.
    pub fn owner(&self, case: &FollowUp) -> Owner<'_> {
        let member = case.owner.and_then(|id| self.roster.member(id));
        member.map_or(Owner::Nobody, |member| self.person(member))
    }

    /// Whether the case's follow-ups fall to the person at this computer. Those of a case without a
    /// present owner fall to everyone, so that none is missed.
    pub fn falls_to_me(&self, case: &FollowUp) -> bool {
        match self.owner(case) {
            Owner::Present(owner) => owner.person == self.my_person(),
            Owner::Departed(_) | Owner::Nobody => true,
        }
    }

    /// The change that gives a case to `person`.
    pub fn assign(&self, person: PersonId) -> Fields {
        let name = self.roster.member(person).map(|member| member.name.clone());
        let owner = StoredOwner { member: person, name: name.unwrap_or_default() };
        Fields::from([(OWNER.to_owned(), json!(owner))])
    }

    /// How long the office keeps closed cases. `None` is for ever.
    pub fn retention(&self) -> Option<Retention> {
        Retention::days(self.roster.setting(RETENTION_SETTING)?)
    }

    fn person<'a>(&'a self, computer: &'a Member) -> Owner<'a> {
        let mut members = self.roster.members().iter();
        let present = members.find(|it| it.person == computer.person && !it.is_removed);
        present.map_or(Owner::Departed(computer), Owner::Present)
    }
}

impl Owner<'_> {
    /// The same for all of that person's computers.
    pub fn person(self) -> Option<PersonId> {
        match self {
            Self::Present(member) | Self::Departed(member) => Some(member.person),
            Self::Nobody => None,
        }
    }

    /// "Dana", "Lee (has left)" or "Nobody".
    pub fn label(self) -> String {
        match self {
            Self::Present(member) => member.name.clone(),
            Self::Departed(member) => format!("{} (has left)", member.name),
            Self::Nobody => "Nobody".to_owned(),
        }
    }
}
