//! A screening that is stopped asks nothing more, and the ledger has all that it did ask.

use attest::release::Decision;
use serde_json::json;
use smoke::{
    Browser, Engine, Result, Sites,
    assistant::{Assistant, REGISTRATIONS},
    meddling::WIRETAP,
    workbench::Workbench,
};

use crate::{AGREED, CASE};

/// While `holding`, an agency's reply waits until `letGo()`.
const HOLD: &str = "{
    const context = document.modelContext, execute = context.executeTool;
    context.executeTool = async (tool, ...rest) => {
        const output = await execute(tool, ...rest);
        if (window.holding && tool.origin !== origin) await new Promise((resolve) => (window.letGo = resolve));
        return output;
    };
}";

#[tokio::test]
async fn cancelling_switching_off_and_locking_each_stop_a_screening() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    sites.inject("broker", &format!("{REGISTRATIONS} {WIRETAP} {HOLD}"));
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    let start_and_hold = async || {
        page.eval("window.holding = true; window.letGo = null", &[]).await?;
        let call = assistant.start("screen_household", json!({})).await?;
        page.wait_until("return !!window.letGo").await?;
        anyhow::Ok(call)
    };
    let let_go = async || page.eval("window.holding = false; letGo()", &[]).await;
    let statuses = async || {
        let entries = assistant.ledger().await?;
        assert_eq!(page.eval("return tap.calls", &[]).await?, entries.len());
        anyhow::Ok(entries.iter().map(|entry| entry["status"].clone()).collect::<Vec<_>>())
    };
    workbench.tab("Assistant").await?;

    let call = start_and_hold().await?;
    assistant.abandon(call).await?;
    page.wait_until("return registrations.abandoned === 1").await?;
    let_go().await?;
    page.within("region", "Activity").wait_for_text(r#""error":"cancelled""#).await?;
    assert_eq!(statuses().await?, ["answered"]);

    start_and_hold().await?;
    page.tick(AGREED, false).await?;
    assistant.wait_for_tools(0).await?;
    let_go().await?;
    // A change of release is what makes an earlier screening go on.
    sites.decide(CASE, "housing", &Decision::Declined)?;
    workbench.wait_for_release("Housing", "Declined").await?;
    workbench.tab("Assistant").await?;
    page.tick(AGREED, true).await?;
    assert_eq!(statuses().await?.len(), 2);

    start_and_hold().await?;
    page.press("Lock").await?;
    assistant.wait_for_tools(0).await?;
    let_go().await?;
    page.press("Unlock").await?;
    page.tick(AGREED, true).await?;
    let statuses = statuses().await?;
    assert_eq!(statuses.len(), 3);
    assert_eq!(statuses[2], "no_reply", "a locked workbench can store nothing");
    Ok(())
}
