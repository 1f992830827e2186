//! Words that are only pixels.

use documents::{ModelFiles, Ocr};
use pagetext::{Page, Pictures};
use specimens::{PAY_STUB, PAY_STUB_PHOTO, RENT_RECEIPT, Sheet, TWO_PAGE_TIFF, pdf_of, scan};

use crate::support::{
    OCR, area_of, assert_words_hold_the_ink, draw, model_files, open, png, read, text_of,
};

const SLIP: &str = "Gross pay\t$1,284.50\nNet pay\t$1,188.16\n";

fn slip() -> Sheet {
    Sheet::sized(192.0, 64.0)
}

fn recognise(file: impl Into<Vec<u8>>, index: usize) -> Page {
    let page = open(file).read(index, Some(&OCR)).unwrap();
    assert_eq!(page.pictures, Pictures::Recognised);
    page
}

#[test]
fn a_tilted_photo_is_read_in_its_lines() {
    assert_eq!(recognise(PAY_STUB_PHOTO, 0).text, text_of(PAY_STUB));
}

#[test]
fn a_fax_is_read() {
    assert_eq!(recognise(TWO_PAGE_TIFF, 1).text, text_of(RENT_RECEIPT));
}

#[test]
fn a_picture_is_read_any_way_up_and_its_words_lie_on_their_ink() {
    for degrees in [0, 90, 180, 270] {
        let picture = draw(slip().lines(SLIP).rotated(degrees), 384);
        let page = recognise(png(picture.clone()), 0);
        assert_eq!(page.text, SLIP, "at {degrees}°");
        assert_words_hold_the_ink(&page, &picture);
    }
}

#[test]
fn a_scanned_word_has_an_area_of_its_own() {
    let picture = draw(slip().lines(SLIP), 384);
    let (scanned, typed) = (recognise(scan(384, 128, &picture.rgba), 0), read(slip().lines(SLIP)));
    assert_eq!(scanned.text, SLIP);
    let [found, true_place] = [&scanned, &typed].map(|page| area_of(page, "Gross"));
    assert!(found.overlaps(true_place) && found.width() < true_place.width() * 13 / 10);
}

#[test]
fn a_picture_in_a_line_of_text_is_read_in_its_place() {
    let number = draw(Sheet::sized(70.0, 16.0).text(4.0, 12.0, "4417-2290"), 210);
    let sheet = Sheet::sized(300.0, 100.0)
        .text(100.0, 62.0, "Account")
        .picture([142.0, 50.0, 70.0, 16.0], 210, 48, &number.rgba)
        .text(204.0, 62.0, "is open");
    assert_eq!(recognise(pdf_of(&[sheet]), 0).text, "Account 4417-2290 is open\n");
}

#[test]
fn words_that_a_scan_has_as_text_too_are_not_doubled() {
    let picture = draw(slip().lines(SLIP), 384);
    let sheet = slip()
        .picture([0.0, 0.0, 192.0, 64.0], 384, 128, &picture.rgba)
        .invisible_lines("Gross pay\t$1,284.50");
    assert_eq!(recognise(pdf_of(&[sheet]), 0).text, SLIP);
}

#[test]
fn a_blank_picture_has_no_words() {
    assert_eq!(recognise(png(draw(slip(), 96)), 0).text, "");
    assert_eq!(recognise(png(draw(slip(), 1)), 0).text, "");
}

#[test]
fn a_wrong_model_file_is_named() {
    let faulty = |index: usize, contents: &[u8]| {
        let mut files = model_files();
        files[index] = contents.to_vec();
        Ocr::new(ModelFiles::new(files)).unwrap_err().file
    };
    let [detection, recognition, settings] = ModelFiles::NAMES;
    assert_eq!(faulty(0, b"<html>"), detection);
    assert_eq!(faulty(1, &model_files()[0]), recognition);
    assert_eq!(faulty(2, b"<html>"), settings);
    assert_eq!(faulty(2, b"PostProcess:\n  character_dict: [a, b]"), settings);
}
