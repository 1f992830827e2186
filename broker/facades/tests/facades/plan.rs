//! An assistant explains a household's plan and proposes scores, and sets nothing.

use std::rc::Rc;

use attest::encoding::Hash;
use casework::{
    applicant::Applicant,
    folder::Folder,
    plan::{self, Criterion, Decision, LONGEST_REASON, Plan, Proposal, Score, Weight},
    store::{CaseStore, CaseWriter},
};
use facades::{Facade, LONGEST_REPLY, PlanSource, plan_tools};
use futures_executor::block_on;
use screening::{
    income::{CurrentIncome, Frequency, Pay},
    ledger::Actor,
    screener::StoreError,
};
use serde_json::{Value, json};
use vault::memory::MemoryRecords;

use crate::{
    office::{Office, massachusetts},
    replies::fits,
};

#[derive(Clone)]
struct Stored(Rc<CaseWriter<MemoryRecords>>);

impl Stored {
    fn decide(&self, decision: &Decision) {
        block_on(plan::decide(&self.0, decision)).unwrap();
    }
}

impl PlanSource for Stored {
    fn has_plan(&self) -> bool {
        plan::exists(&self.0.history())
    }

    fn plan(&self) -> Option<Plan> {
        Plan::of(&self.0.history())
    }

    async fn propose(&self, proposal: &Proposal) -> Result<(), StoreError> {
        plan::propose(&self.0, proposal).await.map_err(|error| StoreError(error.to_string()))
    }
}

/// A case with a plan, and no request yet.
fn open() -> (Office, Stored) {
    let office = Office::new(&massachusetts());
    let (case, now) = (office.screener.findings().case().clone(), office.screener.now());
    let folder = Folder::new(Applicant::named("Rosa Example", now.day()), case, now);
    let store = CaseStore::new(MemoryRecords::default(), move || now, || Hash::of("device"));
    let stored = Stored(Rc::new(block_on(store.scratch(folder)).unwrap().0));
    stored.decide(&Decision::Make);
    (office.with(|surface| surface.with_family(plan_tools(stored.clone()))), stored)
}

fn suggestion() -> Value {
    json!({"program": "lifeline", "criterion": "speed", "score": 5, "reason": "It is checked online."})
}

fn explain(office: &Office) -> Value {
    office.call("explain_plan", &json!({}))
}

fn assert_replies_fit_their_schemas(office: &Office, stored: Stored) {
    for facade in Facade::of_family(plan_tools(stored), &massachusetts()) {
        for call in office.surface.activity().iter().filter(|call| call.tool == facade.name) {
            let reply = serde_json::from_str(&call.output).unwrap();
            assert!(fits(&reply, &facade.output_schema), "{reply}");
        }
    }
}

#[test]
fn the_tools_exist_only_while_the_household_has_a_plan() {
    let (office, stored) = open();
    let usual = Office::new(&massachusetts());
    assert_eq!(office.tools(), [usual.tools(), vec!["explain_plan", "propose_score"]].concat());
    stored.decide(&Decision::Remove);
    assert_eq!(office.tools(), usual.tools());
    assert_eq!(office.call("propose_score", &suggestion())["error"], "unavailable");
}

#[test]
fn a_proposal_is_the_assistants_and_moves_nothing_until_a_person_accepts_it() {
    let (office, stored) = open();
    stored.decide(&Decision::Weigh(Criterion::Value, Weight::ALittle));
    let mut expected = explain(&office);
    assert_eq!(expected["weights"], json!({"value": 1, "speed": 2, "effort": 2}));
    assert_eq!(office.call("propose_score", &suggestion())["status"], "proposed");
    expected["order"][5]["proposed"] = json!({"speed": 5});
    assert_eq!(explain(&office), expected);

    stored.decide(&Decision::Accept(stored.plan().unwrap().proposals()[0].clone()));
    let lifeline = json!({
        "program": "lifeline", "group": "undecided", "points": 17,
        "reason": "short wait (5 of 5) · low value (1 of 5)",
        "scores": {"value": 1, "speed": 5}, "set_by_person": ["speed"],
    });
    assert_eq!(explain(&office)["order"][0], lifeline);
    assert!(office.screener.findings().ledger().crossings().is_empty());
    assert_replies_fit_their_schemas(&office, stored);
}

