//! Text that someone has hidden.

use specimens::{Place, Sheet, pdf_of};

use crate::support::{OCR, draw, open, read};

const OVER_THE_NUMBER: Place = [98.0, 28.0, 80.0, 16.0];
const WHOLE_PAGE: Place = [0.0, 0.0, 200.0, 60.0];

fn blank() -> Sheet {
    Sheet::sized(200.0, 60.0)
}

fn written(sheet: Sheet) -> Sheet {
    sheet.text(20.0, 40.0, "Account").text(100.0, 40.0, "4417-2290")
}

#[track_caller]
fn assert_reads(sheet: Sheet, text: &str, covered_words: u32) {
    let page = read(sheet);
    assert_eq!((page.text.as_str(), page.covered_words), (text, covered_words));
}

#[test]
fn a_word_under_a_box_is_left_out_and_counted() {
    assert_reads(written(blank()).black_box(OVER_THE_NUMBER), "Account\n", 1);
    assert_reads(written(blank()).grey_box(OVER_THE_NUMBER, 1.0), "Account\n", 1);
    assert_reads(written(blank()).hatched_box(OVER_THE_NUMBER), "Account\n", 1);
    assert_reads(written(blank()).black_box(OVER_THE_NUMBER).rotated(90), "Account\n", 1);
}

#[test]
fn a_word_under_a_black_picture_is_left_out() {
    assert_reads(written(blank()).picture(OVER_THE_NUMBER, 1, 1, &[0; 4]), "Account\n", 1);
}

#[test]
fn black_text_on_a_black_box_is_left_out() {
    assert_reads(written(blank().black_box(OVER_THE_NUMBER)), "Account\n", 1);
}

#[test]
fn the_part_of_a_word_that_shows_is_kept() {
    assert_reads(written(blank()).black_box([98.0, 28.0, 30.0, 16.0]), "Account\t2290\n", 1);
}

#[test]
fn text_on_shading_or_struck_through_is_kept() {
    let both = "Account\t4417-2290\n";
    assert_reads(written(blank().grey_box(OVER_THE_NUMBER, 0.7)), both, 0);
    assert_reads(written(blank().picture(OVER_THE_NUMBER, 1, 1, &[200; 4])), both, 0);
    assert_reads(written(blank()).black_box([98.0, 36.0, 80.0, 1.0]), both, 0);
}

#[test]
fn the_text_layer_of_a_scan_is_kept_unless_a_box_is_drawn_over_it() {
    let scan = blank().picture(WHOLE_PAGE, 1, 1, &[255; 4]).invisible_lines("Account 4417");
    assert_reads(scan.clone(), "Account 4417\n", 0);
    assert_reads(scan.black_box([47.0, 10.0, 60.0, 18.0]), "Account\n", 1);
}

#[test]
fn with_ocr_a_text_layer_is_checked_against_the_boxes_in_its_scan() {
    let paper = draw(blank().lines("Account 4417").black_box([47.0, 10.0, 60.0, 18.0]), 400);
    let scan = blank().picture(WHOLE_PAGE, 400, 120, &paper.rgba).invisible_lines("Account 4417");
    let page = open(pdf_of(&[scan])).read(0, Some(&OCR)).unwrap();
    assert_eq!((page.text.as_str(), page.covered_words), ("Account\n", 1));
}
