//! What a refusal tells a household, and what its own word then changes.

use std::fs;

use serde_json::{Value, json};

use crate::office::{Office, mentions, repository};

/// One of the households that earlier rules turned away.
fn fault(name: &str) -> Office {
    let office = Office::new();
    for table in ["cases", "revenue", "health", "housing"] {
        let text = fs::read(repository(&format!("shared/faults/{name}/{table}.csv"))).unwrap();
        office.write(&format!("x/{table}.csv"), text);
    }
    office
}

fn state(office: &Office, column: &str, cell: &str) {
    let cases = office.read("x/cases.csv");
    let (header, row) = cases.trim_end().split_once('\n').unwrap();
    office.write("x/cases.csv", format!("{},{column}\n{row},{cell}\n", header.trim_end()));
}

fn line(office: &Office) -> Value {
    serde_json::from_str(&office.run("simulate x --json").out).unwrap()
}

#[test]
fn a_grandparents_pension_and_triplets_call_for_a_review_and_not_a_refusal() {
    assert_eq!(line(&fault("childcare-grandparent"))["outcomes"]["childcare"], "indeterminate");
    assert_eq!(line(&fault("wic-triplets"))["outcomes"]["wic"], "indeterminate");
}

#[test]
fn a_household_whose_income_fell_is_told_so_and_qualifies_once_it_states_it() {
    let office = fault("income-fell");
    let before = line(&office);
    assert!(before.get("provisional").is_none());
    mentions(&before["rests_on"]["heating"].to_string(), &["2025 income was over $70,073."]);
    assert_eq!(before["unless"]["heating"], json!(["current_income"]));
    assert_eq!(before["unless"]["childcare"], json!(["seeking_work"]));

    state(&office, "current_monthly_income", "\"$1,234.56\"");
    state(&office, "stated_seeking_work", "yes");
    let after = line(&office);
    assert_eq!(after["outcomes"], before["outcomes"]);
    let provisional = after["provisional"].as_object().unwrap();
    assert!(provisional.len() == 6 && provisional.values().all(|it| it == "eligible"), "{after}");
    // The most for two people, and that less 30% of the income.
    assert_eq!(after["estimates"]["snap"], json!({"least": 2299, "most": 6744}));

    office.run("simulate x --receipts out");
    let receipt = office.json("out/x.json");
    assert_eq!(receipt["outcomes"], before["outcomes"]);
    assert!(!receipt.to_string().contains("1234.56"));
}

#[test]
fn todays_income_meets_a_limit_to_the_cent_and_can_also_be_over_it() {
    // The SNAP limit for one person is $31,920 a year, and that for heating $53,585.
    for (monthly, snap, heating) in [
        ("0", "eligible", "eligible"),
        ("2660", "eligible", "eligible"),
        ("2660.01", "ineligible", "eligible"),
        ("5000", "ineligible", "ineligible"),
    ] {
        let office = fault("snap-child-support-paid");
        state(&office, "current_monthly_income", monthly);
        let provisional = &line(&office)["provisional"];
        assert_eq!([&provisional["snap"], &provisional["heating"]], [snap, heating], "{monthly}");
    }
}

#[test]
fn paying_child_support_is_offered_and_then_calls_for_a_review() {
    let unless = &line(&fault("snap-child-support-paid"))["unless"]["snap"];
    assert_eq!(*unless, json!(["current_income", "pays_child_support", "pupil_earns"]));
    for (reply, provisional) in [("yes", "indeterminate"), ("no", "ineligible")] {
        let office = fault("snap-child-support-paid");
        state(&office, "stated_pays_child_support", reply);
        let line = line(&office);
        assert_eq!(
            [&line["outcomes"]["snap"], &line["provisional"]["snap"]],
            ["ineligible", provisional]
        );
    }
}

#[test]
fn each_other_household_only_question_has_its_effect() {
    for (question, program, outcome) in [
        ("pupil_earns", "snap", "indeterminate"),
        ("veterans_pension", "lifeline", "eligible"),
        ("tribal_program", "lifeline", "eligible"),
        ("recent_pregnancy", "wic", "eligible"),
    ] {
        let office = fault("snap-child-support-paid");
        if program == "wic" {
            office.edit("x/revenue.csv", ",36000,", ",20000,");
        }
        mentions(&line(&office)["unless"][program].to_string(), &[question]);
        state(&office, &format!("stated_{question}"), "yes");
        assert_eq!(line(&office)["provisional"][program], outcome, "{question}");
    }
}

