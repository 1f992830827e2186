//! Five minutes of an open case, behind proxies that lose one request in five.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use attest::release::Decision;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;
use smoke::{
    Browser, Engine, Result, Sites,
    meddling::{call_directly, tapped},
    network::Loss,
};

const CASE: &str = "open-0098";
const AGENCIES: [&str; 3] = ["revenue", "health", "housing"];
const SITTING: Duration = Duration::from_mins(5);
/// How long a frame is asked after its host has a withdrawal.
const AFTERWARDS: Duration = Duration::from_secs(8);

const COUNT_CHANGES: &str = "
    const shown = () => ['Outcomes', 'Releases'].map((name) => document.querySelector(`[aria-label=${name}]`).textContent).join();
    let last = shown();
    window.changes = 0;
    new MutationObserver(() => {
        if (shown() !== last) changes += 1;
        last = shown();
    }).observe(document, { subtree: true, childList: true, characterData: true });";

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::demo()?;
    let browser = Browser::unwatched(Engine::WebMcp, &[]).await?;
    let mut lost = Vec::new();
    for (seed, agency) in (0..).zip(AGENCIES) {
        let mut rng = StdRng::seed_from_u64(seed);
        lost.push(sites.lose_requests(agency, move |_| {
            Loss::ALL.choose(&mut rng).copied().filter(|_| rng.random_ratio(1, 5))
        }));
    }
    let workbench = tapped(&sites, &browser, CASE).await?;
    let page = &workbench.page;
    workbench.screen().await?;
    workbench.wait_for_outcome("Heating", "Eligible").await?;
    page.eval(COUNT_CHANGES, &[]).await?;
    tokio::time::sleep(SITTING).await;
    let changes = page.eval("return changes", &[]).await?;
    let requests = sites.log().iter().filter(|line| !line.contains(" broker.")).count();
    let lost: usize = lost.iter().map(|counter| counter.load(Ordering::Relaxed)).sum();

    let origin = sites.origin("revenue");
    sites.decide(CASE, "revenue", &Decision::Withdrawn)?;
    let withdrawn = Instant::now();
    let mut last_answer = 0.0;
    while withdrawn.elapsed() < AFTERWARDS {
        let reply =
            call_directly(page, &origin, "attest_assets_and_work", json!({"amount": 1_000_000}))
                .await?;
        if reply.get("attested").is_some() {
            last_answer = withdrawn.elapsed().as_secs_f64();
        }
    }
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    println!("| Requests | Lost | Changes in five minutes | Last answer after a withdrawal |");
    println!("|--:|--:|--:|--:|");
    println!("| {requests} | {lost} | {changes} | {last_answer:.1} s |");
    Ok(())
}
