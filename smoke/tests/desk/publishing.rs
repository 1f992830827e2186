//! Each way that a decision reaches a frame, and what staff see until it has.

use std::fs;

use attest::release::Contents;
use axum::{
    http::{Method, StatusCode},
    response::IntoResponse,
};
use screening::site::Publishing;
use site::Project;
use smoke::{Browser, Engine, Result, Sites, desk::Desk};
use tokio::sync::watch;

use crate::{
    lifecycle::new_case,
    office::{Asked, Revenue, ZULEIKA},
};

const ALARM: &str = "1 withdrawal is not published yet";

fn refuse_uploads(sites: &Sites) {
    sites.intercept("revenue", async |request, next| match *request.method() {
        Method::GET | Method::HEAD => next.run(request).await,
        _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
    });
}

fn read_only_sites() -> Result<Sites> {
    let mut project = Project::named("massachusetts")?;
    for agency in &mut project.config.agencies {
        agency.publishing = Some(Publishing::Files);
    }
    let sites = Sites::production_of(project)?;
    refuse_uploads(&sites);
    Ok(sites)
}

#[tokio::test]
async fn on_a_read_only_host_a_decision_is_prepared_until_its_file_is_deployed() -> Result<()> {
    let sites = read_only_sites()?;
    let Revenue { desk, browser, .. } = &Revenue::set_up(&sites).await?;
    let caseworker = Browser::launch(Engine::Fallback).await?;
    let (workbench, link) = new_case(&caseworker, &sites).await?;
    desk.open_request(&link).await?;
    desk.pick_record(ZULEIKA).await?;
    desk.decide("Grant release").await?;
    desk.wait_for_state("Granted Prepared").await?;
    desk.page.press("Save files as a zip").await?;
    let saved = fs::File::open(browser.download("releases.zip").await?)?;
    zip::ZipArchive::new(saved)?.extract(sites.folder("revenue"))?;
    desk.wait_for_state("Granted Live").await?;
    workbench.wait_for_release("Revenue", "Granted").await?;

    desk.page.press("Withdraw release").await?;
    desk.wait_for_state("Withdrawn Prepared").await?;
    desk.page.wait_for_text(ALARM).await?;
    // No driver can work the folder picker, so the browser's private file system stands in for it.
    desk.page
        .eval("window.showDirectoryPicker = () => navigator.storage.getDirectory();", &[])
        .await?;
    desk.page.press("Save files to the site's folder").await?;
    desk.page.wait_for_text("Now deploy the site").await?;
    let read = "const root = await navigator.storage.getDirectory();
        for await (const [name, handle] of await root.getDirectoryHandle('releases'))
          return [name, [...await (await handle.getFile()).bytes()]];";
    let (name, bytes): (String, Vec<u8>) =
        serde_json::from_value(desk.page.eval(read, &[]).await?)?;
    desk.page.wait_for_text(ALARM).await?;
    sites.set_release("revenue", &name.parse()?, &bytes)?;
    desk.wait_for_state("Withdrawn Live").await?;
    desk.page.wait_for_no_text(ALARM).await?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    assert!(!sites.log().iter().any(|request| request.starts_with("PUT")));
    Ok(())
}

#[tokio::test]
async fn a_desk_window_reaches_the_frame_that_opened_it_with_nothing_on_the_host() -> Result<()> {
    let sites = read_only_sites()?;
    let revenue = Revenue::set_up(&sites).await?;
    let (workbench, _) = new_case(&revenue.browser, &sites).await?;
    workbench.show_connections().await?;
    workbench.page.frame(&sites.origin("revenue")).await?.press("Open Revenue desk").await?;
    let desk = Desk { page: revenue.browser.popup().await? };
    desk.unlock().await?;
    desk.page.upload("Extract file", &revenue.files.extract()?).await?;
    desk.page.press("Use this extract").await?;
    desk.pick_record(ZULEIKA).await?;
    desk.decide("Grant release").await?;
    workbench.wait_for_release("Revenue", "Granted").await?;
    desk.page.press("Withdraw release").await?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    desk.wait_for_state("Withdrawn Prepared").await?;
    revenue.desk.page.wait_for_text(ALARM).await?;
    Ok(())
}

