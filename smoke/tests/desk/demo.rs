//! A newcomer at a demonstration's desk.

use std::fs;

use attest::release::Contents;
use smoke::{Browser, Engine, Result, Sites, desk::Desk, workbench::Workbench};

use crate::office::{Asked, Files, served_keys};

#[tokio::test]
async fn a_sample_is_withdrawn_and_granted_again_with_one_click_each() -> Result<()> {
    let sites = Sites::demo()?;
    let ticket = sites.sample("open-0098")?.case.requests["revenue"].ticket.clone();
    let (locator, keys) = (ticket.request.locator(), served_keys(&sites).await?);
    let answers = || -> Result<Option<Vec<_>>> {
        let file = sites.release("revenue", &locator)?.expect("every sample has a release");
        Ok(match file.verify(&locator, &keys)?.open(&ticket.secret)? {
            Contents::Granted { answers, .. } => {
                Some(answers.into_iter().map(|(q, yes, _)| (q, yes)).collect())
            }
            _ => None,
        })
    };
    for engine in [Engine::WebMcp, Engine::Firefox] {
        let browser = Browser::launch(engine).await?;
        let desk = Desk::sample(&browser, &sites, "revenue", "open-0098").await?;
        let first = answers()?;
        assert!(first.is_some());
        desk.withdraw().await?;
        assert_eq!(answers()?, None);
        desk.page.reload().await?;
        desk.page.press("Grant release").await?;
        desk.wait_for_state("Granted Live").await?;
        assert_eq!(answers()?, first);
    }
    Ok(())
}

#[tokio::test]
async fn the_sample_extract_loads_in_one_click_and_editing_it_changes_the_answers() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let (asked, limit) = (Asked::new(&sites, 2)?, "income_at_most(43280,2025)");
    let desk = Desk::open(&browser, &asked.request.link(&sites.origin("revenue"))).await?;
    desk.page.follow("Download it to edit").await?;
    let csv = fs::read_to_string(browser.download("revenue").await?)?;
    desk.page.press("Load the sample extract").await?;
    desk.pick_record("Caleb Yilmaz").await?;
    desk.page.wait_for_text("This may be the wrong person").await?;
    desk.page.press("Grant release").await?;
    desk.page.wait_for_text("Confirm in step 1 that you hold the signed form").await?;
    desk.grant().await?;
    assert_eq!(asked.answer(&sites, limit).await?, Some(false));

    let files = Files::new()?;
    desk.load_extract(&files.save("edited.csv", csv.replace(",83612,", ",43280,"))?).await?;
    desk.open_request(&asked.code()).await?;
    desk.page.press("Change this decision").await?;
    desk.decide("Grant release").await?;
    desk.page.wait_for_no("button", "Grant release").await?;
    desk.wait_for_state("Granted Live").await?;
    assert_eq!(asked.answer(&sites, limit).await?, Some(true));
    assert_eq!(browser.csp_violations()?, [""; 0]);
    Ok(())
}

#[tokio::test]
async fn another_scenarios_desk_grants_from_a_picture_of_the_workbenchs_form() -> Result<()> {
    let sites = Sites::demo_of("rental", None)?;
    let (browser, files) = (Browser::launch(Engine::Fallback).await?, Files::new()?);
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    workbench.new_case("Imani Baptiste", "1991-04-17", &[("rent", "1800")]).await?;
    workbench.page.find("img", "QR").await?.scroll_into_view().await?;
    let picture =
        files.save("form.png", workbench.page.driver().await?.screenshot_as_png().await?)?;

    let desk = Desk::open(&browser, &sites.url("employer", "/")).await?;
    desk.page.upload("Photo or scan", &picture).await?;
    desk.page.wait_for_text("$1,800").await?;
    desk.page.press("Load the sample extract").await?;
    desk.page.within("row", "As requested").press("Use row 2").await?;
    desk.grant().await?;
    workbench.wait_for_release("Employer", "Granted").await
}