#[test]
fn a_stated_fact_fills_a_gap_and_gives_way_to_an_agency_as_a_conflict() {
    let office = fault("snap-child-support-paid");
    state(&office, "stated_on_tanf", "yes");
    let alone = office.run("simulate x --json --without health").out;
    assert_eq!(serde_json::from_str::<Value>(&alone).unwrap()["provisional"]["snap"], "eligible");
    let line = line(&office);
    assert_eq!(line["provisional"]["snap"], "ineligible");
    assert_eq!(line["conflicts"][0]["agency"], "health");
}

#[test]
fn a_statement_that_cannot_be_used_is_refused_and_an_empty_one_states_nothing() {
    for (column, cell, reason) in [
        ("current_monthly_income", "lots", "row 2, current_monthly_income: \"lots\""),
        ("current_monthly_income", "-5", "0 or more"),
        ("stated_pupil_earns", "perhaps", "Type yes or no"),
        ("stated_child_support", "yes", "pays_child_support"),
    ] {
        let office = fault("income-fell");
        state(&office, column, cell);
        mentions(&office.refuses("simulate x"), &["cases.csv", reason]);
    }
    let office = fault("income-fell");
    state(&office, "current_monthly_income", "");
    state(&office, "stated_seeking_work", "");
    assert!(line(&office).get("provisional").is_none());
}

#[test]
fn only_the_programs_whose_figures_have_ended_warn_and_standard_error_says_so_once() {
    for (date, programs) in [
        ("2027-01-15", &[][..]),
        ("2027-01-16", &["Lifeline"]),
        ("2027-02-01", &["SNAP", "Lifeline"]),
        ("2027-07-01", &["SNAP", "WIC", "Lifeline"]),
        ("2027-10-01", &["SNAP", "Heating", "Childcare", "WIC", "Lifeline", "Utility"]),
    ] {
        let office = fault("income-fell");
        office.write("x/cases.csv", office.read("x/cases.csv") + "y,2026-12-25,2,R-x,H-x,U-x\n");
        office.write("x/cases.csv", office.read("x/cases.csv").replace("2026-12-25", date));
        let printed = office.run("simulate x --json --receipts out");
        let line: Value = serde_json::from_str(printed.out.lines().next().unwrap()).unwrap();
        let warnings = line["warnings"].as_array().unwrap().iter();
        let warned: Vec<_> = warnings.filter_map(|it| it.as_str()?.split(' ').next()).collect();
        assert_eq!(warned, programs, "{date}");
        assert_eq!(printed.err.lines().count(), programs.len(), "{}", printed.err);
        assert_eq!(office.run("verify out/x.json --keys out/keys").err, printed.err);
    }
}

#[test]
fn a_mistake_in_the_guidance_is_reported_with_its_line() {
    for (old, new, reason) in [
        ("means = \"under_5 or pregnant\"", "means = \"under_6\"", "not a single fact"),
        ("program = \"wic\", requirement", "program = \"wik\", requirement", "no program \"wik\""),
        ("figures = [\"wic_first_person\"", "figures = [\"wic_1\"", "no figure \"wic_1\""),
        ("https://www.mass.gov/wic", "javascript:alert(1)", "starts with https://"),
        ("at_most = [\"lifeline_income\"", "at_most = [\"resident\"", "is an amount"),
        ("\"ht\"", "\"Haitian Creole\"", "not a language tag"),
        ("per = \"year\"", "per = \"decade\"", "unknown variant"),
    ] {
        let office = Office::new();
        office.run("init --editable");
        let line = office.edit("rules/massachusetts.toml", old, new);
        mentions(&office.refuses("check-pack"), &[&format!("massachusetts.toml:{line}:"), reason]);
    }
}

#[test]
fn guidance_can_change_without_changing_the_packs_id() {
    let office = Office::new();
    office.run("init --editable");
    let before = office.run("check-pack").out;
    office.edit("rules/massachusetts.toml", "2027-01-15", "2027-01-20");
    assert_eq!(office.run("check-pack").out, before);
}

#[test]
fn an_office_with_older_schemas_of_its_own_stays_on_the_earlier_pack_and_is_told() {
    let office = fault("wic-triplets");
    office.run("init --editable");
    office.edit("attestry.toml", "rules/massachusetts.toml", "massachusetts");
    office.edit("rules/health.toml", "values = [1, 5, 13, 16]", "values = [5, 13, 16]");
    let printed = office.run("simulate x --receipts out");
    mentions(&printed.out, &["x,wic,ineligible"]);
    mentions(&printed.err, &["version 2026.1 is used"]);

    // The built-in rules still verify what the earlier version attested.
    fs::remove_file(office.path("attestry.toml")).unwrap();
    mentions(&office.run("verify out/x.json --keys out/keys").out, &["massachusetts@96f254d8c0ac"]);
}
