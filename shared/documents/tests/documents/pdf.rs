//! A PDF's own text.

use documents::Document;
use pagetext::{Format, Pictures, Unreadable};
use specimens::{LOCKED_PDF, PASSWORD, PAY_STUB, RENT_RECEIPT, Sheet, pdf, pdf_of};

use crate::support::{assert_words_hold_the_ink, draw, open, read, text_of};

fn card() -> Sheet {
    Sheet::sized(300.0, 150.0)
}

/// `file` with `old` changed to `new`, which is no longer, so that its offsets still hold.
fn edited(mut file: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let at = file.windows(old.len()).position(|part| part == old.as_bytes()).unwrap();
    file[at..at + old.len()].copy_from_slice(format!("{new:0$}", old.len()).as_bytes());
    file
}

#[test]
fn pages_are_read_in_lines_with_a_tab_between_columns() {
    let document = open(pdf(&[PAY_STUB, RENT_RECEIPT, "Señora Muñoz – año"]));
    assert_eq!((document.format(), document.page_count()), (Format::Pdf, 3));
    let pages = [0, 1, 2].map(|index| document.read(index, None).unwrap());
    assert_eq!(pages[0].text, text_of(PAY_STUB));
    assert_eq!(pages[1].text, text_of(RENT_RECEIPT));
    assert_eq!(pages[2].text, "Señora Muñoz – año\n");
    assert_eq!((pages[0].pictures, pages[0].covered_words), (Pictures::None, 0));
    assert!(document.read(3, None).is_err() && document.draw(3, 100).is_err());
}

#[test]
fn words_come_in_the_order_of_their_places_and_not_of_their_drawing() {
    let sheet = card()
        .text(20.0, 80.0, "Below")
        .text(110.0, 40.0, "6789")
        .text(88.0, 41.0, "45")
        .text(60.0, 39.5, "123")
        .text(20.0, 40.0, "SSN");
    assert_eq!(read(sheet).text, "SSN\t123 45 6789\nBelow\n");
}

#[test]
fn a_word_drawn_in_pieces_or_twice_is_read_once() {
    // Each digit of 11-point Helvetica is 6.116 points wide.
    let pieces = card().text(32.232, 40.0, "34").text(20.0, 40.0, "12");
    assert_eq!(read(pieces).text, "1234\n");
    let bold = card().text(20.0, 40.0, "Net pay").text(20.0, 70.0, "x").text(20.3, 40.0, "Net pay");
    assert_eq!(read(bold).text, "Net pay\nx\n");
}

#[test]
fn a_rotated_page_reads_the_same_and_its_words_lie_on_their_ink() {
    for degrees in [0, 90, 180, 270] {
        let sheet = card().lines(RENT_RECEIPT).rotated(degrees);
        let (page, picture) = (read(sheet.clone()), draw(sheet, 400));
        assert_eq!(page.text, text_of(RENT_RECEIPT));
        let size = if degrees % 180 == 0 { (400, 200) } else { (200, 400) };
        assert_eq!((picture.width, picture.height), size);
        assert_words_hold_the_ink(&page, &picture);
    }
}

#[test]
fn text_set_sideways_follows_the_main_text() {
    let sheet = card()
        .turned_text(20.0, 120.0, 90.0, "Office copy")
        .text(40.0, 70.0, "The first line of the letter")
        .text(40.0, 90.0, "The second");
    assert_eq!(read(sheet).text, "The first line of the letter\nThe second\nOffice copy\n");
}

#[test]
fn ligatures_are_spelled_out_and_control_characters_do_not_part_a_word() {
    let encoding = "/BaseFont /Helvetica\n  /Encoding /WinAnsiEncoding";
    let file = edited(
        pdf(&["beneAt CD"]),
        &format!("/Subtype /Type1\n  {encoding}"),
        "/Subtype/Type1/Encoding<</Differences[65/fi 67/uni0000]>>",
    );
    assert_eq!(open(file).read(0, None).unwrap().text, "benefit D\n");
}

#[test]
fn a_form_value_with_no_appearance_is_read_and_drawn() {
    let sheet = card()
        .text(20.0, 40.0, "Name:")
        .field([60.0, 29.0, 200.0, 14.0], "Inés Muñoz")
        .field([20.0, 60.0, 100.0, 40.0], "48 Alder Street\rApartment 2");
    for degrees in [0, 90] {
        let sheet = sheet.clone().rotated(degrees);
        let page = read(sheet.clone());
        assert_eq!(page.text, "Name: Inés Muñoz\n48 Alder Street\nApartment 2\n");
        assert_words_hold_the_ink(&page, &draw(sheet, 900));
    }
}

#[test]
fn a_value_in_another_script_or_too_long_for_its_field_is_read_whole() {
    let value = "王小明 lives with two children at 48 Alder Street";
    assert_eq!(read(card().field([200.0, 20.0, 90.0, 14.0], value)).text, format!("{value}\n"));
}

#[test]
fn a_locked_file_opens_with_its_password_alone() {
    let open = |password| Document::open(LOCKED_PDF.to_vec(), password);
    assert_eq!(open(None).unwrap_err(), Unreadable::NeedsPassword);
    assert_eq!(open(Some("daisy")).unwrap_err(), Unreadable::WrongPassword);
    assert_eq!(open(Some(PASSWORD)).unwrap().read(0, None).unwrap().text, text_of(PAY_STUB));
    assert!(Document::open(pdf(&["Open"]), Some(PASSWORD)).is_ok());
}

#[test]
fn a_picture_in_a_pdf_is_reported_unread_unless_it_is_too_small_for_a_word() {
    let with_picture = |place| read(card().picture(place, 40, 20, &[200; 40 * 20 * 4])).pictures;
    assert_eq!(with_picture([20.0, 20.0, 80.0, 12.0]), Pictures::Unread);
    assert_eq!(with_picture([20.0, 20.0, 8.0, 8.0]), Pictures::None);
}

#[test]
fn a_page_whose_picture_is_past_the_limit_is_neither_read_nor_drawn() {
    let file = pdf_of(&[card().picture([0.0, 0.0, 300.0, 150.0], 9_000, 9_000, &[0; 4])]);
    let document = open(file);
    assert_eq!(document.read(0, None).unwrap_err(), Unreadable::TooManyPixels(81_000_000));
    assert_eq!(document.draw(0, 100).unwrap_err(), Unreadable::TooManyPixels(81_000_000));
}
