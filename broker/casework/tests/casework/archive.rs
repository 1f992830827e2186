#![expect(deprecated, reason = "programs written against format 1 must keep working")]

use casework::{
    archive::{Archive, ArchiveError, Arrival, CaseFile, KIND},
    folder::FolderError,
    journal,
    summary::{Search, Summary},
};
use screening::{
    findings::ReleaseState,
    ledger::{Broken, Event},
};
use vault::{Cost, Vault};

use crate::{book, check, folder, log, rng};

const PASSPHRASE: &str = "for a colleague only";

fn checked(agencies: &[&str]) -> CaseFile {
    let (mut folder, mut ledger) = (folder(), Vec::new());
    for agency in agencies {
        log(&mut folder, &mut ledger, check(agency));
    }
    CaseFile { folder, ledger }
}

fn seal(contents: &[u8]) -> String {
    Vault::create(PASSPHRASE, Cost::TRIVIAL, &mut rng(1)).unwrap().seal_file(
        KIND,
        contents,
        &mut rng(2),
    )
}

#[test]
fn importing_never_shortens_or_forks_a_ledger() {
    let (short, long, other) =
        (checked(&["health"]), checked(&["health", "housing"]), checked(&["revenue"]));
    assert_eq!(short.arrival(None), Arrival::Added);
    assert_eq!(short.arrival(Some(&short)), Arrival::Kept);
    assert_eq!(short.arrival(Some(&long)), Arrival::Kept);
    assert_eq!(long.arrival(Some(&short)), Arrival::Updated);
    assert_eq!(long.arrival(Some(&other)), Arrival::Diverged);
}

#[test]
fn a_copy_with_other_details_is_not_taken_for_the_same() {
    let (here, mut theirs) = (checked(&["health"]), checked(&["health"]));
    theirs.folder.case.receives.insert("wic".into());
    assert_eq!(theirs.arrival(Some(&here)), Arrival::Diverged);
}

#[test]
fn an_altered_ledger_is_refused_and_a_backup_replaces_one() {
    let (sound, mut altered) = (checked(&["health"]), checked(&["health"]));
    altered.ledger[0].event = check("revenue");
    assert_eq!(altered.arrival(None), Arrival::Refused(FolderError::Broken(Broken(1))));
    assert_eq!(sound.arrival(Some(&altered)), Arrival::Added);
}

#[test]
fn a_later_format_is_refused() {
    let file = seal(br#"{"format":2,"settings":null,"cases":[]}"#);
    assert_eq!(Archive::open(file.as_bytes(), PASSPHRASE), Err(ArchiveError::Format));
}

/// The file holds a folder, a ledger and settings just as the browser stores them.
#[test]
fn a_backup_of_format_1_still_opens() {
    let archive =
        Archive::open(include_bytes!("../samples/backup-1.attestry"), PASSPHRASE).unwrap();
    let case = &archive.cases[0];
    assert_eq!((case.check(), case.ledger.len()), (Ok(()), 2));
    assert_eq!(case.folder.last_seen("health"), ReleaseState::Declined);
    assert_eq!(archive.settings.unwrap().caseworker, "Dana");
    let summary: Summary = serde_json::from_str(include_str!("../samples/summary-1.json")).unwrap();
    assert_eq!(summary, case.folder.summary());
    assert!(Search::new("nguyen").finds(&summary));
}

#[test]
fn a_formula_in_a_ledger_stays_text_in_its_csv() {
    let CaseFile { mut folder, mut ledger } = checked(&[]);
    log(&mut folder, &mut ledger, Event::StatusCheck { agency: "=1+1".into() });
    let csv = journal::export_csv(&folder.case.id, &folder.ledger(ledger).unwrap(), &book());
    assert!(csv.lines().nth(1).unwrap().contains(r#","'=1+1","#), "{csv}");
}
