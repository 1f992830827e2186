//! Loading extracts at the desk. The reader's own tests are native.

use std::fs;

use attest::release::Contents;
use rust_xlsxwriter::Workbook;
use smoke::{Browser, Engine, Result, Sites, desk::Desk};

use crate::office::{Asked, Files, HEADER, ROWS, ZULEIKA, served_keys};

const BETWEEN: [(&str, bool); 2] =
    [("income_at_most(43280,2025)", false), ("income_at_most(50542,2025)", true)];

#[tokio::test]
async fn a_workbook_with_unknown_headings_is_matched_once_and_its_date_is_released() -> Result<()> {
    let (sites, browser, files) =
        (Sites::demo()?, Browser::launch(Engine::WebMcp).await?, Files::new()?);
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, line) in
        (2..).zip(format!("{}\n{ROWS}", HEADER.replace("annual_gross_income", "AGI")).lines())
    {
        sheet.write_row(row, 0, line.split(','))?;
    }
    sheet.write(3, 4, 45_123.67)?.write(4, 5, "lots")?;
    let file = files.save("export.xlsx", workbook.save_to_buffer()?)?;
    let desk = Desk::open(&browser, &sites.url("revenue", "/#/extract")).await?;
    let fetched = async || desk.page.has_loaded("/assets/workbook").await;
    desk.page.press("Download a blank template").await?;
    assert_eq!(fs::read_to_string(browser.download("template").await?)?.trim(), HEADER);
    assert!(!fetched().await?);

    desk.page.upload("Extract file", &file).await?;
    desk.page.choose("Annual gross income", "AGI").await?;
    desk.page.press("Use these columns").await?;
    desk.page.wait_for_text("5 total_assets \"lots\" cannot be read").await?;
    assert!(fetched().await?);
    desk.page.reload().await?;
    desk.page.upload("Extract file", &file).await?;
    desk.page.fill("The data is current as of", "January 15, 2026").await?;
    desk.page.press("Use this extract").await?;
    desk.page.upload("Extract file", &files.save("cut.xlsx", &fs::read(&file)?[..900])?).await?;
    desk.page.wait_for_text("cut.xlsx: The file cannot be opened as an XLSX workbook").await?;

    let asked = Asked::new(&sites, 2)?;
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    for (question, yes) in BETWEEN {
        assert_eq!(asked.answer(&sites, question).await?, Some(yes));
    }
    let Contents::Granted { answers, .. } = asked.released(&sites).await? else {
        panic!("no grant")
    };
    let signed = answers[0].2.verify(&served_keys(&sites).await?)?;
    assert_eq!(signed.claims.data_as_of, "2026-01-15".parse()?);

    desk.open_request(&Asked::new(&sites, 4)?.code()).await?;
    desk.pick_record(ZULEIKA).await?;
    desk.page
        .wait_for_text("A narrower range. Annual income: more than $44,550 and at most $50,542")
        .await?;
    Ok(())
}

#[tokio::test]
async fn the_sample_extract_loads_in_one_click_and_editing_it_changes_the_answers() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let (asked, limit) = (Asked::new(&sites, 2)?, "income_at_most(43280,2025)");
    let desk = Desk::open(&browser, &asked.request.link(&sites.origin("revenue"))).await?;
    desk.page.follow("Download it to edit").await?;
    let csv = fs::read_to_string(browser.download("revenue").await?)?;
    desk.page.press("Load the sample extract").await?;
    desk.pick_record("Caleb Yilmaz").await?;
    desk.page.wait_for_text("This may be the wrong person").await?;
    desk.page.press("Grant release").await?;
    desk.page.wait_for_text("Confirm in step 1 that you hold the signed form").await?;
    desk.grant().await?;
    assert_eq!(asked.answer(&sites, limit).await?, Some(false));

    let files = Files::new()?;
    desk.load_extract(&files.save("edited.csv", csv.replace(",83612,", ",43280,"))?).await?;
    desk.open_request(&asked.code()).await?;
    desk.page.press("Change this decision").await?;
    desk.decide("Grant release").await?;
    desk.page.wait_for_no("button", "Grant release").await?;
    desk.wait_for_state("Granted Live").await?;
    assert_eq!(asked.answer(&sites, limit).await?, Some(true));

    several_matches_are_shown_and_a_record_can_be_typed_instead(&sites, &desk, &files).await?;
    assert_eq!(browser.csp_violations()?, [""; 0]);
    Ok(())
}

