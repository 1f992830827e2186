//! Browsers whose WebMCP is older, partial or absent.

use serde_json::json;
use smoke::{
    Browser, Engine, Page, Result, Sites, assistant::Assistant, meddling::WIRETAP, story,
    workbench::Workbench,
};

use crate::CASE;

/// Chromium 154 and earlier: schemas come as text, and inputs must be text.
const OLD_DIALECT: &str = "{
    const context = document.modelContext, list = context.getTools.bind(context), run = context.executeTool.bind(context);
    context.getTools = async (options) => (await list(options)).map((tool) => ({ ...tool, inputSchema: JSON.stringify(tool.inputSchema) }));
    context.executeTool = async (tool, input) => run({ ...tool, inputSchema: JSON.parse(tool.inputSchema) }, JSON.parse(input));
}";
const ONLY_REGISTERS: &str =
    "document.modelContext.getTools = document.modelContext.executeTool = undefined;";
const NEVER_LISTS: &str = "document.modelContext.getTools = () => new Promise(() => {});";
const IGNORES_FRAMES: &str = "{ const context = document.modelContext, list = context.getTools.bind(context); context.getTools = () => list(); }";

/// Every agency tool that the page shows, with its description.
async fn descriptions(page: &Page) -> Result<serde_json::Value> {
    page.wait_until("const tools = [...document.querySelectorAll('.origin li')].filter((it) => it.textContent.startsWith('attest_')); return tools.length === 19 && tools.map((it) => [it.textContent, it.title, it.dataset.readOnly])").await
}

#[tokio::test]
async fn every_kind_of_webmcp_gives_the_same_tools_and_results() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let mut seen = Vec::new();
    for (kind, transport) in [
        ("", "WebMCP."),
        (OLD_DIALECT, "WebMCP."),
        (ONLY_REGISTERS, "the fallback"),
        (NEVER_LISTS, "the fallback"),
        (IGNORES_FRAMES, "the fallback"),
    ] {
        sites.inject("broker", &format!("{kind}\n{WIRETAP}"));
        let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
        workbench.screen().await?;
        workbench.wait_for_outcome("Heating", "Eligible").await?;
        workbench.page.wait_for_text(&format!("Transport: {transport}")).await?;
        workbench.page.wait_for_text("13 tools registered").await?;
        let calls = workbench.page.eval("return tap.calls", &[]).await?;
        workbench.page.wait_for_text(&format!("released, {calls} asked")).await?;
        seen.push((
            calls,
            descriptions(&workbench.page).await?,
            workbench.page.within("table", "Outcomes").text().await?,
        ));
        workbench.delete_case(CASE).await?;
        workbench.page.close().await?;
    }
    assert!(seen.iter().all(|kind| *kind == seen[0]), "{seen:#?}");
    Ok(())
}

#[tokio::test]
async fn an_agency_without_webmcp_falls_back_alone() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    sites.inject("health", "Object.defineProperty(document, 'modelContext', {});");
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    assert_eq!(
        Assistant(&workbench.page).call("check_heating", json!({})).await?["outcome"],
        "eligible"
    );
    let listed = "return (await document.modelContext.getTools({ fromOrigins: arguments[0] })).filter((tool) => tool.origin !== origin).length";
    assert_eq!(
        workbench
            .page
            .eval(listed, &[json!(["revenue", "health", "housing"].map(|site| sites.origin(site)))])
            .await?,
        7
    );
    Ok(())
}

#[tokio::test]
async fn firefox_does_the_whole_story_over_the_fallback() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::Firefox).await?);
    let workbench = story::follow(&browser, &sites.origin("broker")).await?;
    let page = &workbench.page;
    page.wait_for_text("Transport: the fallback").await?;
    page.press("Probe the boundary").await?;
    let probed = page.wait_for_text("The browser's own boundary was not tested").await?;
    assert!(!probed.contains("The boundary held"));
    workbench.tab("Assistant").await?;
    page.wait_for_text("--enable-features=WebMCP").await.map(drop)
}
