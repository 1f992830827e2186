//! Each way of writing a cell gives the right value, or a message that names the cause.

use attest::record::Value;
use issuer::extract::template;

use crate::world::{read, schema};

/// What the first of `cells` is read as, in a file whose `column` holds them all.
fn first(agency: &str, column: &str, cells: &[&str]) -> String {
    let schema = schema(agency);
    let rows = cells.iter().enumerate().map(|(id, cell)| {
        let row = schema.columns.iter().map(|other| match other.name.as_str() {
            name if name == column => format!("\"{}\"", cell.replace('"', "\"\"")),
            "record_id" => id.to_string(),
            _ => String::new(),
        });
        row.collect::<Vec<_>>().join(",") + "\n"
    });
    let extract = read(agency, template(&schema) + &rows.collect::<String>());
    let row = extract.get(0).expect("a row");
    let problem =
        row.problems().into_iter().find(|problem| problem.column.as_deref() == Some(column));
    match (row.record().get(column), problem) {
        (Some(value), None) => show(value),
        (None, Some(problem)) => format!("problem: {}", problem.message),
        both => panic!("a cell has a value or a problem: {both:?}"),
    }
}

fn show(value: &Value) -> String {
    match value {
        Value::Blank => "blank".into(),
        Value::Flag(yes) => yes.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Word(word) => word.clone(),
        Value::Day(day) => day.to_string(),
        Value::List(values) => {
            format!("[{}]", values.iter().map(show).collect::<Vec<_>>().join(" "))
        }
    }
}

#[track_caller]
fn reads(agency: &str, column: &str, spellings: &[&str], value: &str) {
    for spelling in spellings {
        assert_eq!(first(agency, column, &[spelling]), value, "{spelling:?}");
    }
}

#[track_caller]
fn refuses(agency: &str, column: &str, spellings: &[&str], cause: &str) {
    for spelling in spellings {
        let read = first(agency, column, &[spelling]);
        assert!(read.starts_with("problem") && read.contains(cause), "{spelling:?} gave {read}");
    }
}

const INCOME: &str = "annual_gross_income";
const BORN: &str = "filer_birth_date";

#[test]
fn amounts_keep_their_cents_and_their_sign() {
    let plain = [
        "34200",
        "$34,200.00",
        " 34,200 ",
        "$ 34,200",
        "34\u{a0}200",
        "34200.0",
        "3.42e4",
        "+34200",
        "USD 34,200",
        "３４２００",
        "34.200,00",
        "34199.9999999999",
        "'34200",
        "034200",
    ];
    reads("revenue", INCOME, &plain, "34200");
    reads("revenue", INCOME, &["$43,280.01", "43280,01", "4.328001E+04"], "43280.01");
    let losses =
        ["-1200", "(1,200)", "($1,200.00)", "$(1,200)", "-$1,200", "$-1200", "1200-", "−1200"];
    reads("revenue", INCOME, &losses, "-1200");
    reads("revenue", INCOME, &["0", "$ -", "$0.00", "-0"], "0");
    reads("revenue", INCOME, &["1,234,567", "1.234.567"], "1234567");
}

#[test]
fn a_doubtful_amount_is_reported() {
    let nonsense = [
        "about 30k",
        "NaN",
        "inf",
        "n/a",
        "#DIV/0!",
        "-",
        "--5",
        "(-5)",
        "1,23,456",
        "5%",
        "€500",
        "12 5",
        "1e99",
        ".",
    ];
    refuses("revenue", INCOME, &nonsense, "cannot be read");
    refuses("revenue", INCOME, &["34.200", "1234,567"], "decimal mark or a thousands separator");
    refuses("revenue", INCOME, &["4.33E+04"], "rounded by a spreadsheet");
    refuses("revenue", INCOME, &["", " "], "empty");
    refuses("revenue", "filer_weekly_hours", &["-5", "$20"], "cannot be read");
    refuses("revenue", "tax_year", &["2025.5"], "cannot be read");
}

#[test]
fn the_rest_of_the_file_settles_the_decimal_mark() {
    assert_eq!(first("revenue", INCOME, &["34.200", "1.234,50"]), "34200");
    assert_eq!(first("revenue", INCOME, &["34,200", "1,234.50"]), "34200");
    assert!(first("revenue", INCOME, &["34,20", "1,234.50"]).starts_with("problem"));
    assert!(first("revenue", INCOME, &["34.200", "1,234.50"]).starts_with("problem"));
}

#[test]
fn dates_are_read_however_they_are_written() {
    let spellings = [
        "1990-05-17",
        "1990/5/17",
        "5/17/1990",
        "05-17-1990",
        "17/05/1990",
        "17.05.1990",
        "May 17, 1990",
        "17 May 1990",
        "17-MAY-1990",
        "Thursday, May 17th, 1990",
        "33010",
        "33010.5",
        "19900517",
        "1990-05-17 00:00:00",
        "1990-05-17T00:00:00Z",
        "5/17/1990 12:00:00 AM",
    ];
    reads("revenue", BORN, &spellings, "1990-05-17");
    reads("revenue", BORN, &["3/4/2020", "Mar. 4, 2020"], "2020-03-04");
}

