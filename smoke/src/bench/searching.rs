//! Adding and searching a long document in the workbench, and how that grows with its pages.

use std::fs;

use serde_json::json;
use smoke::{Browser, Engine, Page, Result, Sites, assistant::Assistant, workbench::Workbench};

use crate::{command::attestry, median, packet::joined};

const ROUNDS: usize = 11;
const QUERIES: [&str; 4] = ["income", "child care", "total", "signature"];

/// From the choice of a file until the list has it.
const TIME_ADDING: &str = "
    const input = document.querySelector('.drop input');
    input.addEventListener('change', () => {
        const start = performance.now();
        new MutationObserver(() => {
            if (document.querySelector('[aria-label=\"Documents in this case\"]')) window.added ??= performance.now() - start;
        }).observe(document.body, { childList: true, subtree: true });
    }, { capture: true });";
/// From a keystroke until the matches are in the page.
const TIME_SEARCH: &str = "
    const input = document.querySelector('[role=search] input'), start = performance.now();
    const drawn = new Promise((resolve) => new MutationObserver(resolve).observe(input.closest('[role=search]'), { childList: true, characterData: true, subtree: true }));
    input.value = arguments[0];
    input.dispatchEvent(new InputEvent('input', { bubbles: true }));
    await drawn;
    return performance.now() - start;";
const TIME_TOOL: &str = "
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'locate_evidence'), start = performance.now();
    const reply = await document.modelContext.executeTool(tool, { query: arguments[0] });
    if (!reply.includes('hits')) throw new Error(reply);
    return performance.now() - start;";

pub(crate) async fn run() -> Result<()> {
    let (sites, folder) = (Sites::production()?, tempfile::tempdir()?);
    println!(
        "| Pages | `attestry read` | Adding | First search | Each search | First `locate_evidence` | Each |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    for pages in [50, 500] {
        let file = joined(pages, folder.path())?;
        let native = crate::command::timed(3, || attestry(&[&"read", &file]))?;
        let browser = Browser::unwatched(Engine::WebMcp, &[]).await?;
        let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
        let page = &bench.page;
        bench.new_case("Rosa Example", "1990-02-03", &[("Household size", "2")]).await?;
        bench.tab("Documents").await?;
        page.wait_for_text("This case has 0 documents.").await?;
        page.eval(TIME_ADDING, &[]).await?;
        bench.add_document("long.pdf", &fs::read(&file)?).await?;
        let adding: f64 = serde_json::from_value(page.wait_until("return window.added").await?)?;
        let (first, each) = time(page, TIME_SEARCH).await?;
        bench.tab("Assistant").await?;
        page.tick("The household has agreed", true).await?;
        Assistant(page).wait_for_tools(17).await?;
        let (first_call, each_call) = time(page, TIME_TOOL).await?;
        println!(
            "| {pages} | {native:.2} s | {:.2} s | {first:.0} ms | {each:.1} ms | {first_call:.0} ms | {each_call:.1} ms |",
            adding / 1e3
        );
    }
    Ok(())
}

/// The milliseconds of the first query, which builds an index, and the median of the others.
async fn time(page: &Page, script: &str) -> Result<(f64, f64)> {
    let mut times = Vec::new();
    for query in QUERIES.iter().cycle().take(ROUNDS + 1) {
        times.push(serde_json::from_value(page.eval(script, &[json!(query)]).await?)?);
    }
    Ok((times.remove(0), median(times)))
}
