//! What is due, the list's views, and duplicates.

use std::{cell::Cell, rc::Rc};

use attest::encoding::Hash;
use casework::{
    caseload::{FollowUp, Input, Note, Stage},
    store::CaseStore,
    summary::{Circumstances, Duplicates, Order, OwnerFilter, Search, StatusFilter, Summary, View},
};
use futures_executor::block_on;
use vault::{
    VaultError,
    records::{Batch, Record, RecordError, Records, Revision},
};

use super::{day, office_of, person};
use crate::{
    after,
    device::{Device, Disk},
    today,
};

fn due_by(device: &Device, days: i32) -> Vec<String> {
    let due = block_on(device.store.due(day(days), 10, &|_| true)).unwrap();
    due.into_iter().map(|case| case.name).collect()
}

fn due_keys(device: &Device) -> Vec<String> {
    block_on(device.disk().read_keys("due/")).unwrap()
}

#[test]
fn a_case_is_due_from_its_date_until_it_is_done_closed_or_deleted() {
    let mut dana = Device::new("Dana");
    dana.start("Later", "1/1/1980", 0);
    dana.type_in(&[(Input::Due, "6/9/2026")]);
    let id = dana.start("Sooner", "1/1/1981", -1);
    dana.type_in(&[(Input::Due, "6/1/2026")]);
    dana.type_in(&[(Input::Due, "6/3/2026")]);
    assert_eq!([1, 2, 8].map(|days| due_by(&dana, days).join(" ")), ["", "Sooner", "Sooner Later"]);
    assert!(due_keys(&dana).iter().all(|key| !key.contains(id.as_str())));

    dana.close(0);
    assert_eq!(due_by(&dana, 8), ["Later"]);
    dana.change(|folder| folder.case.closed = None);
    assert_eq!(due_by(&dana, 2), ["Sooner"]);
    dana.set(FollowUp::done());
    assert_eq!(due_keys(&dana).len(), 1);
    dana.type_in(&[(Input::Due, "6/4/2026")]);
    block_on(dana.store.delete(&id)).unwrap();
    assert_eq!((due_keys(&dana).len(), dana.listed().len()), (1, 1));
}

#[test]
fn a_merge_moves_the_date_and_deleting_a_damaged_case_leaves_no_name() {
    let (dana, lee) = Device::pair();
    dana.type_in(&[(Input::Due, "6/2/2026")]);
    lee.clock.set(after(1));
    lee.type_in(&[(Input::Due, "6/9/2026")]);
    dana.import(&lee.export());
    assert_eq!([1, 8].map(|days| due_by(&dana, days).len()), [0, 1]);
    assert_eq!(due_keys(&dana).len(), 1);

    dana.disk().records.spoil(&format!("case/{}/folder/0000000000", dana.id), VaultError::Damaged);
    block_on(dana.store.delete(&dana.id)).unwrap();
    assert!(!format!("{:?}", dana.dump()).contains("Brien"));
}

/// Counts the records and keys that are read.
#[derive(Clone)]
struct Metered(Disk, Rc<Cell<usize>>);

impl Metered {
    fn count<T>(&self, read: Vec<T>) -> Vec<T> {
        self.1.set(self.1.get() + read.len());
        read
    }
}

impl Records for Metered {
    async fn read(&self, key: &str) -> Result<Option<Record>, RecordError> {
        Ok(self.count(Vec::from_iter(self.0.read(key).await?)).pop())
    }

    async fn read_range(&self, prefix: &str, limit: u32) -> Result<Vec<Record>, RecordError> {
        Ok(self.count(self.0.read_range(prefix, limit).await?))
    }

    async fn read_keys(&self, prefix: &str) -> Result<Vec<String>, RecordError> {
        Ok(self.count(self.0.read_keys(prefix).await?))
    }

    async fn commit(&self, batch: &Batch) -> Result<Option<Revision>, RecordError> {
        self.0.commit(batch).await
    }
}

#[test]
fn listing_merging_and_deleting_read_no_more_in_a_larger_office() {
    let reads = |cases: i32| {
        let (mut dana, lee) = Device::pair();
        for number in 0..cases {
            dana.start("Someone", "1/1/1980", -number);
            dana.type_in(&[(Input::Due, &day(number - 2).to_string())]);
        }
        lee.type_in(&[(Input::Phone, "978-555-0142")]);
        let meter = Metered(dana.disk().clone(), Rc::default());
        let store = CaseStore::new(meter.clone(), || after(0), || Hash::of("random"));
        block_on(store.list(26)).unwrap();
        assert_eq!(block_on(store.due(today(), 11, &|_| true)).unwrap().len(), 3);
        block_on(store.merge(lee.copy())).unwrap();
        for _ in 0..2 {
            block_on(store.delete(&lee.id)).unwrap();
        }
        let reads = meter.1.get();
        let last = |case: &Summary| case.id == dana.id;
        assert_eq!(block_on(store.due(day(cases), 11, &last)).unwrap().len(), 1);
        reads
    };
    assert_eq!(reads(35), reads(70));
}

