//! A working day by keyboard alone, with axe-core run on every page along the way.

use smoke::{
    Browser, Engine, Page, Result, Sites,
    desk::{BACKUP_PASSPHRASE, Desk, PASSPHRASE, SIGNED_FORM},
};

use crate::office::{Asked, Files, HEADER, ROWS};

/// Types into a field, or presses Enter on anything else.
async fn work(page: &Page, steps: &[(&str, &str, &str)]) -> Result<()> {
    for (role, name, text) in steps {
        let keys = if text.is_empty() { "\u{e007}" } else { text };
        page.tab_to(role, name, keys).await?;
    }
    Ok(())
}

/// Once `text` is shown: the page has not dropped the focus, and passes inspection.
async fn audit(page: &Page, name: &str, text: &str) -> Result<()> {
    page.wait_for_text(text).await?;
    page.wait_until("return document.activeElement !== document.body").await?;
    page.inspect(&format!("desk-{name}")).await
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
    work(page, &[("field", "Your name", "Ana Reyes"), ("button", "Continue", "")]).await?;
    audit(page, "setup", "Set up this desk").await?;
    work(page, &[("button", "Make the agency's key", "")]).await?;
    page.wait_for_text("Back up the new key").await?;
    work(
        page,
        &[
            ("field", "Passphrase for", BACKUP_PASSPHRASE),
            ("field", "Type it again", BACKUP_PASSPHRASE),
            ("button", "Save backup", ""),
        ],
    )
    .await?;
    page.wait_for_text("The site does not serve it yet").await?;
    work(page, &[("link", "Requests", "")]).await?;
    work(&page.within("region", "Next step"), &[("link", "Publish the public key", "")]).await?;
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
    page.tab_to("field", "Extract file", "").await?;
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
        ("Settings", "Worth"),
        ("Backup", "Last saved"),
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
