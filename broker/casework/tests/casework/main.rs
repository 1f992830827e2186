//! Folders, lists, exports and wording, on the shipped rules.

#![cfg(test)]

mod archive;
mod caseload;
mod checks;
mod device;
mod documents;
mod files;
mod folder;
mod forms;
mod income;
mod intake;
mod language;
mod list;
mod merging;
mod paperless;
mod plan;
mod sharing;
mod steps;
mod storage;
mod three_devices;
mod wording;

use std::{fs, rc::Rc};

use attest::calendar::{Day, Timestamp};
use casework::{
    folder::Folder,
    intake::{Draft, Field},
};
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use screening::{
    ledger::{Entry, Event},
    rules::Rulebook,
};

fn book() -> Rc<Rulebook> {
    thread_local!(static BOOK: Rc<Rulebook> = read_book());
    BOOK.with(Rc::clone)
}

fn read_book() -> Rc<Rulebook> {
    let read = |path: &str| fs::read_to_string(format!("../../{path}")).unwrap();
    let schema = |agency| toml::from_str(&read(&format!("agencies/{agency}/schema.toml"))).unwrap();
    let pack = toml::from_str(&read("shared/packs/massachusetts.toml")).unwrap();
    Rulebook::new(pack, ["revenue", "health", "housing"].map(schema).into())
}

fn today() -> Day {
    "2026-06-01".parse().unwrap()
}

fn after(days: i32) -> Timestamp {
    today().start().plus_days(days)
}

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn size() -> Field {
    Field::Term("household_size".into())
}

/// A correct form, with `changes` typed over it.
fn draft(changes: &[(Field, &str)]) -> Draft {
    let mut draft = Draft::new(&book().pack, today());
    let usual = [
        (Field::Name, "Nguyễn O'Brien"),
        (Field::BirthDate, "3/27/1985"),
        (Field::OtherSurnames, "Muñoz"),
        (Field::Address, "12 Elm St, Lowell"),
        (size(), "3"),
    ];
    draft.typed.extend(
        usual.iter().chain(changes).map(|(field, text)| (field.clone(), (*text).to_owned())),
    );
    draft
}

fn folder() -> Folder {
    Folder::start(draft(&[]).read(&book().pack, today()).unwrap(), &book(), after(0), &mut rng(1))
        .unwrap()
}

/// Writes `event` as the workbench does.
fn log(folder: &mut Folder, entries: &mut Vec<Entry>, event: Event) {
    let entry = folder.ledger(entries.clone()).unwrap().draft(after(0), event);
    folder.note(&entry);
    entries.push(entry);
}

fn check(agency: &str) -> Event {
    Event::StatusCheck { agency: agency.into() }
}

/// Has a status check find `state`, and gives whether that was news.
fn find(
    folder: &mut Folder,
    entries: &mut Vec<Entry>,
    agency: &str,
    state: attest::watch::ReleaseStatus,
) -> bool {
    let status = attest::watch::Status { state, memory: attest::watch::Memory::default() };
    folder.observe(agency, status, after(0)).map(|event| log(folder, entries, event)).is_some()
}
