//! The workbench while its second download does not come.

use smoke::{Browser, Engine, Result, Sites, workbench::Workbench};

use crate::office::{Office, THREE, family};

#[tokio::test]
async fn a_first_sitting_needs_only_the_first_download_and_the_rest_can_be_retried() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    sites.leave_demo("broker")?;
    sites.refuse_later_code("broker");
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    let office = Office { bench, browser, sites };
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Example", "1990-02-03", &[THREE]).await?;
    assert_ne!(bench.interview(|_| "Yes").await?.len(), 0);
    office.grant_all(family).await?;
    bench.screen().await?;
    bench.wait_for_outcome("Heating", "Eligible").await?;

    bench.tab("Ledger").await?;
    page.within("alert", "").wait_for_text("did not load").await?;
    office.sites.restore("broker");
    page.press("Try again").await?;
    page.find("button", "Export as JSON").await.map(drop)
}
