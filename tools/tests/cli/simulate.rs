use std::{collections::BTreeSet, fs};

use serde_json::Value;

use crate::office::{Office, mentions, repository};

fn expected() -> Vec<String> {
    outcomes_in("outcomes-2027.1.csv")
}

fn outcomes_in(file: &str) -> Vec<String> {
    let outcomes = fs::read_to_string(repository("shared/households").join(file)).unwrap();
    outcomes.lines().map(str::to_owned).collect()
}

#[test]
fn the_earlier_pack_keeps_its_id_and_its_outcomes() {
    let office = Office::with_households(300);
    office.run("init");
    office.edit("attestry.toml", "pack = \"massachusetts\"", "pack = \"massachusetts-2026\"");
    mentions(&office.run("check-pack").out, &["massachusetts@96f254d8c0ac"]);
    let printed = office.run("simulate households").out;
    assert_eq!(printed.lines().collect::<Vec<_>>(), outcomes_in("outcomes.csv"));
}

#[test]
fn the_samples_get_the_expected_outcomes_from_ten_questions_on_average_and_none_twice() {
    let printed = Office::with_households(300).run("simulate households --json");
    let mut asked = 0;
    let mut outcomes = BTreeSet::new();
    for line in printed.out.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let id = case["case_id"].as_str().unwrap();
        for (program, outcome) in case["outcomes"].as_object().unwrap() {
            outcomes.insert(format!("{id},{program},{}", outcome.as_str().unwrap()));
        }
        let questions = case["questions"].as_array().unwrap();
        let distinct: BTreeSet<_> = questions.iter().map(|it| it["predicate"].as_str()).collect();
        assert_eq!(distinct.len(), questions.len(), "{line}");
        assert!(questions.iter().all(|it| it["attested"].is_boolean() && it["agency"].is_string()));
        asked += questions.len();
    }
    assert_eq!(outcomes, expected().into_iter().skip(1).collect());
    assert_eq!((outcomes.len(), printed.err.as_str()), (1800, ""));
    assert!(printed.out.starts_with(r#"{"case_id":"open-0001","outcomes":{"snap":"ineligible","#));
    assert_eq!(printed.out.lines().count(), 300);
    assert!((300..=10 * 300).contains(&asked), "{asked} questions");
}

#[test]
fn without_an_agency_an_outcome_stands_or_is_indeterminate() {
    let office = Office::with_households(30);
    for agency in ["revenue", "health", "housing"] {
        let printed = office.run(&format!("simulate households --without {agency}")).out;
        let changed: Vec<_> =
            printed.lines().zip(expected()).filter(|(line, with)| line != with).collect();
        assert!(changed.iter().all(|(line, _)| line.ends_with(",indeterminate")), "{changed:?}");
        assert!((1..180).contains(&changed.len()), "{agency}");
    }
}

#[test]
fn a_case_with_no_record_is_screened_without_that_agency_and_a_warning() {
    let office = Office::with_households(1);
    let without = office.run("simulate households --without revenue").out;
    office.edit("households/cases.csv", "R-04235354", "R-404");
    let printed = office.run("simulate households");
    assert_eq!(printed.out, without);
    mentions(&printed.err, &["warning: open-0001 is screened without revenue", "R-404"]);
}

#[test]
fn another_extract_changes_the_result() {
    let office = Office::with_households(2);
    office.write("raise.csv", office.read("households/revenue.csv"));
    office.edit("raise.csv", ",14687,", ",70074,");
    mentions(&office.run("simulate households").out, &["open-0002,heating,eligible"]);
    let raised = office.run("simulate households --extract revenue=raise.csv");
    mentions(&raised.out, &["open-0002,heating,indeterminate"]);
}

#[test]
fn a_bad_case_is_refused_before_anything_is_printed() {
    for (old, new, reason) in [
        ("2026-12-25", "Christmas", "row 3, screening_date: \"Christmas\""),
        ("2026-12-25", "2025-12-25", "row 3, screening_date: The rules start on 2026-02-01"),
        (",2,R-", ",0,R-", "row 3, declared_household_size: \"0\" cannot be used. Type a whole"),
        ("open-0002", "../up", "row 3, case_id: \"../up\""),
        ("open-0002", "open-0001", "also in row 2"),
        ("case_id", "kase", "no column for case_id"),
    ] {
        let office = Office::with_households(2);
        office.edit("households/cases.csv", old, new);
        let printed = office.exits(1, "simulate households");
        mentions(&printed.err, &["households/cases.csv", reason]);
        assert_eq!(printed.out, "");
    }
}

#[test]
fn cases_saved_by_a_spreadsheet_give_the_same_outcomes() {
    let office = Office::with_households(2);
    office.write(
        "households/cases.csv",
        "\u{feff}December intake\r\n\r\nCase ID;Screening Date;Household Size;Revenue Record ID;\
         Health Record ID;Housing Record ID\r\nopen-0001;15.03.2026;6;R-04235354;HHCAD1043;\
         4108-P-978\r\nopen-0002;25.12.2026; 2 ;R-22422857;HH00DD471;0017-L-160\r\n;;;;;\r\n",
    );
    assert_eq!(office.run("simulate households").out.lines().collect::<Vec<_>>(), expected()[..13]);
}

#[test]
fn the_rental_scenario_passes_three_times_the_rent_from_the_eighteenth_birthday() {
    let (office, folder) = (Office::new(), repository("shared/scenarios/rental"));
    for scenario in ["rental".into(), folder.clone()] {
        let mut command = office.command("simulate --scenario");
        let output = command.arg(scenario).arg(folder.join("households")).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let outcomes: Vec<_> =
            printed.lines().skip(1).filter_map(|it| it.rsplit(',').next()).collect();
        assert_eq!(
            outcomes,
            ["eligible", "eligible", "ineligible", "eligible", "ineligible", "indeterminate"]
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_shows_progress_and_the_results_stay_clean() {
    let office = Office::with_households(5);
    let shown = office.on_terminal("simulate households >results.csv", "").output().unwrap();
    mentions(&String::from_utf8_lossy(&shown.stdout), &["/5 cases", "questions asked"]);
    assert_eq!(office.read("results.csv").lines().collect::<Vec<_>>(), expected()[..31]);
}

/// A parent and a child born on `child`. They qualify for WIC exactly if the child is under five.
fn family(child: &str) -> Office {
    let office = Office::with_households(1);
    let rows = [
        ("cases", "x,2026-12-01,2,R-x,H-x,U-x".to_owned()),
        ("revenue", "R-x,Odile Varnham,1988-04-09,2025,30000,1500,40,no,,".to_owned()),
        ("health", format!("H-x,Varnham,Odile,1988-04-09,2,1988-04-09;{child},,0,,,,,no,no")),
        ("housing", "U-x,Odile Varnham,1988-04-09,1 Elm Way,Lynn,MA,renter,900,direct".to_owned()),
    ];
    for (table, row) in rows {
        let file = format!("households/{table}.csv");
        let header = office.read(&file).lines().next().unwrap().to_owned();
        office.write(&file, format!("{header}\n{row}\n"));
    }
    office
}

#[test]
fn a_child_who_cannot_have_been_born_makes_nobody_eligible() {
    mentions(&family("14JUN2023").run("simulate households").out, &["x,wic,eligible"]);
    for (child, reason) in [
        ("2155-03-02", "in the future"),
        ("1900-01-01", "placeholder"),
        ("2026-12-02", "member_birth_dates"),
    ] {
        let printed = family(child).run("simulate households");
        mentions(&printed.out, &["x,wic,indeterminate"]);
        mentions(&printed.err, &["row 2, member_birth_dates", reason]);
    }
}

#[test]
fn day_numbers_wait_for_the_option_that_says_how_they_count() {
    let office = family("23175");
    let unsettled = office.run("simulate households");
    mentions(&unsettled.out, &["x,wic,indeterminate"]);
    mentions(&unsettled.err, &["ambiguous", "--day-numbers sas"]);
    for (option, outcome) in [
        ("sas", "x,wic,eligible"),
        ("health=sas --day-numbers spreadsheet", "x,wic,eligible"),
        ("spreadsheet", "x,wic,ineligible"),
    ] {
        mentions(
            &office.run(&format!("simulate households --day-numbers {option}")).out,
            &[outcome],
        );
    }
    let check = "check-extract health households/health.csv";
    mentions(&office.exits(1, check).out, &["--day-numbers sas", "row 2, member_birth_dates"]);
    mentions(&office.run(&format!("{check} --day-numbers sas")).out, &["23175 is 2023-06-14"]);
    mentions(&office.exits(2, &format!("{check} --day-numbers lotus")).err, &["spreadsheet, sas"]);
    mentions(&office.refuses(&format!("{check} --sheet Data")), &["not a workbook"]);
}

#[test]
fn a_copy_of_the_schemas_without_ranges_gets_them_and_keeps_the_packs_id() {
    let office = family("2023-06-14");
    office.run("init --editable");
    let with_ranges = office.run("check-pack").out;
    for schema in ["rules/revenue.toml", "rules/health.toml"] {
        let text = office.read(schema);
        let lines: Vec<_> = text.lines().filter(|line| !line.contains("within(")).collect();
        office.write(schema, lines.join("\n"));
    }
    assert_eq!(office.run("check-pack").out, with_ranges);
    office.edit("households/revenue.csv", ",40,", ",400,");
    office.edit("households/health.csv", ",,no,no", ",3,no,no");
    let warnings = office.run("simulate households").err;
    mentions(&warnings, &["filer_weekly_hours: \"400\" is more than 168", "ssi_members: \"3\""]);

    let own = r#"checks = [{ holds = "within(filer_weekly_hours, 0, 500)", otherwise = "No." },"#;
    office.edit("rules/revenue.toml", "checks = [", own);
    office.run("check-extract revenue households/revenue.csv");
}
