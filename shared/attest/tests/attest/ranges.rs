//! The ranges that a schema states, and birth dates after the screening date.

use attest::{
    record::{Record, Value},
    schema::{RecordCheck, Schema, Unanswerable},
};

use crate::exchange::day;

fn health() -> Schema {
    toml::from_str(include_str!("../../../../agencies/health/schema.toml")).expect("a schema")
}

fn health_with(holds: &str) -> Schema {
    let mut schema = health();
    let holds = holds.parse().expect("an expression");
    schema.checks = vec![RecordCheck { holds, otherwise: "No.".into() }];
    schema
}

#[test]
fn a_range_that_cannot_apply_is_a_mistake_in_the_schema() {
    for (holds, reason) in [
        ("within(household_size, 9, 1)", "Give the least first"),
        ("within(head_birth_date, '2020-01-01', '1920-01-01')", "Give the least first"),
        ("within(household_size, 1, 'today')", "needs numbers"),
        ("within(member_birth_dates, 0, 120)", "needs numbers"),
        ("within(head_birth_date, '1/1/1920', 'today')", "needs numbers"),
        ("within(snap_enrolled, 0, 1)", "needs numbers"),
        ("within(ssi_members, 1, size)", "\"size\" is not declared"),
        ("within(household_size, 1)", "no function \"within\""),
    ] {
        let problems = health_with(holds).check();
        assert!(problems.len() == 1 && problems[0].message.contains(reason), "{problems:?}");
    }
    for holds in ["within(household_size, -1, 1)", "within(head_birth_date, '1920-01-01', 'today')"]
    {
        assert_eq!(health_with(holds).check(), []);
    }
}

#[test]
fn birth_dates_are_the_columns_that_ages_are_taken_from() {
    let names = |schema: Schema| -> Vec<_> {
        schema.birth_date_columns().iter().map(|column| column.name.clone()).collect()
    };
    assert_eq!(names(health()), ["head_birth_date", "member_birth_dates"]);
    let own_range = health_with("within(member_birth_dates, '1900-01-01', '2100-01-01')");
    assert_eq!(names(own_range), ["head_birth_date"]);
}

#[test]
fn a_child_born_after_the_screening_date_is_not_under_five_on_it() {
    let under_five = |elder: &str, screening_date: &str| {
        let births = [elder, "2026-09-01"].map(|born| Value::Day(day(born)));
        let record: Record =
            [("member_birth_dates".to_owned(), Value::List(births.into()))].into_iter().collect();
        let question = "child_under(5)".parse().expect("a question");
        health().answer(&question, &record, day(screening_date))
    };
    assert_eq!(under_five("1990-01-01", "2026-09-01"), Ok(true));
    assert_eq!(under_five("2024-01-01", "2026-03-15"), Ok(true));
    let Err(Unanswerable::Unfit(reason)) = under_five("1990-01-01", "2026-03-15") else {
        panic!("it was answered")
    };
    assert!(reason.contains("after the screening date"));
}
