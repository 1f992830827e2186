//! What `check_<program>` says beside an outcome.

use screening::income::{CurrentIncome, Frequency, Pay};
use serde_json::json;

use crate::office::{Office, massachusetts, rental};

/// Health confirms the size, Housing the residence and the heat, and every other answer is no.
fn over_every_limit() -> Office {
    let mut office = Office::new(&massachusetts());
    office.grant("revenue", false);
    office.grant_with("health", |predicate| predicate == "household_size");
    office.grant_with("housing", |predicate| predicate.contains("resident"));
    office
}

#[test]
fn a_refusal_says_what_it_rests_on_and_what_could_change_it_without_being_cut() {
    let office = over_every_limit();
    let snap = office.call("check_snap", &json!({}));
    assert!(snap["rests_on"].as_str().unwrap().starts_with("2025 income was over $31,920."));
    assert_eq!(snap["unless"], json!(["current_income", "pays_child_support", "pupil_earns"]));
    assert!(snap.get("estimate").is_none());

    let office = office.with(|surface| surface.with_calendar(|| "2027-12-01".parse().unwrap()));
    office.call("screen_household", &json!({}));
    for language in ["en", "es"] {
        office.call("set_case_details", &json!({"language": language}));
        for program in massachusetts().pack.program_names() {
            let reply = office.call(&format!("check_{program}"), &json!({}));
            assert!(reply["could_change"].is_string(), "{reply}");
            assert!(language == "es" || !reply.to_string().contains('…'), "{reply}");
        }
    }
}

#[test]
fn todays_income_gives_a_provisional_outcome_and_its_amount_reaches_no_reply() {
    let replies = [123_456, 130_000].map(|cents| {
        let office = over_every_limit();
        let pay = Pay::new("Rosa", cents, Frequency::Monthly);
        office.screener.set_current_income(CurrentIncome::of([&pay]));
        ["check_snap", "check_lifeline", "screen_household"].map(|it| office.call(it, &json!({})))
    });
    assert_eq!(replies[0], replies[1]);
    assert_eq!(replies[0][1]["provisional"], "eligible");
    assert_eq!(replies[0][1]["estimate"], json!({"least": 111, "most": 111}));
}

#[test]
fn an_assistant_cannot_move_the_limits_to_find_todays_income() {
    let office = Office::new(&massachusetts());
    let pay = Pay::new("", 123_456, Frequency::Monthly);
    office.screener.set_current_income(CurrentIncome::of([&pay]));
    assert_eq!(
        office.call("set_case_details", &json!({"household_size": 4}))["error"],
        "terms_fixed"
    );
}

#[test]
fn only_a_program_whose_figure_has_ended_warns() {
    let office = over_every_limit().with(|it| it.with_calendar(|| "2027-01-20".parse().unwrap()));
    assert!(office.call("check_snap", &json!({})).get("warning").is_none());
    for tool in ["check_lifeline", "screen_household"] {
        let reply = office.call(tool, &json!({}));
        assert!(reply["warning"].as_str().unwrap().starts_with("lifeline: "), "{reply}");
    }
}

#[test]
fn the_rental_tools_speak_of_neither_benefits_nor_households() {
    let mut office = Office::new(&rental());
    office.grant("employer", false);
    for tool in ["check_tenancy", "screen_household"] {
        let reply = office.call(tool, &json!({})).to_string();
        assert!(!["benefit", "household"].iter().any(|word| reply.contains(word)), "{reply}");
    }
    let reply = office.call("check_tenancy", &json!({}));
    assert_eq!(reply["rests_on"], "The income on record was under $3 a month.");
    assert_eq!(reply["could_change"], "This could change if income is higher now.");
}

#[test]
fn an_indeterminate_result_names_the_papers_that_could_settle_it() {
    let mut office = Office::new(&massachusetts());
    office.grant_with("housing", |predicate| predicate.contains("resident"));
    office.grant_with("health", |predicate| {
        ["household_size", "enrolled_in", "wic_program_or_review"].contains(&predicate)
            || predicate.starts_with("on_")
            || predicate.contains("without_income")
    });
    let papers = |office: &Office, program: &str| {
        office.call("screen_household", &json!({}));
        office.screener.findings().helpful_documents(program).join("; ")
    };
    let stubs = "recent pay stubs, or an award letter for other income";
    // First Revenue has not answered, and then its answer needs a full review.
    assert_eq!(papers(&office, "heating"), stubs);
    office.grant("revenue", false);
    let heating = office.call("check_heating", &json!({}));
    assert_eq!(heating["reason"], "needs_full_review", "{heating}");
    assert_eq!(papers(&office, "heating"), stubs);
    assert_eq!(papers(&office, "snap"), "");
}