/// Four cases, of which the last has a summary as an earlier release stored it.
fn stocked() -> Device {
    let (mut dana, _) = Device::pair();
    let key = dana.dump().into_keys().find(|key| key.starts_with("list/")).unwrap();
    let old = include_bytes!("../../samples/summary-1.json").to_vec();
    block_on(dana.disk().commit(Batch::new().put_bytes(key, old))).unwrap();
    let apply = |dana: &Device, program: &str, stage: Stage| {
        let [chosen, applied, decided] =
            [Input::Stage, Input::Applied, Input::Decided].map(|input| input(program.into()));
        dana.type_in(&[(chosen, stage.label()), (applied, "5/1/2026"), (decided, "5/2/2026")]);
    };

    dana.start("Zoe Park", "1/1/1980", 1);
    dana.set(office_of(1).assign(person(4)));
    dana.type_in(&[(Input::Due, "5/30/2026"), (Input::Phone, "+1 (978) 5550142")]);
    dana.set(Note::add("Facing an évıction", "Lee", Hash::of("1")).unwrap());
    apply(&dana, "snap", Stage::Approved);
    dana.start("Álvaro Ruiz", "1/1/1981", 2);
    dana.set(office_of(1).assign(person(3)));
    dana.type_in(&[(Input::Due, "6/8/2026"), (Input::Email, "aruiz@example.org")]);
    dana.set(Note::add("Moved", "Sam", Hash::of("2")).unwrap());
    apply(&dana, "snap", Stage::Applied);
    apply(&dana, "wic", Stage::Approved);
    dana.start("bea Cole", "1/1/1982", 3);
    dana.set(office_of(1).assign(person(1)));
    dana.type_in(&[(Input::Due, "5/1/2026")]);
    dana.close(3);
    dana
}

#[test]
fn the_list_filters_and_sorts_by_each_part_of_the_follow_up() {
    let (cases, office, duplicates) = (stocked().listed(), office_of(1), Duplicates::default());
    let initials = |change: &dyn Fn(&mut View)| -> String {
        let mut view = View::default();
        change(&mut view);
        let found = view.apply(&cases, Circumstances::new(today(), Some(&office), &duplicates));
        found.iter().filter_map(|case| case.name.chars().next()).collect()
    };
    for (owner, found) in [
        (OwnerFilter::Anyone, "bÁZN"),
        (OwnerFilter::Person(person(2)), "Z"),
        (OwnerFilter::Person(person(3)), "Á"),
        (OwnerFilter::Nobody, "N"),
    ] {
        assert_eq!(initials(&|view| view.owner = owner), found, "{owner:?}");
    }
    let statuses = StatusFilter::ALL.iter().map(|it| initials(&|view| view.status = *it));
    assert_eq!(statuses.collect::<Vec<_>>(), ["bÁZN", "ÁZN", "b", "Z", "ÁZ", "N", "N", ""]);
    let orders = Order::ALL.iter().map(|it| initials(&|view| view.order = *it));
    assert_eq!(
        orders.collect::<Vec<_>>(),
        ["bÁZN", "NZÁb", "ZÁbN", "ÁbNZ", "bZÁN", "ÁZbN", "ÁZbN"]
    );
    for (program, stage, found) in [
        (None, Some(Stage::Approved), "ÁZ"),
        (Some("snap"), Some(Stage::Approved), "Z"),
        (Some("wic"), None, "Á"),
    ] {
        let choose = |view: &mut View| {
            view.program = program.map(Into::into);
            view.stage = stage;
        };
        assert_eq!(initials(&choose), found);
    }
    assert_eq!(initials(&|view| view.noted = "EVICT fac".into()), "Z");
    let masked = |view: &mut View| {
        view.noted = "evict".into();
        view.order = Order::Name;
        *view = view.clone().masked();
    };
    assert_eq!(initials(&masked), "bÁZN");
}

#[test]
fn a_search_finds_a_phone_number_however_it_is_typed_and_an_email() {
    let cases = stocked().listed();
    for (typed, name) in [
        ("978-555-0142", "Zoe Park"),
        ("9785550142", "Zoe Park"),
        ("555 0142", "Zoe Park"),
        ("aruiz@example.org", "Álvaro Ruiz"),
    ] {
        let search = Search::new(typed);
        let found = cases.iter().filter(|case| search.finds(case));
        assert_eq!(found.map(|case| &case.name[..]).collect::<Vec<_>>(), [name], "{typed}");
        assert!(!cases.iter().any(|case| search.finds_by_number(case)), "{typed}");
    }
}

#[test]
fn cases_that_two_colleagues_started_for_one_person_are_duplicates_until_one_is_closed() {
    let (mut dana, mut lee) = (Device::new("Dana"), Device::new("Lee"));
    let namesake = dana.start("Rosa Muñoz", "1/1/1960", -300);
    let same_birthday = dana.start("Ana Ruiz", "3/27/1985", -200);
    let mine = dana.start("Rosa Muñoz", "3/27/1985", -100);
    lee.clock.set(after(1));
    let theirs = lee.start("MUNOZ, Rosita", "3/27/1985", 0);
    dana.import(&lee.export());
    let found = block_on(dana.store.duplicates()).unwrap();
    assert_eq!(
        [&mine, &theirs, &namesake, &same_birthday].map(|id| found.of(id)),
        [Some(&theirs), Some(&mine), None, None]
    );
    dana.close(1);
    assert_eq!(block_on(dana.store.duplicates()).unwrap(), Duplicates::default());
}
