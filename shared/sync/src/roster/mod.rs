//! Who is in a team, as its members see it.

mod signed;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use signed::{Opened, Seating, Standing};

use crate::{Card, MemberId, SyncError};

/// How many computers a team can have at once.
const MOST_MEMBERS: usize = 200;
const LONGEST_NAME: usize = 80;

/// One person, who may have several computers. It is the id of the first that was admitted.
pub type PersonId = MemberId;

/// What a member may do beyond sharing work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// Nothing more.
    Member,
    /// Changes the roster, with the team's settings.
    Supervisor,
}

/// One computer of one person.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// The id of `card`.
    pub id: MemberId,
    /// Its public keys.
    pub card: Card,
    /// The person's name, as a supervisor admitted it.
    pub name: String,
    /// The same for all of that person's computers.
    pub person: PersonId,
    /// What it may do.
    pub role: Role,
    /// It is listed only so that what it signed earlier can be checked.
    pub is_removed: bool,
}

/// One version of a team's membership and settings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roster {
    number: u32,
    members: Vec<Member>,
    settings: BTreeMap<String, u32>,
}

impl Roster {
    /// A team of one.
    pub fn alone(card: Card, name: &str) -> Self {
        let (id, name) = (card.id(), name.trim().to_owned());
        let member =
            Member { id, card, name, person: id, role: Role::Supervisor, is_removed: false };
        Self { number: 0, members: vec![member], settings: BTreeMap::new() }
    }

    /// How many rosters came before this one.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Every computer that is or was in the team, in the order of admission.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The computer with this id, even if it has been removed.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Each person who is in the team now, once, as the first computer that they still have.
    pub fn people(&self) -> Vec<&Member> {
        let mut people: Vec<&Member> = Vec::new();
        for member in self.current() {
            if people.iter().all(|known| known.person != member.person) {
                people.push(member);
            }
        }
        people
    }

    /// Whether this computer is in the team now, as a supervisor.
    pub fn is_supervisor(&self, id: MemberId) -> bool {
        self.current().any(|member| member.id == id && member.role == Role::Supervisor)
    }

    /// A number that a supervisor has set for the whole team.
    pub fn setting(&self, name: &str) -> Option<u32> {
        self.settings.get(name).copied()
    }

    /// `None` goes back to the default.
    pub fn set(&mut self, name: &str, value: Option<u32>) {
        match value {
            Some(value) => self.settings.insert(name.to_owned(), value),
            None => self.settings.remove(name),
        };
    }

    /// Adds a new person.
    pub fn admit(&mut self, card: Card, name: &str, role: Role) -> Result<(), SyncError> {
        self.add(card, checked_name(name)?.to_owned(), card.id(), role)
    }

    /// Adds another computer of someone who is or was in the team. It has their name and role.
    pub fn admit_computer(&mut self, card: Card, person: PersonId) -> Result<(), SyncError> {
        let known = self.members.iter().rfind(|member| member.person == person);
        let known = known.ok_or(SyncError::Roster("That person is not in the team."))?;
        self.add(card, known.name.clone(), person, known.role)
    }

    fn add(
        &mut self,
        card: Card,
        name: String,
        person: PersonId,
        role: Role,
    ) -> Result<(), SyncError> {
        let refusal = match self.member(card.id()) {
            Some(known) if known.is_removed => {
                "That computer was removed. It must leave the team, and answer a new invitation."
            }
            Some(_) => "That computer is in the team already.",
            None if self.current().count() >= MOST_MEMBERS => {
                "A team can have 200 computers at most. Remove one that is no longer used."
            }
            None => {
                let id = card.id();
                self.members.push(Member { id, card, name, person, role, is_removed: false });
                return Ok(());
            }
        };
        Err(SyncError::Roster(refusal))
    }

    /// Removes one computer.
    pub fn remove(&mut self, id: MemberId) {
        for member in self.members.iter_mut().filter(|member| member.id == id) {
            member.is_removed = true;
        }
    }

    /// Gives all of a person's computers this role.
    pub fn set_role(&mut self, person: PersonId, role: Role) {
        for member in self.members.iter_mut().filter(|member| member.person == person) {
            member.role = role;
        }
    }

    pub(crate) fn current(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.is_removed)
    }

    pub(crate) fn supervisors(&self) -> usize {
        self.current().filter(|member| member.role == Role::Supervisor).count()
    }
}

pub(crate) fn checked_name(name: &str) -> Result<&str, SyncError> {
    match name.trim() {
        "" => Err(SyncError::Input("Type the name that colleagues will see.")),
        name if name.chars().count() > LONGEST_NAME => {
            Err(SyncError::Input("A name can have 80 characters at most."))
        }
        name => Ok(name),
    }
}
