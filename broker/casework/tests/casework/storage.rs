//! Stored cases of each format: whole, damaged, or from a newer version.

use std::collections::BTreeMap;

use casework::{StorageError, folder::Folder, transfer::KIND};
use futures_executor::block_on;
use screening::{
    findings::ReleaseState,
    ledger::{Actor, Broken, Entry},
};
use serde_json::{Value, json};
use vault::{
    Cost, Vault, VaultError,
    records::{Batch, RecordError, Records},
};

use crate::{
    after, check,
    device::{Agencies, Device, PASSPHRASE, comparable},
    folder, log, rng,
};

/// A folder and its ledger as format 1 had them.
fn format_1(checked: &[&str]) -> (Folder, Vec<Entry>) {
    let (mut folder, mut ledger) = (folder(), Vec::new());
    folder.case.receives.insert("wic".into());
    for agency in checked {
        log(&mut folder, &mut ledger, check(agency));
    }
    (folder, ledger)
}

fn stored_in_format_1(name: &str, (folder, ledger): &(Folder, Vec<Entry>)) -> Device {
    let (device, mut batch) = (Device::new(name), Batch::new());
    batch.put(format!("case/{}/folder", device.id), folder);
    for entry in ledger {
        batch.put(format!("case/{}/ledger/{:010}", device.id, entry.number), entry);
    }
    block_on(device.disk().commit(&batch)).unwrap();
    device
}

fn rewrite(device: &Device, key: &str, change: impl FnOnce(&mut Value)) {
    let mut record = serde_json::from_str(&device.dump()[key]).unwrap();
    change(&mut record);
    block_on(device.disk().commit(Batch::new().put(key, &record))).unwrap();
}

fn open_error(device: &Device) -> StorageError {
    block_on(device.store.open(&device.id)).map(drop).unwrap_err()
}

#[test]
fn a_crash_at_any_point_of_a_migration_loses_nothing() {
    let case = format_1(&["health", "revenue"]);
    let head = format!("case/{}/folder", case.0.case.id);
    let mut formats = Vec::new();
    for commits in 0..4 {
        let device = stored_in_format_1("Dana", &case);
        device.disk().commits_left.set(Some(commits));
        let writer = device.writer();
        block_on(writer.take_over()).ok();
        let edited = block_on(writer.change(&|it| it.applicant.address = "9 Oak St".into()));
        device.disk().commits_left.set(None);

        let mut expected = case.0.clone();
        if edited.is_ok() {
            expected.applicant.address = "9 Oak St".into();
        }
        assert_eq!(comparable(device.folder()), comparable(expected), "after {commits} commits");
        assert_eq!(device.copy().ledger().entries(), case.1);
        let stored: Value = serde_json::from_str(&device.dump()[&head]).unwrap();
        formats.push((stored["format"].clone(), edited.is_ok()));
    }
    assert_eq!((&formats[0], &formats[3]), (&(json!(1), false), &(json!(2), true)));
}

#[test]
fn a_format_1_ledger_goes_on_as_the_first_chain() {
    let case = format_1(&["health"]);
    let device = stored_in_format_1("Dana", &case);
    device.screen(&mut Agencies::default(), Actor::Caseworker);
    let [chain] = &device.copy().ledger().chains()[..] else { panic!("there is one chain") };
    assert!(chain.name().is_none() && chain.entries().starts_with(&case.1));
    assert!(chain.entries().len() > 1);
}

#[test]
fn format_1_copies_that_had_parted_merge_with_both_ledgers_and_the_withdrawal() {
    let (mut mine, mut theirs) =
        (format_1(&["health", "housing"]), format_1(&["health", "revenue"]));
    mine.0.case.requests.get_mut("health").unwrap().withdrawn_here = Some(after(0));
    theirs.0.case.receives.insert("snap".into());
    let (dana, lee) = (stored_in_format_1("Dana", &mine), stored_in_format_1("Lee", &theirs));
    lee.import(&dana.export());
    let folder = lee.folder();
    assert_eq!(folder.last_seen("health"), ReleaseState::WithdrawnHere);
    assert_eq!(folder.case.receives.len(), 2);
    assert_eq!(lee.copy().ledger().entries().len(), 3, "the shared entry counts once");
    assert_eq!(lee.conflicts(), []);
}

#[test]
fn a_format_1_backup_of_a_migrated_case_brings_nothing_back() {
    let (folder, ledger) = format_1(&["health"]);
    let contents =
        json!({"format": 1, "settings": null, "cases": [{"folder": folder, "ledger": ledger}]});
    let vault = Vault::create(PASSPHRASE, Cost::TRIVIAL, &mut rng(1)).unwrap();
    let backup = vault.seal_file(KIND, contents.to_string().as_bytes(), &mut rng(2));
    let device = stored_in_format_1("Dana", &(folder, ledger));
    device.change(|folder| _ = folder.case.receives.remove(&"wic".into()));
    assert_eq!(device.import(backup.as_bytes()).unchanged, 1);
    assert!(device.folder().case.receives.is_empty());
}

