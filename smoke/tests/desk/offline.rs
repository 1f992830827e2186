//! A desk whose host is down.

use attest::release::Contents;
use site::pages::{self, Asset};
use smoke::{Result, Sites, desk::Desk, network::Outage, wait_for};

use crate::office::{Asked, Revenue, ZULEIKA};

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
    let asked = Asked::new(&sites, 2)?;
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    desk.page.wait_for_offline_copy().await?;

    for outage in [Outage::Hang, Outage::BadGateway] {
        outage.during(&sites, "revenue", async || reopen_and_find_household(desk).await).await?;
    }
    let withdraw = async || {
        reopen_and_find_household(desk).await?;
        desk.open_request(&asked.code()).await?;
        desk.page.press("Withdraw release").await?;
        desk.page.wait_for_text("1 withdrawal is not published yet").await.map(drop)
    };
    Outage::Refused.during(&sites, "revenue", withdraw).await?;
    let is_withdrawn =
        async || Ok((asked.released(&sites).await? == Contents::Withdrawn).then_some(()));
    wait_for("the withdrawal to reach the host", is_withdrawn).await?;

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
    Ok(())
}
