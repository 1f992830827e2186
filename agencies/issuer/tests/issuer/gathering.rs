//! Exports with several rows to a record.

use attest::schema::{Schema, Unanswerable};
use issuer::extract::{Adult, Extract, JoinError, MOST_ROWS_IN_A_RECORD};
use proptest::prelude::*;

use crate::world::{day, now, repository_file, seeded};

/// Tanya's three rows are rows 6 to 8, and this is the last. In the third quarter she earned $11,700.
const LAST: &str = "W31,Tanya Whitfield,1984-11-05,Corner Market,2026Q3,4400";
const TANYA: i64 = 46_800;

fn schema(agency: &str) -> Schema {
    let path = format!("shared/scenarios/north-carolina/{agency}.toml");
    toml::from_str(&repository_file(&path)).expect("sound test data")
}

fn export() -> String {
    repository_file("shared/exports/wages.csv")
}

fn read(text: &str) -> Extract {
    Extract::read(&schema("wages"), text.as_bytes(), now().day()).expect("sound test data")
}

fn at_most(extract: &Extract, adults: &[Adult], amount: i64) -> Result<bool, Unanswerable> {
    let record = extract.joint_record(adults, adults.len()).expect("sound test data");
    schema("wages").answer(
        &format!("wages_at_most({amount})").parse().expect("sound test data"),
        &record,
        now().day(),
    )
}

fn adult<'a>(extract: &'a Extract, id: &str) -> Adult<'a> {
    Adult::Recorded(extract.only(id).expect("sound test data"))
}

#[track_caller]
fn assert_earns(extract: &Extract, adults: &[Adult], amount: i64) {
    let answers = [amount - 1, amount].map(|limit| at_most(extract, adults, limit));
    assert_eq!(answers, [Ok(false), Ok(true)]);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn rows_are_gathered_in_any_order(order in Just((1..=11).collect::<Vec<usize>>()).prop_shuffle()) {
        let export = export();
        let lines: Vec<_> = export.lines().collect();
        let shuffled: Vec<_> = [0].iter().chain(&order).map(|at| lines[*at]).collect();
        let extract = read(&shuffled.join("\n"));
        prop_assert_eq!((extract.flawed_rows(), extract.records().count()), (0, 6));
        assert_earns(&extract, &[adult(&extract, "W31")], TANYA);
        assert_earns(&extract, &[adult(&extract, "W21"), adult(&extract, "W22")], 80_400);
    }
}

#[test]
fn a_quarter_is_read_however_it_is_written() {
    for quarter in
        ["2026-Q3", "2026 q3", "Q3 2026", "Q3/2026", "3Q2026", "20263", "2026-09-30", "7/1/2026"]
    {
        let extract = read(&export().replace(LAST, &LAST.replace("2026Q3", quarter)));
        assert_eq!(extract.flawed_rows(), 0, "{quarter}");
        assert_earns(&extract, &[adult(&extract, "W31")], TANYA);
    }
}

#[test]
fn a_flawed_lost_or_repeated_row_is_reported_and_blocks_only_its_record() {
    let edited = |old: &str, new: &str| export().replace(LAST, &LAST.replace(old, new));
    for (text, reason) in [
        (edited("4400", ""), "empty"),
        (edited("4400", "n/a"), "cannot be read"),
        (edited("4400", "-4400"), "less than 0"),
        (edited("4400", "4,400"), "more cells"),
        (edited("2026Q3", ""), "empty"),
        (edited("2026Q3", "2026Q5"), "Type a quarter"),
        (edited("2026Q3", "2026"), "Type a quarter"),
        (edited("2026Q3", "2062Q3"), "still to come"),
        (edited("Corner Market", ""), "empty"),
        (edited("1984-11-05", "1948-11-05"), "another birth date in row 6"),
        (edited("W31", ""), "no ID"),
        (edited("W31", "NULL"), "no ID"),
        (edited("W31,Tanya Whitfield,1984-11-05", ",,"), "no ID"),
        (export().replace(LAST, "") + &LAST.replace("W31", ""), "no ID"),
        (export() + LAST, "repeats row 8"),
        (export() + "W31,Tanya Whitfield,1984-11-05,CORNER MARKET.,2026-09-30,9", "repeats row 8"),
    ] {
        let extract = read(&text);
        let problems: Vec<_> = extract.problems().map(|it| it.to_string()).collect();
        assert!(problems.iter().any(|it| it.contains(reason)), "{reason}: {problems:?}");
        assert!(at_most(&extract, &[adult(&extract, "W31")], TANYA).is_err(), "{problems:?}");
        assert!(
            !extract.only("W31").expect("sound test data").record_problems().is_empty(),
            "{problems:?}"
        );
        assert_earns(&extract, &[adult(&extract, "W22")], 16_800);
    }
}

#[test]
fn a_line_of_totals_blocks_nobody() {
    let extract = read(&(export() + ",Total,,,,77500"));
    assert_earns(&extract, &[adult(&extract, "W51")], 18_000);
}

#[test]
fn an_id_on_too_many_rows_answers_nothing() {
    let rows = (0..MOST_ROWS_IN_A_RECORD).map(|at| LAST.replace("Market", &at.to_string()));
    let extract = read(&(export() + &rows.collect::<Vec<_>>().join("\n")));
    let why = at_most(&extract, &[adult(&extract, "W31")], TANYA).unwrap_err();
    assert!(why.to_string().contains("more than 1,000 rows"));
}

#[test]
fn every_adult_must_be_accounted_for_once() {
    let extract = read(&export());
    let tanya = adult(&extract, "W31");
    assert_earns(&extract, &[tanya, Adult::Unrecorded], TANYA);
    assert_earns(&extract, &[Adult::Unrecorded], 0);
    assert!(at_most(&extract, &[tanya, Adult::Unsigned], TANYA).is_err());
    assert!(matches!(extract.joint_record(&[tanya], 2), Err(JoinError::Count { .. })));
    let again = Adult::Recorded(extract.get(6).expect("sound test data"));
    assert_eq!(extract.joint_record(&[tanya, again], 2), Err(JoinError::Twice("W31".into())));
    assert_eq!(extract.rows_of_person("Whitfield, Tanya", day("1984-11-05")).len(), 3);
}

#[test]
fn having_no_record_proves_nothing_unless_the_schema_says_so_and_the_export_is_recent() {
    let stale = read(&export().replace("2026Q", "2025Q"));
    for adult in [Adult::Unrecorded, adult(&stale, "W31")] {
        let why = at_most(&stale, &[adult], TANYA).unwrap_err();
        assert!(why.to_string().contains("does not cover the last reported quarter"));
    }
    let (schema, persons) = (schema("social"), repository_file("shared/exports/persons.csv"));
    let extract = Extract::read(&schema, persons.as_bytes(), now().day()).expect("sound test data");
    let ask = |record| {
        schema.answer(&"no_unearned()".parse().expect("sound test data"), &record, now().day())
    };
    assert_eq!(ask(extract.only("C1003").expect("sound test data").record()), Ok(false));
    assert!(ask(extract.joint_record(&[Adult::Unrecorded], 1).expect("sound test data")).is_err());
}
