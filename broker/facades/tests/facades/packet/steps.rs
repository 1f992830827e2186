//! Each tool at its step, and what a person decides.

use attest::{encoding::Hash, release::Decision};
use casework::{
    documents::CitedAnswer,
    history::Ending,
    place::{Passage, Place},
};
use futures_executor::block_on;
use packet::{Draft, Preset, Question, Step, Stopped};
use pagetext::{Page, Pictures};
use screening::ledger::Actor;
use serde_json::json;

use super::{Desk, STUB};
use crate::office::{CASE, interrupt};

/// The file that the caseworker gets with no assistant.
fn exported(desk: &Desk) -> String {
    block_on(desk.packet.make()).unwrap();
    let Ok(Step::Verified(verified)) = block_on(desk.packet.verify()) else { panic!("it failed") };
    block_on(desk.packet.export(&verified)).unwrap();
    desk.case.delivered.take().remove(0)
}

#[test]
fn each_tool_appears_with_its_step_and_a_change_of_marks_takes_export_away() {
    let desk = Desk::with(Page::typed(STUB));
    assert_eq!(desk.tools(), [""; 0]);
    desk.start(Preset::Auditor);
    assert_eq!(desk.tools(), ["scan_documents"]);
    desk.call("scan_documents", &json!({}));
    assert_eq!(desk.tools()[1..], ["list_findings", "request_value", "plan_redaction"]);
    desk.call("plan_redaction", &json!({}));
    assert_eq!(desk.tools()[4..], ["apply_redaction"]);
    desk.approve("apply_redaction");
    assert_eq!(desk.tools()[5..], ["verify_redaction"]);
    assert_eq!(desk.call("verify_redaction", &json!({}))["passed"], true);
    assert_eq!(desk.tools()[6..], ["export_packet"]);
    desk.edit(|draft| _ = draft.choices.add_term("earnings"));
    assert_eq!(desk.tools().last(), Some(&"apply_redaction"));
    desk.edit(|draft| draft.documents.clear());
    assert_eq!(desk.tools(), ["scan_documents"]);
}

#[test]
fn the_cover_for_an_auditor_keeps_the_cases_id_and_loses_the_applicant() {
    let text = exported(&Desk::started(STUB, Preset::Auditor));
    assert!(text.contains(&format!("Case {CASE},")) && !text.contains("Quintero"), "{text}");
}

#[test]
fn a_withdrawal_takes_export_away() {
    let mut desk = Desk::started(STUB, Preset::Auditor);
    desk.office.grant("health", false);
    desk.call("screen_household", &json!({}));
    assert_eq!(desk.verify(&json!({}))["passed"], true);
    let Step::Verified(verified) = desk.packet.step() else { panic!("it failed") };
    desk.office.decide("health", &Decision::Withdrawn);
    block_on(desk.office.screener.check_releases()).unwrap();
    assert_eq!(block_on(desk.packet.export(&verified)), Err(Stopped::Outdated));
    assert!(desk.case.delivered.borrow().is_empty());
}

#[test]
fn the_caseworker_sees_what_the_assistant_keeps_and_nothing_changes_on_a_refusal() {
    let desk = Desk::started(STUB, Preset::Auditor);
    let before = desk.packet.draft();
    desk.call("scan_documents", &json!({}));
    let counts = desk.call("plan_redaction", &json!({"keep": ["ssn"], "remove_findings": ["f-4"]}));
    assert_eq!(counts["types"][1], json!({"type": "ssn", "removed": 0, "kept": 1}));
    let reply = desk.ask("apply_redaction", &json!({}), |question| {
        let Question::Apply { kept, removed } = question else { panic!("another question") };
        assert_eq!((&kept[0].text[..], &removed[0].text[..]), ("123-45-6789", "$1,284.50"));
        Ending::Refused
    });
    assert_eq!((&reply["status"], desk.packet.draft()), (&json!("refused"), before));

    desk.approve("apply_redaction");
    desk.call("verify_redaction", &json!({}));
    let reply = desk.ask("export_packet", &json!({}), |question| {
        let Question::Export(verified) = question else { panic!("another question") };
        assert_eq!(verified.contents.kept_by_assistant()[0].text, "123-45-6789");
        Ending::Refused
    });
    assert_eq!(reply["status"], "refused");
    assert!(desk.case.delivered.borrow().is_empty());
}

