//! The verifier passes a sound file, and fails one that is spoiled in any way that it looks for.

#![cfg(test)]

use std::{collections::BTreeSet, fs, path::Path, rc::Rc};

use documents::{Document, ModelFiles, Ocr};
use redacted_pdf::{Verifier, Writer};
use redaction::{
    RedactedPage,
    detect::{Detector, Kind},
    marks::{Choices, Marker, ScannedPage},
    mentions::plain,
    proof::{Expectations, Fault, Layer, Report, VerifiedPacket},
};
use specimens::{Sheet, pdf_of};

const VALUES: [&str; 4] = ["Rosa Quintero", "Will", "123-45-6789", "rosa@example.org"];

/// One small page, marked for redaction and also with nothing removed.
struct Sample {
    original: Document,
    redacted: RedactedPage,
    unredacted: RedactedPage,
    expected: Expectations,
}

impl Sample {
    fn stub() -> Self {
        let lines = [
            "Employee: Rosa Quintero",
            "Signed by Mr. Will",
            "SSN: 123-45-6789",
            "Email rosa@example.org",
            "Gross pay $1,284.50",
        ];
        let placed = lines.iter().zip([20.0, 38.0, 56.0, 74.0, 92.0]);
        Self::of(pdf_of(&[
            placed.fold(Sheet::sized(600.0, 105.0), |sheet, (line, y)| sheet.text(15.0, y, line))
        ]))
    }

    fn of(file: Vec<u8>) -> Self {
        let original = Document::open(file, None).unwrap();
        let scanned = Rc::new(ScannedPage::new(&Detector::new(), original.read(0, None).unwrap()));
        let (all, mut none) = (Choices::default(), Choices::default());
        for kind in Kind::ALL {
            none.set_kind(kind, false);
        }
        let redacting = Marker::new(&all, "", [&*scanned]);
        let page = redacting.mark("", scanned.clone());
        let unredacted = Marker::new(&none, "", [&*scanned]).mark("", scanned.clone()).redacted();
        Self {
            original,
            redacted: page.redacted(),
            unredacted,
            expected: Expectations::new(&redacting, &[page]),
        }
    }

    fn write(&self, page: &RedactedPage, attachment: Option<&str>) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.add_page(page, Some((&self.original, 0)), false).unwrap();
        writer.finish(attachment.map(|json| ("receipt.json", json)))
    }

    fn verify(&self, file: &[u8], ocr: Option<&Ocr>) -> Report {
        let mut verifier = Verifier::open(file.to_vec(), self.expected.clone()).unwrap();
        verifier.check_page(ocr).unwrap();
        verifier.finish()
    }
}

fn ocr() -> Ocr {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../target/models");
    let read = |name| fs::read(folder.join(name)).expect("smoke/setup.sh installs the models");
    Ocr::new(ModelFiles::new(ModelFiles::NAMES.map(read))).unwrap()
}

/// Which of [`VALUES`] the report finds in `layer`.
fn found(report: &Report, layer: Layer) -> Vec<&'static str> {
    let is_found = |wanted: &&str| {
        report.faults.iter().any(|fault| match fault {
            Fault::Leak { layer: its_layer, value, .. } => {
                *its_layer == layer && plain(value) == plain(wanted)
            }
            _ => false,
        })
    };
    VALUES.into_iter().filter(is_found).collect()
}

#[test]
fn a_redacted_file_passes_and_only_those_very_bytes_can_be_exported() {
    let sample = Sample::stub();
    let file = sample.write(&sample.redacted, Some("{}"));
    let report = sample.verify(&file, Some(&ocr()));
    assert_eq!(report.faults, BTreeSet::new());
    assert_eq!(report.checked, [Layer::Text, Layer::Streams, Layer::Pixels].into());
    assert!(VerifiedPacket::new([&file[..], b"\n"].concat(), report.clone()).is_err());
    assert!(VerifiedPacket::new(file, report).is_ok_and(|it| it.has_checked_pixels()));
}

#[test]
fn with_redaction_switched_off_every_value_is_found() {
    let sample = Sample::stub();
    let file = sample.write(&sample.unredacted, None);
    let report = sample.verify(&file, Some(&ocr()));
    assert_eq!(found(&report, Layer::Text), VALUES);
    assert_eq!(found(&report, Layer::Pixels), VALUES);
    assert_eq!(found(&report, Layer::Streams), VALUES[2..]);
    assert!(VerifiedPacket::new(file, report).is_err());
}

#[test]
fn black_boxes_over_live_text_fail() {
    let sample = Sample::stub();
    let mut page = sample.unredacted.clone();
    page.boxes.clone_from(&sample.redacted.boxes);
    assert_eq!(found(&sample.verify(&sample.write(&page, None), None), Layer::Text), VALUES);
}

#[test]
fn a_missing_box_fails_even_without_ocr() {
    let sample = Sample::stub();
    let mut page = sample.redacted.clone();
    page.boxes.pop();
    assert_eq!(sample.verify(&sample.write(&page, None), None).faults, [Fault::OpenBox(1)].into());
}

#[test]
fn a_value_in_the_attachment_fails() {
    let sample = Sample::stub();
    let file = sample.write(&sample.redacted, Some(r#"{"note":"123-45-6789"}"#));
    assert_eq!(found(&sample.verify(&file, None), Layer::Streams), ["123-45-6789"]);
}

#[test]
fn a_file_in_which_no_kept_word_can_be_found_fails() {
    let sample = Sample::stub();
    let mut page = sample.redacted.clone();
    page.words.clear();
    let faults = sample.verify(&sample.write(&page, None), None).faults;
    assert_eq!(faults, [Layer::Text, Layer::Streams].map(Fault::NothingKept).into());
}

#[test]
fn a_file_whose_pages_were_not_all_checked_fails() {
    let sample = Sample::stub();
    let verifier = Verifier::open(sample.write(&sample.redacted, None), sample.expected).unwrap();
    assert!(verifier.finish().faults.contains(&Fault::WrongPages));
}

#[test]
fn a_word_that_cannot_be_seen_is_not_published() {
    let sheet = Sheet::sized(600.0, 200.0).invisible_lines("unseen").text(400.0, 20.0, "Visible");
    let sample = Sample::of(pdf_of(&[sheet]));
    assert_eq!(sample.redacted.words.len(), 2);
    let file = Document::open(sample.write(&sample.redacted, None), None).unwrap();
    assert_eq!(file.read(0, None).unwrap().text, "Visible\n");
}

#[test]
fn kept_words_stay_searchable_in_any_script() {
    let many: String = ('一'..).take(100).collect();
    let text = format!("el año número\n{}\n{}\n", &many[..150], &many[150..]);
    let sample = Sample::of(text.clone().into_bytes());
    let file = Document::open(sample.write(&sample.unredacted, None), None).unwrap();
    assert_eq!(file.read(0, None).unwrap().text, text);
}
