//! The tools' definitions and replies, over the sample households.

use attest::{release::Decision, text::Language, tool};
use facades::{Facade, LONGEST_REPLY};
use serde_json::{Value, json};

use crate::{
    CASE,
    offline::{Offline, Samples, case, overdue},
};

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
        let mut offline = samples.open(&household, |_| ()).on(overdue);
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
fn a_number_is_read_with_or_without_quotes_and_a_wrong_type_is_named_plainly() {
    let offline = case(|case| case.requests.clear());
    for (size, read) in [(json!("4"), 4), (json!(" 5 "), 5), (json!(6.0), 6), (json!(null), 6)] {
        let input = json!({"household_size": size}).to_string();
        assert_eq!(offline.call("set_case_details", &input)["household_size"], read, "{input}");
    }
    for size in
        [json!("four"), json!("2.5"), json!(2.5), json!(-1), json!(1e12), json!([3]), json!("")]
    {
        let reply = offline.call("set_case_details", &json!({"household_size": size}).to_string());
        let message = reply["message"].as_str().unwrap();
        assert!(message.starts_with("household_size: give a whole number from 1 to "), "{reply}");
    }
    for (tool, input, message) in [
        (
            "request_release",
            r#"{"agency":"health","programs":"snap"}"#,
            "programs: give a list of names, in square brackets.",
        ),
        ("flag_uncertain", r#"{"program":"snap","note":true}"#, "note: give text, in quotes."),
    ] {
        assert_eq!(offline.call(tool, input)["message"], message);
    }

    let screened = case(|_| ());
    screened.call("screen_household", "{}");
    let first = screened.call("get_disclosure_ledger", "{}")["entries"][0]["number"].clone();
    let rest = screened.call("get_disclosure_ledger", &json!({"cursor": first}).to_string());
    assert!(rest["entries"][0]["number"].as_u64() > first.as_u64(), "{rest}");
}

#[test]
fn a_name_is_suggested_only_where_one_clearly_fits() {
    let offline = case(|_| ());
    let suggestion = |tool: &str, input: Value| {
        let reply = offline.call(tool, &input.to_string());
        let message = reply["message"].as_str().unwrap();
        assert!(message.contains("Known: "), "{reply}");
        message
            .split_once("Did you mean \"")
            .map(|(_, rest)| rest.split('"').next().unwrap().to_owned())
    };
    for (given, meant) in [
        ("food", Some("snap")),
        ("SNAP", Some("snap")),
        ("food assistance", Some("snap")),
        ("child_care", Some("childcare")),
        ("internet", Some("lifeline")),
        ("calefacción", Some("heating")),
        ("arears", Some("arrears")),
        ("assistance", None),
        ("medicaid", None),
        ("rent", None),
        ("a", None),
        ("", None),
    ] {
        let input = json!({"program": given, "note": "Unsure."});
        assert_eq!(suggestion("flag_uncertain", input).as_deref(), meant, "{given}");
    }
    assert_eq!(suggestion("check_snap", json!({"amount": 1})), None);
    assert_eq!(suggestion("request_release", json!({"agency": "heating"})), None);
    assert_eq!(suggestion("set_case_details", json!({"size": 1})).unwrap(), "household_size");
    assert_eq!(suggestion("set_case_details", json!({"language": "Spanish"})).unwrap(), "es");
}

#[test]
fn today_is_the_day_on_the_caseworkers_calendar() {
    let last_day = case(|case| case.requests.clear()).on(|| "2027-01-15".parse().unwrap());
    let day_after = case(|_| ()).on(|| "2027-01-16".parse().unwrap());
    assert_eq!(day_after.call("check_snap", "{}").get("warning"), None);
    for tool in ["check_lifeline", "screen_household"] {
        assert_eq!(last_day.call(tool, "{}").get("warning"), None);
        assert!(day_after.call(tool, "{}")["warning"].is_string());
    }
    let reply = last_day.call("set_case_details", r#"{"screening_date":"2062-12-25"}"#);
    assert!(reply["message"].as_str().unwrap().starts_with("screening_date: "), "{reply}");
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
