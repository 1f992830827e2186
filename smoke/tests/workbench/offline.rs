//! A workbench whose host is down.

use smoke::{Browser, Engine, Result, Sites, network::Outage, workbench::Workbench};

const SETTINGS: &str = "return document.getElementById('site').textContent";

#[tokio::test]
async fn the_latest_deployment_opens_while_the_host_is_down() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let page = &workbench.page;
    page.find("button", "Set passphrase").await?;
    let beyond_first_download =
        |line: &String| line.contains("service-worker") || line.ends_with("-later.wasm");
    assert!(!sites.log().iter().any(beyond_first_download));
    workbench.choose_passphrase().await?;
    workbench.new_case("Rosa Example", "1990-02-03", &[("Household size", "2")]).await?;
    let first_copy = page.wait_for_offline_copy().await?;

    let mut project = sites.project().clone();
    project.config.broker.contact.name = "The renamed office".into();
    sites.deploy("broker", &project)?;
    let is_renamed = async || {
        let settings = page.eval(SETTINGS, &[]).await?;
        anyhow::Ok(settings.to_string().contains("The renamed office"))
    };
    page.reload().await?;
    workbench.unlock().await?;
    assert_eq!(page.wait_for_offline_copy().await?, first_copy, "the old copy is removed");

    for outage in Outage::ALL {
        let open_the_case = async || {
            page.reload_uncached().await?;
            assert!(is_renamed().await?);
            workbench.unlock().await?;
            workbench.tab("Ledger").await?;
            page.find("button", "Export as JSON").await.map(drop)
        };
        outage.during(&sites, "broker", open_the_case).await?;
    }
    Ok(())
}

#[tokio::test]
async fn the_demos_workbench_opens_in_firefox_while_the_demo_is_stopped() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::Firefox).await?);
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), "open-0098").await?;
    workbench.page.wait_for_offline_copy().await?;
    sites.stop();
    // Firefox's driver reloads by force, which bypasses a service worker.
    let address = workbench.page.url().await?;
    workbench.page.goto("about:blank").await?;
    workbench.page.goto(&address).await?;
    workbench.wait_for_release("Revenue", "Unreachable").await
}
