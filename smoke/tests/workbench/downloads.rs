//! The workbench while its lazy parts do not come.

use smoke::Result;

use crate::office::{Office, THREE, family};

#[tokio::test]
async fn a_part_that_does_not_come_says_so_and_can_be_tried_again() -> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Example", "1990-02-03", &[THREE]).await?;
    office.grant_all(family).await?;
    bench.go("Cases").await?;
    page.forget_offline_copy().await?;
    office.sites.refuse_later_code("broker");
    page.reload_uncached().await?;
    bench.unlock().await?;
    page.within("table", "Cases").follow("Rosa Example").await?;
    page.within("alert", "").wait_for_text("did not load").await?;

    office.sites.restore("broker");
    page.press("Try again").await?;
    bench.screen().await?;
    bench.wait_for_outcome("Heating", "Eligible").await
}
