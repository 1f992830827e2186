//! One case that two caseworkers work on at once, and a case that has outlived its rules.

use std::path::Path;

use smoke::{Browser, Engine, Result, workbench::Workbench};

use crate::office::{Office, THREE, assert_holds, family};

const SHARED: &str = "told over the phone";

async fn sign_as(bench: &Workbench, name: &str) -> Result<()> {
    bench.go("Settings").await?;
    bench.page.fill("Your name", name).await?;
    bench.page.press("Save contact").await?;
    bench.page.wait_for_text("Your contact is saved.").await.map(drop)
}

async fn set_address(bench: &Workbench, address: &str) -> Result<()> {
    bench.tab("Details").await?;
    bench.page.fill("Address", address).await?;
    bench.page.press("Save changes").await?;
    bench.page.find("button", "Screen household").await.map(drop)
}

async fn address(bench: &Workbench) -> Result<Option<String>> {
    bench.tab("Details").await?;
    Ok(bench.page.find("field", "Address").await?.value().await?)
}

async fn take_in(bench: &Workbench, file: &Path, report: &str) -> Result<()> {
    bench.import(file, SHARED).await?;
    bench.page.wait_for_text(report).await?;
    bench.open_case("Rosa Muñoz").await
}

/// Dana has started a case, and Lee has imported the file that this gives.
async fn shared_case() -> Result<(Office, Browser, Workbench, std::path::PathBuf)> {
    let office = Office::real().await?;
    sign_as(&office.bench, "Dana").await?;
    office.bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    let file = office.bench.export(&office.browser, SHARED).await?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    let lee = Workbench::set_up(&browser, &office.sites.origin("broker")).await?;
    sign_as(&lee, "Lee").await?;
    take_in(&lee, &file, "1 case added").await?;
    Ok((office, browser, lee, file))
}

#[tokio::test]
async fn a_case_that_comes_back_has_the_work_of_both_and_keeps_its_withdrawal() -> Result<()> {
    let (office, lees_browser, lee, first_file) = shared_case().await?;
    let dana = &office.bench;
    let answered = dana.interview(|_| "Yes").await?;
    set_address(dana, "9 Oak St").await?;
    office.grant_all(family).await?;
    dana.tab("Releases").await?;
    dana.page.within("region", "Housing").press("Withdraw here").await?;
    dana.page.press("Withdraw permission").await?;
    dana.wait_for_release("Housing", "Withdrawn here").await?;
    for agency in ["Revenue", "Health", "Housing"] {
        lee.wait_for_release(agency, "Granted").await?;
    }
    lee.screen().await?;
    let asked = lee
        .page
        .wait_until("return document.body.innerText.match(/, [1-9]\\d* asked/)?.[0]")
        .await?;

    let from_dana = dana.export(&office.browser, SHARED).await?;
    let from_lee = lee.export(&lees_browser, SHARED).await?;
    for (bench, file) in [(dana, &from_lee), (&lee, &from_dana)] {
        take_in(bench, file, "0 cases added, 1 brought up to date").await?;
        bench.wait_for_release("Housing", "Withdrawn here").await?;
        bench.page.wait_for_text(asked.as_str().unwrap()).await?;
        assert_eq!(address(bench).await?.as_deref(), Some("9 Oak St"));
        bench.tab("Interview").await?;
        bench.page.wait_for_text(&answered[0]).await?;
        bench.tab("History").await?;
        bench.page.within("row", "Address: 9 Oak St").wait_for_text("Dana").await?;
        bench.page.within("row", "Asked the agencies").wait_for_text("Lee").await?;
    }
    dana.page.inspect("history").await?;

    dana.tab("Details").await?;
    dana.page.press("Delete case").await?;
    dana.page.press("Delete for good").await?;
    dana.page.wait_for_text("No cases yet").await?;
    take_in(dana, &first_file, "1 case added").await?;
    dana.wait_for_release("Revenue", "Granted").await?;
    dana.wait_for_release("Housing", "Withdrawn here").await
}

#[tokio::test]
async fn two_addresses_are_both_shown_until_someone_chooses() -> Result<()> {
    let (office, lees_browser, lee, _) = shared_case().await?;
    let (dana, page) = (&office.bench, &office.bench.page);
    set_address(dana, "9 Oak St").await?;
    set_address(&lee, "4 Ash St <b>").await?;
    dana.import(&lee.export(&lees_browser, SHARED).await?, SHARED).await?;
    page.find("link", "Choose what to keep in case").await?;
    dana.go("Cases").await?;
    page.wait_for_text("Your choice on 1 detail that two people changed").await?;
    dana.open_case("Rosa Muñoz").await?;
    page.follow("Choose what to keep").await?;
    let choices = page.within("group", "Address").wait_for_text("In use").await?;
    assert_holds(&choices, &["9 Oak St", "Dana", "4 Ash St <b>", "Lee"]);
    page.inspect("history-conflict").await?;

    page.press("Keep 9 Oak St").await?;
    page.wait_for_text("Chose between two values").await?;
    assert!(!page.has("link", "Choose what to keep").await?);
    assert_eq!(address(dana).await?.as_deref(), Some("9 Oak St"));
    Ok(())
}

#[tokio::test]
async fn a_case_whose_rules_the_site_has_dropped_still_shows_its_ledger_and_history() -> Result<()>
{
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    office.grant_all(family).await?;
    bench.screen().await?;
    let ledger = bench.ledger(&office.browser).await?;

    office.sites.deploy("broker", &site::Project::named("rental")?)?;
    page.reload().await?;
    bench.unlock().await?;
    page.wait_for_text("which this site does not have").await?;
    page.within("table", "Entries").wait_for_text("Reply to entry").await?;
    page.within("table", "History").wait_for_text("Started the case").await?;
    page.inspect("case-without-rules").await?;
    page.press("Export as JSON").await?;
    let exported = std::fs::read(office.browser.download("ledger-").await?)?;
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&exported)?, ledger);
    Ok(())
}