#[test]
fn a_stored_case_of_format_2_still_opens() {
    let records: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../samples/records-2.json")).unwrap();
    let (device, mut batch) = (Device::new("Sam"), Batch::new());
    for (key, text) in records {
        batch.put_bytes(key, text.into_bytes());
    }
    block_on(device.disk().commit(&batch)).unwrap();
    crate::files::assert_is_the_sample(&device);
}

#[test]
fn a_case_from_a_newer_version_is_left_alone_even_by_a_backup() {
    let head = format!("case/{}/folder", folder().case.id);
    let entry = format!("{head}/0000000000");
    let changes: [&dyn Fn(&Device); 4] = [
        &|device| rewrite(device, &head, |head| head["format"] = 3.into()),
        &|device| rewrite(device, &head, |head| *head = json!({"layout": "new"})),
        &|device| rewrite(device, &entry, |entry| entry["format"] = 2.into()),
        &|device| device.disk().records.spoil(&head, VaultError::Format(2)),
    ];
    for make_newer in changes {
        let (dana, lee) = Device::pair();
        make_newer(&dana);
        let before = dana.dump();
        assert_eq!(open_error(&dana), StorageError::Newer);
        assert!(dana.try_import(&lee.export()).problems[0].contains("A newer version"));
        assert_eq!(dana.dump(), before);
    }
}

#[test]
fn members_that_this_version_does_not_know_outlast_its_writes() {
    let (dana, lee) = Device::pair();
    let head = format!("case/{}/folder", dana.id);
    for key in [&head, "settings"] {
        rewrite(&dana, key, |record| record["added_later"] = "kept".into());
    }
    dana.withdraw("health");
    lee.withdraw("revenue");
    dana.import(&lee.export());
    block_on(dana.store.change_settings(&|settings| settings.phone = "555".into())).unwrap();
    for key in [&head, "settings"] {
        assert!(dana.dump()[key].contains(r#""added_later":"kept""#), "{key}");
    }
}

#[test]
fn an_older_export_repairs_any_one_damaged_record_and_keeps_the_later_work() {
    let id = folder().case.id;
    for (key, error) in [
        (format!("case/{id}/folder"), StorageError::Damaged),
        (format!("case/{id}/folder/0000000000"), StorageError::Damaged),
        (format!("case/{id}/ledger/0000000002"), Broken(2).into()),
    ] {
        let ((dana, _), mut agencies) = (Device::pair(), Agencies::default());
        dana.screen(&mut agencies, Actor::Caseworker);
        let older = dana.export();
        dana.withdraw("health");
        let whole = dana.copy();
        dana.disk().records.spoil(&key, VaultError::Damaged);
        assert_eq!(open_error(&dana), error);
        assert_eq!(dana.import(&older).updated, 1);
        assert!(dana.copy() == whole, "{key}");
    }
}

#[test]
fn a_lost_last_entry_of_the_history_is_noticed() {
    let (dana, _) = Device::pair();
    dana.withdraw("health");
    let last = format!("case/{}/folder/0000000001", dana.id);
    block_on(dana.disk().commit(Batch::new().delete(last))).unwrap();
    assert_eq!(open_error(&dana), StorageError::Damaged);
}

#[test]
fn a_stale_writer_cannot_undo_a_withdrawal() {
    let (dana, _) = Device::pair();
    let stale = dana.writer();
    dana.withdraw("health");
    let written = block_on(stale.change(&|folder| folder.case.in_review = true));
    assert_eq!(written, Err(RecordError::Conflict.into()));
}

#[test]
fn an_unreadable_summary_hides_no_other_case_and_opening_mends_it() {
    let (dana, _) = Device::pair();
    let mut other = folder();
    other.case.id = "OTHER".parse().unwrap();
    block_on(dana.store.add(other)).unwrap();
    let ending = format!("/{}", dana.id);
    let key =
        dana.dump().into_keys().find(|key| key.starts_with("list/") && key.ends_with(&ending));
    dana.disk().records.spoil(&key.unwrap(), VaultError::Damaged);
    let listing = block_on(dana.store.list(25)).unwrap();
    assert_eq!((listing.cases.len(), listing.unreadable), (1, vec![dana.id.clone()]));
    block_on(dana.writer().take_over()).unwrap();
    assert_eq!(block_on(dana.store.list(25)).unwrap().cases.len(), 2);
}
