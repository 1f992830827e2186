//! A desk whose host is down, or serves only the first download.

use attest::release::Contents;
use site::pages::{self, Asset};
use smoke::{Result, Sites, desk::Desk, network::Outage};

use crate::office::{Asked, Files, Revenue, UNPUBLISHED, ZULEIKA};

/// Starts the workbook reader and the scanner, as the desk does when it needs them.
const START_MODULES: &str = "
    const modules = Object.values(JSON.parse(document.getElementById('site').textContent).modules);
    for (const { script, wasm } of modules) await (await import(script)).default({ module_or_path: wasm });
    return modules.length;";

async fn reopen_and_find_household(desk: &Desk) -> Result<()> {
    desk.page.reload_uncached().await?;
    desk.unlock().await?;
    desk.go("Register").await?;
    desk.page.fill("Search the register", "Quartermaine").await?;
    desk.page.wait_for_text("Zuleika Quartermaine").await?;
    desk.go("Extract").await?;
    desk.page.find("button", "Download a blank template").await?;
    assert_eq!(desk.page.eval(START_MODULES, &[]).await?, 2);
    Ok(())
}

#[tokio::test]
async fn a_withdrawal_is_recorded_while_the_host_is_down_and_goes_out_when_it_is_back() -> Result<()>
{
    let sites = Sites::production()?;
    let Revenue { desk, browser, .. } = &Revenue::set_up(&sites).await?;
    let [asked, other] = [Asked::new(&sites, 2)?, Asked::new(&sites, 2)?];
    desk.grant_request(&other.code(), ZULEIKA).await?;
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    desk.page.wait_for_offline_copy().await?;

    for outage in [Outage::Hang, Outage::BadGateway] {
        outage.during(&sites, "revenue", async || reopen_and_find_household(desk).await).await?;
    }
    let withdraw = async || {
        reopen_and_find_household(desk).await?;
        desk.open_request(&asked.code()).await?;
        desk.page.press("Withdraw release").await?;
        desk.page.wait_for_text(UNPUBLISHED).await.map(drop)
    };
    Outage::Refused.during(&sites, "revenue", withdraw).await?;
    asked.wait_until_withdrawn(&sites).await?;

    // After reading releases and keys, the copy still has only the desk's own code.
    let bundles = [&pages::DESK, &pages::WORKBOOK, &pages::SCANNER];
    let mut code: Vec<_> = bundles.iter().flat_map(|bundle| bundle.0).map(Asset::path).collect();
    code.push("/".to_owned());
    code.sort();
    assert_eq!(desk.page.wait_for_offline_copy().await?, code);

    sites.take_down("revenue");
    let release = attest::release::path(&asked.request.locator());
    for path in [&release, attest::keys::PATH, attest::protocol::FRAME_PATH] {
        let status = "return (await fetch(arguments[0])).status";
        assert_eq!(desk.page.eval(status, &[path.into()]).await?, 502, "{path}");
    }
    assert_eq!(browser.csp_violations()?, [""; 0]);
    sites.restore("revenue");
    withdrawing_needs_only_the_first_download(&sites, desk, &other).await
}

async fn withdrawing_needs_only_the_first_download(
    sites: &Sites,
    desk: &Desk,
    granted: &Asked,
) -> Result<()> {
    desk.page.forget_offline_copy().await?;
    sites.refuse_later_code("revenue");
    desk.page.reload_uncached().await?;
    desk.unlock().await?;
    desk.open_request(&granted.code()).await?;
    desk.withdraw().await?;
    assert_eq!(granted.released(sites).await?, Contents::Withdrawn);

    // The other pages say what is wrong, and work once their code arrives.
    desk.go("Register").await?;
    desk.page.within("alert", "").wait_for_text("did not load").await?;
    desk.go("Extract").await?;
    desk.page.find("heading", "Extract").await?;
    desk.page.within("alert", "").wait_for_text("did not load").await?;
    sites.restore("revenue");
    desk.page.press("Try again").await?;
    desk.load_extract(&Files::new()?.extract()?).await?;
    desk.go("Register").await?;
    desk.page.wait_for_text("Zuleika Quartermaine").await.map(drop)
}
