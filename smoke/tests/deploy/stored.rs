//! What a browser has stored must open in every later release. Add samples, and never change one.

use anyhow::Context;
use serde_json::Value;
use smoke::{Browser, Engine, Page, Result, Sites, desk::Desk, repository, workbench::Workbench};

const CASE: &str = "D07X-RRFZ-WF5Q";

/// Puts a sample's records into the page's empty database.
async fn restore(page: &Page, database: &str, sample: &str) -> Result<()> {
    let script = "
        const [name, sample] = arguments, opening = indexedDB.open(name);
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const records = opening.result.transaction('records', 'readwrite').objectStore('records');
        for (const [key, value] of Object.entries(sample)) records.put(Uint8Array.fromBase64(value), key);
        await new Promise((resolve) => (records.transaction.oncomplete = resolve));";
    page.find("button", "Set passphrase").await?;
    page.eval(script, &[database.into(), serde_json::from_str::<Value>(sample)?]).await?;
    page.reload().await
}

#[tokio::test]
async fn a_workbench_in_format_1_has_its_case_its_ledger_and_its_settings() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let page = &workbench.page;
    restore(page, "attestry-workbench", include_str!("samples/workbench-storage-1.json")).await?;
    workbench.unlock().await?;
    workbench.open_case("Emeka Santos").await?;
    workbench.tab("Ledger").await?;
    page.wait_for_text(CASE).await?;
    page.wait_for_text("26 yes/no answers released, 7 asked").await?;
    workbench.go("Settings").await?;
    let name = page.find("field", "Your name").await?.value().await?;
    assert_eq!(name.context("the field is empty")?, "Dana Example");
    Ok(())
}

#[tokio::test]
async fn a_crash_while_a_case_is_migrated_loses_nothing() -> Result<()> {
    // The browser drops the transaction at its last write, as it would if the power failed.
    const CRASH: &str = "
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value, key) {
            const request = put.call(this, value, key);
            if (key.endsWith('/folder')) (window.crashed = true), this.transaction.abort();
            return request;
        };";
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let page = &workbench.page;
    restore(page, "attestry-workbench", include_str!("samples/workbench-storage-1.json")).await?;
    let case_records = async || {
        let records = page.storage().await?.into_iter();
        anyhow::Ok(records.filter(|(key, _)| key.starts_with("case/")).collect::<Vec<_>>())
    };
    let before = case_records().await?;
    page.eval(CRASH, &[]).await?;
    workbench.unlock().await?;
    workbench.open_case("Emeka Santos").await?;
    page.wait_until("return window.crashed").await?;
    assert!(case_records().await? == before);

    page.reload().await?;
    workbench.unlock().await?;
    page.wait_for_text("26 yes/no answers released, 7 asked").await?;
    workbench.tab("History").await?;
    page.wait_for_text("The case as it stood before its history was kept").await?;
    assert!(case_records().await?.iter().any(|(key, _)| key.ends_with("/folder/0000000000")));
    Ok(())
}

#[tokio::test]
async fn a_desk_in_format_1_has_its_register_its_key_and_its_settings() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let desk = Desk::open(&browser, &sites.url("revenue", "/")).await?;
    restore(&desk.page, "desk", include_str!("samples/desk-storage-1.json")).await?;
    desk.unlock().await?;
    desk.go("Register").await?;
    desk.page.within("row", CASE).wait_for_text("Granted 9 answers, by Ana").await?;
    desk.publish_keys(&browser, &sites, "revenue").await?;

    // The clerk had matched this heading to its column.
    let extract = std::fs::read_to_string(repository("shared/households/revenue.csv"))?;
    let file = tempfile::NamedTempFile::with_suffix(".csv")?;
    std::fs::write(&file, extract.replace("annual_gross_income", "AGI"))?;
    desk.load_extract(file.path()).await
}
