//! The default rules, on households that a generator invents and nothing was tuned on.

use std::fmt::Write;

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::office::Office;

const HOUSEHOLDS: usize = 300;

#[expect(clippy::struct_excessive_bools, reason = "these are separate facts on record")]
struct Household {
    ages: Vec<i64>,
    /// The first member is the one who may be pregnant.
    births: i64,
    disabled: bool,
    /// The position of the one member on Medicaid, from 1.
    medicaid: Option<usize>,
    snap: bool,
    tanf: bool,
    tax_year: i64,
    income: i64,
    assets: i64,
    works: bool,
    resident: bool,
    home: &'static str,
    heat: &'static str,
}

impl Household {
    fn random(rng: &mut StdRng) -> Self {
        let mut ages = vec![rng.random_range(19..70)];
        ages.extend(rng.random_bool(0.5).then(|| rng.random_range(19..70)));
        let children = [0, 0, 0, 1, 1, 2, 2, 3][rng.random_range(0..8)];
        ages.extend((0..children).map(|_| rng.random_range(0..18)));
        let income = rng.random_range(0..40_000 + 25_000 * i64::try_from(ages.len()).unwrap());
        let is_poor = income < 45_000;
        Self {
            births: if rng.random_bool(0.08) { [1, 1, 1, 2, 3][rng.random_range(0..5)] } else { 0 },
            disabled: rng.random_bool(0.1),
            medicaid: rng.random_bool(0.3).then(|| rng.random_range(1..=ages.len())),
            snap: rng.random_bool(if is_poor { 0.35 } else { 0.04 }),
            tanf: rng.random_bool(if is_poor { 0.08 } else { 0.01 }),
            tax_year: rng.random_range(2025..=2026),
            assets: if rng.random_bool(0.04) { 1_000_001 } else { 5000 },
            works: rng.random_bool(0.7),
            resident: rng.random_bool(0.95),
            home: match rng.random_range(0..100) {
                0..3 => "homeless",
                3..15 => "subsidized",
                _ => "renter",
            },
            heat: ["direct", "direct", "direct", "in_rent", "none"][rng.random_range(0..5)],
            ages,
            income,
        }
    }

    /// The rules as they are written for January 2027, with no use of the pack.
    fn outcomes(&self) -> [(&'static str, &'static str); 5] {
        let size = i64::try_from(self.ages.len()).unwrap();
        let poverty = |size: i64| 15_960 + 5_680 * (size - 1);
        let percent_of_median = 52 + 16 * (size - 1);
        let under = |age| self.ages.iter().any(|it| *it < age);
        let frail = self.disabled || self.ages.iter().any(|it| *it >= 60);
        let on_aid = self.snap || self.tanf;
        let outcome = |met: bool, possible: bool| match (met, possible) {
            _ if !self.resident => "ineligible",
            (true, _) => "eligible",
            (false, true) => "indeterminate",
            (false, false) => "ineligible",
        };

        let heating_income = self.income <= 103_049 * percent_of_median / 100;
        let heat_counts =
            self.heat == "direct" || (self.heat == "in_rent" && self.home != "subsidized");
        let has_few_assets = self.assets <= 1_000_000;
        let care_income = self.income <= 171_749 * 85 * percent_of_median / 10_000;
        let needs_care =
            self.tanf || self.home == "homeless" || (care_income && has_few_assets && self.works);
        let wic_medicaid =
            self.medicaid.is_some_and(|it| self.ages[it - 1] < 5 || (it == 1 && self.births > 0));
        let wic_income = self.income <= (185 * poverty(size + self.births.min(2)) + 99) / 100;
        let lifeline = self.income <= 135 * poverty(size) / 100
            || self.snap
            || self.medicaid.is_some()
            || self.home == "subsidized";
        [
            ("snap", outcome(on_aid || self.income <= 2 * poverty(size), frail)),
            (
                "heating",
                outcome(
                    heating_income && heat_counts,
                    (heating_income || on_aid) && self.heat != "none",
                ),
            ),
            (
                "childcare",
                outcome(
                    under(13) && needs_care,
                    frail && under(16) && (needs_care || has_few_assets),
                ),
            ),
            (
                "wic",
                outcome(
                    (under(5) || self.births > 0) && (on_aid || wic_medicaid || wic_income),
                    self.births >= 3 || (under(1) && self.medicaid.is_some()),
                ),
            ),
            ("lifeline", if lifeline { "eligible" } else { "ineligible" }),
        ]
    }

