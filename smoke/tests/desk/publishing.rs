//! Each way that a decision reaches a frame from a site that takes no uploads, and what staff see
//! until it has.

use std::fs;

use screening::site::Publishing;
use site::Project;
use smoke::{Result, Sites, desk::Desk};

use crate::{
    lifecycle::new_case,
    office::{Revenue, UNPUBLISHED, ZULEIKA, refuse_uploads},
};

fn read_only_sites() -> Result<Sites> {
    let mut project = Project::named("massachusetts")?;
    for agency in &mut project.config.agencies {
        agency.publishing = Some(Publishing::Files);
    }
    let sites = Sites::production_of(project)?;
    refuse_uploads(&sites);
    Ok(sites)
}

/// Saves the one waiting file to a folder, and gives its name and contents. No driver can work the
/// folder picker, so the browser's private file system stands in for it.
async fn save_to_folder(desk: &Desk) -> Result<(String, Vec<u8>)> {
    let page = &desk.page;
    page.eval("window.showDirectoryPicker = () => navigator.storage.getDirectory();", &[]).await?;
    page.press("Save files to the site's folder").await?;
    page.wait_for_text("Now deploy the site").await?;
    let read = "const root = await navigator.storage.getDirectory();
        for await (const [name, handle] of await root.getDirectoryHandle('releases'))
          return [name, [...await (await handle.getFile()).bytes()]];";
    Ok(serde_json::from_value(page.eval(read, &[]).await?)?)
}

#[tokio::test]
async fn a_decision_reaches_a_frame_by_desk_window_by_folder_and_by_zip() -> Result<()> {
    let sites = read_only_sites()?;
    let Revenue { desk, browser, files, .. } = &Revenue::set_up(&sites).await?;
    let (workbench, link) = new_case(browser, &sites).await?;

    // The window that the frame opened reaches it with nothing on the host.
    workbench.show_connections().await?;
    workbench.page.frame(&sites.origin("revenue")).await?.press("Open Revenue desk").await?;
    let window = Desk { page: browser.popup().await? };
    window.unlock().await?;
    window.page.upload("Extract file", &files.extract()?).await?;
    window.page.press("Use this extract").await?;
    window.pick_record(ZULEIKA).await?;
    window.decide("Grant release").await?;
    workbench.wait_for_release("Revenue", "Granted").await?;
    window.page.press("Withdraw release").await?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    window.wait_for_state("Withdrawn Prepared").await?;
    desk.page.wait_for_text(UNPUBLISHED).await?;

    let (name, bytes) = save_to_folder(&window).await?;
    window.page.wait_for_text(UNPUBLISHED).await?;
    sites.set_release("revenue", &name.parse()?, &bytes)?;
    desk.open_request(&link).await?;
    desk.wait_for_state("Withdrawn Live").await?;
    window.page.wait_for_no_text(UNPUBLISHED).await?;
    window.page.close().await?;

    // From here on the frame has only the host.
    desk.decide("Grant release").await?;
    desk.wait_for_state("Granted Prepared").await?;
    desk.page.press("Save files as a zip").await?;
    let saved = fs::File::open(browser.download("releases.zip").await?)?;
    zip::ZipArchive::new(saved)?.extract(sites.folder("revenue"))?;
    desk.wait_for_state("Granted Live").await?;
    workbench.wait_for_release("Revenue", "Granted").await?;
    assert!(!sites.log().iter().any(|request| request.starts_with("PUT")));
    Ok(())
}
