//! The tools' definitions and replies, over the sample households.

use std::rc::Rc;

use attest::{release::Decision, text::Language, tool};
use attestry::households::{Folder, Household, Households};
use facades::{Facade, LONGEST_REPLY};
use screening::{case::Case, rules::Rulebook};
use serde_json::{Value, json};
use site::{Project, Rules};

use crate::{
    CASE,
    offline::{Offline, now},
};

struct Samples {
    rules: Rules,
    book: Rc<Rulebook>,
    households: Households,
}

impl Samples {
    fn of(scenario: &str) -> Self {
        let project = Project::named(scenario).unwrap();
        let (rules, folder) = (project.rules().unwrap(), Folder::of(&project).unwrap());
        let households =
            Households::read(&folder, &rules, |agency| folder.extract(agency).map(Some)).unwrap();
        Self { book: rules.book(rules.pack()), rules, households }
    }

    fn open(&self, household: &Household, change: impl FnOnce(&mut Case)) -> Offline {
        let mut case = household.requested(&self.book, now()).unwrap().case;
        change(&mut case);
        Offline::new(&self.book, &case, |request| {
            household.decision(request, &self.rules, now().day()).unwrap()
        })
    }
}

fn case(change: impl FnOnce(&mut Case)) -> Offline {
    let samples = Samples::of("massachusetts");
    samples.open(&samples.households.find(CASE).unwrap(), change)
}

fn length(text: &Value) -> usize {
    text.as_str().unwrap().chars().count()
}

