//! Three devices, whose clocks differ, work on one case and exchange files in any order.

use std::collections::{BTreeMap, BTreeSet};

use attest::encoding::Hash;
use casework::folder::Holder;
use futures_executor::block_on;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use screening::{
    case::{Flag, Statement},
    ledger::Actor,
};

use crate::{
    after, book,
    device::{AGENCIES, Agencies, Device, comparable},
    folder, rng,
};

#[derive(Debug, Clone)]
enum Step {
    Address(u8),
    Size(u32),
    State(usize, Option<bool>),
    Retract,
    Flag,
    ClearFlags,
    MarkSent(usize),
    Screen,
    Withdraw(usize),
    Request(usize),
    Export,
    /// Any file that any device has ever exported.
    Import(prop::sample::Index),
    /// Exports, deletes the case, and imports any file.
    DeleteAndImport(prop::sample::Index),
    Choose(prop::sample::Index),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        2 => (0..3_u8).prop_map(Step::Address),
        2 => (2..5_u32).prop_map(Step::Size),
        2 => (0..3_usize, any::<Option<bool>>()).prop_map(|(index, it)| Step::State(index, it)),
        1 => Just(Step::Retract),
        1 => Just(Step::Flag),
        1 => Just(Step::ClearFlags),
        2 => (0..3_usize).prop_map(Step::MarkSent),
        2 => Just(Step::Screen),
        2 => (0..3_usize).prop_map(Step::Withdraw),
        2 => (0..3_usize).prop_map(Step::Request),
        4 => Just(Step::Export),
        5 => any::<prop::sample::Index>().prop_map(Step::Import),
        1 => any::<prop::sample::Index>().prop_map(Step::DeleteAndImport),
        2 => any::<prop::sample::Index>().prop_map(Step::Choose),
    ]
}

