//! What a screening and a withdrawal cost in Chromium, beside bare calls to a cross-site frame.

use anyhow::Context;
use axum::{Router, response::Html};
use serde_json::json;
use smoke::{
    Browser, Engine, Page, Result, Sites, assistant::Assistant, desk::Desk, workbench::Workbench,
};

use crate::median;

const HOUSEHOLDS: usize = 21;
const WITHDRAWALS: usize = 9;

/// Times as many calls, one after another, as the argument says.
const BARE: &str = "
    const [tool] = await document.modelContext.getTools({ fromOrigins: [new URL(frame.src).origin] });
    const start = performance.now();
    for (let call = 0; call < arguments[0]; call++) await document.modelContext.executeTool(tool, {});
    return performance.now() - start;";

const SCREEN: &str = "
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'screen_household');
    const start = performance.now(), reply = await document.modelContext.executeTool(tool, {});
    return [performance.now() - start, JSON.parse(reply).questions_asked];";

/// The two windows share the computer's clock.
const NOTE_CLICK: &str =
    "addEventListener('click', () => (window.clicked = Date.now()), { capture: true, once: true })";
const NOTE_CHANGE: &str = "
    const table = document.querySelector('table[aria-label=Outcomes]');
    window.changed = undefined;
    new MutationObserver(() => table.textContent.includes('Indeterminate') && (window.changed ??= Date.now()))
        .observe(table, { subtree: true, childList: true, characterData: true });";

pub(crate) async fn run() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let bare = bare_page(&sites, &browser).await?;
    let time_bare =
        async |calls: u32| bare.eval(BARE, &[json!(calls)]).await?.as_f64().context("no time");
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let open = async |case: &str| {
        workbench.page.goto(&sites.url("broker", &format!("/#/sample/{case}"))).await?;
        workbench.page.wait_for_text(case).await?;
        workbench.page.wait_for_text("26 yes/no answers released, 0 asked").await?;
        Assistant(&workbench.page).wait_for_tools(13).await
    };

    let (mut screenings, mut baselines) = (Vec::new(), Vec::new());
    for number in 1..=HOUSEHOLDS {
        open(&format!("open-{number:04}")).await?;
        let (time, questions) = serde_json::from_value(workbench.page.eval(SCREEN, &[]).await?)?;
        screenings.push(time);
        baselines.push(time_bare(questions).await?);
    }

    open("open-0098").await?;
    workbench.screen().await?;
    workbench.page.frame(&sites.origin("revenue")).await?.press("Open Revenue desk").await?;
    let desk = Desk { page: browser.popup().await? };
    let (mut withdrawals, mut round_trips) = (Vec::new(), Vec::new());
    for _ in 0..WITHDRAWALS {
        workbench.wait_for_outcome("Heating", "Eligible").await?;
        round_trips.push(time_bare(10).await? / 10.0);
        workbench.page.eval(NOTE_CHANGE, &[]).await?;
        desk.page.eval(NOTE_CLICK, &[]).await?;
        desk.withdraw().await?;
        let read = async |page: &Page, name| {
            page.wait_until(&format!("return window.{name}")).await?.as_f64().context("no time")
        };
        withdrawals
            .push(read(&workbench.page, "changed").await? - read(&desk.page, "clicked").await?);
        desk.page.press("Grant release").await?;
    }

    println!("| Median | Attestry | Bare calls | Ratio |\n|---|--:|--:|--:|");
    for (name, times, bare) in [
        ("`screen_household`", screenings, baselines),
        ("Withdrawal at a desk window", withdrawals, round_trips),
    ] {
        let (time, bare) = (median(times), median(bare));
        println!("| {name} | {time:.0} ms | {bare:.1} ms | {:.1} |", time / bare);
    }
    Ok(())
}

/// A page with one cross-site frame, whose one tool returns a constant.
async fn bare_page(sites: &Sites, browser: &Browser) -> Result<Page> {
    let tool =
        "{ name: 'constant', description: 'Constant.', execute: async () => ({ attested: true }) }";
    let child = format!(
        "<script>document.modelContext.registerTool({tool}, {{ exposedTo: ['{}'] }})</script>",
        sites.origin("parent")
    );
    let parent = format!("<iframe id=frame allow=tools src={}></iframe>", sites.origin("child"));
    sites.serve("child", Router::new().fallback(async || Html(child)));
    sites.serve("parent", Router::new().fallback(async || Html(parent)));
    let page = browser.open(&sites.url("parent", "/")).await?;
    page.wait_until("return (await document.modelContext.getTools({ fromOrigins: [new URL(frame.src).origin] })).length > 0").await?;
    Ok(page)
}
