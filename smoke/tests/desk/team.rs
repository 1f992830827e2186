//! Two clerks in one team, who never swap a backup, and whose host learns no secret.

use attest::release::Contents;
use smoke::{Browser, Engine, Result, Sites, desk::Desk, team};

use crate::{
    office::{Asked, HEADER, ROWS, Revenue, ZULEIKA},
    secrecy::assert_nothing_leaked,
};

/// Every exchange starts by taking this lock.
const COUNT_EXCHANGES: &str = "const request = navigator.locks.request.bind(navigator.locks);
    window.exchanges = 0;
    navigator.locks.request = (name, ...rest) => {
      if (name === 'team') window.exchanges++;
      return request(name, ...rest);
    };";

/// Starts Ana's team. A second tab of hers does no exchange until then, and follows by itself.
async fn start_team(sites: &Sites, ana: &Revenue) -> Result<()> {
    let tab = Desk::open(&ana.browser, &sites.url("revenue", "/#/team")).await?;
    tab.page.eval(COUNT_EXCHANGES, &[]).await?;
    tab.unlock().await?;
    tab.page.press("Start a team").await?;
    tab.page.press("Cancel").await?;
    tab.page.find("heading", "Join a team").await?;
    assert_eq!(tab.page.eval("return window.exchanges", &[]).await?, 0);
    team::start(&ana.desk.page, "Ana").await?;
    tab.page.find("table", "Members").await?;
    tab.page.wait_until("return window.exchanges > 0").await?;
    tab.page.close().await?;
    team::publish(&ana.desk.page, &ana.browser, sites, "revenue").await
}

#[tokio::test]
async fn a_team_shares_keys_register_and_mapping_and_no_secret_travels_in_the_clear() -> Result<()>
{
    let sites = Sites::production()?;
    let traffic = sites.record_traffic(&["revenue"]);
    let (ana, earlier, later) =
        (Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?, Asked::new(&sites, 3)?);
    ana.desk.grant_request(&earlier.code(), ZULEIKA).await?;
    start_team(&sites, &ana).await?;

    let browser = Browser::launch(Engine::WebMcp).await?;
    let ben = Desk::open(&browser, &sites.url("revenue", "/")).await?;
    ben.introduce("Ben").await?;
    ben.page.find("link", "Join or recover a team").await?;
    team::admit(&ana.desk.page, &ben.page, "Ben").await?;
    ben.page.find("link", "Register").await?;
    ben.open_request(&earlier.code()).await?;
    ben.wait_for_state("Granted Live").await?;
    ben.withdraw().await?;
    assert_eq!(earlier.released(&sites).await?, Contents::Withdrawn);
    ana.desk.open_request(&earlier.code()).await?;
    ana.desk.wait_for_state("Withdrawn Live").await?;

    ana.desk.grant_request(&later.code(), ZULEIKA).await?;
    ben.go("Register").await?;
    ben.page.within("row", later.request.case_id.as_str()).wait_for_text("Granted Live").await?;
    ben.page.wait_for_text("The whole team's releases are here").await?;
    ben.go("Extract").await?;
    assert!(!ben.page.wait_for_text("Extract file").await?.contains("Ready."));

    let renamed = format!("{}\n{ROWS}", HEADER.replace("total_assets", "Net worth"));
    ben.page.upload("Extract file", &ana.files.save("renamed.csv", renamed)?).await?;
    ben.page.choose("Total assets", "Net worth").await?;
    ben.page.press("Use these columns").await?;
    ben.page.press("Use this extract").await?;
    ana.desk.go("Settings").await?;
    ana.desk.page.wait_for_text("Net worth").await?;
    assert_nothing_leaked(&sites, &ana, traffic, &earlier).await
}
