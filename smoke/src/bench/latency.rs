//! What a screening and a withdrawal cost in Chromium, beside bare calls to a cross-site frame.

use anyhow::Context;
use axum::{Router, response::Html};
use serde_json::{Value, json};
use smoke::{Browser, Engine, Page, Result, Sites, assistant::Assistant, workbench::Workbench};

use crate::median;

const HOUSEHOLDS: usize = 21;
const WITHDRAWALS: usize = 21;

/// Comes before everything that is timed, so that none of it shares the processor with the driver.
const SETTLE: &str =
    "const settle = () => new Promise((resolve) => setTimeout(resolve, 300)); await settle();";

/// Times calls, one after another. If `stored`, each waits for 2 kB to be flushed to IndexedDB,
/// which is the least that keeping a ledger can cost.
const BARE: &str = "
    const [calls, stored] = arguments;
    const [tool] = await document.modelContext.getTools({ fromOrigins: [new URL(frame.src).origin] });
    const opening = indexedDB.open('bare');
    opening.onupgradeneeded = () => opening.result.createObjectStore('entries', { autoIncrement: true });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = () => new Promise((resolve) => {
        const transaction = opening.result.transaction('entries', 'readwrite', { durability: 'strict' });
        transaction.objectStore('entries').add(crypto.getRandomValues(new Uint8Array(2000)));
        transaction.oncomplete = resolve;
        transaction.commit();
    });
    const start = performance.now();
    if (stored) await store();
    for (let call = 0; call < calls; call++) {
        await document.modelContext.executeTool(tool, {});
        if (stored) await store();
    }
    return performance.now() - start;";

const SCREEN: &str = "
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'screen_household');
    const start = performance.now(), reply = await document.modelContext.executeTool(tool, { case_id: location.hash.split('/')[2] });
    return [performance.now() - start, JSON.parse(reply).questions_asked];";

/// The two windows share the computer's clock.
const NOTE_CHANGE: &str = "
    const table = document.querySelector('table[aria-label=Outcomes]');
    window.changed = undefined;
    new MutationObserver(() => table.textContent.includes('Indeterminate') && (window.changed ??= performance.timeOrigin + performance.now()))
        .observe(table, { subtree: true, childList: true, characterData: true });";
const WITHDRAW: &str = "
    const button = [...document.querySelectorAll('button')].find((it) => it.textContent == 'Withdraw release');
    const clicked = performance.timeOrigin + performance.now();
    button.click();
    await settle();
    return clicked;";

pub(crate) async fn run() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::unwatched(Engine::WebMcp, &[]).await?);
    let bare = bare_page(&sites, &browser).await?;
    let time_bare =
        async |calls: u32, stored: bool| time(&bare, BARE, &[json!(calls), json!(stored)]).await;
    let open = async |page: &Page, case: &str| {
        page.goto(&sites.url("broker", &format!("/#/sample/{case}"))).await?;
        page.wait_for_text(case).await?;
        page.wait_for_text("yes/no answers released, 0 asked").await?;
        Assistant(page).wait_for_tools(13).await
    };
    let screen = async |page: &Page, number: usize| {
        open(page, &format!("open-{number:04}")).await?;
        let screened = page.eval(&format!("{SETTLE} {SCREEN}"), &[]).await?;
        let (taken, questions) = serde_json::from_value(screened)?;
        anyhow::Ok([taken, time_bare(questions, false).await?, time_bare(questions, true).await?])
    };

    // A new tab has a process of its own, in which none of the page's code has been compiled.
    let mut first = Vec::new();
    for number in 1..=HOUSEHOLDS {
        let page = browser.open("about:blank").await?;
        first.push(screen(&page, number).await?);
        page.close().await?;
    }
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let mut later = Vec::new();
    for number in 1..=HOUSEHOLDS {
        later.push(screen(&workbench.page, HOUSEHOLDS + number).await?);
    }

    open(&workbench.page, "open-0098").await?;
    workbench.screen().await?;
    workbench.page.frame(&sites.origin("revenue")).await?.press("Open Revenue desk").await?;
    let desk = browser.popup().await?;
    let mut withdrawals = Vec::new();
    for _ in 0..WITHDRAWALS {
        workbench.wait_for_outcome("Heating", "Eligible").await?;
        workbench.page.eval(NOTE_CHANGE, &[]).await?;
        desk.find("button", "Withdraw release").await?;
        let clicked = time(&desk, WITHDRAW, &[]).await?;
        let changed = workbench.page.wait_until("return window.changed").await?;
        let taken = changed.as_f64().context("no time")? - clicked;
        withdrawals.push([taken, time_bare(1, false).await?, time_bare(1, true).await?]);
        desk.press("Grant release").await?;
    }

    println!("| Median | Attestry | Bare calls | Ratio | Bare and stored | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, rounds) in [
        ("`screen_household`, the first in a page", first),
        ("`screen_household`, later ones", later),
        ("Withdrawal", withdrawals),
    ] {
        let [time, bare, stored] =
            [0, 1, 2].map(|column| median(rounds.iter().map(|round| round[column]).collect()));
        let (to_bare, to_stored) = (time / bare, time / stored);
        println!(
            "| {name} | {time:.1} ms | {bare:.1} ms | {to_bare:.1} | {stored:.1} ms | {to_stored:.1} |"
        );
    }
    Ok(())
}

async fn time(page: &Page, script: &str, arguments: &[Value]) -> Result<f64> {
    page.eval(&format!("{SETTLE} {script}"), arguments).await?.as_f64().context("no time")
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
