use attest::{
    inference::{all_bands, bands_across_releases},
    question::Question,
    schema::Schema,
    text::Language::En,
};

const REVENUE: &str = include_str!("../../../../agencies/revenue/schema.toml");
const HEALTH: &str = include_str!("../../../../agencies/health/schema.toml");
const EMPLOYER: &str = include_str!("../../../scenarios/rental/employer.toml");
const REGISTRY: &str = include_str!("../../../scenarios/rental/registry.toml");

/// The bands, in words, from each release's answers.
fn described(schema: &str, releases: &[&[(&str, bool)]]) -> Vec<String> {
    let schema: Schema = toml::from_str(schema).unwrap();
    let parse = |&(question, yes): &(&str, bool)| (question.parse::<Question>().unwrap(), yes);
    let parsed: Vec<Vec<_>> = releases.iter().map(|it| it.iter().map(parse).collect()).collect();
    let releases: Vec<Vec<_>> = parsed
        .iter()
        .map(|answers| answers.iter().map(|(question, yes)| (question, *yes)).collect())
        .collect();
    bands_across_releases(&schema, &releases).iter().map(|band| band.describe(En)).collect()
}

#[test]
fn at_least_questions_give_a_band() {
    assert_eq!(
        described(
            EMPLOYER,
            &[&[("income_at_least(5400)", true)], &[("income_at_least(6000)", false)]]
        ),
        ["Monthly gross pay: at least $5,400 and less than $6,000"]
    );
    assert_eq!(described(REGISTRY, &[&[("age_at_least(18)", false)]]), ["Age: less than 18"]);
}

#[test]
fn a_band_says_truly_which_side_its_limits_are_on() {
    let answers: &[&[_]] = &[&[("income_at_least(100)", true)]];
    for (expression, expected) in [
        ("monthly_gross_pay > $amount", "Monthly gross pay: more than $100"),
        ("monthly_gross_pay < $amount", "Monthly gross pay: less than $100"),
        ("monthly_gross_pay <= $amount", "Monthly gross pay: at most $100"),
        ("$amount <= monthly_gross_pay", "Monthly gross pay: at least $100"),
        (
            "12 * monthly_gross_pay >= $amount",
            "A figure worked out from Monthly gross pay: at least $100",
        ),
    ] {
        let schema = EMPLOYER.replace("monthly_gross_pay >= $amount", expression);
        assert_eq!(described(&schema, answers), [expected]);
    }
    let exactly = EMPLOYER.replace(">= $amount", "== $amount");
    assert_eq!(described(&exactly, answers), [""; 0]);
}

#[test]
fn questions_about_anyone_under_an_age_bound_the_youngest() {
    let answers =
        [("child_under(5)", false), ("child_under(13)", true), ("expected_births(1)", true)];
    assert_eq!(
        described(HEALTH, &[&answers]),
        ["Youngest person's age: at least 5 and less than 13"]
    );
}

#[test]
fn a_later_release_narrows_a_band_unless_it_contradicts_it() {
    let first: &[_] =
        &[("income_at_most(30000,2025)", false), ("income_at_most(60000,2025)", true)];
    assert_eq!(
        described(REVENUE, &[first, &[("income_at_most(45000,2025)", true)]]),
        ["Annual income: more than $30,000 and at most $45,000"]
    );
    assert_eq!(
        described(REVENUE, &[first, &[("income_at_most(60000,2025)", false)]]),
        [
            "Annual income: more than $30,000 and at most $60,000",
            "Annual income: more than $60,000"
        ]
    );
}

#[test]
fn a_band_knows_the_limits_of_its_own_quantity_only() {
    let schema: Schema = toml::from_str(REVENUE).unwrap();
    let questions = ["income_at_most(1,2025)", "income_at_most(2,2024)", "assets_at_most(3)"];
    let questions = questions.map(|question| question.parse::<Question>().unwrap());
    let band = all_bands(&schema, [(&questions[0], true)]).remove(0);
    assert_eq!(questions.map(|question| band.limit_in(&question)), [Some(1), None, None]);
}
