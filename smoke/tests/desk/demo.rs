//! A newcomer at a demonstration's desk.

use attest::release::Contents;
use smoke::{Browser, Engine, Result, Sites, desk::Desk, workbench::Workbench};

use crate::office::{Asked, Files, HEADER, served_keys};

#[tokio::test]
async fn a_sample_is_withdrawn_and_granted_again_with_one_click_each_in_any_browser() -> Result<()>
{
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
        a_name_is_normalised_as_native_code_does(&sites, &desk).await?;
    }
    Ok(())
}

/// The request's check is made here, with Rust's tables, and compared there, with the browser's.
async fn a_name_is_normalised_as_native_code_does(sites: &Sites, desk: &Desk) -> Result<()> {
    let files = Files::new()?;
    let mut request = Asked::new(sites, 2)?.request;
    let typed = "Zoe\u{308} \u{ff2e}guy\u{1ec5}n \u{fb01}nn \u{d55c}\u{ae00} \u{930}\u{93e}\u{92e}";
    request.check = request.key.identity_check(typed, "1987-06-23".parse()?);
    let on_record = "Zo\u{eb} Nguyen Finn \u{1112}\u{1161}\u{11ab}\u{ae00} \u{930}\u{93e}\u{92e}";
    let extract = format!("{HEADER}\nR-1,{on_record},1987-06-23,2025,1,1,40,no,,\n");
    let extract = files.save("names.csv", extract)?;
    desk.load_extract(&extract).await?;
    desk.open_request(&request.code()).await?;
    desk.page.within("row", "R-1").wait_for_text("As requested").await.map(drop)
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