    /// Its row of the cases, and of the revenue, health and housing extracts.
    fn rows(&self, id: usize) -> [String; 4] {
        let born: Vec<_> = self.ages.iter().map(|age| format!("{}-06-14", 2026 - age)).collect();
        let (head, size) = (&born[0], born.len());
        let first_if = |holds: bool| if holds { "1" } else { "" };
        let Self { births, snap, tanf, tax_year, income, assets, home, heat, .. } = self;
        [
            format!("c{id},2027-01-10,{size},R{id},H{id},U{id}"),
            format!(
                "R{id},Ada Test,{head},{tax_year},{income},{assets},{},no,,",
                if self.works { 40 } else { 0 }
            ),
            format!(
                "H{id},Test,Ada,{head},{size},{},{},{births},{},,{},,{snap},{tanf}",
                born.join(";"),
                first_if(*births > 0),
                first_if(self.disabled),
                self.medicaid.map(|it| it.to_string()).unwrap_or_default(),
            ),
            format!(
                "U{id},Ada Test,{head},1 Elm Way,Lynn,{},{home},900,{heat}",
                if self.resident { "MA" } else { "NH" }
            ),
        ]
    }
}

fn screened(households: &[Household]) -> Vec<Value> {
    let office = Office::with_households(1);
    for (index, table) in ["cases", "revenue", "health", "housing"].into_iter().enumerate() {
        let file = format!("households/{table}.csv");
        let mut text = office.read(&file).lines().next().unwrap().to_owned();
        for (id, household) in households.iter().enumerate() {
            write!(text, "\n{}", household.rows(id)[index]).unwrap();
        }
        office.write(&file, text);
    }
    let printed = office.run("simulate households --json");
    assert_eq!(printed.err, "");
    printed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn names_a_fact(question: &Value) -> bool {
    let predicate = question["predicate"].as_str().unwrap();
    let naming = ["enrolled_in(", "expected_births(", "housing_status(homeless)"];
    question["attested"] == true && naming.iter().any(|start| predicate.starts_with(start))
}

#[test]
fn new_households_of_either_tax_year_get_the_written_rules_from_few_questions() {
    let rng = &mut StdRng::seed_from_u64(2027);
    let households: Vec<_> = (0..HOUSEHOLDS).map(|_| Household::random(rng)).collect();
    let (mut asked, mut named, mut dated) = (0, 0, 0);
    for (household, line) in households.iter().zip(screened(&households)) {
        for (program, outcome) in household.outcomes() {
            assert_eq!(line["outcomes"][program], outcome, "{program}: {line}");
            let rests_on = line["rests_on"][program].as_str().unwrap_or_default();
            assert_eq!(rests_on.is_empty(), outcome != "ineligible", "{program}: {line}");
            if rests_on.contains("income was over") {
                assert!(rests_on.starts_with(&format!("{} income", household.tax_year)), "{line}");
                dated += 1;
            }
        }
        let questions = line["questions"].as_array().unwrap();
        asked += questions.len();
        named += usize::from(questions.iter().any(names_a_fact));
    }
    println!("{asked} questions, and {named} naming a fact, in {HOUSEHOLDS} households");
    assert!(dated > HOUSEHOLDS / 2);
    assert!(asked * 10 <= 103 * HOUSEHOLDS, "{asked} questions");
    assert!(named * 100 <= 6 * HOUSEHOLDS, "{named} households");
}
