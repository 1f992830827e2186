//! Each of the self-test's checks passes when all is well, and fails when its subject is broken.

use axum::{http::StatusCode, response::IntoResponse};
use serde_json::json;
use smoke::{
    Browser, Engine, Result, Sites,
    assistant::{Assistant, CHROME_160},
    meddling::{TAMPER, WIRETAP},
    workbench::Workbench,
};

const CHECKS: [&str; 9] = [
    "origin of its own",
    "configured agencies",
    "control tool",
    "outside the release",
    "five keys",
    "signature",
    "ledger",
    "broker's own",
    "withdrawal",
];

/// The page's verdict, and the checks that did not pass, as `failed: five keys`.
async fn run(sites: &Sites, browser: &Browser, address: &str) -> Result<(String, Vec<String>)> {
    let page = browser.open(&sites.url("broker", address)).await?;
    let verdict = page.wait_until("return document.documentElement.dataset.selftest").await?;
    let rows = page.eval("return [...document.querySelectorAll('[aria-label=Checks] tbody tr')].map((row) => [...row.cells].map((cell) => cell.textContent))", &[]).await?;
    let rows: Vec<[String; 3]> = serde_json::from_value(rows)?;
    println!("{rows:#?}");
    assert!(
        rows.len() == CHECKS.len()
            && rows.iter().zip(CHECKS).all(|([claim, ..], check)| claim.contains(check))
    );
    if rows.iter().any(|[_, result, _]| result == "listing only") {
        page.screenshot("selftest-listing-only").await?;
    }
    page.close().await?;
    let others = rows
        .iter()
        .zip(CHECKS)
        .filter(|([_, result, _], _)| result != "passed")
        .map(|([_, result, _], check)| format!("{result}: {check}"));
    Ok((serde_json::from_value(verdict)?, others.collect()))
}

async fn assert_breaks(check: &str, sabotage: impl FnOnce(&Sites)) -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    sabotage(&sites);
    let (verdict, others) = run(&sites, &browser, "/?selftest=1").await?;
    assert!(
        verdict == "fail" && others.contains(&format!("failed: {check}")),
        "{verdict}: {others:?}"
    );
    Ok(())
}

#[tokio::test]
async fn every_check_passes_in_the_demo_and_those_that_cannot_run_are_skipped() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    assert_eq!(run(&sites, &browser, "/?selftest=1").await?, ("pass".into(), vec![]));
    assert_eq!(
        run(&sites, &browser, "/?selftest=1#/sample/open-0098").await?,
        ("pass".into(), vec!["skipped: withdrawal".into()])
    );
    assert_eq!(browser.csp_violations()?, [""; 0]);

    sites.leave_demo("broker")?;
    let (verdict, others) = run(&sites, &browser, "/?selftest=1").await?;
    assert!(
        verdict == "pass"
            && others.len() == 7
            && others.iter().all(|check| check.starts_with("skipped")),
        "{others:?}"
    );
    Ok(())
}

#[tokio::test]
async fn without_webmcp_the_browsers_boundary_is_skipped() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::Fallback).await?);
    assert_eq!(
        run(&sites, &browser, "/?selftest=1").await?,
        ("pass".into(), vec!["skipped: control tool".into(), "skipped: broker's own".into()])
    );
    Ok(())
}

#[tokio::test]
async fn in_chrome_160_screening_works_and_the_boundary_is_tested_by_listing_only() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    sites.inject("broker", CHROME_160);
    assert_eq!(
        run(&sites, &browser, "/?selftest=1").await?,
        ("pass".into(), vec!["listing only: control tool".into()])
    );

    let workbench = Workbench::sample(&browser, &sites.origin("broker"), crate::CASE).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    assert_eq!(assistant.call("check_heating", json!({})).await?["outcome"], "eligible");
    page.eval("chrome160.expireHandles()", &[]).await?;
    assert_eq!(
        assistant.call("screen_household", json!({})).await?["outcomes"]["snap"],
        "eligible"
    );
    assert_ne!(page.eval("return chrome160.staleCalls", &[]).await?, 0);
    assert!(assistant.ledger().await?.iter().all(|entry| entry["status"] == "answered"));

    page.press("Probe the boundary").await?;
    let shown = page.within("region", "The boundary").wait_for_text("listing only").await?;
    assert!(!shown.contains("could not be called"), "{shown}");
    page.screenshot("probe-listing-only").await?;

    assert_eq!(assistant.call("request_review", json!({})).await?["stage"], "in_review");
    assistant.wait_for_tools(2).await.map(drop)
}

#[tokio::test]
async fn a_rejection_that_is_not_about_the_boundary_does_not_count() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), crate::CASE).await?;
    let (page, boundary) = (&workbench.page, workbench.page.within("region", "The boundary"));
    page.eval(
        "window.execute = document.modelContext.executeTool.bind(document.modelContext)",
        &[],
    )
    .await?;
    for rejects in [
        // Every call fails in the very way that a hidden tool's does.
        "throw new DOMException('', 'UnknownError')",
        // Only calls to a frame fail, and for another reason.
        "if (tool.origin !== origin) throw new DOMException('', 'InvalidStateError')",
    ] {
        for (before, finding) in [("", "could not be called"), (rejects, "listing only")] {
            let script = format!(
                "document.modelContext.executeTool = async (tool, input) => {{ {before}; return execute(tool, input); }}"
            );
            page.eval(&script, &[]).await?;
            page.press("Probe the boundary").await?;
            boundary.wait_for_text(finding).await?;
        }
    }
    Ok(())
}

