//! Schemas whose records are gathered from rows, and the arithmetic that came with them.

use attest::{
    calendar::Day,
    encoding::{from_json, to_json},
    record::{Record, Value},
    schema::{Gathered, Schema, Unanswerable},
};

const SAMPLE: &str = include_str!("../samples/2/schema.toml");

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

fn schema(expression: &str) -> Schema {
    toml::from_str(&SAMPLE.replace("sum(wages) <= 100", expression)).unwrap()
}

fn row(paid: &str, wages: Option<i64>, tips: Option<i64>) -> Record {
    let mut row = Record::new();
    row.insert("paid".into(), Value::Day(day(paid)));
    row.insert("tips".into(), tips.map_or(Value::Blank, |it| Value::Number(it.into())));
    if let Some(wages) = wages {
        row.insert("wages".into(), Value::Number(wages.into()));
    }
    row
}

fn answer(expression: &str, rows: &[Record]) -> Result<bool, Unanswerable> {
    let (schema, today) = (schema(expression), day("2026-10-01"));
    assert_eq!(schema.check(), [], "{expression}");
    let mut gathered = Gathered::new(&schema);
    for row in rows {
        gathered.add_row(row, today);
    }
    schema.answer(&"asked()".parse().unwrap(), &gathered.finish(), today)
}

fn three_rows() -> [Record; 3] {
    [
        row("2026-09-30", Some(20_000), Some(5)),
        row("2026-07-01", Some(300), Some(7)),
        row("2026-06-30", Some(40), None),
    ]
}

#[test]
fn rows_are_summed_counted_and_searched_through_a_filter() {
    for expression in [
        "sum(wages) == 20340",
        "sum(wages + tips where quarters_since(paid) == 1) == 20312",
        "sum(wages where days_since(paid) <= 92) == 20300",
        "sum(wages where quarters_since(paid, 1) == 0) == 20300",
        "count(rows) == 3 and count(rows where wages < 1000) == 2",
        "any(rows where wages == 40) and not any(rows where wages > 20000)",
        "any(rows where wages > sum(wages) / 2)",
    ] {
        assert_eq!(answer(expression, &three_rows()), Ok(true), "{expression}");
    }
    assert_eq!(answer("sum(wages) == 0 and not any(rows where wages > 0)", &[]), Ok(true));
}

#[test]
fn a_missing_blank_or_contradicted_cell_never_lowers_a_sum() {
    let [first, second, _] = three_rows();
    let missing = Err(Unanswerable::MissingCell("wages".into()));
    for bad in [row("2026-08-01", None, None), row("2026-08-01", Some(1), Some(2))] {
        let rows = [first.clone(), bad, second.clone()];
        assert_eq!(answer("sum(wages) <= 30000", &rows), missing);
        assert_eq!(answer("count(rows) == 3", &rows), Ok(true));
    }
    for expression in ["sum(tips) <= 100", "sum(wages where tips > 0) <= 30000"] {
        assert_eq!(answer(expression, &three_rows()), Err(Unanswerable::Open), "{expression}");
    }
}

#[test]
fn division_is_exact_and_by_zero_answers_nothing() {
    for expression in [
        "20000 / 3 * 12 == 80000",
        "1 / 3 > 0.333333 and 1 / 3 < 0.333334",
        "12 / 2 / 3 == 2 and 1 + 6 / 2 * 3 == 10",
        "floor(-1 / 3) == -1 and ceil(1 / -3) == 0 and ceil(7 / 3) == 3",
        "min(1 / 3, 1) * 3 == 1 and max(1 / 3, 0) * 3 == 1 and if(1 < 2, 2 / 3, 0) * 3 == 2",
        "sum(wages / 3) * 3 == sum(wages)",
    ] {
        assert_eq!(answer(expression, &three_rows()), Ok(true), "{expression}");
    }
    assert_eq!(answer("sum(wages) / count(rows) <= 100", &[]), Err(Unanswerable::Open));
    assert_eq!(answer("count(rows) == 0 or sum(wages) / count(rows) <= 100", &[]), Ok(true));
}

#[test]
fn one_row_is_never_taken_for_a_record() {
    let (question, [row, ..]) = ("asked()".parse().unwrap(), three_rows());
    let answer = schema("sum(wages) <= 30000").answer(&question, &row, day("2026-10-01"));
    assert!(matches!(answer, Err(Unanswerable::Unfit(_))));
}

#[test]
fn the_records_table_survives_the_journey_to_a_page() {
    let schema = schema("sum(wages) <= 100");
    let served: Schema = from_json(to_json(&schema).as_bytes()).unwrap();
    let records = served.records().unwrap();
    assert_eq!((served, records.one_row_per), (schema, vec!["paid".to_owned()]));
    assert!(records.one_record_per_adult);
    assert_eq!(records.no_record_means.as_deref(), Some("No pay was reported."));
}

#[test]
fn a_schemas_mistakes_about_rows_are_named() {
    for (old, new, reason) in [
        ("format = 2", "format = 1", "needs format = 2"),
        ("format = 2", "format = 3", "reads format 1 or 2"),
        ("[\"paid\"]", "[\"day\"]", "no column \"day\""),
        ("sum(wages) <= 100", "wages <= 100", "only inside sum"),
        ("sum(wages) <= 100", "sum(name) <= 100", "needs two numbers"),
        ("sum(wages) <= 100", "any(rows where wages)", "yes or no"),
        ("tips <= wages", "sum(tips where tips > 0) < 5", "only the predicates"),
        ("name = \"tips\"", "name = \"rows\"", "Rename the column"),
    ] {
        let schema: Schema = toml::from_str(&SAMPLE.replace(old, new)).unwrap();
        let problems =
            format!("{:?}", schema.check().iter().map(|it| &it.message).collect::<Vec<_>>());
        assert!(problems.replace('\\', "").contains(reason), "{new}: {problems}");
    }
}
