//! A working day by keyboard alone, with axe-core run on every page along the way.

use anyhow::bail;
use serde_json::json;
use smoke::{
    Browser, Engine, Page, Result, Sites,
    desk::{BACKUP_PASSPHRASE, Desk, PASSPHRASE, SIGNED_FORM},
    thirtyfour::Key,
};

use crate::office::{Asked, Files, HEADER, ROWS};

async fn keys(page: &Page, keys: &str) -> Result<()> {
    Ok(page.driver().await?.active_element().await?.send_keys(keys).await?)
}

/// Presses Tab until a control has the focus.
async fn tab_to(page: &Page, role: &str, name: &str) -> Result<()> {
    let (wanted, driver) = (page.find(role, name).await?, page.driver().await?);
    for _ in 0..60 {
        if driver.active_element().await? == wanted {
            return Ok(());
        }
        driver.action_chain().key_down(Key::Tab).key_up(Key::Tab).perform().await?;
    }
    bail!("Tab never reaches the {role} {name:?}")
}

/// Types into a field, or presses Enter on anything else.
async fn work(page: &Page, steps: &[(&str, &str, &str)]) -> Result<()> {
    for (role, name, text) in steps {
        tab_to(page, role, name).await?;
        keys(page, if text.is_empty() { "\u{e007}" } else { text }).await?;
    }
    Ok(())
}

/// Once `text` is shown: the page passes axe-core, has not dropped the focus, and fits a phone.
async fn audit(page: &Page, name: &str, text: &str) -> Result<()> {
    page.wait_for_text(text).await?;
    page.wait_until("return document.activeElement !== document.body").await?;
    page.check_accessibility().await?;
    page.screenshot(&format!("desk-{name}")).await?;
    let phone = json!({ "width": 320, "height": 700, "deviceScaleFactor": 1, "mobile": false });
    page.cdp("Emulation.setDeviceMetricsOverride", phone).await?;
    let fits = page.eval("return document.documentElement.scrollWidth <= innerWidth", &[]).await?;
    page.cdp("Emulation.clearDeviceMetricsOverride", json!({})).await?;
    assert_eq!(fits, true, "{name} scrolls sideways at 320 px");
    Ok(())
}

async fn set_up(desk: &Desk, browser: &Browser, sites: &Sites) -> Result<()> {
    let page = &desk.page;
    work(
        page,
        &[
            ("field", "Passphrase", PASSPHRASE),
            ("field", "Type it again", PASSPHRASE),
            ("button", "Set passphrase", ""),
        ],
    )
    .await?;
    audit(page, "name", "Who works at this desk?").await?;
    work(page, &[("field", "Your name", "Ana Reyes"), ("button", "Continue", "")]).await?;
    audit(page, "setup", "Set up this desk").await?;
    work(page, &[("button", "Make the agency's key", "")]).await?;
    audit(page, "first-backup", "Back up the new key").await?;
    work(
        page,
        &[
            ("field", "Passphrase for", BACKUP_PASSPHRASE),
            ("field", "Type it again", BACKUP_PASSPHRASE),
            ("button", "Save backup", ""),
        ],
    )
    .await?;
    audit(page, "keys", "The site does not serve it yet").await?;
    work(page, &[("button", "Download the public key", "")]).await?;
    sites.publish_keys("revenue", &browser.download("jwks").await?)
}

#[tokio::test]
async fn every_page_passes_axe_and_works_by_keyboard() -> Result<()> {
    let (sites, browser, files) =
        (Sites::production()?, Browser::launch(Engine::WebMcp).await?, Files::new()?);
    let desk = Desk::open(&browser, &sites.url("revenue", "/")).await?;
    let (page, code) = (&desk.page, Asked::new(&sites, 2)?.code());
    set_up(&desk, &browser, &sites).await?;

    work(page, &[("link", "Extract", "")]).await?;
    let extract =
        format!("{}\n{}", HEADER.replace("total_assets", "Worth"), ROWS.replace("736451", "n/a"));
    // The file dialog is the system's, so the test reaches the field and then hands it the file.
    tab_to(page, "field", "Extract file").await?;
    page.upload("Extract file", &files.save("export.csv", extract)?).await?;
    audit(page, "mapping", "Match the columns").await?;
    work(page, &[("field", "Total assets", "W"), ("button", "Use these columns", "")]).await?;
    audit(page, "extract", "1 row has problems").await?;
    work(
        page,
        &[
            ("button", "Use this extract", ""),
            ("link", "Requests", ""),
            ("field", "Request link", &code),
            ("button", "Open request", ""),
        ],
    )
    .await?;
    work(page, &[("field", SIGNED_FORM, " "), ("button", "Type in one record", "")]).await?;
    audit(page, "typed", "Leave out what you do not know").await?;
    work(
        page,
        &[
            ("button", "Use an extract", ""),
            ("field", "Record ID or name", "zuleika"),
            ("button", "Find record", ""),
        ],
    )
    .await?;
    audit(page, "find", "1 record to choose from").await?;
    work(page, &[("button", "Use row 2", ""), ("field", "total assets", " ")]).await?;
    audit(page, "preview", "Not released").await?;
    work(page, &[("button", "Grant release", "")]).await?;
    audit(page, "granted", "Granted Live").await?;
    for (link, text) in [
        ("Requests", "Latest releases"),
        ("Backup", "Last saved"),
        ("Settings", "Worth"),
        ("Register", "1 release"),
    ] {
        work(page, &[("link", link, "")]).await?;
        audit(page, &link.to_lowercase(), text).await?;
    }
    sites.take_down("revenue");
    work(page, &[("button", "Withdraw all for", "")]).await?;
    audit(page, "confirm", "Withdraw every release").await?;
    work(&page.within("dialog", ""), &[("button", "Withdraw all", "")]).await?;
    work(page, &[("link", "See what is waiting", "")]).await?;
    audit(page, "publishing", "cannot be reached").await?;
    work(page, &[("button", "Lock", "")]).await?;
    audit(page, "locked", "A locked desk publishes nothing").await
}
