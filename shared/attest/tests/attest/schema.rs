use attest::{
    inference::bands,
    record::{Record, Value},
    schema::{Schema, Unanswerable},
    text::Language,
    tool::Refusal,
};
use serde_json::json;

use crate::exchange::{day, income};

const REVENUE: &str = include_str!("../../../../agencies/revenue/schema.toml");
const HEALTH: &str = include_str!("../../../../agencies/health/schema.toml");

fn answer<const N: usize>(
    schema: &str,
    question: &str,
    cells: [(&str, Value); N],
) -> Result<bool, Unanswerable> {
    let record: Record = cells.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    toml::from_str::<Schema>(schema).unwrap().answer(
        &question.parse().unwrap(),
        &record,
        day("2026-12-25"),
    )
}

fn number(whole: i64) -> Value {
    Value::Number(whole.into())
}

#[test]
fn a_missing_cell_blocks_only_the_questions_that_read_it() {
    let cells = || [("tanf_enrolled", Value::Flag(true))];
    assert_eq!(answer(HEALTH, "enrolled_in(tanf,anyone)", cells()), Ok(true));
    assert_eq!(
        answer(HEALTH, "enrolled_in(snap,anyone)", cells()),
        Err(Unanswerable::MissingCell("snap_enrolled".into()))
    );
    assert_eq!(
        answer(HEALTH, "enrolled_in(tanf,pregnant_or_under_5)", cells()),
        Err(Unanswerable::UnknownQuestion)
    );
}

#[test]
fn half_a_spouse_is_unknown_and_no_spouse_is_fine() {
    let work = |student| {
        answer(
            REVENUE,
            "work_or_study()",
            [
                ("filer_weekly_hours", number(20)),
                ("filer_full_time_student", Value::Flag(false)),
                ("spouse_weekly_hours", Value::Blank),
                ("spouse_full_time_student", student),
            ],
        )
    };
    assert_eq!(
        [Value::Blank, Value::Flag(true), Value::Flag(false)].map(work),
        [Ok(true), Ok(true), Err(Unanswerable::Open)]
    );
}

#[test]
fn a_short_list_of_members_does_not_say_that_there_is_no_child() {
    let cells = [
        ("household_size", number(2)),
        ("member_birth_dates", Value::List(vec![Value::Day(day("1990-01-01"))])),
    ];
    assert!(matches!(answer(HEALTH, "child_under(5)", cells), Err(Unanswerable::Unfit(_))));
}

#[test]
fn a_tool_checks_its_token_before_its_arguments() {
    let tool = toml::from_str::<Schema>(REVENUE).unwrap().tools().remove(0);
    assert_eq!(tool.question(&tool.input(&income(43_280), "token"), "token"), Ok(income(43_280)));
    assert_eq!(tool.question(&json!({"amount": "lots"}), "token"), Err(Refusal::NotPaired));
    for amount in [json!("43280"), json!(43_280.5), json!(null)] {
        assert_eq!(
            tool.question(
                &json!({"amount": amount, "tax_year": 2025, "pairing": "token"}),
                "token"
            ),
            Err(Refusal::BadArguments)
        );
    }
    assert_eq!(
        tool.question(
            &json!({"amount": 1, "tax_year": 2025, "pairing": "token", "more": 1}),
            "token"
        ),
        Err(Refusal::BadArguments)
    );
}

#[test]
fn answers_together_give_the_narrowest_band() {
    let schema: Schema = toml::from_str(REVENUE).unwrap();
    let answers = [
        (income(29_214), false),
        (income(99_270), true),
        (income(43_280), false),
        (income(70_073), true),
    ];
    let found = bands(&schema, answers.iter().map(|(question, yes)| (question, *yes)));
    assert_eq!(
        found.iter().map(|band| band.describe(Language::En)).collect::<Vec<_>>(),
        ["Annual income: more than $43,280 and at most $70,073"]
    );
}

#[test]
fn each_kind_of_mistake_is_reported_where_it_stands() {
    let mistakes = [
        (
            "total_assets <= $amount",
            "assets <= $amount",
            "predicates[1].expression: In \"assets <= $amount\", \"assets\" is not declared",
        ),
        (
            "total_assets <= $amount",
            "filer_name <= $amount",
            "predicates[1].expression: In \"filer_name <= $amount\", only two numbers",
        ),
        (
            "hogar {amount} o menos",
            "hogar poco",
            "predicates[1].question.es: The wording must contain {amount}",
        ),
        (
            "name = \"assets_at_most\"",
            "name = \"income_at_most\"",
            "predicates[1].name: \"income_at_most\" is declared twice",
        ),
        (
            "birth_date = \"filer_birth_date\"",
            "birth_date = \"tax_year\"",
            "identity.birth_date: There is no date column",
        ),
    ];
    for (right, wrong, expected) in mistakes {
        let problems =
            toml::from_str::<Schema>(&REVENUE.replacen(right, wrong, 1)).unwrap().check();
        assert!(
            problems.iter().any(|problem| problem.to_string().starts_with(expected)),
            "{wrong}: {problems:#?}"
        );
    }
}
