//! A value that cannot be true is reported, and answers nothing.

use attest::schema::{RecordCheck, Schema};
use issuer::extract::{Choices, DayCount, Extract, MOST_ITEMS, read_date, template};

use crate::world::{day, now, read, schema};

const HEALTH: &str = "H-1,Varnham,Odile,1988-04-09,2,1988-04-09;2023-06-14,,0,,1;2,,no,no";
const REVENUE: &str = "R-1,Odile Varnham,1988-04-09,2025,40000,1500,40,no,12,no";

fn with_cell(schema: &Schema, row: &str, column: &str, text: &str) -> Vec<String> {
    let cells = schema.columns.iter().zip(row.split(','));
    cells.map(|(other, cell)| if other.name == column { text } else { cell }.to_owned()).collect()
}

#[test]
fn an_impossible_cell_is_reported_alone_whether_it_is_in_a_file_or_typed() {
    let too_many = "1;".repeat(MOST_ITEMS + 1);
    for (agency, column, text, cause) in [
        ("health", "member_birth_dates", "1988-04-09;2055-03-02", "2055-03-02, which is in the"),
        ("health", "member_birth_dates", "1988-04-09;2026-12-26", "in the future"),
        ("health", "member_birth_dates", "1988-04-09;1900-01-01", "placeholder"),
        ("health", "member_birth_dates", "12/30/1899;1988-04-09", "placeholder"),
        ("health", "head_birth_date", "11/11/1911", "placeholder"),
        ("health", "ssi_members", "3", "an item that is more than 2"),
        ("health", "disabled_members", "0;1", "less than 1"),
        ("health", "medicaid_members", &too_many, "more than 100 items"),
        ("health", "expected_births", "99", "more than 8"),
        ("revenue", "filer_birth_date", "2088-04-09", "in the future"),
        ("revenue", "filer_weekly_hours", "400", "is more than 168. A week has 168 hours"),
        ("revenue", "spouse_weekly_hours", "168.5", "more than 168"),
        ("revenue", "annual_gross_income", "99999999", "missing value"),
        ("revenue", "total_assets", "-1", "less than 0"),
        ("revenue", "filer_name", "#N/A", "spreadsheet's error"),
    ] {
        let schema = schema(agency);
        let row = if agency == "health" { HEALTH } else { REVENUE };
        let cells = with_cell(&schema, row, column, text);
        let from_file = read(agency, template(&schema) + &cells.join(","));
        assert_eq!(from_file.problems().next().and_then(|it| it.column).as_deref(), Some(column));
        for extract in [from_file, Extract::typed(&schema, &cells, now().day())] {
            let problems: Vec<_> = extract.problems().collect();
            assert!(problems.len() == 1 && problems[0].message.contains(cause), "{problems:?}");
            let record = extract.get(0).expect("a row").record();
            assert!(!record.contains_key(column) && record.len() == schema.columns.len() - 1);
        }
    }
}

#[test]
fn the_ends_of_a_range_are_possible() {
    for (agency, row, column, text) in [
        ("revenue", REVENUE, "filer_weekly_hours", "168"),
        ("revenue", REVENUE, "filer_birth_date", "1912-01-01"),
        ("health", HEALTH, "member_birth_dates", "1988-04-09;2026-12-25"),
        ("health", HEALTH, "ssi_members", "1;2"),
    ] {
        let cells = with_cell(&schema(agency), row, column, text);
        assert_eq!(Extract::typed(&schema(agency), &cells, now().day()).flawed_rows(), 0, "{text}");
    }
}

#[test]
fn a_members_number_is_bounded_by_the_birth_dates_when_the_size_is_unknown() {
    let row = HEALTH.replace(",2,", ",,").replace("1;2", "1;3");
    let extract = read("health", template(&schema("health")) + &row);
    assert!(!extract.get(0).unwrap().record().contains_key("medicaid_members"));
}

#[test]
fn an_impossible_cell_still_casts_doubt_on_a_cell_that_it_contradicts() {
    let pregnant_stranger = HEALTH.replace(",,0,", ",5,0,");
    let extract = read("health", template(&schema("health")) + &pregnant_stranger);
    assert!(!extract.get(0).unwrap().record().contains_key("expected_births"));
    assert_eq!(extract.problems().count(), 2);
}

#[test]
fn a_schema_can_state_a_range_of_dates() {
    let mut schema = schema("revenue");
    let holds = "within(filer_birth_date, '1990-01-01', 'today')".parse().unwrap();
    schema.checks.push(RecordCheck { holds, otherwise: "This is a youth program.".into() });
    let cells: Vec<_> = REVENUE.split(',').map(str::to_owned).collect();
    assert_eq!(
        Extract::typed(&schema, &cells, now().day()).problems().next().unwrap().message,
        "\"1988-04-09\" is before 1990-01-01. This is a youth program. Correct it."
    );
}

#[test]
fn day_numbers_answer_nothing_until_staff_say_how_they_count() {
    let file = template(&schema("health")) + "H-1,Varnham,Odile,10326,2,10326;-3652,,0,,,,no,no";
    let unsettled = read("health", &file);
    assert!(unsettled.notices()[0].contains("10326 is 1928-04-08 in a spreadsheet and 1988-04-09"));
    assert_eq!(unsettled.problems().filter(|it| it.message.contains("day number")).count(), 2);
    assert_eq!(unsettled.get(0).unwrap().birth_date(), None);

    for (count, born, problems) in [
        (DayCount::Sas, "1988-04-09", 0),
        (DayCount::Unix, "1998-04-10", 0),
        (DayCount::Spreadsheet, "1928-04-08", 1),
        (DayCount::Spreadsheet1904, "1932-04-09", 1),
    ] {
        let mut choices = Choices::default();
        choices.day_count = Some(count);
        let extract = Extract::read_with(&schema("health"), file.as_bytes(), now().day(), &choices);
        let extract = extract.unwrap();
        assert_eq!(extract.get(0).unwrap().birth_date(), Some(day(born)));
        assert_eq!(extract.problems().count(), problems);
    }
}

#[test]
fn day_numbers_are_a_spreadsheets_only_if_most_people_would_otherwise_be_unborn() {
    let count = |births: &[i32]| {
        let rows =
            births.iter().map(|born| REVENUE.replace("1988-04-09", &born.to_string()) + "\n");
        let extract = read("revenue", template(&schema("revenue")) + &rows.collect::<String>());
        assert!(extract.notices()[0].contains("ambiguous"));
        extract.day_numbers().expect("day numbers").count
    };
    assert_eq!(count(&[33_010, 30_088, 20_320]), Some(DayCount::Spreadsheet));
    assert_eq!(count(&[33_010, 20_320]), None);
    assert_eq!(count(&[33_010, 30_088, -3652]), None);
}

#[test]
fn a_typed_date_is_never_a_day_number() {
    assert!(read_date("33010").is_err());
    assert_eq!(read_date("Jun 23, 1987"), Ok(day("1987-06-23")));
    let cells = with_cell(&schema("revenue"), REVENUE, "filer_birth_date", "33010");
    assert_eq!(Extract::typed(&schema("revenue"), &cells, now().day()).flawed_rows(), 1);
}
