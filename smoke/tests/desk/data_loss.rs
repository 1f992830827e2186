//! What staff are told before a desk's storage is lost.

use serde_json::json;
use smoke::{Result, Sites, desk::Desk, network::Outage};

use crate::office::{Asked, Revenue, ZULEIKA};

const MAY_CLEAR: &str = "This browser may clear this desk";
const SAFARI: &str = "Safari deletes a site's storage after seven days without use";
const UNPUBLISHED: &str = "1 withdrawal is not published yet";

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
async fn the_desk_says_when_the_browser_will_not_keep_its_storage() -> Result<()> {
    let sites = Sites::production()?;
    let Revenue { desk, .. } = &Revenue::set_up(&sites).await?;
    reopen_with_persistence(desk, false).await?;
    for (link, heading) in [("Requests", "Open a request"), ("Backup", "Save a backup")] {
        desk.go(link).await?;
        desk.page.find("heading", heading).await?;
        assert!(desk.page.wait_for_text(MAY_CLEAR).await?.contains(SAFARI), "{link}");
    }

    reopen_with_persistence(desk, true).await?;
    desk.go("Backup").await?;
    assert!(!desk.page.wait_for_text(SAFARI).await?.contains(MAY_CLEAR));
    Ok(())
}

#[tokio::test]
async fn erasing_a_locked_desk_warns_of_a_withdrawal_until_it_is_published() -> Result<()> {
    let sites = Sites::production()?;
    let Revenue { desk, .. } = &Revenue::set_up(&sites).await?;
    let asked = Asked::new(&sites, 2)?;
    desk.grant_request(&asked.code(), ZULEIKA).await?;

    let withdraw_and_begin_erasing = async || {
        desk.page.press("Withdraw release").await?;
        desk.page.wait_for_text(UNPUBLISHED).await?;
        let dialog = begin_erasing(desk).await?;
        assert!(dialog.contains(UNPUBLISHED) && dialog.contains("Erasing loses"), "{dialog}");
        let unencrypted = desk.page.eval("return { ...localStorage }", &[]).await?;
        assert_eq!(unencrypted, json!({"unpublished-withdrawals": "1"}));
        desk.page.press("Cancel").await
    };
    Outage::Refused.during(&sites, "revenue", withdraw_and_begin_erasing).await?;

    desk.unlock().await?;
    desk.wait_for_state("Withdrawn Live").await?;
    let dialog = begin_erasing(desk).await?;
    assert!(!dialog.contains("not published"), "{dialog}");
    Ok(())
}
