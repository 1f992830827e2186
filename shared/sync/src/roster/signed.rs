//! A roster as it is signed and sent. The host can check it, and finds no name in it.
//!
//! Rosters form a chain. The root key signs the first, and each later one is signed by the root
//! key or by a supervisor of the one before. So a removed supervisor can sign no more.

use std::collections::BTreeMap;

use attest::encoding::{Hash, random_bytes};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use super::{Member, PersonId, Role, Roster};
use crate::{
    Card, Identity, MemberId, SyncError, TeamKey,
    cipher::SharedKey,
    encoding::Bytes,
    entry::Tip,
    identity::{Signable, Signed, Wrapped},
};

const SECRETS: &str = "roster";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub number: u32,
    /// The digest of the roster before this one.
    pub previous: Hash,
    root: Card,
    key_for_root: Wrapped,
    seats: Vec<Seat>,
    /// [`Secrets`], under the team's newest key.
    secrets: Bytes,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Seat {
    card: Card,
    standing: Standing,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Standing {
    Current {
        role: Role,
        team_key: Wrapped,
    },
    /// No entry of theirs counts beyond `last`.
    Removed {
        last: Tip,
    },
}

#[derive(Clone, Serialize, Deserialize)]
struct Secrets {
    /// Keeps the host from guessing the names of items and files.
    salt: [u8; 32],
    /// Every key that the team has had, oldest first. Each removal adds one.
    keys: Vec<SharedKey>,
    /// One for each seat.
    people: Vec<(String, PersonId)>,
    settings: BTreeMap<String, u32>,
}

impl Signable for Seating {
    const PURPOSE: &str = "roster 1";
}

impl Seating {
    /// Checks that `signed` is the next roster of `team`.
    pub(crate) fn check(
        signed: &Signed<Self>,
        team: TeamKey,
        before: Option<&Signed<Self>>,
    ) -> Result<Self, SyncError> {
        let next = signed.verify()?;
        if !next.is_of(team) {
            return Err(SyncError::OtherTeam);
        }
        let is_by_root = signed.signer == next.root;
        let Some(before) = before else {
            return match next.number {
                0 if is_by_root => Ok(next),
                0 => Err(SyncError::Forged),
                _ => Err(SyncError::Dropped),
            };
        };
        let earlier = before.read_stored()?;
        if next.number > earlier.number + 1 {
            return Err(SyncError::Dropped);
        }
        if (next.number, next.previous) != (earlier.number + 1, before.digest()) {
            return Err(SyncError::Forked);
        }
        let standing = earlier.standing(signed.signer.id());
        let is_by_supervisor =
            matches!(standing, Some(Standing::Current { role: Role::Supervisor, .. }));
        let is_kept = |(old, new): (&Seat, &Seat)| {
            old.card == new.card
                && old.standing.last().is_none_or(|last| new.standing.last() == Some(last))
        };
        let keeps_seats = earlier.seats.len() <= next.seats.len()
            && earlier.seats.iter().zip(&next.seats).all(is_kept);
        ((is_by_root || is_by_supervisor) && keeps_seats).then_some(next).ok_or(SyncError::Forged)
    }

    pub(crate) fn is_of(&self, team: TeamKey) -> bool {
        TeamKey::of(&self.root) == team
    }

    pub(crate) fn standing(&self, id: MemberId) -> Option<&Standing> {
        self.seats.iter().find(|seat| seat.card.id() == id).map(|seat| &seat.standing)
    }

    /// Whether `card` is of a current member, or is the root key.
    pub(crate) fn admits(&self, card: &Card) -> bool {
        self.wrapped_for(card).is_some()
    }

    /// Whether an entry with this number, by this author, counts.
    pub(crate) fn counts(&self, author: MemberId, number: u64) -> bool {
        self.standing(author).is_some_and(|it| it.last().is_none_or(|last| number <= last.number))
    }

    /// Each removed member, with the last of their entries that counts.
    pub(crate) fn removed(&self) -> impl Iterator<Item = (MemberId, Tip)> {
        self.seats.iter().filter_map(|seat| Some((seat.card.id(), seat.standing.last()?)))
    }

    fn wrapped_for(&self, card: &Card) -> Option<&Wrapped> {
        match self.seats.iter().find(|seat| seat.card == *card).map(|seat| &seat.standing) {
            Some(Standing::Current { team_key, .. }) => Some(team_key),
            _ => (self.root == *card).then_some(&self.key_for_root),
        }
    }
}

impl Standing {
    pub(crate) fn last(&self) -> Option<Tip> {
        if let Self::Removed { last } = self { Some(*last) } else { None }
    }
}

/// A roster with its secrets, as a current member has it.
pub(crate) struct Opened {
    pub roster: Roster,
    pub seating: Seating,
    pub digest: Hash,
    secrets: Secrets,
}

impl Opened {
    pub(crate) fn of(signed: &Signed<Seating>, identity: &Identity) -> Result<Self, SyncError> {
        let seating = signed.read_stored()?;
        let Some(wrapped) = seating.wrapped_for(&identity.card()) else {
            let was_member = seating.standing(identity.id()).is_some();
            return Err(if was_member { SyncError::Removed } else { SyncError::NotAdmitted });
        };
        let secrets: Secrets = identity.unwrap_key(wrapped)?.open(SECRETS, &seating.secrets)?;
        if secrets.keys.is_empty() || secrets.people.len() != seating.seats.len() {
            return Err(SyncError::Damaged);
        }
        let member = |(Seat { card, standing }, (name, person)): (&Seat, &(String, PersonId))| {
            let (role, is_removed) = match standing {
                Standing::Current { role, .. } => (*role, false),
                Standing::Removed { .. } => (Role::Member, true),
            };
            let name = name.clone();
            Member { id: card.id(), card: *card, name, person: *person, role, is_removed }
        };
        let members = seating.seats.iter().zip(&secrets.people).map(member).collect();
        let roster = Roster { number: seating.number, members, settings: secrets.settings.clone() };
        Ok(Self { roster, seating, digest: signed.digest(), secrets })
    }

    /// Signs a team's first roster.
    pub(crate) fn first(
        roster: &Roster,
        root: &Identity,
        rng: &mut impl CryptoRng,
    ) -> Result<Signed<Seating>, SyncError> {
        let draft = Draft {
            number: 0,
            previous: Hash::default(),
            root: root.card(),
            salt: random_bytes(rng),
            keys: vec![SharedKey::generate(rng)],
        };
        draft.sign(roster, &|_| Tip::default(), root, rng)
    }

    /// Signs `roster` as the one after this. `tips` has the latest entry of each member.
    pub(crate) fn next(
        &self,
        roster: &Roster,
        tips: &BTreeMap<MemberId, Tip>,
        signer: &Identity,
        rng: &mut impl CryptoRng,
    ) -> Result<Signed<Seating>, SyncError> {
        let mut keys = self.secrets.keys.clone();
        if self.roster.current().any(|it| roster.member(it.id).is_none_or(|it| it.is_removed)) {
            keys.push(SharedKey::generate(rng));
        }
        let draft = Draft {
            number: self.seating.number + 1,
            previous: self.digest,
            root: self.seating.root,
            salt: self.secrets.salt,
            keys,
        };
        let last = |id| {
            let fixed = self.seating.standing(id).and_then(Standing::last);
            fixed.or(tips.get(&id).copied()).unwrap_or_default()
        };
        draft.sign(roster, &last, signer, rng)
    }

    /// The newest team key, and its number.
    pub(crate) fn newest_key(&self) -> (usize, &SharedKey) {
        let number = self.secrets.keys.len() - 1;
        (number, &self.secrets.keys[number])
    }

    /// A key that this roster lacks is from a later roster, which was not delivered.
    pub(crate) fn key(&self, number: usize) -> Result<&SharedKey, SyncError> {
        self.secrets.keys.get(number).ok_or(SyncError::Dropped)
    }

    /// What stands for `name` at the host.
    pub(crate) fn disguise(&self, name: &str) -> Hash {
        Hash::of([&self.secrets.salt, Hash::of(name).0.as_slice()].concat())
    }
}

/// The parts of a new roster that a [`Roster`] does not have.
struct Draft {
    number: u32,
    previous: Hash,
    root: Card,
    salt: [u8; 32],
    keys: Vec<SharedKey>,
}

impl Draft {
    fn sign(
        self,
        roster: &Roster,
        last_entry: &dyn Fn(MemberId) -> Tip,
        signer: &Identity,
        rng: &mut impl CryptoRng,
    ) -> Result<Signed<Seating>, SyncError> {
        let Self { number, previous, root, salt, keys } = self;
        let key = keys[keys.len() - 1].clone();
        let mut seats = Vec::new();
        for member in &roster.members {
            let standing = if member.is_removed {
                Standing::Removed { last: last_entry(member.id) }
            } else {
                Standing::Current { role: member.role, team_key: member.card.wrap_key(&key, rng)? }
            };
            seats.push(Seat { card: member.card, standing });
        }
        let people = roster.members.iter().map(|it| (it.name.clone(), it.person)).collect();
        let secrets = Secrets { salt, keys, people, settings: roster.settings.clone() };
        let (key_for_root, secrets) = (root.wrap_key(&key, rng)?, key.seal(SECRETS, &secrets, rng));
        Ok(Signed::new(&Seating { number, previous, root, key_for_root, seats, secrets }, signer))
    }
}
