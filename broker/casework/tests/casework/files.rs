//! Files of cases, and the blobs that travel in them.

use std::io::Write;

use attest::encoding::Hash;
use casework::{
    StorageError,
    transfer::{self, ImportError, KIND},
};
use futures_executor::block_on;
use rand_chacha::rand_core::Rng;
use screening::findings::ReleaseState;
use vault::{Cost, Vault, VaultError, stream::Sealer};

use crate::{
    device::{Device, PASSPHRASE},
    rng,
};

fn scan(bytes: usize) -> Vec<u8> {
    let mut scan = vec![0; bytes];
    rng(7).fill_bytes(&mut scan);
    scan
}

fn read_blob(device: &Device, hash: Hash) -> Result<Vec<u8>, StorageError> {
    let mut bytes = Vec::new();
    block_on(device.store.read_blob(&device.id, hash, &mut |chunk| bytes.write_all(chunk)))?;
    Ok(bytes)
}

/// What both samples of format 2 hold: two devices' work, merged, with one conflict and a blob.
pub(crate) fn assert_is_the_sample(device: &Device) {
    let (folder, ledger) = (device.folder(), device.copy().ledger());
    assert_eq!(folder.applicant.name, "Nguyễn O'Brien");
    assert_eq!(folder.last_seen("health"), ReleaseState::WithdrawnHere);
    assert_eq!((folder.case.statements.len(), folder.case.flags.len()), (1, 1));
    assert!(folder.sent("revenue").is_some());
    assert_eq!((ledger.chains().len(), ledger.crossings().is_empty()), (2, false));
    assert_eq!(device.conflicts()[0].field, "address");
    assert_eq!(read_blob(device, device.writer().blobs()[0]).unwrap(), b"A pay stub");
}

#[test]
fn a_file_of_format_2_still_opens() {
    let device = Device::new("Sam");
    assert_eq!(device.import(include_bytes!("../samples/backup-2.attestry")).added, 1);
    assert_is_the_sample(&device);
}

#[test]
fn a_backup_of_format_1_is_imported_whole() {
    let mut device = Device::new("Sam");
    let report = device.import(include_bytes!("../samples/backup-1.attestry"));
    assert_eq!((report.added, &report.settings.unwrap().caseworker[..]), (1, "Dana"));
    let listed = block_on(device.store.list(25)).unwrap().cases;
    device.id = listed[0].id.clone();
    assert_eq!(device.folder().applicant.address, "12 Elm St, Lowell");
    assert_eq!(device.folder().last_seen("health"), ReleaseState::Declined);
    assert_eq!(device.copy().ledger().entries().len(), 2);
}

#[test]
fn blobs_merge_by_union_and_a_removed_one_does_not_come_back() {
    let (dana, lee) = Device::pair();
    let (stub, lease) = (scan(600_000), scan(10));
    let stub_hash = block_on(dana.writer().add_blob(&stub[..])).unwrap();
    let lease_hash = block_on(lee.writer().add_blob(&lease[..])).unwrap();
    block_on(lee.writer().add_blob(&stub[..])).unwrap();
    let older = lee.export();
    dana.import(&older);
    assert_eq!((dana.writer().blobs().len(), dana.conflicts()), (2, Vec::new()));
    assert_eq!(read_blob(&dana, lease_hash).unwrap(), lease);
    assert!(read_blob(&dana, stub_hash).unwrap() == stub);
    assert!(dana.dump().keys().all(|key| !key.contains(&stub_hash.to_string())));

    block_on(dana.writer().remove_blob(lease_hash)).unwrap();
    dana.import(&older);
    lee.import(&dana.export());
    for device in [&dana, &lee] {
        assert_eq!(device.writer().blobs(), [stub_hash]);
        assert_eq!(read_blob(device, lease_hash), Err(StorageError::Damaged));
    }
    block_on(lee.store.delete(&lee.id)).unwrap();
    assert!(lee.dump().keys().all(|key| !key.starts_with("blob/")));
}

#[test]
fn a_file_that_is_cut_short_says_so_and_a_whole_one_completes_the_case() {
    let (dana, lee) = Device::pair();
    let hash = block_on(dana.writer().add_blob(&scan(2_500_000)[..])).unwrap();
    let file = dana.export();
    let report = lee.try_import(&file[..file.len() - 1]);
    assert!(report.problems[0].contains("The rest of the file was not imported"), "{report:?}");
    assert_eq!(read_blob(&lee, hash), Err(StorageError::Damaged));
    lee.import(&file);
    assert_eq!(Hash::of(read_blob(&lee, hash).unwrap()), hash);
}

#[test]
fn importing_again_mends_a_damaged_chunk() {
    let (dana, _) = Device::pair();
    let hash = block_on(dana.writer().add_blob(&scan(10)[..])).unwrap();
    let file = dana.export();
    let chunk = dana.dump().into_keys().find(|key| key.starts_with("blob/")).unwrap();
    dana.disk().records.spoil(&chunk, VaultError::Damaged);
    dana.import(&file);
    assert_eq!(read_blob(&dana, hash).unwrap(), scan(10));
}

#[test]
fn a_file_from_a_newer_version_is_refused() {
    let vault = Vault::create(PASSPHRASE, Cost::TRIVIAL, &mut rng(1)).unwrap();
    let mut file = Sealer::new(&vault, KIND, Vec::new(), &mut rng(2)).unwrap();
    let start = br#"{"start":{"format":3,"settings":null}}"#;
    file.write_all(&u32::try_from(start.len()).unwrap().to_be_bytes()).unwrap();
    file.write_all(start).unwrap();
    let (device, file) = (Device::new("Sam"), file.finish().unwrap());
    let imported = block_on(transfer::import(&device.store, &file[..], PASSPHRASE));
    assert!(matches!(imported, Err(ImportError::Newer)));
}
