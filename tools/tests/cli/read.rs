//! `attestry read`

use serde_json::{Value, json};
use specimens::{LOCKED_PDF, PASSWORD, PAY_STUB_PHOTO, Sheet, pdf, pdf_of};

use crate::office::{Office, mentions, repository};

#[test]
fn each_page_is_printed_with_a_form_feed_whatever_the_file_is_called() {
    let office = Office::new();
    office.write("lease.jpg", pdf(&["Rent\t$900", "Signed"]));
    office.write("notes.pdf", "one\r\n\x0Ctwo");
    let printed = office.run("read lease.jpg");
    assert_eq!((printed.out.as_str(), printed.err.as_str()), ("Rent\t$900\n\x0CSigned\n\x0C", ""));
    assert_eq!(office.run("read notes.pdf").out, "one\r\n\x0Ctwo\x0C");
}

#[test]
fn json_has_a_line_for_each_page_with_its_words_places() {
    let office = Office::new();
    let card = Sheet::sized(200.0, 100.0).text(100.0, 50.0, "Rent");
    office.write("lease.pdf", pdf_of(&[Sheet::new(), card]));
    let out = office.run("read lease.pdf --json").out;
    let pages: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((pages.len(), &pages[0]["words"]), (2, &json!([])));
    assert_eq!((&pages[1]["page"], &pages[1]["text"]), (&json!(2), &json!("Rent\n")));
    let word = &pages[1]["words"][0];
    assert_eq!((&word["text"], &word["area"][0]), (&json!("Rent"), &json!(0.5)));
}

#[test]
fn a_locked_pdf_needs_its_password() {
    let office = Office::new();
    office.write("stub.pdf", LOCKED_PDF);
    mentions(&office.refuses("read stub.pdf"), &["stub.pdf: it needs a password", "--password"]);
    mentions(&office.refuses("read stub.pdf --password daisy"), &["does not open it"]);
    mentions(&office.run(&format!("read stub.pdf --password {PASSWORD}")).out, &["$1,284.50"]);
}

#[test]
fn covered_words_are_left_out_with_a_warning() {
    let office = Office::new();
    let sheet = Sheet::new().text(20.0, 40.0, "Account").text(100.0, 40.0, "4417-2290");
    office.write("bank.pdf", pdf_of(&[sheet.black_box([98.0, 28.0, 80.0, 16.0])]));
    let printed = office.run("read bank.pdf");
    assert_eq!(printed.out, "Account\n\x0C");
    mentions(&printed.err, &["warning: bank.pdf: left out 1 word", "(page 1)"]);
}

#[test]
fn a_photo_is_read_with_models_and_warned_of_without() {
    let office = Office::new();
    office.write("stub.jpg", PAY_STUB_PHOTO);
    let printed = office.run("read stub.jpg");
    assert_eq!(printed.out, "\x0C");
    mentions(&printed.err, &["were not read (page 1)", "attestry models"]);

    let mut command = office.command("read stub.jpg");
    let output = command.env("ATTESTRY_MODELS", repository("target/models")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    mentions(&String::from_utf8_lossy(&output.stdout), &["Gross pay\t$1,284.50\n"]);
}

#[test]
fn a_bad_file_or_folder_of_models_is_refused_with_a_remedy() {
    let office = Office::new();
    office.write("stub.jpg", PAY_STUB_PHOTO);
    office.write("photo.jpg", b"\0\0\0\x18ftypheic\0\0\0\0");
    mentions(&office.refuses("read photo.jpg"), &["photo.jpg: this is a HEIC", "as a JPEG"]);
    mentions(&office.refuses("read absent.pdf"), &["cannot read absent.pdf"]);

    let refusal = || office.refuses("read stub.jpg --models ocr");
    mentions(&refusal(), &["ocr has no detection.onnx", "attestry models --out ocr"]);
    for name in documents::ModelFiles::NAMES {
        office.write(&format!("ocr/{name}"), "<html>");
    }
    mentions(&refusal(), &["is not the OCR model's file", "attestry models --out ocr"]);
}
