//! XLSX, with the types that a spreadsheet gives its cells.

use std::io::{Cursor, Write};

use issuer::extract::ExtractError;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    files::{REVENUE, clean, records, refusal},
    world::read,
};

/// The rows of [`clean`], below a title and away from the corner, with a note beside them.
fn table(sheet: &mut Worksheet) -> Result<(), XlsxError> {
    let (date, money) =
        (Format::new().set_num_format("m/d/yy"), Format::new().set_num_format("$#,##0"));
    sheet.write(0, 0, "Tax extract")?.write_row(2, 1, REVENUE.split(','))?;
    sheet.write_row(3, 1, ["0042", "José O’Brien"])?.write_row(5, 1, ["R-7", "Wei Flynn"])?;
    sheet.write_with_format(3, 3, ExcelDateTime::from_ymd(1990, 5, 17)?, &date)?;
    sheet.write_with_format(5, 3, ExcelDateTime::from_ymd(1977, 9, 3)?, &date)?;
    sheet.write_row(3, 4, [2025, 0, 500, 40])?.write_row(5, 4, [2025, -1200, 0, 0])?;
    sheet.write_with_format(3, 5, 43_280.0 + 0.01, &money)?;
    sheet.write(3, 8, false)?.write(5, 8, true)?.write(5, 9, 19)?.write(5, 10, "no")?;
    sheet.write(3, 14, "check this one")?;
    Ok(())
}

pub(crate) fn workbook(tables: usize) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me first").expect("a cell");
    (0..tables).try_for_each(|_| table(workbook.add_worksheet())).expect("a table");
    workbook.save_to_buffer().expect("a workbook")
}

#[test]
fn a_workbook_gives_the_same_records_whatever_its_formats_hide() {
    let extract = read("revenue", workbook(1));
    assert_eq!(records(&extract), records(&read("revenue", clean())));
    assert_eq!((extract.flawed_rows(), extract.get(1).unwrap().number()), (0, 6));
}

#[test]
fn two_sheets_that_both_fit_are_not_guessed_between() {
    assert_eq!(
        refusal(workbook(2)),
        ExtractError::SeveralSheets(vec!["Sheet2".into(), "Sheet3".into()])
    );
}

#[test]
fn a_workbook_that_inflates_absurdly_is_refused() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file("xl/sharedStrings.xml", SimpleFileOptions::default().compression_level(Some(2)))
        .unwrap();
    archive.write_all(&vec![b' '; 20 << 20]).unwrap();
    assert_eq!(refusal(archive.finish().unwrap().into_inner()), ExtractError::Inflates);

    let (mut repeated, long) = (Workbook::new(), "x".repeat(30_000));
    repeated.add_worksheet().write_column(0, 0, vec![long; 600]).unwrap();
    assert_eq!(refusal(repeated.save_to_buffer().unwrap()), ExtractError::Inflates);
}

#[test]
fn a_workbook_that_is_cut_short_is_refused() {
    let bytes = workbook(1);
    assert!(matches!(refusal(&bytes[..bytes.len() / 2]), ExtractError::Workbook(_)));
}