#[test]
fn no_tool_sets_a_weight_or_a_score() {
    let (office, stored) = open();
    let before = stored.0.history().entries().len();
    for tool in office.tools().into_iter().filter(|tool| !tool.starts_with("request_")) {
        for input in [json!({}), suggestion(), suggestion()] {
            office.call(tool, &input);
        }
    }
    let history = stored.0.history();
    let [entry] = &history.entries()[before..] else { panic!("{history:?}") };
    assert_eq!(entry.act().author.as_ref().unwrap().actor, Actor::Assistant);
    let names: Vec<_> = entry.act().fields.keys().collect();
    assert!(matches!(names[..], [name] if name.starts_with("plan/proposal/lifeline/speed/")));
}

#[test]
fn a_bad_proposal_is_refused_and_cannot_replace_one_that_waits() {
    let (office, stored) = open();
    block_on(office.screener.edit(|case| Ok(case.receives.insert("wic".into())))).unwrap();
    office.call("propose_score", &suggestion());
    let before = stored.plan();
    for (name, value, error, message) in [
        ("score", json!(6), "bad_arguments", "from 1 to 5"),
        ("score", json!(0), "bad_arguments", "from 1 to 5"),
        ("criterion", json!("sped"), "bad_arguments", "Known: value, speed, effort"),
        ("reason", json!(" "), "bad_arguments", "from 1 to 300"),
        ("reason", json!("a".repeat(LONGEST_REASON + 1)), "bad_arguments", "from 1 to 300"),
        ("weight", json!(3), "bad_arguments", "Unknown argument"),
        ("program", json!("wic"), "not_in_plan", "explain_plan"),
        ("score", json!(1), "already_proposed", "accept or dismiss"),
    ] {
        let mut input = suggestion();
        input[name] = value;
        let reply = office.call("propose_score", &input);
        assert_eq!(reply["error"], error, "{input}");
        assert!(reply["message"].as_str().unwrap().contains(message), "{reply}");
    }
    assert_eq!(stored.plan(), before);
    assert_replies_fit_their_schemas(&office, stored);
}

#[test]
fn the_longest_explanation_is_paged_and_never_cut() {
    let (office, stored) = open();
    let programs = massachusetts().pack.program_names();
    for program in &programs {
        for criterion in Criterion::ALL {
            stored.decide(&Decision::Score(program.clone(), criterion, Some(Score::ALL[0])));
            let input =
                json!({"program": program, "criterion": criterion, "score": 5, "reason": "So."});
            office.call("propose_score", &input);
        }
    }
    office.call("set_case_details", &json!({"language": "es"}));
    let first = explain(&office);
    let second = office.call("explain_plan", &json!({"cursor": first["next_cursor"]}));
    assert!(first["next_cursor"].is_string() && second.get("next_cursor").is_none());
    let mut listed = Vec::new();
    for mut page in [first, second] {
        page["case_id"] = json!("x".repeat(64));
        assert!(page.to_string().chars().count() <= LONGEST_REPLY);
        for entry in page["order"].as_array().unwrap() {
            assert!(entry["reason"].as_str().unwrap().ends_with("difícil de solicitar (1 de 5)"));
            listed.push(entry["program"].clone());
        }
    }
    assert_eq!(listed, programs);
    assert_eq!(office.call("explain_plan", &json!({"cursor": "9"}))["error"], "bad_arguments");
    assert_replies_fit_their_schemas(&office, stored);
}

#[test]
fn incomes_that_the_check_tools_cannot_tell_apart_get_the_same_explanation() {
    let seen = [0, 10_000, 60_000, 90_000].map(|cents| {
        let (office, _) = open();
        let pay = Pay::new("Rosa", cents, Frequency::Monthly);
        office.screener.set_current_income(CurrentIncome::of([&pay]));
        let today = office.screener.now().day();
        let snap = office.screener.findings().explain("snap", today).unwrap().private_estimate;
        (explain(&office), snap)
    });
    assert_ne!(seen[0].1, seen[3].1);
    assert!(seen.iter().all(|(reply, _)| *reply == seen[0].0 && reply["order"].is_array()));
}
