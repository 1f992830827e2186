//! The workbench while its lazy parts do not come.

use smoke::Result;

use crate::office::{Office, THREE, family};

#[tokio::test]
async fn screening_and_withdrawing_need_only_the_first_download_and_the_rest_can_be_retried()
-> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Example", "1990-02-03", &[THREE]).await?;
    page.forget_offline_copy().await?;
    office.sites.refuse_later_code("broker");
    page.reload_uncached().await?;
    bench.unlock().await?;
    office.grant_all(family).await?;
    bench.screen().await?;
    bench.wait_for_outcome("Heating", "Eligible").await?;
    bench.tab("Releases").await?;
    page.within("alert", "").wait_for_text("did not load").await?;
    page.within("region", "Revenue").press("Withdraw here").await?;
    page.press("Withdraw permission").await?;
    bench.wait_for_release("Revenue", "Withdrawn here").await?;

    bench.tab("Ledger").await?;
    page.within("alert", "").wait_for_text("did not load").await?;
    office.sites.restore("broker");
    page.press("Try again").await?;
    page.find("button", "Export as JSON").await.map(drop)
}
