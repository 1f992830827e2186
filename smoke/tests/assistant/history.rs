//! What an assistant did stays in the case.

use serde_json::json;
use smoke::{Browser, Engine, Result, Sites, assistant::Assistant, workbench::Workbench};

use crate::{CASE, approval::wait_until_ready};

#[tokio::test]
async fn its_edits_requests_and_access_outlast_a_restart_and_an_open_form() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let bench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    let (page, assistant) = (&bench.page, Assistant(&bench.page));
    assistant.call("flag_uncertain", json!({"program": "snap", "note": "Check the rent."})).await?;
    let request = assistant.start("request_release", json!({"agency": "health"})).await?;
    wait_until_ready(page).await?;
    page.press("Refuse").await?;
    assert_eq!(assistant.reply(request).await?["status"], "refused");
    bench.tab("History").await?;
    let history = page.wait_for_text("the caseworker refused").await?;
    let markup = page.eval("return document.body.innerHTML", &[]).await?.to_string();
    assert!(!markup.contains("Alvarado"), "the assistant can read {history}");

    page.press("Reveal names").await?;
    bench.tab("Details").await?;
    page.fill("Address", "9 Oak St").await?;
    assistant.call("set_case_details", json!({"language": "es"})).await?;
    page.press("Save changes").await?;
    page.find("button", "Screen household").await?;
    page.press("Clear this flag").await?;
    page.wait_for_no_text("The assistant flagged something").await?;

    let address = page.url().await?;
    let browser = browser.restart().await?;
    let bench = Workbench { page: browser.open(&address).await? };
    bench.tab("History").await?;
    for (who, what) in [
        ("Caseworker", "Gave an assistant access"),
        ("Assistant", "Check the rent."),
        ("Assistant", "Asked for a release from Health: the caseworker refused"),
        ("Assistant", "Language: Español"),
        ("Caseworker", "Address: 9 Oak St"),
        ("Caseworker", "cleared"),
    ] {
        bench.page.within("row", what).wait_for_text(who).await?;
    }
    bench.tab("Interview").await?;
    bench.page.wait_until("return !!document.querySelector('.interview[lang=es]')").await.map(drop)
}