#[test]
fn a_doubtful_date_is_reported() {
    refuses("revenue", BORN, &["5/17/90", "17-May-90"], "two-digit year");
    refuses("revenue", BORN, &["1990-02-30", "13/13/1990"], "not a day of the calendar");
    refuses("revenue", BORN, &["3.4.2020"], "day or the month first");
    refuses("revenue", BORN, &["9999-12-31", "0001-01-01"], "year that cannot be right");
    refuses(
        "revenue",
        BORN,
        &["1990", "May 1990", "35", "0", "-33010", "########"],
        "cannot be read",
    );
}

#[test]
fn the_rest_of_the_file_settles_day_and_month() {
    assert_eq!(first("revenue", BORN, &["3/4/2020", "25/12/2001"]), "2020-04-03");
    assert_eq!(first("revenue", BORN, &["3/4/2020", "12/25/2001"]), "2020-03-04");
    assert!(
        first("revenue", BORN, &["3/4/2020", "25/12/2001", "12/25/2001"]).contains("do not settle")
    );
    let one_slip = [&["3/4/2020", "25/12/2001"][..], &["12/25/2001"; 30]].concat();
    assert_eq!(first("revenue", BORN, &one_slip), "2020-03-04");
    assert!(first("revenue", BORN, &one_slip[1..]).contains("has the day first"));
}

#[test]
fn flags_states_and_choices_forgive_their_spelling() {
    reads("health", "snap_enrolled", &["yes", "Yes", "Y", "TRUE", "1", "yes."], "true");
    reads("health", "snap_enrolled", &["no", "N", "False", "0"], "false");
    refuses("health", "snap_enrolled", &["maybe", "2", "-1", "yes?", "none"], "yes or no");
    reads("housing", "state", &["MA", "ma", "Massachusetts", "Mass.", "ＭＡ"], "MA");
    reads("housing", "state", &["New Hampshire", "N.H."], "NH");
    refuses("housing", "state", &["Masachusetts", "MA?", "-"], "a state");
    reads("housing", "heat_payment", &["in_rent", "In Rent", "Included in rent"], "in_rent");
    refuses("housing", "heat_payment", &["gas"], "one of direct, in_rent, none");
}

#[test]
fn lists_take_any_separator() {
    let dates = [
        "1990-05-17;2021-03-15",
        "5/17/1990, 3/15/2021",
        "May 17, 1990; March 15, 2021",
        "1990-05-17\n2021-03-15",
        "1990-05-17 2021-03-15",
        "1990-05-17 00:00,2021-03-15 00:00",
    ];
    reads("health", "member_birth_dates", &dates, "[1990-05-17 2021-03-15]");
    refuses("health", "member_birth_dates", &["1990-05-17;soon", ";"], "cannot be read");
    reads("health", "ssi_members", &["1;3", "1, 3", "1|3", "1.0;3.0"], "[1 3]");
    reads("health", "ssi_members", &["", "None"], "[]");
    refuses("health", "ssi_members", &["0"], "could mean none");
    refuses("health", "ssi_members", &["1.3", "n/a"], "cannot be read");
}

#[test]
fn ids_keep_their_leading_zeros() {
    reads("revenue", "record_id", &["0042", "=\"0042\"", "'0042", "\u{feff}0042\0"], "0042");
    refuses("revenue", "record_id", &["1.23457E+11"], "rounded by a spreadsheet");
}

#[test]
fn the_dates_and_times_that_sas_and_oracle_write_are_read() {
    let spellings = [
        "09APR1988",
        "9apr1988",
        "09APR88",
        "09APR1988:00:00:00",
        "09APR1988:13:05:00.000",
        "09APR88:01:05:00 PM",
        "09APR1988 00:00",
        "19880409T000000",
        "1988-04-09T00:00:00.000000+00:00",
        "09-APR-88",
        "09-APR-88 12.00.00.000000000 AM",
        "09-APR-1988 12.00.00.000000 AM -05:00",
        "09-APR-88 12.00.00.000000000 AM AMERICA/NEW_YORK",
        "1988-04-09 00:00:00.000000000 EST",
        "1988/04/09:12:00:00AM",
    ];
    reads("revenue", BORN, &spellings, "1988-04-09");
    reads("revenue", BORN, &["29-FEB-00"], "2000-02-29");
    refuses("revenue", BORN, &["14-JUN-23", "14JUN23"], "two-digit year");
    refuses("revenue", BORN, &["31APR1988", "31-APR-88"], "not a day of the calendar");
    let lists = [
        "09APR1988;14JUN2023",
        "09APR1988 14JUN2023",
        "09APR1988:00:00:00 14JUN2023:00:00:00",
        "09-APR-1988 12.00.00 AM, 14-JUN-2023 12.00.00 AM",
    ];
    reads("health", "member_birth_dates", &lists, "[1988-04-09 2023-06-14]");
}

#[test]
fn a_databases_missing_value_is_an_empty_cell() {
    let signs = [".", " . ", "(null)", "NULL", "\\N"];
    reads("revenue", "spouse_weekly_hours", &signs, "blank");
    reads("revenue", "spouse_full_time_student", &signs, "blank");
    reads("health", "ssi_members", &signs, "[]");
    refuses("revenue", INCOME, &[".", "(null)"], "marks a missing value");
    refuses("revenue", "spouse_weekly_hours", &[".R", "._"], "marks a missing value");
    refuses("health", "ssi_members", &["#NULL!", "#N/A"], "spreadsheet's error");
}
