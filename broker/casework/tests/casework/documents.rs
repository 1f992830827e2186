//! Documents in a case's history: stored, exported, deleted, and standing behind a result.

use attest::encoding::Hash;
use casework::{
    documents::{CitedAnswer, CitedPay, Contents, Disclosure, DisclosureCounts, Kind, Locker},
    narrative,
    place::{Passage, Place},
};
use futures_executor::block_on;
use screening::{
    income::{Frequency, Pay},
    ledger::{Actor, Ledger},
};

use crate::{
    book,
    device::{Agencies, Device},
};

fn add(device: &Device, file: &str, reading: &str) -> Hash {
    let contents = Contents::new(Kind::PayStub, 2, 0, reading.into());
    block_on(device.writer().add_document(file.as_bytes(), &contents)).unwrap()
}

fn locker(device: &Device) -> Locker {
    Locker::of(&device.writer().history())
}

fn blob(device: &Device, hash: Hash) -> Option<String> {
    let mut bytes = Vec::new();
    let mut sink = |chunk: &[u8]| std::io::Write::write_all(&mut bytes, chunk);
    block_on(device.writer().read_blob(hash, &mut sink)).ok()?;
    String::from_utf8(bytes).ok()
}

fn whole_page(file: Hash) -> Passage {
    Passage::new(Place::new(file, 1), Vec::new())
}

#[test]
fn a_document_travels_with_its_case_and_is_stored_once() {
    let (dana, lee) = Device::pair();
    let file = add(&dana, "the file", "its words");
    assert_eq!(add(&dana, "the file", "under another name"), file);
    lee.import(&dana.export());
    let documents = locker(&lee).documents;
    assert_eq!(documents.len(), 1);
    assert_eq!(blob(&lee, file).unwrap(), "the file");
    assert_eq!(blob(&lee, documents[0].reading).unwrap(), "its words");
    assert_eq!(lee.writer().blobs().len(), 2);
}

#[test]
fn unfinished_work_stays_on_its_device_and_goes_with_its_case() {
    let (dana, lee) = Device::pair();
    let draft = |device: &Device| block_on(device.writer().local::<String>("packet")).unwrap();
    block_on(dana.writer().save_local("packet", Some(&"Quintero"))).unwrap();
    lee.import(&dana.export());
    assert_eq!((draft(&dana).as_deref(), draft(&lee)), (Some("Quintero"), None));
    let id = dana.writer().folder().case.id.clone();
    block_on(dana.store.delete(&id)).unwrap();
    dana.import(&lee.export());
    assert_eq!(draft(&dana), None);
}

#[test]
fn deleting_erases_every_reading_of_a_document_from_each_copy() {
    let (dana, lee) = Device::pair();
    let file = add(&dana, "the file", "as Dana read it");
    add(&lee, "the file", "as Lee read it");
    dana.import(&lee.export());
    block_on(dana.writer().delete_document(file)).unwrap();
    lee.import(&dana.export());
    for device in [&dana, &lee] {
        assert_eq!(device.writer().blobs(), []);
        for contents in ["the file", "as Dana read it", "as Lee read it"] {
            assert_eq!(blob(device, Hash::of(contents)), None);
        }
    }
    add(&lee, "another file", "other words");
    assert_eq!(locker(&lee).documents[0].number, 2);
}

#[test]
fn deleting_one_of_two_files_that_read_alike_leaves_the_other_whole() {
    let (dana, _) = Device::pair();
    let first = add(&dana, "one scan", "the same words");
    add(&dana, "another scan", "the same words");
    block_on(dana.writer().delete_document(first)).unwrap();
    assert_eq!(blob(&dana, locker(&dana).documents[0].reading).unwrap(), "the same words");
}

#[test]
fn the_history_tells_of_a_document_in_one_line() {
    let (dana, _) = Device::pair();
    let file = add(&dana, "the file", "its words");
    block_on(dana.writer().delete_document(file)).unwrap();
    let happenings =
        narrative::happenings(&dana.writer().history(), &Ledger::new(&dana.id), &book());
    let changes = happenings.iter().rev().take(2).flat_map(|it| &it.changes);
    let told: Vec<_> = changes.map(|it| format!("{}: {}", it.label, it.value)).collect();
    assert_eq!(told, ["Document: deleted", "Document: Pay stub, 2 pages"]);
}

#[test]
fn a_result_is_documented_only_while_its_document_and_its_answer_both_stand() {
    let (dana, _) = Device::pair();
    let file = add(&dana, "a lease", "its words");
    let screener = dana.screener(&Agencies::default());
    let questions = screener.findings().single_questions();
    let resident = questions.into_iter().find(|it| it.name == "resident").unwrap();
    let cited = CitedAnswer::new(resident.clone(), true, whole_page(file));
    let state = |cited: &CitedAnswer| {
        let edit = screener.edit(|case| {
            case.state(cited.statement());
            Ok(())
        });
        block_on(edit).unwrap();
    };
    let support = || {
        let locker = Locker::of(&screener.store().history());
        locker.support(&screener.findings(), &[], "snap", "residence")
    };
    state(&cited);
    assert!(support().has_gaps);
    block_on(screener.store().set_fields(Actor::Caseworker, cited.as_evidence())).unwrap();
    assert!(support().is_documented());
    assert_eq!(support().passages, [whole_page(file)]);

    state(&CitedAnswer::new(resident, false, whole_page(file)));
    assert!(!support().is_documented());
    state(&cited);
    block_on(screener.store().delete_document(file)).unwrap();
    assert!(support().has_gaps && support().passages.is_empty());
}

#[test]
fn each_pay_needs_a_passage_of_its_own() {
    let (dana, _) = Device::pair();
    let file = add(&dana, "a stub", "its words");
    let pay = |earner, cents| Pay::new(earner, cents, Frequency::Weekly);
    let cited = CitedPay::new(pay("", 50_000), whole_page(file));
    block_on(dana.writer().set_fields(Actor::Caseworker, cited.as_evidence())).unwrap();
    let locker = locker(&dana);
    let shown = |pays: &[Pay]| -> Vec<bool> {
        locker.sources_of_pays(pays).iter().map(Option::is_some).collect()
    };
    assert_eq!(shown(&[pay("Ana", 50_000), pay("Ben", 50_000)]), [true, false]);
    assert_eq!(shown(&[pay("Ben", 50_000), pay("", 50_000)]), [false, true]);
    assert_eq!(shown(&[pay("", 40_000)]), [false]);
}

#[test]
fn a_stored_case_with_a_document_its_evidence_and_its_disclosures_opens_whole() {
    let lee = Device::new("Lee");
    lee.import(include_bytes!("../samples/documents-2.attestry"));
    let Locker { documents, evidence, pay_evidence, proposals, challenges, .. } = locker(&lee);
    assert_eq!(blob(&lee, documents[0].file).unwrap(), "the file");
    assert!(evidence[0].answer && !proposals[0].answer);
    assert_eq!((pay_evidence[0].pay.cents, &challenges[0].note[..]), (50_000, "See page 2."));
    let disclosures = Disclosure::all(&lee.writer().history());
    let counts = DisclosureCounts::of(&disclosures).to_string();
    assert_eq!(disclosures.len(), 6);
    assert_eq!(
        counts,
        "1 page released · 0 refused · 1 query · 1 value released · 1 packet exported"
    );
}
