//! XLSX, with the types that a spreadsheet gives its cells.

use std::io::{Cursor, Read, Write};

use issuer::extract::{Choices, Extract, ExtractError};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet, XlsxError};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    files::{REVENUE, clean, records, refusal},
    world::{day, now, read, schema},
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

fn changed(change: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    table(sheet).and_then(|()| change(sheet)).expect("a table");
    workbook.save_to_buffer().expect("a workbook")
}

/// The workbook as another program would have written it, with `new` in its XML for `old`.
fn rewritten(workbook: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut source = ZipArchive::new(Cursor::new(workbook)).expect("an archive");
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut found = false;
    for index in 0..source.len() {
        let mut part = source.by_index(index).expect("a part");
        let mut xml = String::new();
        part.read_to_string(&mut xml).expect("text");
        found |= xml.contains(old);
        let name = String::from_utf8_lossy(part.name_raw());
        archive.start_file(name, SimpleFileOptions::default()).expect("a part");
        archive.write_all(xml.replace(old, new).as_bytes()).expect("a part");
    }
    assert!(found, "{old}");
    archive.finish().expect("an archive").into_inner()
}

/// The row and heading of each problem. All of them must name `cause`, and leave no value.
fn reported(agency: &str, workbook: &[u8], cause: &str) -> Vec<String> {
    let extract = read(agency, workbook);
    let problems = extract.problems().map(|problem| {
        let column = problem.column.expect("a column");
        let row = extract.rows().find(|row| row.number() == problem.row).expect("a row");
        assert!(problem.message.contains(cause), "{}", problem.message);
        assert!(!row.record().contains_key(&column));
        format!("{} {column}", problem.row)
    });
    problems.collect()
}

#[test]
fn a_formula_that_was_never_calculated_answers_nothing() {
    let uncalculated = |workbook: &[u8]| reported("revenue", workbook, "never calculated");
    assert_eq!(uncalculated(include_bytes!("../samples/revenue-formulas.xlsx")).len(), 8);

    let zero = changed(|sheet| sheet.write_formula(5, 9, "=10+9"));
    let cell = ["6 spouse_weekly_hours"];
    assert_eq!(uncalculated(&zero), cell);
    let manual = rewritten(&zero, r#"fullCalcOnLoad="1""#, r#"calcMode="manual" calcOnSave="0""#);
    assert_eq!(uncalculated(&manual), cell);
    let recalculated = rewritten(&zero, r#" fullCalcOnLoad="1""#, "");
    assert!(uncalculated(&recalculated).is_empty(), "a spreadsheet saved this zero");
    for nothing in ["</f>", "</f><v/>"] {
        assert_eq!(uncalculated(&rewritten(&recalculated, "</f><v>0</v>", nothing)), cell);
    }
    let array = changed(|sheet| sheet.write_array_formula(5, 5, 5, 6, "{=A1:B1}"));
    assert_eq!(uncalculated(&array), ["6 annual_gross_income", "6 total_assets"]);

    let supplied =
        changed(|sheet| sheet.write_formula(5, 9, Formula::new("=10+9").set_result("19")));
    assert_eq!(records(&read("revenue", supplied)), records(&read("revenue", clean())));
}

#[test]
fn an_error_cell_answers_nothing() {
    let error =
        changed(|sheet| sheet.write_formula(5, 9, Formula::new("=1/0").set_result("#DIV/0!")));
    for workbook in [rewritten(&error, "#DIV/0!", "Err:502"), error] {
        assert_eq!(reported("revenue", &workbook, "error"), ["6 spouse_weekly_hours"]);
    }
}

#[test]
fn merged_cells_answer_nothing_unless_they_only_widen_a_cell() {
    let sample = reported("health", include_bytes!("../samples/health-merged.xlsx"), "merged");
    assert_eq!(sample, ["5 medicaid_members", "6 medicaid_members"]);

    let merged = |range: &str| {
        let list = format!(r#"</sheetData><mergeCells><mergeCell ref="{range}"/></mergeCells>"#);
        reported(
            "revenue",
            &rewritten(&changed(|sheet| Ok(sheet)), "</sheetData>", &list),
            "merged",
        )
    };
    assert_eq!(merged("K4:K6"), ["4 spouse_full_time_student", "6 spouse_full_time_student"]);
    assert_eq!(merged("I4:J4"), ["4 filer_full_time_student", "4 spouse_weekly_hours"]);
    for harmless in ["A1:K2", "K6:M6", "O4:O6"] {
        assert!(merged(harmless).is_empty(), "{harmless}");
    }
}

#[test]
fn a_careless_size_hint_does_no_harm() {
    let sound = changed(|sheet| Ok(sheet));
    for hint in ["A1", "A1:K", "A1:K0", "A:K", "$A$1:$K$6", "", "A1:XFD9999999", "K6:A1"] {
        let careless = rewritten(&sound, r#"ref="A1:O6""#, &format!(r#"ref="{hint}""#));
        assert_eq!(
            records(&read("revenue", careless)),
            records(&read("revenue", clean())),
            "{hint}"
        );
    }
}

#[test]
fn any_sheet_can_be_chosen_and_a_hidden_one_is_read_only_then() {
    let mut workbook = Workbook::new();
    table(workbook.add_worksheet()).unwrap();
    let earlier = workbook.add_worksheet().set_name("Last year").unwrap().set_hidden(true);
    table(earlier).unwrap();
    earlier.write(3, 1, "0041").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    let first_id = |sheet: Option<&str>| {
        let mut choices = Choices::default();
        choices.sheet = sheet.map(str::to_owned);
        let extract = Extract::read_with(&schema("revenue"), &bytes, now().day(), &choices);
        extract.map(|it| it.get(0).unwrap().id().to_owned()).map_err(|error| error.to_string())
    };
    assert_eq!(
        [first_id(None), first_id(Some("last year"))],
        [Ok("0042".into()), Ok("0041".into())]
    );
    assert!(first_id(Some("2024")).unwrap_err().contains("only Sheet1, Last year"));
}

#[test]
fn day_numbers_without_a_format_follow_the_workbooks_calendar() {
    let bare = changed(|sheet| sheet.write(3, 3, 33_010)?.write(5, 3, 28_371));
    let born = |workbook: &[u8]| read("revenue", workbook).get(0).unwrap().birth_date();
    assert_eq!(born(&bare), Some(day("1990-05-17")));
    let from_1904 = rewritten(&bare, "<workbookPr", r#"<workbookPr date1904="1""#);
    assert_eq!(born(&from_1904), Some(day("1994-05-18")));
}
