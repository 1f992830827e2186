//! What the tools say of themselves is true: their titles, hints and output schemas.

use std::collections::{BTreeMap, BTreeSet};

use attest::{
    envelope::Reply,
    release::Decision,
    tool::{Refusal, Tool},
};
use facades::{Cancellation, Facade, Verdict};
use futures_executor::block_on;
use serde_json::{Value, json};
use smoke::{
    Browser, Engine, Result, Sites,
    assistant::{Assistant, REGISTRATIONS},
    meddling::{call_directly, tapped},
    node,
};

use crate::{
    AGREED, CASE,
    offline::{Offline, Samples, case, overdue},
};

/// The values that do not fit their schema, according to Ajv.
async fn misfits(checks: impl IntoIterator<Item = (Value, Vec<Value>)>) -> Result<Vec<String>> {
    let checks =
        checks.into_iter().map(|(schema, values)| json!({"schema": schema, "values": values}));
    Ok(serde_json::from_value(node::run("validate.js", &checks.collect()).await?)?)
}

/// Each tool's distinct replies.
#[derive(Default)]
struct Replies(BTreeMap<String, BTreeSet<String>>);

impl Replies {
    fn take(&mut self, offline: &Offline) {
        for call in offline.surface.activity() {
            self.0.entry(call.tool).or_default().insert(call.output);
        }
    }