#[test]
fn every_tool_is_within_the_length_limits() {
    for (scenario, count) in [("massachusetts", 13), ("rental", 8)] {
        let book = Samples::of(scenario).book;
        let facades = Facade::all(&book);
        assert_eq!(facades.len(), count);
        let agencies = book
            .schemas
            .iter()
            .flat_map(attest::schema::Schema::tools)
            .map(|tool| (tool.name(), tool.description.clone(), tool.input_schema()));
        for (name, description, schema) in facades
            .into_iter()
            .map(|facade| (facade.name, facade.description, facade.input_schema))
            .chain(agencies)
        {
            assert!(
                name.len() <= tool::LONGEST_NAME
                    && length(&json!(description)) <= tool::LONGEST_DESCRIPTION,
                "{name}"
            );
            for parameter in schema["properties"].as_object().unwrap().values() {
                assert!(
                    length(&parameter["description"]) <= tool::LONGEST_INPUT_DESCRIPTION,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn every_reply_fits_uncut_in_both_languages_and_after_a_withdrawal() {
    let samples = Samples::of("massachusetts");
    let mut longest = 0;
    for index in 0..samples.households.count() {
        let household = samples.households.get(index).unwrap();
        let mut offline = samples.open(&household, |_| ());
        for (round, language) in
            [Language::En, Language::Es, Language::ALL[index % 2]].into_iter().enumerate()
        {
            if round == 2 {
                offline.decide(["revenue", "health", "housing"][index % 3], &Decision::Withdrawn);
            }
            assert_eq!(
                offline.call("set_case_details", &json!({"language": language}).to_string())["language"],
                json!(language)
            );
            for reply in offline.walk() {
                let text = reply.to_string();
                assert!(reply["case_id"] == household.id.as_str() && !text.contains('…'), "{text}");
                longest = longest.max(text.chars().count());
            }
        }
    }
    println!("The longest reply has {longest} characters.");
    assert!(longest <= LONGEST_REPLY);
}

#[test]
fn a_check_explains_itself_and_a_withdrawal_takes_the_answers_out() {
    let mut offline = case(|_| ());
    let heating = offline.call("check_heating", "{}");
    assert_eq!((&heating["outcome"], heating.get("reason")), (&json!("eligible"), None));
    assert_eq!(
        heating["requirements"][1],
        json!({"text": "Income is at most $86,561", "status": "met", "agency": "revenue", "agencies": ["revenue", "health"]})
    );
    assert!(heating["next_step"].as_str().unwrap().contains("Apply at"));

    offline.decide("revenue", &Decision::Withdrawn);
    let heating = offline.call("check_heating", "{}");
    assert_eq!(
        [&heating["outcome"], &heating["reason"], &heating["requirements"][1]["status"]],
        ["indeterminate", "withdrawn", "unknown"]
    );
    for entry in offline.call("get_disclosure_ledger", "{}")["entries"].as_array().unwrap() {
        let withdrawn = entry["agency"] == "revenue";
        assert_eq!(
            (entry["status"] == "withdrawn", entry.get("attested").is_none(), entry.get("ref")),
            (withdrawn, withdrawn, None)
        );
    }
}

#[test]
fn bad_input_is_a_reply_that_names_the_cause() {
    let offline = case(|_| ());
    for (tool, input, error, says) in [
        ("check_snap", r#"{"amount":30000}"#, "bad_arguments", "Unknown argument \"amount\""),
        (
            "set_case_details",
            r#"{"householdSize":3}"#,
            "bad_arguments",
            "Did you mean \"household_size\"?",
        ),
        (
            "set_case_details",
            r#"{"screening_date":"tomorrow"}"#,
            "bad_arguments",
            "screening_date: \"tomorrow\" is not a date",
        ),
        ("request_release", r#"{"agency":"revenu"}"#, "bad_arguments", "Did you mean \"revenue\"?"),
        (
            "request_release",
            r#"{"agency":"health","programs":["snap","heat"]}"#,
            "bad_arguments",
            "Did you mean \"heating\"?",
        ),
        ("flag_uncertain", r#"{"program":"snap"}"#, "bad_arguments", "missing field `note`"),
        ("flag_uncertain", r#"{"program":"snap","note":" "}"#, "bad_arguments", "note: write"),
        ("get_disclosure_ledger", r#"{"cursor":"999"}"#, "bad_arguments", "next_cursor"),
        ("get_case", "[]", "bad_arguments", "JSON object"),
        ("screen_household", r#"{"case_id":"open-0001"}"#, "wrong_case", "Another case is open"),
        ("attest_income_at_most", "{}", "unavailable", "does not exist"),
    ] {
        let reply = offline.call(tool, input);
        assert!(
            reply["error"] == error && reply["message"].as_str().unwrap().contains(says),
            "{input}: {reply}"
        );
    }
    assert_eq!(offline.screener.findings().ledger().crossings().len(), 0);
}

#[test]
fn the_size_and_date_can_be_set_only_before_a_request_exists() {
    let moves = [r#"{"household_size":4}"#, r#"{"screening_date":"2026-03-15"}"#];
    let (requested, fresh) = (case(|_| ()), case(|case| case.requests.clear()));
    for input in moves {
        assert_eq!(requested.call("set_case_details", input)["error"], "terms_fixed");
        assert_eq!(fresh.call("set_case_details", input)["stage"], "new");
    }
    let terms = |offline: &Offline| {
        ["household_size", "screening_date"].map(|key| offline.call("get_case", "{}")[key].clone())
    };
    assert_eq!(
        (terms(&requested), terms(&fresh)),
        ([json!(3), json!("2026-12-25")], [json!(4), json!("2026-03-15")])
    );
    assert_eq!(fresh.call("set_case_details", r#"{"household_size":0}"#)["error"], "bad_arguments");
    assert_eq!(fresh.call("check_snap", "{}")["reason"], "not_requested");
}

#[test]
fn an_assistant_cannot_set_the_rent() {
    let samples = Samples::of("rental");
    let offline = samples.open(&samples.households.get(0).unwrap(), |case| case.requests.clear());
    for term in [samples.book.pack.terms[0].name.as_str(), "household_size"] {
        assert_eq!(
            offline.call("set_case_details", &json!({term: 1}).to_string())["error"],
            "bad_arguments"
        );
    }
}

#[test]
fn read_only_tools_ask_nothing_and_change_nothing() {
    let offline = case(|_| ());
    offline.call("get_case", "{}");
    let state = || {
        (offline.screener.findings().case().clone(), offline.screener.findings().ledger().head())
    };
    let before = state();
    let read_only: Vec<_> = offline
        .surface
        .facades()
        .into_iter()
        .filter(|facade| facade.read_only)
        .map(|facade| facade.name.clone())
        .collect();
    assert_eq!(read_only, ["get_case", "get_disclosure_ledger"]);
    assert!(read_only.iter().all(|tool| offline.call(tool, "{}")["case_id"] == CASE));
    assert_eq!(state(), before);
}
