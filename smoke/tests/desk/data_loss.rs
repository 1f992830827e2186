//! A withdrawal outlasts whatever could lose it, and staff are told before a desk's storage goes.

use std::fs;

use serde_json::json;
use smoke::{Result, Sites, desk::Desk};

use crate::office::{Asked, Revenue, UNPUBLISHED, ZULEIKA, refuse_uploads};

const MAY_CLEAR: &str = "This browser may clear this desk";
const SAFARI: &str = "Safari deletes a site's storage after seven days without use";
const BREAK_ONE_WRITE: &str = "const all = IDBTransaction.prototype, commit = all.commit;
    all.commit = function () {
      all.commit = commit;
      this.abort();
    };";

/// Unlocks the desk again, in a browser that gives this answer to `persist()`.
async fn reopen_with_persistence(desk: &Desk, granted: bool) -> Result<()> {
    desk.page.reload().await?;
    let script = "const granted = arguments[0];
        StorageManager.prototype.persist = async () => { window.asked = true; return granted; };";
    desk.page.eval(script, &[json!(granted)]).await?;
    desk.unlock().await?;
    desk.page.wait_until("return window.asked === true").await.map(drop)
}

/// Locks the desk and opens the confirmation for erasing it. It gives that dialog's text.
async fn begin_erasing(desk: &Desk) -> Result<String> {
    desk.page.press("Lock").await?;
    desk.page.wait_for_text("I have forgotten the passphrase").await?;
    desk.page.eval("document.querySelector('main details').open = true", &[]).await?;
    desk.page.press("Erase and start again").await?;
    desk.page.within("dialog", "Erase everything?").wait_for_text("for good").await
}

#[tokio::test]
async fn a_withdrawal_outlasts_a_broken_write_an_outage_a_restart_and_a_rollback() -> Result<()> {
    let sites = Sites::production()?;
    let Revenue { desk, browser, .. } = Revenue::set_up(&sites).await?;
    let asked = Asked::new(&sites, 2)?;
    let locator = asked.request.locator();
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    let grant = fs::read(sites.release_path("revenue", &locator))?;

    desk.page.eval(BREAK_ONE_WRITE, &[]).await?;
    desk.page.press("Withdraw release").await?;
    desk.page.wait_for_text("The browser's storage failed").await?;
    reopen_with_persistence(&desk, false).await?;
    desk.wait_for_state("Granted Live").await?;

    refuse_uploads(&sites);
    desk.page.press("Withdraw release").await?;
    desk.page.wait_for_text("it takes no uploads").await?;
    for (link, heading) in [("Requests", "Open a request"), ("Backup", "Save a backup")] {
        desk.go(link).await?;
        desk.page.find("heading", heading).await?;
        desk.page.wait_for_text(UNPUBLISHED).await?;
        assert!(desk.page.wait_for_text(MAY_CLEAR).await?.contains(SAFARI), "{link}");
    }
    let dialog = begin_erasing(&desk).await?;
    assert!(dialog.contains(UNPUBLISHED) && dialog.contains("Erasing loses"), "{dialog}");
    let unencrypted = desk.page.eval("return { ...localStorage }", &[]).await?;
    assert_eq!(unencrypted, json!({"unpublished-withdrawals": "1"}));
    desk.page.press("Cancel").await?;
    desk.page.wait_for_text("A locked desk publishes nothing").await?;

    let browser = browser.restart().await?;
    let desk =
        Desk::open(&browser, &sites.url("revenue", &format!("/#/release/{locator}"))).await?;
    desk.unlock().await?;
    desk.page.wait_for_text(UNPUBLISHED).await?;
    sites.restore("revenue");
    desk.wait_for_state("Withdrawn Live").await?;

    desk.go("Backup").await?;
    sites.set_release("revenue", &locator, &grant)?;
    reopen_with_persistence(&desk, true).await?;
    asked.wait_until_withdrawn(&sites).await?;
    assert!(!desk.page.wait_for_text(SAFARI).await?.contains(MAY_CLEAR));
    desk.go("Register").await?;
    desk.page.wait_for_text("Withdrawn Live").await?;
    let dialog = begin_erasing(&desk).await?;
    assert!(!dialog.contains("not published"), "{dialog}");
    Ok(())
}
