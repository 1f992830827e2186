//! What keeps a desk's first download small must not change what it does.

use attest::release::Contents;
use smoke::{Browser, Engine, Result, Sites, desk::Desk};

use crate::office::{Asked, Files, HEADER, Revenue, ZULEIKA};

#[tokio::test]
async fn withdrawing_needs_only_the_first_download() -> Result<()> {
    let sites = Sites::production()?;
    let (Revenue { desk, .. }, asked) = (&Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?);
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    desk.page.forget_offline_copy().await?;
    sites.refuse_later_code("revenue");
    desk.page.reload_uncached().await?;
    desk.unlock().await?;
    desk.open_request(&asked.code()).await?;
    desk.withdraw().await?;
    assert_eq!(asked.released(&sites).await?, Contents::Withdrawn);

    desk.go("Register").await?;
    desk.page.within("alert", "").wait_for_text("did not load").await?;
    sites.restore("revenue");
    desk.page.press("Try again").await?;
    desk.page.wait_for_text("Zuleika Quartermaine").await.map(drop)
}

#[tokio::test]
async fn an_extract_can_be_loaded_once_its_code_arrives() -> Result<()> {
    let sites = Sites::production()?;
    let Revenue { desk, files, .. } = &Revenue::set_up(&sites).await?;
    desk.page.forget_offline_copy().await?;
    sites.refuse_later_code("revenue");
    desk.page.reload_uncached().await?;
    desk.unlock().await?;
    desk.go("Extract").await?;
    desk.page.within("alert", "").wait_for_text("did not load").await?;

    sites.restore("revenue");
    desk.page.press("Try again").await?;
    desk.load_extract(&files.extract()?).await?;
    desk.grant_request(&Asked::new(&sites, 2)?.code(), ZULEIKA).await
}

/// The request's check is made here, with Rust's tables, and compared there, with the browser's.
#[tokio::test]
async fn every_browser_normalises_a_name_as_native_code_does() -> Result<()> {
    let (sites, files) = (Sites::demo()?, Files::new()?);
    let mut request = Asked::new(&sites, 2)?.request;
    let typed = "Zoe\u{308} \u{ff2e}guy\u{1ec5}n \u{fb01}nn \u{d55c}\u{ae00} \u{930}\u{93e}\u{92e}";
    request.check = request.key.identity_check(typed, "1987-06-23".parse()?);
    let on_record = "Zo\u{eb} Nguyen Finn \u{1112}\u{1161}\u{11ab}\u{ae00} \u{930}\u{93e}\u{92e}";
    let extract = format!("{HEADER}\nR-1,{on_record},1987-06-23,2025,1,1,40,no,,\n");
    let extract = files.save("names.csv", extract)?;
    for engine in [Engine::WebMcp, Engine::Firefox] {
        let browser = Browser::launch(engine).await?;
        let desk = Desk::open(&browser, &sites.url("revenue", "/")).await?;
        desk.load_extract(&extract).await?;
        desk.open_request(&request.code()).await?;
        desk.page.within("row", "R-1").wait_for_text("As requested").await?;
    }
    Ok(())
}