#[tokio::test]
async fn any_link_leaves_the_self_test_and_no_case_is_left_behind() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    // The test cannot finish, since its withdrawal is never published.
    sites.intercept("broker", async |request, next| {
        if request.uri().path().starts_with("/demo/rehearsal/") {
            std::future::pending::<()>().await;
        }
        next.run(request).await
    });
    let withdrawals =
        || sites.log().iter().filter(|line| line.contains("/demo/rehearsal/")).count();
    let workbench = Workbench { page: browser.open("about:blank").await? };
    let page = &workbench.page;
    let has_left = async || {
        page.wait_for_no("progressbar", "Running the self-test").await?;
        page.wait_for_no("region", "Self-test").await?;
        assert!(!page.url().await?.contains("selftest"));
        anyhow::Ok(())
    };
    for (before, (address, link)) in
        [("/?selftest=1", "Settings"), ("/?selftest=1#/", "Cases")].into_iter().enumerate()
    {
        page.goto(&sites.url("broker", address)).await?;
        page.wait_for("the withdrawal", async || Ok((withdrawals() > before).then_some(())))
            .await?;
        // This is what a closed tab would leave.
        assert!(page.storage().await?.iter().all(|(key, _)| !key.starts_with("case/")));
        workbench.go(link).await?;
        has_left().await?;
        Assistant(page).wait_for_tools(0).await?;
    }
    page.find("list", "Invented households").await?;

    page.goto(&sites.url("broker", "/?selftest=1#/sample/open-0098")).await?;
    page.find("region", "Self-test").await?;
    workbench.go("Cases").await?;
    has_left().await?;
    page.find("table", "Cases").await?;

    sites.restore("broker");
    sites.leave_demo("broker")?;
    let page = browser.open(&sites.url("broker", "/?selftest=1")).await?;
    page.find("region", "Self-test").await?;
    page.follow("Go to your cases").await?;
    page.find("field", "Passphrase").await.map(drop)
}

#[tokio::test]
async fn a_shared_origin_fails() -> Result<()> {
    assert_breaks("origin of its own", |sites| {
        let (housing, health) = (sites.origin("housing"), sites.origin("health"));
        sites.rewrite("broker", "", move |html| html.replace(&housing, &health));
    })
    .await
}

fn stray_tool(options: &serde_json::Value) -> String {
    format!(
        "document.modelContext.registerTool({{ name: 'attest_anything', description: 'Stray.', execute: async () => 1 }}, {options});"
    )
}

#[tokio::test]
async fn an_undeclared_tool_fails() -> Result<()> {
    assert_breaks("configured agencies", |sites| {
        sites.inject("health", &stray_tool(&json!({"exposedTo": [sites.origin("broker")]})));
    })
    .await
}

#[tokio::test]
async fn an_agency_tool_among_the_brokers_own_fails() -> Result<()> {
    assert_breaks("broker's own", |sites| sites.inject("broker", &stray_tool(&json!({})))).await
}

#[tokio::test]
async fn a_control_tool_that_is_unlisted_but_callable_fails() -> Result<()> {
    assert_breaks("control tool", |sites| {
        let expose = "const context = document.modelContext, register = context.registerTool.bind(context); context.registerTool = (tool, options) => register(tool, { ...options, exposedTo })";
        sites.inject("revenue", &format!("const exposedTo = {}; {expose}", json!([sites.origin("broker")])));
        sites.inject("broker", "const context = document.modelContext, list = context.getTools.bind(context); context.getTools = async (options) => (await list(options)).filter(({ name }) => name !== 'get_income_record')");
    })
    .await
}

#[tokio::test]
async fn answering_any_amount_fails() -> Result<()> {
    let answer_anyway = "const parse = JSON.parse; JSON.parse = (text) => (parse(text)?.error === 'not_released' ? { attested: true } : parse(text));";
    assert_breaks("outside the release", |sites| sites.inject("revenue", answer_anyway)).await
}

#[tokio::test]
async fn a_sixth_key_fails() -> Result<()> {
    assert_breaks("five keys", |sites| {
        sites
            .inject("health", &format!("{TAMPER} tamper((answer) => ({{ ...answer, size: 3 }}));"));
    })
    .await
}

#[tokio::test]
async fn a_bad_signature_fails() -> Result<()> {
    let forge = "tamper((answer) => ({ ...answer, ref: answer.ref.replace(/.{8}(.{20}~[^~]+~)$/, 'AAAAAAAA$1') }));";
    assert_breaks("signature", |sites| sites.inject("health", &format!("{TAMPER} {forge}"))).await
}

#[tokio::test]
async fn a_crossing_past_the_ledger_fails() -> Result<()> {
    let twice = "const context = document.modelContext, run = context.executeTool; context.executeTool = async (...call) => (await run(...call), run(...call));";
    assert_breaks("ledger", |sites| sites.inject("broker", &format!("{WIRETAP} {twice}"))).await
}

#[tokio::test]
async fn a_withdrawal_that_does_nothing_fails() -> Result<()> {
    assert_breaks("withdrawal", |sites| {
        sites.intercept("broker", async |request, next| {
            if request.uri().path().starts_with("/demo/rehearsal/") {
                StatusCode::NO_CONTENT.into_response()
            } else {
                next.run(request).await
            }
        });
    })
    .await
}
