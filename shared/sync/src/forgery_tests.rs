//! What a member with a changed program could sign. The public functions refuse to make any of it.

use std::collections::BTreeMap;

use attest::encoding::Hash;
use futures_executor::block_on;
use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;

use crate::{
    Identity, Role, Roster, SyncError, TeamKey,
    encoding::Bytes,
    entry::{Delivery, Entry, Tip},
    host::MemoryHost,
    identity::Signed,
    protocol::{Request, call},
    roster::{Opened, Seating},
};

struct Office {
    root: Identity,
    supervisor: Identity,
    member: Identity,
    rosters: Vec<Signed<Seating>>,
    host: MemoryHost,
}

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(1)
}

impl Office {
    fn new() -> Self {
        let [root, supervisor, member] = [1, 2, 3].map(|seed| Identity::from([seed; 32]));
        let mut roster = Roster::alone(supervisor.card(), "Dana");
        roster.admit(member.card(), "Lee", Role::Member).expect("Lee is new");
        let first = Opened::first(&roster, &root, &mut rng()).expect("the keys are sound");
        let mut office =
            Self { root, supervisor, member, rosters: Vec::new(), host: MemoryHost::default() };
        office.add(first).expect("the root signed it");
        office
    }

    fn team(&self) -> TeamKey {
        TeamKey::of(&self.root.card())
    }

    fn next(&self, signer: &Identity, change: impl Fn(&mut Roster)) -> Signed<Seating> {
        let latest = self.rosters.last().and_then(|it| Opened::of(it, &self.root).ok());
        let latest = latest.expect("the root opens every roster");
        let mut roster = latest.roster.clone();
        change(&mut roster);
        latest.next(&roster, &BTreeMap::new(), signer, &mut rng()).expect("the keys are sound")
    }

    /// A member's check and the host's must agree.
    fn add(&mut self, roster: Signed<Seating>) -> Result<(), SyncError> {
        let checked = Seating::check(&roster, self.team(), self.rosters.last()).map(drop);
        let stored = self.send(Request::AddRosters(vec![roster.clone()]));
        assert_eq!(stored.is_ok(), checked.is_ok(), "{stored:?} at the host, {checked:?} here");
        self.rosters.extend(checked.is_ok().then_some(roster));
        checked
    }

    fn send(&self, request: Request) -> Result<(), SyncError> {
        block_on(call(&self.host, &self.root, self.team(), request)).map(drop)
    }

    fn send_entry(&self, author: &Identity, number: u64) -> Result<(), SyncError> {
        let entry = Entry {
            team: self.team(),
            number,
            previous: Hash::default(),
            follows: BTreeMap::new(),
            team_key: 0,
            new_keys: Vec::new(),
            erases: Vec::new(),
            parts: Bytes::default(),
        };
        let delivery = Delivery { entry: Signed::new(&entry, author), keys: Vec::new() };
        self.send(Request::AddEntries(vec![delivery]))
    }
}

#[test]
fn a_member_cannot_sign_a_roster_even_one_that_promotes_them() {
    let mut office = Office::new();
    let id = office.member.id();
    let promoting = office.next(&office.member, |roster| roster.set_role(id, Role::Supervisor));
    assert_eq!(office.add(promoting), Err(SyncError::Forged));
}

#[test]
fn a_removed_supervisor_can_sign_no_later_roster_and_no_rival_one() {
    let mut office = Office::new();
    let id = office.supervisor.id();
    let rival = office.next(&office.supervisor, |roster| roster.set("days", Some(1)));
    assert_eq!(office.add(office.next(&office.root, |roster| roster.remove(id))), Ok(()));
    assert_eq!(office.add(rival), Err(SyncError::Forked));
    assert_eq!(office.add(office.next(&office.supervisor, |_| ())), Err(SyncError::Forged));
}

#[test]
fn a_roster_cannot_forget_who_was_in_the_team() {
    let mut office = Office::new();
    let card = office.supervisor.card();
    let forgetting =
        office.next(&office.supervisor, |roster| *roster = Roster::alone(card, "Dana"));
    assert_eq!(office.add(forgetting), Err(SyncError::Forged));
}

#[test]
fn the_host_takes_only_a_members_next_entry() {
    let mut office = Office::new();
    let id = office.member.id();
    assert_eq!(office.send_entry(&Identity::from([9; 32]), 1), Err(SyncError::NotAdmitted));
    assert_eq!(office.send_entry(&office.supervisor, 2), Err(SyncError::Behind));
    assert_eq!(office.send_entry(&office.supervisor, 1), Ok(()));
    assert_eq!(office.add(office.next(&office.supervisor, |roster| roster.remove(id))), Ok(()));
    assert_eq!(office.send_entry(&office.member, 1), Err(SyncError::NotAdmitted));
}

#[test]
fn a_removal_cannot_cut_off_an_entry_that_the_host_has_acknowledged() {
    let office = Office::new();
    let id = office.member.id();
    let unaware = office.next(&office.supervisor, |roster| roster.remove(id));
    assert_eq!(
        unaware.read_stored().ok().and_then(|it| it.removed().next()),
        Some((id, Tip::default()))
    );
    assert_eq!(office.send_entry(&office.member, 1), Ok(()));
    assert_eq!(office.send(Request::AddRosters(vec![unaware])), Err(SyncError::Behind));
}