/// Withdrawals, each as its agency and the number of the step that made it.
type Withdrawals = BTreeSet<(&'static str, usize)>;

/// The devices, and a model of who knew of which withdrawal that uses none of their code.
struct Office {
    devices: [Device; 3],
    agencies: Agencies,
    files: Vec<(Vec<u8>, Withdrawals)>,
    known: [Withdrawals; 3],
    /// What each request's maker knew of, by its locator.
    made_despite: BTreeMap<Hash, Withdrawals>,
    /// Every entry that any history or ledger has ever had.
    acts: BTreeSet<Hash>,
    ledger_entries: BTreeSet<Hash>,
}

impl Office {
    fn new() -> Self {
        let devices = ["Dana", "Lee", "Sam"].map(Device::new);
        devices[1].clock.set(after(0).plus_seconds(-600));
        devices[2].clock.set(after(0).plus_seconds(600));
        block_on(devices[0].store.add(folder())).unwrap();
        let first = devices[0].export();
        devices[1].import(&first);
        devices[2].import(&first);
        let mut office = Self {
            devices,
            agencies: Agencies::default(),
            files: vec![(first, Withdrawals::new())],
            known: Default::default(),
            made_despite: BTreeMap::new(),
            acts: BTreeSet::new(),
            ledger_entries: BTreeSet::new(),
        };
        office.check(0);
        office
    }

    fn take(&mut self, number: usize, at: usize, step: &Step) {
        let (device, book) = (&self.devices[at], book());
        let (now, random) = (device.now(), || rng(100 + number as u64));
        match *step {
            Step::Address(house) => {
                device.change(|it| it.applicant.address = format!("{house} Oak"));
            }
            Step::Size(size) => device.change(|folder| {
                let mut intake = folder.intake();
                intake.terms.declared.insert("household_size".into(), size);
                folder.revise(intake, &book, now, &mut random()).unwrap();
            }),
            Step::State(index, answer) => device.change(|folder| {
                let rules = folder.case.rules(&book).unwrap();
                let (agency, question) =
                    (rules.agency(index).into(), rules.question(index).clone());
                folder.case.state(Statement { agency, question, answer, disputes: false });
            }),
            Step::Retract => device.change(|folder| folder.case.statements.clear()),
            Step::Flag => device.change(|folder| {
                let note = format!("Doubt {number}");
                folder.case.flags.push(Flag { program: "snap".into(), note, at: now });
            }),
            Step::ClearFlags => device.change(|folder| folder.case.flags.clear()),
            Step::MarkSent(agency) => device.change(|it| it.set_sent(AGENCIES[agency], Some(now))),
            Step::Screen => {
                self.ledger_entries.extend(device.screen(&mut self.agencies, Actor::Caseworker));
            }
            Step::Withdraw(agency) => {
                if device.folder().case.followed(AGENCIES[agency]).is_some() {
                    device.withdraw(AGENCIES[agency]);
                    self.known[at].insert((AGENCIES[agency], number));
                }
            }
            Step::Request(agency) => device.change(|it| {
                it.request(&book, AGENCIES[agency], Holder::Applicant, now, &mut random()).unwrap();
            }),
            Step::Export => self.export(at),
            Step::Import(file) => self.import(at, file.index(self.files.len())),
            Step::DeleteAndImport(file) => {
                self.export(at);
                block_on(self.devices[at].store.delete(&self.devices[at].id)).unwrap();
                self.import(at, file.index(self.files.len()));
            }
            Step::Choose(choice) => {
                if let Some(conflict) = device.conflicts().pop() {
                    let entry = choice.get(&conflict.choices).entry;
                    block_on(device.writer().choose(&conflict.field, entry)).unwrap();
                    assert!(device.conflicts().iter().all(|other| other.field != conflict.field));
                }
            }
        }
        self.check(at);
    }

    fn export(&mut self, at: usize) {
        self.files.push((self.devices[at].export(), self.known[at].clone()));
    }

    fn import(&mut self, at: usize, file: usize) {
        self.devices[at].import(&self.files[file].0);
        self.known[at].extend(&self.files[file].1);
    }

    /// A request is withdrawn exactly if the device knows of a withdrawal that its maker did not.
    fn check(&mut self, at: usize) {
        let (device, known) = (&self.devices[at], &self.known[at]);
        self.acts.extend(device.copy().history().entries().iter().map(|entry| entry.id()));
        for (agency, requested) in device.folder().case.requests {
            let locator = requested.ticket.request.locator();
            let despite = self.made_despite.entry(locator).or_insert_with(|| known.clone());
            let is_withdrawn = known.difference(despite).any(|(from, _)| *from == agency);
            assert_eq!(requested.withdrawn_here.is_some(), is_withdrawn, "{agency}");
        }
    }

    /// Each device takes in every file, and then they pass the result round.
    fn settle(&mut self) {
        for file in 0..self.files.len() {
            self.import(file % 3, file);
        }
        for at in [0, 1, 2, 0] {
            self.export(at);
            self.import((at + 1) % 3, self.files.len() - 1);
        }
        (0..3).for_each(|at| self.check(at));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn all_reach_the_same_case_with_every_act_and_every_withdrawal(
        steps in vec((0..3_usize, step()), 5..30),
    ) {
        let mut office = Office::new();
        for (number, (at, step)) in steps.iter().enumerate() {
            office.take(number, *at, step);
        }
        office.settle();
        let [first, others @ ..] = &office.devices;
        for other in others {
            prop_assert!(other.copy() == first.copy());
            prop_assert_eq!(comparable(other.folder()), comparable(first.folder()));
            prop_assert_eq!(other.conflicts(), first.conflicts());
        }
        let copy = first.copy();
        let acts: BTreeSet<_> = copy.history().entries().iter().map(|entry| entry.id()).collect();
        let ledger: BTreeSet<_> = copy.ledger().entries().iter().map(|entry| entry.hash).collect();
        prop_assert_eq!(acts, office.acts);
        prop_assert!(ledger.is_superset(&office.ledger_entries));
        prop_assert!(copy.ledger().crossings().iter().all(|it| it.attested().is_some()));
    }
}
