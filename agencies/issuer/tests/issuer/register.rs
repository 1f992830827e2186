//! Searching, exporting, backing up and merging the register.

use attest::release::Decision::{Declined, Withdrawn};
use futures_executor::block_on;
use issuer::{
    backup::{Backup, BackupError, FullBackup},
    extract::Mapping,
    register::{Act, Stage, Subject},
};
use screening::site::Publishing::Put;

use crate::world::{Clerk, act, granted, now, repository_file, request, subject};

#[test]
fn a_household_is_found_by_name_record_birth_date_or_case() {
    let ((_host, ana), [(wanted, _), (other, _)]) = (Clerk::first(Put), [request(), request()]);
    ana.prepare(&wanted, granted());
    let stranger = Subject { record_id: "R-7".into(), name: "Wei Flynn".into(), birth_date: None };
    ana.try_act(&other, Act { subject: Some(stranger), ..act(granted()) }).unwrap();
    let case = wanted.case_id.as_str().to_lowercase();
    let register = ana.0.register();
    for query in
        ["jose obrien", "O'BRI", "R-0042", "r0042", "1990-05-17", &case, &case.replace('-', "")]
    {
        let found: Vec<_> = register.search(query).iter().map(|(locator, _)| **locator).collect();
        assert_eq!(found, [wanted.locator()], "{query}");
    }
    assert_eq!([register.search("").len(), register.search("jose flynn").len()], [2, 0]);
}

#[test]
fn a_birth_date_is_found_however_it_is_written() {
    let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
    ana.prepare(&request, granted());
    let register = ana.0.register();
    for query in ["May 17, 1990", "5/17/1990", "obrien, May 17, 1990", "17 May 1990 jose"] {
        assert_eq!(register.search(query).len(), 1, "{query}");
    }
    assert_eq!(register.search("obrien May 18, 1990").len(), 0);
}

#[test]
fn a_decision_with_no_name_is_found_by_the_name_and_birth_date_on_its_form() {
    let nameless = Subject { name: String::new(), birth_date: None, ..subject() };
    for (decision, subject) in [(Declined, None), (granted(), Some(nameless))] {
        let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
        ana.try_act(&request, Act { subject, ..act(decision) }).unwrap();
        assert_eq!(ana.0.register().search("Jose O'Brien 5/17/1990").len(), 1);
        assert_eq!(ana.0.register().search("Wei Flynn 5/17/1990").len(), 0);
    }
}

#[test]
fn a_corrected_release_no_longer_belongs_to_the_first_record() {
    let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
    let wrong = Subject { record_id: "R-7".into(), name: "Wei Flynn".into(), birth_date: None };
    ana.try_act(&request, Act { subject: Some(wrong.clone()), ..act(granted()) }).unwrap();
    ana.publish(&request, granted());
    for query in ["R-7", "flynn"] {
        assert_eq!(ana.0.register().search(query).len(), 0, "{query}");
    }
    assert_eq!(ana.withdraw_record(wrong), 0);
}

#[test]
fn a_withdrawal_of_a_whole_record_is_found_exported_and_backed_up() {
    let (_host, ana) = Clerk::first(Put);
    ana.withdraw_record(subject());
    let register = ana.0.register();
    assert_eq!(["jose", "flynn"].map(|query| register.search_withdrawals(query).len()), [1, 0]);
    let csv = register.to_csv(&ana.0.key_set(), now());
    assert!(csv.contains(r#""Ana","Withdrew everything","","R-0042""#), "{csv}");

    let backup = ana.0.backup("revenue", Mapping::new());
    assert_eq!(FullBackup::from_bytes(&backup.to_bytes(), "revenue").unwrap(), backup);
    assert_eq!(Backup::from_bytes(&backup.to_bytes(), "revenue").unwrap(), backup.backup);
}

#[test]
fn stored_withdrawals_of_whole_records_in_format_1_open() {
    let stored = repository_file("agencies/issuer/tests/samples/record-withdrawals-1.json");
    let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
    ana.prepare(&request, granted());
    let covered = block_on(ana.0.merge_withdrawals(&serde_json::from_str(&stored).unwrap()));
    assert_eq!(covered, Ok(vec![request.locator()]));
    assert_eq!(ana.release(&request).standing().clerk, "Ben");
}

#[test]
fn the_export_has_each_decision_no_answer_and_no_formula() {
    let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
    let subject = Some(Subject { name: "=HYPERLINK(\"x\")".into(), ..subject() });
    ana.try_act(&request, Act { subject: subject.clone(), ..act(granted()) }).unwrap();
    ana.try_act(&request, Act { subject, clerk: "@Ben".into(), ..act(Withdrawn) }).unwrap();
    let csv = ana.0.register().to_csv(&ana.0.key_set(), now());
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines.len(), 3);
    assert!(lines[1].contains(r#""Ana","Granted""#) && lines[1].contains(r#""replaced""#), "{csv}");
    assert!(lines[2].contains(r#""'@Ben","Withdrawn""#) && lines[2].contains(r#""prepared""#));
    assert!(lines[2].contains(r#""'=HYPERLINK(""x"")""#) && !csv.contains("work_or_study"));
}

#[test]
fn merging_twice_adds_nothing_and_an_old_backup_undoes_nothing() {
    let ((_host, ana), (request, _)) = (Clerk::first(Put), request());
    let ben = ana.colleague();
    ana.publish(&request, granted());
    assert_eq!([ben.merge(&ana), ben.merge(&ana)], [1, 0]);
    ben.publish(&request, Withdrawn);
    let before = ben.release(&request);
    assert_eq!((ben.merge(&ana), ben.release(&request)), (0, before));
}

#[test]
fn another_agencys_backup_or_a_later_format_is_refused() {
    let bytes = Clerk::first(Put).1.backup().to_bytes();
    assert_eq!(
        Backup::from_bytes(&bytes, "health"),
        Err(BackupError::OtherAgency("revenue".into()))
    );
    let later = String::from_utf8(bytes).unwrap().replacen(r#""format":1"#, r#""format":2"#, 1);
    let error = Backup::from_bytes(later.as_bytes(), "revenue").unwrap_err();
    assert!(error.to_string().contains("it is in format 2"), "{error}");
}

/// The sample holds a key ring and releases, in the form in which a desk also stores them.
#[test]
fn a_backup_in_format_1_opens() {
    let sealed = repository_file("agencies/issuer/tests/samples/desk-backup-1.json");
    let bytes = vault::open_file("desk backup", sealed.as_bytes(), "a sample backup's passphrase");
    let (_host, ana) = Clerk::first(Put);
    let backup = FullBackup::from_bytes(&bytes.unwrap(), "revenue").unwrap().backup;
    assert_eq!(backup.mapping["annual_gross_income"].as_deref(), Some("AGI"));
    assert_eq!(block_on(ana.0.restore(backup)), Ok(2));
    let register = ana.0.register();
    let (_, release) = register.search("jose")[0];
    assert_eq!((release.stage(now()), release.prepared().is_some()), (Stage::Withdrawn, true));
    assert_eq!(release.history()[0].decision, granted());
}
