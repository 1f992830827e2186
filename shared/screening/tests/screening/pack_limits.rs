//! Packs that would take too long to work out, or whose answers would not fit in a release.

use attest::schema::Schema;
use screening::pack::{Limit, Pack, PackQuestion};

use crate::office::{book, schemas};

fn problems(pack: &Pack, schemas: &[Schema]) -> String {
    pack.check(schemas).iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn plain_pack() -> Pack {
    Pack { examples: Vec::new(), ..book().pack.clone() }
}

fn limit(name: String, expression: &str) -> Limit {
    let expression = expression.parse().expect("an expression");
    Limit { name, parameters: Vec::new(), expression, source: None }
}

/// A pack with `count` further limits, each of which is `step` of the one before it.
fn with_chain_of_limits(count: usize, step: &str) -> Pack {
    let mut pack = plain_pack();
    pack.limits.push(limit("step0".into(), "1"));
    for number in 1..count {
        let before = format!("step{}", number - 1);
        pack.limits.push(limit(format!("step{number}"), &step.replace("before", &before)));
    }
    pack
}

#[test]
fn limits_that_multiply_or_nest_too_deeply_are_refused() {
    assert_eq!(problems(&with_chain_of_limits(8, "max(before, before)"), &schemas()), "");
    for (count, step, reason) in [
        (30, "max(before, before)", "more than 1,000 times"),
        (40, "before + 1", "more than 32 inside each other"),
        (600, "1", "at most 500 limits"),
    ] {
        let found = problems(&with_chain_of_limits(count, step), &schemas());
        assert!(found.contains(reason), "{found}");
    }
}

#[test]
fn programs_that_multiply_through_each_other_are_refused() {
    let mut pack = plain_pack();
    let mut program = pack.programs[0].clone();
    program.requirements.truncate(1);
    while pack.programs.len() < 16 {
        let before = pack.programs.last().map(|last| last.name.clone()).unwrap();
        program.name = format!("step{}", pack.programs.len());
        program.requirements[0].met = vec![before; 20].join(" or ").parse().unwrap();
        pack.programs.push(program.clone());
    }
    let found = problems(&pack, &schemas());
    assert!(found.contains("over 5,000 parts"), "{found}");
}

#[test]
fn an_agency_whose_answers_would_not_fit_in_a_release_is_named() {
    let long_name = "a_name_that_is_as_long_as_a_value_may_be";
    let (mut pack, mut schemas) = (plain_pack(), schemas());
    let housing = schemas.iter_mut().find(|schema| schema.agency == "housing").unwrap();
    let parameters = ["first", "second", "third"].map(|name| {
        format!(r#"{{ name = "{name}", description = "d", values = ["{long_name}"] }}"#)
    });
    let predicate = format!(
        r#"name = "wordy"
        description = "d"
        question = {{ en = "q", es = "q" }}
        expression = "1 == 1"
        parameters = [{{ name = "number", description = "d" }}, {}]"#,
        parameters.join(", ")
    );
    housing.predicates.push(toml::from_str(&predicate).unwrap());
    let question = |number| PackQuestion {
        name: format!("wordy{number}"),
        agency: "housing".into(),
        ask: format!("wordy({number}{})", format!(", '{long_name}'").repeat(3)).parse().unwrap(),
        ..book().pack.questions[0].clone()
    };
    pack.questions.extend((0..5).map(question));
    assert_eq!(problems(&pack, &schemas), "");
    pack.questions.extend((5..26).map(question));
    let found = problems(&pack, &schemas);
    assert!(found.contains("The answers of housing do not fit"), "{found}");
}