    /// Calls every tool of the case, also with bad input, and in each state of one release.
    fn exercise(&mut self, mut offline: Offline, turn: usize) {
        let book = offline.screener.findings().rules().book().clone();
        let agencies: Vec<_> = offline.files.keys().cloned().collect();
        let agency = &agencies[turn % agencies.len()];
        let request = json!({"agency": agency}).to_string();
        offline.walk();
        offline.decide(
            agency,
            &[Decision::Withdrawn, Decision::Declined, Decision::NoRecord][turn / 3 % 3],
        );
        offline.call("set_case_details", r#"{"language":"es"}"#);
        offline.walk();
        for verdict in [Verdict::Approved, Verdict::Refused, Verdict::Cancelled, Verdict::TimedOut]
        {
            offline.call_while("request_release", &request, || {
                let other = &agencies[(turn + 1) % agencies.len()];
                offline.call("request_release", &json!({"agency": other}).to_string());
                offline.surface.settle(verdict);
            });
        }
        self.take(&offline);
        let names: Vec<_> = Facade::all(&book).into_iter().map(|facade| facade.name).collect();
        for name in &names {
            offline.call(name, r#"{"stray":1}"#);
            offline.call(name, r#"{"case_id":"another"}"#);
        }
        let flag = json!({"program": book.pack.programs[0].name, "note": "Unsure."});
        offline.call("flag_uncertain", &flag.to_string());
        offline.call("set_case_details", r#"{"screening_date":"2026-11-01"}"#);
        offline.call("request_review", "{}");
        offline.walk();
        offline.surface.close();
        offline.walk();
        self.take(&offline);
    }
}

#[tokio::test]
async fn every_reply_and_failure_of_the_broker_fits_its_output_schema() -> Result<()> {
    let mut errors = BTreeSet::new();
    for scenario in ["massachusetts", "rental"] {
        let (samples, mut replies) = (Samples::of(scenario), Replies::default());
        for index in 0..samples.households.count().min(27) {
            let offline = samples.open(&samples.households.get(index).unwrap(), |_| ());
            replies.exercise(if index % 2 == 0 { offline.on(overdue) } else { offline }, index);
        }
        if scenario == "massachusetts" {
            let offline = case(|case| {
                case.requests.clear();
                case.programs.retain(|program| program != "wic");
                case.receives.insert("snap".into());
            });
            offline.walk();
            offline.call("check_wic", "{}");
            for number in 0..=20 {
                offline.call(
                    "flag_uncertain",
                    &json!({"program": "snap", "note": number}).to_string(),
                );
            }
            let call = Cancellation::default();
            offline.surface.cancel(&call);
            block_on(offline.surface.call_until("screen_household", "{}", &call));
            replies.take(&offline);
        }

        let mut checks = Vec::new();
        for facade in Facade::all(&samples.book) {
            let parse = |reply: &String| serde_json::from_str::<Value>(reply).unwrap();
            let values: Vec<_> = replies.0[&facade.name].iter().map(parse).collect();
            errors.extend(
                values.iter().filter_map(|reply| reply["error"].as_str().map(str::to_owned)),
            );
            assert!(values.iter().any(|reply| reply.get("error").is_none()), "{}", facade.name);
            checks.push((facade.output_schema, values));
        }
        assert_eq!(misfits(checks).await?, [""; 0]);
    }
    let seen = "access_off bad_arguments cancelled not_chosen terms_fixed too_many_flags unavailable wrong_case";
    assert_eq!(Vec::from_iter(errors).join(" "), seen);
    Ok(())
}

#[tokio::test]
async fn an_output_schema_refuses_a_reply_that_is_not_the_tools() -> Result<()> {
    let offline = case(|_| ());
    let changed = |key: &str, value: Value| {
        let mut reply = offline.call("check_snap", "{}");
        reply[key] = value;
        reply
    };
    let wrong = vec![
        changed("outcome", json!("maybe")),
        changed("name", json!("Rosa")),
        changed("program", json!("wic")),
        offline.call("get_case", "{}"),
        json!({"error": "novel", "message": ""}),
        json!({}),
    ];
    let schema = offline.surface.facades()[0].output_schema.clone();
    assert_eq!(misfits([(schema, wrong)]).await?.len(), 6);
    Ok(())
}

/// A frame is built with this, and sends it to workbenches of any version.
#[test]
fn a_tool_crosses_between_frame_and_workbench_as_it_always_has() -> Result<()> {
    let released = json!({
        "predicate": "income_at_most",
        "description": "Whether income was at most an amount.",
        "inputs": [{"name": "amount", "description": "The limit.", "values": []}],
    });
    let tool: Tool = serde_json::from_value(released.clone())?;
    assert_eq!((json!(tool), tool.title().as_str()), (released, "Attest: income at most"));
    Ok(())
}

#[tokio::test]
async fn the_browser_is_given_each_tools_title_hints_and_output_schema() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let (revenue, defined) = (sites.origin("revenue"), "return registrations.tools");
    sites.inject("revenue", REGISTRATIONS);
    let workbench = tapped(&sites, &browser, CASE).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    page.eval(REGISTRATIONS, &[]).await?;
    workbench.tab("Assistant").await?;
    page.tick(AGREED, false).await?;
    assistant.wait_for_tools(0).await?;
    page.tick(AGREED, true).await?;
    assistant.wait_for_tools(13).await?;

    let hints = |tool: &Value| {
        let hints = ["readOnlyHint", "consequentialHint", "untrustedContentHint", "debugging"];
        hints.into_iter().filter(|hint| tool["annotations"][hint] == true).collect::<Vec<_>>()
    };
    let mut titles = BTreeSet::new();
    for tool in assistant.tools().await? {
        let expected: &[&str] = match tool["name"].as_str().unwrap() {
            "get_case" | "get_disclosure_ledger" => &["readOnlyHint"],
            "flag_uncertain" => &["untrustedContentHint"],
            "set_case_details" | "request_review" => &[],
            _ => &["consequentialHint"],
        };
        assert_eq!(hints(&tool), expected, "{tool}");
        titles.insert(tool["title"].as_str().unwrap().to_owned());
    }
    assert!(titles.len() == 13 && titles.contains("Screen for SNAP food assistance"), "{titles:?}");

    let own = page.eval(defined, &[]).await?;
    let mut checks = Vec::new();
    for name in ["screen_household", "get_case", "get_disclosure_ledger"] {
        let replies = [
            assistant.call(name, json!({})).await?,
            assistant.call(name, json!({"stray": 1})).await?,
        ];
        checks.push((own[name]["outputSchema"].clone(), replies.into()));
    }

    let mut replies = Vec::new();
    for amount in [json!(86_561), json!(86_562), json!("much")] {
        let input = json!({"amount": amount, "tax_year": 2025});
        replies.push(call_directly(page, &revenue, "attest_income_at_most", input).await?);
    }
    assert!(replies[0]["attested"] == true && replies[1]["error"] == "not_released", "{replies:?}");
    for refusal in Refusal::ALL {
        replies.push(serde_json::from_str(&Reply::Refusal(refusal).to_json())?);
    }
    let frame = page.frame(&revenue).await?;
    let theirs = frame.eval(defined, &[]).await?;
    for (name, tool) in theirs.as_object().unwrap() {
        if name == "get_income_record" {
            assert_eq!(hints(tool), ["readOnlyHint", "debugging"]);
            let call = "const context = document.modelContext, tools = await context.getTools();
                return JSON.parse(await context.executeTool(tools.find(({ name }) => name === arguments[0]), {}));";
            checks.push((
                tool["outputSchema"].clone(),
                vec![frame.eval(call, &[json!(name)]).await?],
            ));
        } else {
            assert_eq!(hints(tool), ["readOnlyHint"]);
            assert!(tool["title"].as_str().unwrap().starts_with("Attest: "), "{tool}");
            checks.push((tool["outputSchema"].clone(), replies.clone()));
        }
    }
    assert!(checks.len() > 4 && checks.iter().all(|(schema, _)| schema["type"] == "object"));
    assert_eq!(misfits(checks).await?, [""; 0]);
    Ok(())
}