async fn several_matches_are_shown_and_a_record_can_be_typed_instead(
    sites: &Sites,
    desk: &Desk,
    files: &Files,
) -> Result<()> {
    let namesake = format!(
        "{HEADER}\n{ROWS}{ZULEIKA},\"QUARTERMAINE, Zuléika Ann\",6/23/1987,2025,1,1,1,no,,"
    );
    let asked = Asked::new(sites, 2)?;
    desk.load_extract(&files.save("namesake.csv", namesake)?).await?;
    desk.page.wait_for_text("is also in row 2").await?;
    desk.open_request(&asked.code()).await?;
    desk.page.fill("Record ID or name", "quartermaine zuleika").await?;
    desk.page.fill("Birth date", "June 23, 1987").await?;
    desk.page.press("Find record").await?;
    let shown = desk.page.wait_for_text("2 records to choose from").await?;
    assert!(
        shown.contains("on more than one row") && !shown.contains("What the broker can work out")
    );

    desk.page.press("Type in one record instead").await?;
    let typed = [
        ("Record ID", "R-1"),
        ("Filer's name", "Zuleika Quartermaine"),
        ("Filer's birth date", "6/23/1987"),
        ("Tax year", "2025"),
        ("Annual gross income", "45k"),
    ];
    for (label, text) in typed {
        desk.page.fill(label, text).await?;
    }
    desk.page.press("Use this record").await?;
    desk.page.wait_for_text("\"45k\" cannot be read").await?;
    desk.page.fill("Annual gross income", "$43,280.01").await?;
    desk.page.fill("Filer's weekly hours of work", "400").await?;
    desk.page.wait_for_text("A week has 168 hours").await?;
    desk.page.fill("Filer's weekly hours of work", "40").await?;
    desk.page.press("Use this record").await?;
    let shown = desk.page.wait_for_text("\"Total assets\" is empty or unreadable").await?;
    assert!(!shown.contains("wrong person"));
    desk.grant().await?;
    for (question, yes) in BETWEEN {
        assert_eq!(asked.answer(sites, question).await?, Some(yes));
    }
    assert_eq!(asked.answer(sites, "assets_at_most(1000000)").await?, None);
    Ok(())
}

#[tokio::test]
async fn staff_choose_the_sheet_the_columns_and_what_day_numbers_count_from() -> Result<()> {
    let (sites, browser, files) =
        (Sites::demo()?, Browser::launch(Engine::WebMcp).await?, Files::new()?);
    let mut workbook = Workbook::new();
    let notes = workbook.add_worksheet().set_name("Notes")?;
    for row in 0..50 {
        notes.write_row(row, 0, ["Topic", "What the export holds, at some length"])?;
    }
    let sheet = workbook.add_worksheet().set_name("Filers")?.set_hidden(true);
    let table = format!("{HEADER}\n{ROWS}").replace("annual_gross_income", "AGI");
    for (row, line) in (0..).zip(table.replace("total_assets", "Holdings").lines()) {
        sheet.write_row(row, 0, line.split(','))?;
    }
    sheet.write(1, 2, 10_035)?.write(2, 2, 3593)?.write_formula(2, 4, "=20000+7364")?;
    let desk = Desk::open(&browser, &sites.url("revenue", "/#/extract")).await?;
    let page = &desk.page;
    page.upload("Extract file", &files.save("sas.xlsx", workbook.save_to_buffer()?)?).await?;
    page.choose("Sheet", "Filers (hidden)").await?;
    page.wait_for_text("Matched already").await?;
    page.choose("Annual gross income", "AGI").await?;
    page.choose("Total assets", "Not in this file").await?;
    page.press("Use these columns").await?;
    page.wait_for_text("3 AGI The cell is a formula that was never calculated").await?;
    page.wait_for_text("\"10035\" is a bare day number").await?;
    page.inspect("desk-extract-choices").await?;
    page.click("radio", "SAS or Stata").await?;
    page.wait_for_text("10035 is 1987-06-23.").await?;
    page.wait_for_text("Annual gross income AGI You chose it").await?;

    // A column that one file lacked is asked about again, and the answer can be changed later.
    page.upload("Extract file", &files.save("next.csv", table.replace("total_assets", "Wealth"))?)
        .await?;
    page.press("Use these columns").await?;
    page.wait_for_text("Annual gross income AGI Remembered from an earlier file").await?;
    page.press("Change the columns").await?;
    page.choose("Total assets", "Wealth").await?;
    page.press("Use these columns").await?;
    page.wait_for_text("Total assets Wealth You chose it").await?;

    let both = format!("{HEADER},AGI\n{}", ROWS.replace('\n', ",1\n"));
    desk.load_extract(&files.save("both.csv", both.replace("Zuleika", "Zuleika M"))?).await?;
    page.wait_for_text("so the remembered \"AGI\" is not used").await?;

    let mut asked = Asked::new(&sites, 2)?;
    let full_name = "Zuleika Marie Quartermaine";
    asked.request.check = asked.request.key.identity_check(full_name, "1987-06-23".parse()?);
    desk.open_request(&asked.code()).await?;
    page.fill("Record ID or name", "r-55120984").await?;
    page.press("Find record").await?;
    page.wait_for_text("No record has exactly this ID").await?;
    assert!(!page.has("button", "Use row").await?);
    page.fill("Record ID or name", full_name).await?;
    page.press("Find record").await?;
    page.press("Use row 2").await?;
    assert!(!page.wait_for_text("What the broker can work out").await?.contains("wrong person"));
    desk.grant().await?;
    for (question, yes) in BETWEEN {
        assert_eq!(asked.answer(&sites, question).await?, Some(yes));
    }
    Ok(())
}
