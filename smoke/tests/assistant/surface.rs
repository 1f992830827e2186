//! The tools in the live page, with the caseworker beside them.

use serde_json::{Value, json};
use smoke::{
    Browser, Engine, Result, Sites, assistant::Assistant, meddling::tapped, thirtyfour::Key,
    workbench::Workbench,
};

use crate::{AGREED, CASE, approval::wait_until_ready};

#[tokio::test]
async fn tools_exist_only_while_access_is_on_and_names_are_masked_meanwhile() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = tapped(&sites, &browser, CASE).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    let expected = "check_arrears check_childcare check_heating check_lifeline check_snap check_wic flag_uncertain get_case \
                    get_disclosure_ledger request_release request_review screen_household set_case_details";
    assert_eq!(assistant.wait_for_tools(13).await?.join(" "), expected);
    for tool in assistant.tools().await? {
        assert_eq!(
            tool["annotations"]["readOnlyHint"],
            tool["name"].as_str().unwrap().starts_with("get_"),
            "{tool}"
        );
    }
    assert!(!page.wait_for_text("13 tools registered").await?.contains("assistant active"));

    // Concurrent and repeated calls cross once between them.
    let mut calls = Vec::new();
    for tool in ["screen_household", "check_heating", "screen_household", "check_snap"] {
        calls.push(assistant.start(tool, json!({"case_id": CASE})).await?);
    }
    let first = assistant.finish(calls[0]).await?;
    assert_eq!(assistant.finish(calls[2]).await?, first);
    let screened: Value = serde_json::from_str(&first)?;
    assert_eq!(
        screened["outcomes"],
        json!({"snap": "eligible", "heating": "eligible", "childcare": "eligible", "wic": "ineligible", "lifeline": "eligible", "arrears": "eligible"})
    );
    let entries = assistant.ledger().await?;
    assert!(entries.iter().all(|entry| entry["actor"] == "assistant"));
    assert_eq!(
        [json!(entries.len()), page.eval("return tap.calls", &[]).await?],
        [0, 1].map(|_| screened["questions_asked"].clone())
    );

    let shows_the_person = async || {
        page.eval("return /Alvarado|November 28|2001-11-28/.test(document.documentElement.outerHTML + [...document.querySelectorAll('input')].map((it) => it.value))", &[]).await
    };
    for tab in ["Releases", "Interview", "Handout", "Ledger", "Details", "Assistant"] {
        workbench.tab(tab).await?;
        assert_eq!(shows_the_person().await?, false, "{tab}");
    }
    page.wait_for_text("assistant active").await?;
    let logged = page.eval("return [...document.querySelectorAll('[aria-labelledby=activity] pre')].map((it) => it.textContent)", &[]).await?;
    assert!(logged.as_array().unwrap().contains(&json!(first)));
    page.press("a limit that I choose").await?;
    page.within("region", "Activity").wait_for_text("Unknown argument").await?;
    page.inspect("assistant").await?;

    workbench.go("Cases").await?;
    page.find("table", "Cases").await?;
    assert_eq!(shows_the_person().await?, false);
    assert_eq!(assistant.call("get_case", json!({})).await?["stage"], "screened");
    workbench.go("Open case").await?;
    page.press("Reveal names").await?;
    page.wait_for_text("Uma Alvarado").await?;

    workbench.tab("Assistant").await?;
    page.tick(AGREED, false).await?;
    assistant.wait_for_tools(0).await?;
    page.tick(AGREED, true).await?;
    assistant.wait_for_tools(13).await?;
    assert_eq!(shows_the_person().await?, false);
    page.press("Lock").await?;
    assistant.wait_for_tools(0).await.map(drop)
}

#[tokio::test]
async fn a_release_waits_for_the_caseworker_and_review_contracts_the_surface() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    workbench.fill_new_case("Rosa Ferreira", "1995-03-09", &[("Household size", "2")]).await?;
    page.tick("Make the release forms now", false).await?;
    page.press("Create case").await?;
    workbench.tab("Assistant").await?;
    assert_eq!(assistant.tools().await?.len(), 0);
    page.tick(AGREED, true).await?;
    assert_eq!(
        assistant
            .call("set_case_details", json!({"household_size": 4, "screening_date": "2026-12-25"}))
            .await?["household_size"],
        4
    );

    let ask = async || {
        assistant
            .start("request_release", json!({"agency": "revenue", "programs": ["heating"]}))
            .await
    };
    let reply = async |call| assistant.reply(call).await;
    let dialog = page.within("dialog", "asks for a release from Revenue");
    let (first, second) = (ask().await?, ask().await?);
    assert!(dialog.wait_for_text("at most $103,049?").await?.contains("Heating assistance"));
    assert_eq!(
        assistant.call("request_release", json!({"agency": "health"})).await?["status"],
        "busy"
    );
    assert_eq!(page.all("dialog", "").await?.len(), 1);
    wait_until_ready(page).await?;
    page.inspect("assistant-approval").await?;
    dialog.press("Refuse").await?;
    assert_eq!([&reply(first).await?["status"], &reply(second).await?["status"]], ["refused"; 2]);

    let escaped = ask().await?;
    wait_until_ready(page).await?;
    dialog.find("button", "Refuse").await?.send_keys(Key::Escape).await?;
    assert_eq!(reply(escaped).await?["status"], "cancelled");
    let abandoned = ask().await?;
    dialog.find("button", "Refuse").await?;
    assistant.abandon(abandoned).await?;
    page.wait_for_no("dialog", "").await?;
    page.eval("const later = setTimeout; window.setTimeout = (run, delay) => (delay === 120000 ? ((window.setTimeout = later), later(run, 50)) : later(run, delay))", &[]).await?;
    assert_eq!(reply(ask().await?).await?["status"], "timed_out");
    assert_eq!(
        assistant.call("get_case", json!({})).await?["releases"]["revenue"],
        json!({"state": "not_requested"})
    );

    let approved = ask().await?;
    dialog.press("Approve").await?;
    let approved = reply(approved).await?;
    assert!(approved["status"] == "approved" && approved["binding"].is_string(), "{approved}");
    assert_eq!(
        assistant.call("get_case", json!({})).await?["releases"]["revenue"]["binding"],
        approved["binding"]
    );
    assert_eq!(
        assistant.call("set_case_details", json!({"household_size": 5})).await?["error"],
        "terms_fixed"
    );

    let note = "<img src=x onerror=alert(1)> Check the heat.";
    assert_eq!(
        assistant.call("flag_uncertain", json!({"program": "heating", "note": note})).await?["flagged_by"],
        "assistant"
    );
    for (button, tools) in [("Reopen the case", 13), ("Close the case", 0)] {
        assert_eq!(assistant.call("request_review", json!({})).await?["submitted"], false);
        assert_eq!(assistant.wait_for_tools(2).await?, ["flag_uncertain", "get_case"]);
        page.within("list", "The assistant's flags").wait_for_text(note).await?;
        page.inspect("assistant-review").await?;
        page.press(button).await?;
        assistant.wait_for_tools(tools).await?;
    }

    page.press("Reopen the case").await?;
    page.wait_for_no("button", "Reopen the case").await?;
    page.reload().await?;
    page.tick(AGREED, true).await?;
    let binding =
        assistant.call("get_case", json!({})).await?["releases"]["revenue"]["binding"].clone();
    assert!(binding.is_string() && binding != approved["binding"], "a binding dies with its page");
    Ok(())
}