#[tokio::test]
async fn one_clerks_withdrawal_beats_anothers_grant() -> Result<()> {
    let sites = Sites::production()?;
    let (ana, asked) = (Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?);
    ana.desk.grant_request(&asked.code(), ZULEIKA).await?;
    ana.desk.go("Backup").await?;
    let (backup, browser) =
        (ana.desk.save_backup(&ana.browser).await?, Browser::launch(Engine::WebMcp).await?);
    let ben = Desk::join(&browser, &sites.url("revenue", "/"), "Ben", &backup).await?;

    // The host holds back the first file, Ben's withdrawal, however often his desk retries it,
    // until Ana's new grant is live.
    let (first, go_on) = (watch::Sender::new(None), watch::Sender::new(false));
    sites.intercept("revenue", {
        let (first, go_on) = (first.clone(), go_on.clone());
        move |request, next| {
            let (first, mut go_on) = (first.clone(), go_on.subscribe());
            async move {
                let (head, body) = request.into_parts();
                let file = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
                let mut is_bens = false;
                if head.method == Method::PUT {
                    first.send_modify(|first| is_bens = *first.get_or_insert(file.clone()) == file);
                }
                go_on.wait_for(|&go| go || !is_bens).await.map(drop).ok();
                next.run(axum::extract::Request::from_parts(head, file.into())).await
            }
        }
    });
    ana.desk.open_request(&asked.code()).await?;
    ana.desk.page.press("Change this decision").await?;
    ana.desk.page.tick("total assets", false).await?;
    ben.go("Register").await?;
    ben.page.fill("Search the register", "quartermaine zul").await?;
    ben.page.press("Withdraw all for Zuleika Quartermaine").await?;
    ben.page.within("dialog", "").press("Withdraw all").await?;
    smoke::wait_for("Ben's upload", async || Ok(first.borrow().clone())).await?;
    ana.desk.decide("Grant release").await?;
    ana.desk.page.wait_for_no("button", "Grant release").await?;
    ana.desk.wait_for_state("Granted Live").await?;
    go_on.send_replace(true);
    ben.page.wait_for_text("Withdrawn Live").await?;
    assert_eq!(asked.released(&sites).await?, Contents::Withdrawn);

    ana.desk.open_request(&asked.code()).await?;
    ana.desk.wait_for_state("Granted Replaced by a colleague").await?;
    ana.desk.page.press("Change this decision").await?;
    ana.desk.page.wait_for_text("A colleague has decided this request").await?;
    ana.desk.decide("Grant release").await?;
    ana.desk.page.wait_for_text("Confirm that you mean to replace").await?;
    ben.go("Backup").await?;
    ana.desk.merge_backup(&ben.save_backup(&browser).await?).await?;
    ana.desk.go("Register").await?;
    ana.desk.page.wait_for_text("Withdrawn Live Withdrawn, by Ben").await?;
    ana.desk.page.press("Export as CSV").await?;
    let csv = fs::read_to_string(ana.browser.download("register").await?)?;
    assert_eq!(
        [csv.matches(r#""Ana","Granted""#).count(), csv.matches(r#""Ben","Withdrawn""#).count()],
        [2, 1]
    );
    Ok(())
}

#[tokio::test]
async fn a_withdrawal_outlasts_a_broken_write_an_outage_a_restart_and_a_rollback() -> Result<()> {
    let sites = Sites::production()?;
    let (Revenue { desk, browser, .. }, asked) =
        (Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?);
    let locator = asked.request.locator();
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    let grant = fs::read(sites.release_path("revenue", &locator))?;

    let break_one_write = "const all = IDBTransaction.prototype, commit = all.commit;
        all.commit = function () {
          all.commit = commit;
          this.abort();
        };";
    desk.page.eval(break_one_write, &[]).await?;
    desk.page.press("Withdraw release").await?;
    desk.page.wait_for_text("The browser's storage failed").await?;
    desk.page.reload().await?;
    desk.unlock().await?;
    desk.wait_for_state("Granted Live").await?;

    refuse_uploads(&sites);
    desk.page.press("Withdraw release").await?;
    desk.page.wait_for_text("it takes no uploads").await?;
    desk.go("Settings").await?;
    desk.page.wait_for_text(ALARM).await?;
    desk.page.press("Lock").await?;
    desk.page.wait_for_text("A locked desk publishes nothing").await?;

    let browser = browser.restart().await?;
    let desk =
        Desk::open(&browser, &sites.url("revenue", &format!("/#/release/{locator}"))).await?;
    desk.unlock().await?;
    desk.page.wait_for_text(ALARM).await?;
    sites.restore("revenue");
    desk.wait_for_state("Withdrawn Live").await?;

    desk.go("Settings").await?;
    sites.set_release("revenue", &locator, &grant)?;
    desk.page.reload().await?;
    desk.unlock().await?;
    let withdrawn =
        async || Ok((asked.released(&sites).await? == Contents::Withdrawn).then_some(()));
    smoke::wait_for("the withdrawal to be put back", withdrawn).await
}