#[test]
fn a_plan_cannot_be_swapped_while_the_caseworker_reads_it() {
    let desk = Desk::started(STUB, Preset::Auditor);
    desk.call("scan_documents", &json!({}));
    desk.call("plan_redaction", &json!({}));
    desk.ask("apply_redaction", &json!({}), |_| {
        let swap = desk.office.surface.call("plan_redaction", r#"{"keep":["ssn"]}"#);
        futures_util::FutureExt::now_or_never(swap).unwrap();
        Ending::Approved
    });
    assert!(!exported(&desk).contains("6789"));
}

#[test]
fn the_ledger_has_what_left_and_for_whom_before_the_file_is_given() {
    let desk = Desk::started(STUB, Preset::Auditor);
    desk.verify(&json!({}));
    desk.case.is_full.set(true);
    assert_eq!(desk.approve("export_packet")["error"], "needs_caseworker");
    assert!(desk.case.delivered.borrow().is_empty());
    desk.case.is_full.set(false);
    assert_eq!(desk.approve("export_packet")["status"], "approved");
    let (entry, hash) = (desk.ledger().pop().unwrap(), Hash::of(&desk.case.delivered.borrow()[0]));
    let start = "Exported a packet for Lowell Audit: Cover, Brief, Receipt, Document 1 (pay stub).";
    assert!(entry.starts_with(start) && entry.ends_with(&hash.to_string()), "{entry}");
}

#[test]
fn each_preset_keeps_what_its_recipient_needs_on_the_cover_and_in_the_documents() {
    let held = |preset| {
        let file = exported(&Desk::started(STUB, preset));
        let parts = ["Applicant: Rosa", "Employee: Rosa", "Okoro", "6789", "1,284.50", "Evidence"];
        parts.into_iter().filter(|part| file.contains(part)).collect::<Vec<_>>()
    };
    assert_eq!(
        held(Preset::ProgramOffice),
        ["Applicant: Rosa", "Employee: Rosa", "1,284.50", "Evidence"]
    );
    assert_eq!(held(Preset::Landlord), ["Applicant: Rosa", "Employee: Rosa"]);
    assert_eq!(held(Preset::Auditor), ["1,284.50", "Evidence"]);
}

#[test]
fn the_brief_quotes_only_what_the_packet_shows() {
    let desk = Desk::started("heat is paid by the river cloud", Preset::Auditor);
    let (place, page) = (Place::new(desk.file, 1), &desk.case.page);
    let question = desk.office.screener.findings().single_questions().remove(0);
    let cited = CitedAnswer::new(question, true, Passage::of_words(place, page, 0..7));
    block_on(desk.case.writer.set_fields(Actor::Caseworker, cited.as_evidence())).unwrap();
    let stating = desk.office.screener.edit(|case| {
        case.state(cited.statement());
        Ok(())
    });
    block_on(stating).unwrap();
    desk.edit(|draft| draft.choices.boxes.push((Draft::page_name(place), page.words[5].area)));
    assert!(exported(&desk).contains("“heat is paid by the [removed] cloud”"));
    desk.edit(|draft| draft.forget(desk.file));
    assert!(!exported(&desk).contains("cloud"));
}

#[test]
fn a_picture_that_ocr_has_not_read_needs_the_caseworkers_look() {
    let mut photo = Page::typed("");
    photo.pictures = Pictures::Unread;
    let desk = Desk::with(photo);
    desk.start(Preset::Auditor);
    desk.call("scan_documents", &json!({}));
    desk.call("plan_redaction", &json!({}));
    assert_eq!(desk.call("apply_redaction", &json!({}))["error"], "needs_caseworker");
    assert_eq!(block_on(desk.packet.make()).err(), Some(Stopped::UncheckedPictures(1)));
    desk.edit(|draft| _ = draft.looked_at.insert(Place::new(desk.file, 1)));
    assert!(block_on(desk.packet.make()).is_ok());
}

#[test]
fn switching_access_off_ends_the_wait() {
    let desk = Desk::started(STUB, Preset::Auditor);
    desk.verify(&json!({}));
    let reply =
        interrupt(desk.office.surface.call("export_packet", "{}"), || desk.office.surface.close());
    assert_eq!(reply["status"], "cancelled");
    assert!(desk.packet.question().is_none() && desk.case.delivered.borrow().is_empty());
}

#[test]
fn a_stored_draft_of_each_format_opens() {
    let draft: Draft =
        serde_json::from_str(include_str!("../../samples/packet-draft-1.json")).unwrap();
    assert_eq!(
        (draft.preset, draft.choices.terms()),
        (Preset::Landlord, &["Harbor Light".to_owned()][..])
    );
    assert_eq!((draft.choices.boxes.len(), draft.looked_at.len()), (1, 1));
}
