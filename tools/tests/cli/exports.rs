//! Exports with several rows to a record, and the North Carolina scenario that is built on them.

use std::{collections::BTreeMap, fs};

use crate::office::{Office, mentions, repository};

const HEADER: &str = "case_id,screening_date,declared_household_size,declared_adults,social_record_id,wages_record_id";

/// With the scenario as its project.
fn north_carolina() -> Office {
    let office = Office::new();
    let rules = ["attestry.toml", "north-carolina.toml", "social.toml", "wages.toml"];
    let tables =
        ["cases", "social", "wages", "policyengine"].map(|it| format!("households/{it}.csv"));
    for name in rules.into_iter().chain(tables.iter().map(String::as_str)) {
        office.write(
            name,
            fs::read(repository("shared/scenarios/north-carolina").join(name)).unwrap(),
        );
    }
    office
}

#[test]
fn north_carolina_turns_away_nobody_whom_policyengine_finds_eligible() {
    let office = north_carolina();
    let (ours, theirs) =
        (office.run("simulate households"), office.read("households/policyengine.csv"));
    assert_eq!((ours.err.as_str(), ours.out.lines().count()), ("", theirs.lines().count()));
    let (mut settled, mut hopeful) = (0, BTreeMap::new());
    for (ours, theirs) in ours.out.lines().zip(theirs.lines()).skip(1) {
        let (case_and_program, outcome) = ours.rsplit_once(',').unwrap();
        let answers = theirs.strip_prefix(case_and_program).unwrap();
        match outcome {
            "ineligible" => assert_eq!(answers, ",ineligible,ineligible", "{ours}"),
            "eligible" if answers != ",eligible,eligible" => {
                *hopeful.entry(case_and_program.split_once(',').unwrap().1).or_insert(0) += 1;
            }
            _ => {}
        }
        settled += usize::from(outcome != "indeterminate");
    }
    // PolicyEngine applies SNAP's work rules, which no export shows.
    assert_eq!(hopeful, BTreeMap::from([("snap", 6)]));
    assert!(settled * 4 > 750 * 3, "only {settled} outcomes are settled");
}

#[test]
fn simulate_joins_the_adults_records_and_never_leaves_one_out() {
    let office = north_carolina();
    let cases = [
        ("both", "3,2,C1002,W21; W22", "ineligible", ""),
        (
            "one_listed",
            "3,2,C1002,W22",
            "indeterminate",
            "has 2 adults, and the list accounts for 1",
        ),
        ("mistyped", "3,2,C1002,W22;W12", "indeterminate", "\"W12\": No row has this ID"),
        ("twice", "3,2,C1002,W22;W22", "indeterminate", "given twice"),
        ("undeclared", "3,1,C1002,W22", "indeterminate", ""),
        ("other_has_none", "3,2,C1002,none;W22", "eligible", ""),
        ("no_wages", "2,1,C1001,", "eligible", ""),
        ("two_cases", "2,1,C1001;C1005,", "indeterminate", "keeps one for a household"),
    ];
    let rows =
        cases.map(|(id, cells, ..)| format!("{},2026-12-25,{cells},,", id.replace('_', "-")));
    let header = format!("{HEADER},current_monthly_income,stated_pregnant");
    office.write("households/cases.csv", format!("{header}\n{}", rows.join("\n")));
    let printed = office.run("simulate households");
    for (id, _, outcome, warning) in cases {
        let id = id.replace('_', "-");
        mentions(&printed.out, &[&format!("{id},snap,{outcome}\n")]);
        let warned = printed.err.lines().find(|line| line.contains(&format!("{id} is screened")));
        assert_eq!(warned.is_some(), !warning.is_empty(), "{id}: {}", printed.err);
        mentions(warned.unwrap_or_default(), &[warning]);
    }
}

#[test]
fn check_extract_says_which_records_can_answer_none_of_the_questions() {
    let office = Office::with_households(1);
    let check = "check-extract revenue households/revenue.csv --screening-date 2026-12-25";
    let row = office.edit("households/revenue.csv", ",2025,", ",2026,");
    let warning = format!("1 record with tax_year 2026 (first in row {row}) can answer none");
    mentions(&office.run(check).out, &[&warning, "income_at_most", "another tax year"]);

    let office = north_carolina();
    office.write("wages.csv", fs::read(repository("shared/exports/wages.csv")).unwrap());
    let check = |day: &str| {
        office.run(&format!("check-extract wages wages.csv --screening-date {day}")).out
    };
    assert_eq!(
        check("2027-02-14"),
        "wages.csv: 11 rows, 0 with problems\nwages.csv: the rows make 6 records\n"
    );
    mentions(&check("2027-02-15"), &["6 records (first in row 2)", "does not cover the last"]);
}
