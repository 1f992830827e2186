//! Owners, follow-ups, the list's views, retention and the report.

mod editing;
mod listing;
mod report;

use attest::{calendar::Day, request::CaseId};
use casework::{
    caseload::{Edits, FollowUp, Input, Office, Owner, RETENTION_SETTING, Retention},
    folder::Folder,
    history::Fields,
    intake::Field,
    summary::Summary,
};
use futures_executor::block_on;
use screening::ledger::Actor;
use sync::{Identity, MemberId, Role, Roster};
use vault::VaultError;

use crate::{after, book, device::Device, draft, rng, today};

fn day(days: i32) -> Day {
    today().plus_days(days).unwrap()
}

fn computer(number: u64) -> Identity {
    Identity::generate(&mut rng(number))
}

/// Dana supervises. Lee has two computers, and Sam has left.
fn roster() -> Roster {
    let mut roster = Roster::alone(computer(1).card(), "Dana");
    roster.admit(computer(2).card(), "Lee", Role::Member).unwrap();
    roster.admit(computer(3).card(), "Sam", Role::Member).unwrap();
    roster.admit_computer(computer(4).card(), computer(2).id()).unwrap();
    roster.remove(computer(3).id());
    roster
}

fn office_of(number: u64) -> Office {
    Office::new(roster(), computer(number).id())
}

fn person(number: u64) -> MemberId {
    computer(number).id()
}

impl Device {
    /// Starts a case `days` from today, and has this device's other methods go by it.
    fn start(&mut self, name: &str, born: &str, days: i32) -> CaseId {
        let typed = draft(&[(Field::Name, name), (Field::BirthDate, born)]);
        let intake = typed.read(&book().pack, today()).unwrap();
        let seed = u64::try_from(self.now().unix()).unwrap();
        let folder = Folder::start(intake, &book(), after(days), &mut rng(seed)).unwrap();
        self.id = folder.case.id.clone();
        block_on(self.store.add(folder)).unwrap();
        self.id.clone()
    }

    fn set(&self, fields: Fields) {
        block_on(self.writer().set_fields(Actor::Caseworker, fields)).unwrap();
    }

    fn follow_up(&self) -> FollowUp {
        FollowUp::of(&self.writer().history())
    }

    fn type_in(&self, typed: &[(Input, &str)]) {
        let (case, mut edits) = (self.follow_up(), Edits::default());
        for (input, text) in typed {
            edits.set(input.clone(), (*text).to_owned(), &case);
        }
        self.set(edits.fields(&case, self.now().day()).unwrap());
    }

    fn close(&self, days: i32) {
        self.change(|folder| folder.case.closed = Some(after(days)));
    }

    fn listed(&self) -> Vec<Summary> {
        block_on(self.store.list(u32::MAX)).unwrap().cases
    }
}

#[test]
fn an_owner_is_a_person_whichever_computer_they_use() {
    let (dana, _) = Device::pair();
    let owner = |office: &Office| office.owner(&dana.follow_up()).label();
    let falls_to = || [1, 2, 4].map(|it| office_of(it).falls_to_me(&dana.follow_up()));
    assert_eq!((owner(&office_of(1)), falls_to()), ("Nobody".into(), [true; 3]));

    let laptop = office_of(4);
    dana.set(laptop.assign(laptop.my_person()));
    assert_eq!((owner(&office_of(1)), falls_to()), ("Lee".into(), [false, true, true]));
    let mut replaced = roster();
    replaced.remove(person(2));
    assert_eq!(owner(&Office::new(replaced, person(1))), "Lee");

    dana.set(office_of(1).assign(person(3)));
    assert_eq!((owner(&office_of(1)), falls_to()), ("Sam (has left)".into(), [true; 3]));
    let elsewhere = Office::new(Roster::alone(computer(9).card(), ""), person(9));
    assert_eq!(elsewhere.owner(&dana.follow_up()), Owner::Nobody);
}

#[test]
fn a_lone_user_supervises_and_has_no_colleagues_even_with_two_computers() {
    let mut roster = Roster::alone(computer(1).card(), "Dana");
    roster.admit_computer(computer(2).card(), person(1)).unwrap();
    let lone = Office::new(roster, person(2));
    assert!(lone.is_supervisor() && !lone.has_colleagues());
    assert!(!office_of(2).is_supervisor() && office_of(2).has_colleagues());
}

fn keeping(days: Option<u32>) -> Option<Retention> {
    let mut roster = roster();
    roster.set(RETENTION_SETTING, days);
    Office::new(roster, person(1)).retention()
}

/// Sweeps on the day that is `days` from today, and gives the names that are left.
fn sweep(device: &Device, days: i32) -> Vec<String> {
    let rule = keeping(Some(30)).unwrap();
    device.clock.set(after(days));
    for id in block_on(device.store.past_retention(rule)).unwrap() {
        block_on(device.store.delete_if_past_retention(&id, rule)).ok();
    }
    device.listed().into_iter().map(|case| case.name).collect()
}

#[test]
fn only_a_case_that_has_been_closed_for_the_whole_time_is_deleted() {
    assert_eq!([None, Some(0)].map(keeping), [None; 2]);
    let mut dana = Device::new("Dana");
    dana.start("Open", "1/1/1980", -400);
    dana.start("Reopened", "1/1/1981", -399);
    dana.close(-398);
    dana.change(|folder| folder.case.closed = None);
    let closed = dana.start("Closed", "1/1/1982", -398);
    dana.type_in(&[(Input::Due, "6/2/2026")]);
    dana.close(1);
    assert_eq!(sweep(&dana, 30), ["Closed", "Reopened", "Open"]);
    assert_eq!(sweep(&dana, 31), ["Reopened", "Open"]);
    assert!(!format!("{:?}", dana.dump()).contains(closed.as_str()));
}

#[test]
fn a_case_that_a_colleague_reopened_meanwhile_is_kept() {
    let (dana, lee) = Device::pair();
    dana.close(0);
    lee.import(&dana.export());
    lee.change(|folder| folder.case.closed = None);
    dana.clock.set(after(1));
    dana.close(1);
    dana.import(&lee.export());
    assert!(dana.folder().case.closed.is_some(), "the later value is the one in use");
    assert_eq!(sweep(&dana, 100).len(), 1);
}

#[test]
fn a_damaged_case_is_never_deleted_by_retention() {
    let (dana, _) = Device::pair();
    dana.close(0);
    dana.withdraw("health");
    dana.disk().records.spoil(&format!("case/{}/folder/0000000002", dana.id), VaultError::Damaged);
    assert_eq!(sweep(&dana, 100).len(), 1);
}
