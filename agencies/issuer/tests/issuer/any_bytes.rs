//! Any bytes give a value or an error, never a panic. Random bytes rarely get past a reader's
//! first check, so these mostly damage something sound.

use std::{
    io::{Cursor, Read, Write},
    sync::LazyLock,
};

use attest::{
    release::{ReleaseFile, SIZE},
    request::Request,
    schema::Schema,
};
use issuer::{
    answers::admit,
    backup::Backup,
    extract::{Extract, Row},
};
use proptest::{collection::vec, prelude::*, sample::Index};
use screening::{pack::Pack, site::Publishing::Put};
use zip::{CompressionMethod::Stored, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    workbooks::workbook,
    world::{Clerk, granted, now, pack, repository_file, request, schema, seeded},
};

const AGENCIES: [&str; 3] = ["revenue", "health", "housing"];
static SCHEMAS: LazyLock<[Schema; 3]> = LazyLock::new(|| AGENCIES.map(schema));
static PACKS: LazyLock<[Pack; 1]> = LazyLock::new(|| [pack()]);
static WORKBOOK: LazyLock<Vec<u8>> = LazyLock::new(|| workbook(1));

/// Places, how many bytes to take out at each, and what to put in.
type Damage = Vec<(Index, usize, Vec<u8>)>;

fn damage() -> impl Strategy<Value = Damage> {
    let telling = "[-0-9\",;\t\r\n$().eE/: é]{0,8}".prop_map(String::into_bytes);
    vec((any::<Index>(), 0..4_usize, prop_oneof![telling, vec(any::<u8>(), 0..4)]), 1..6)
}

fn damaged(sound: &[u8], damage: &Damage) -> Vec<u8> {
    damage.iter().fold(sound.to_vec(), |mut bytes, (place, out, new)| {
        let at = place.index(bytes.len() + 1);
        bytes.splice(at..(at + out).min(bytes.len()), new.iter().copied());
        bytes
    })
}

/// A cell of an extract that opens has a value or a problem, and the summary counts every problem.
fn look_through(schema: &Schema, extract: &Extract) {
    let flawed = |row: &Row| !row.problems().is_empty();
    assert!(extract.rows().all(|row| row.record().len() == schema.columns.len() || flawed(&row)));
    assert!(extract.rows().filter(flawed).count() >= extract.flawed_rows());
    assert_eq!(extract.flawed_rows() == 0, !extract.rows().any(|row| flawed(&row)));
}

fn open(schema: &Schema, bytes: &[u8]) {
    match Extract::read(schema, bytes, now().day()) {
        Ok(extract) => look_through(schema, &extract),
        Err(error) => assert!(error.to_string().ends_with('.')),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn extracts(agency in 0..3_usize, damage in damage(), noise in vec(any::<u8>(), 0..200)) {
        let sound = repository_file(&format!("shared/households/{}.csv", AGENCIES[agency]));
        open(&SCHEMAS[agency], &damaged(&sound.as_bytes()[..700], &damage));
        open(&SCHEMAS[agency], &noise);
    }

    #[test]
    fn cells(agency in 0..3_usize, cells in vec("[-+0-9$(),.eE/:; T]{0,14}|(May|[0-9]{1,4}|[ ./-]|é){0,6}|\\PC{0,9}", 13)) {
        look_through(&SCHEMAS[agency], &Extract::typed(&SCHEMAS[agency], &cells, now().day()));
    }

    #[test]
    fn workbooks(damage in damage(), part in prop::sample::select(&["sheet2", "sharedStrings", "styles", "workbook.xml"][..])) {
        open(&SCHEMAS[0], &damaged(&WORKBOOK, &damage));
        let mut sound = ZipArchive::new(Cursor::new(&*WORKBOOK)).unwrap();
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..sound.len() {
            let (mut file, mut bytes) = (sound.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            let name = String::from_utf8_lossy(file.name_raw()).into_owned();
            archive.start_file(&name, SimpleFileOptions::default().compression_method(Stored)).unwrap();
            archive.write_all(&if name.contains(part) { damaged(&bytes, &damage) } else { bytes }).unwrap();
        }
        open(&SCHEMAS[0], &archive.finish().unwrap().into_inner());
    }

    #[test]
    fn requests(damage in damage()) {
        let (sound, _) = request();
        if let Ok(request) = Request::from_bytes(&damaged(&sound.to_bytes(), &damage)) {
            let admitted = admit(&request, &*PACKS, &SCHEMAS[0], now());
            prop_assert!(admitted.is_err() || request.pack == sound.pack);
        }
        let typed = damaged(sound.code().as_bytes(), &damage);
        if let Ok(request) = Request::from_code(&String::from_utf8_lossy(&typed)) {
            prop_assert_eq!(request, sound, "a typing mistake gave another request");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn release_files_and_backups(damage in damage()) {
        let ((host, ana), (request, _)) = (Clerk::first(Put), request());
        ana.publish(&request, granted());
        let sound = host.file(&request).unwrap();
        let mut bytes = damaged(sound.as_bytes(), &damage);
        prop_assert!(bytes.len() == SIZE || ReleaseFile::from_bytes(bytes.clone()).is_err());
        bytes.resize(SIZE, 0);
        if let Ok(file) = ReleaseFile::from_bytes(bytes) {
            prop_assert_eq!(file.verify(&request.locator(), &host.keys()).is_ok(), file == sound);
        }
        if let Ok(backup) = Backup::from_bytes(&damaged(&ana.backup().to_bytes(), &damage), "revenue") {
            prop_assert!(futures_executor::block_on(ana.0.restore(backup)).is_ok());
        }
    }
}
