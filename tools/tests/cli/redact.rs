//! `attestry redact`, checked by Poppler, qpdf and Tesseract.

use std::{fs, process::Command};

use specimens::{LOCKED_PDF, PASSWORD, PAY_STUB, PAY_STUB_PHOTO, Sheet, pdf_of};

use crate::office::{Office, mentions, repository};

const FORM: &str = "Application for heating assistance\nApplicant: Rosa Quintero\n\
    41 Alder Street, Lowell, MA 01852\nPhone: 617-555-0142\nMonthly income before tax: $2,783.00";
const FORM_VALUES: [&str; 5] = ["Rosa", "Quintero", "Alder", "01852", "555-0142"];
const FORM_KEPT: &str =
    "Application for heating assistance Applicant: Phone: Monthly income before tax: $2,783.00";

/// What another program prints, run in the office's folder.
fn outside(office: &Office, command: &str) -> String {
    let mut words = command.split(' ');
    let mut program = Command::new(words.next().unwrap());
    let output =
        program.args(words).current_dir(office.path("")).env("OMP_THREAD_LIMIT", "1").output();
    let output = output.expect("smoke/setup.sh installs it");
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Checks `out.pdf`: no `removed` value in its text, objects or pixels, and every `kept` word in its text.
#[track_caller]
fn assert_redacted(office: &Office, removed: &[&str], kept: &str) {
    outside(office, "qpdf --check out.pdf");
    outside(office, "pdftoppm -r 150 -gray -singlefile out.pdf page");
    let text = outside(office, "pdftotext out.pdf -");
    let objects = outside(office, "qpdf --qdf --object-streams=disable out.pdf -");
    let pixels = outside(office, "tesseract page.pgm - --psm 11");
    let longest = kept
        .split_whitespace()
        .filter(|it| it.chars().all(char::is_alphabetic))
        .max_by_key(|it| it.len());
    for (layer, found) in [("text", &text), ("objects", &objects), ("pixels", &pixels)] {
        assert!(found.contains(longest.unwrap()), "the {layer} could not be read: {pixels}");
        for value in removed {
            assert!(!found.contains(value), "{value} is in the {layer}");
        }
    }
    for word in kept.split_whitespace() {
        assert!(text.split_whitespace().any(|it| it == word), "{word} is not a word of: {text}");
    }
    for part in
        ["/Annots", "/AcroForm", "/Outlines", "/Metadata", "/Info", "/Encrypt", "/EmbeddedFile"]
    {
        assert!(!objects.contains(part), "it has {part}");
    }
}

#[test]
fn a_rotated_filled_form_loses_its_values_its_fields_and_its_covered_text() {
    let office = Office::new();
    let sheet = Sheet::sized(420.0, 300.0)
        .lines(FORM)
        .text(20.0, 30.0, "SSN")
        .field([60.0, 18.0, 120.0, 16.0], "123-45-6789");
    let sheet = sheet.text(250.0, 30.0, "quokka").black_box([248.0, 18.0, 60.0, 16.0]);
    office.write("form.pdf", pdf_of(&[sheet.rotated(90)]));
    let printed = office.run("redact form.pdf --out out.pdf");
    mentions(
        &printed.out,
        &["Wrote out.pdf: 1 page", "no removed value is in its text or raw data"],
    );
    mentions(&printed.err, &["left out 1 word that a box covers", "the pixels were not checked"]);
    // Tesseract reads only upright text.
    outside(&office, "qpdf --rotate=-90 --replace-input out.pdf");
    assert_redacted(&office, &[&FORM_VALUES[..], &["6789", "quokka"]].concat(), FORM_KEPT);
}

#[test]
fn an_encrypted_pdf_is_redacted_into_one_that_needs_no_password() {
    let office = Office::new();
    office.write("stub.pdf", LOCKED_PDF);
    office.run(&format!("redact stub.pdf --password {PASSWORD} --out out.pdf"));
    assert_redacted(&office, &["Rosa", "Quintero"], "Gross pay $1,284.50 frequency:");
}

#[test]
fn a_scan_is_refused_without_ocr_and_redacted_with_it() {
    let office = Office::new();
    office.write("stub.jpg", PAY_STUB_PHOTO);
    mentions(
        &office.refuses("redact stub.jpg --out out.pdf"),
        &["a picture that has not been read (page 1)"],
    );
    assert!(!office.path("out.pdf").exists());

    let mut command = office.command("redact stub.jpg --out out.pdf");
    let output = command.env("ATTESTRY_MODELS", repository("target/models")).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    mentions(&printed, &["text, raw data or pixels"]);
    assert_redacted(&office, &["Rosa", "Quintero"], "Gross pay $1,284.50 frequency:");
}

#[test]
fn types_and_terms_are_chosen_by_flags() {
    let office = Office::new();
    office.write("form.txt", FORM);
    let printed = office.run("redact form.txt --out out.pdf --keep phone,ADDRESS --remove amount --term HEATING --term absent");
    mentions(&printed.err, &[r#"--term "absent" was not found"#]);
    assert_redacted(
        &office,
        &["Quintero", "2,783", "heating"],
        "Application 617-555-0142 41 Alder Street,",
    );
}

#[test]
fn a_file_that_fails_the_check_is_not_written() {
    let office = Office::new();
    office.write("name.pdf", pdf_of(&[Sheet::sized(300.0, 40.0).text(10.0, 20.0, "123-45-6789")]));
    mentions(&office.refuses("redact name.pdf --out out.pdf"), &["did not pass", "No kept word"]);
    assert!(!office.path("out.pdf").exists());
}

#[test]
fn mistakes_are_refused_before_anything_is_written() {
    let office = Office::new();
    office.write("stub.txt", PAY_STUB);
    let refusal = |flags: &str| office.refuses(&format!("redact stub.txt {flags}"));
    mentions(&refusal("--out ./stub.txt"), &["names the original"]);
    mentions(&refusal("--out out.pdf --keep ssn --remove ssn"), &["ssn is in both"]);
    mentions(&refusal("--out out.pdf --term ..."), &["has no letter or digit"]);
    assert_eq!(fs::read_to_string(office.path("stub.txt")).unwrap(), PAY_STUB);
}
