//! Two clerks in one team, who never swap a backup.

use attest::release::Contents;
use smoke::{Browser, Engine, Result, Sites, desk::Desk, team};

use crate::office::{Asked, HEADER, ROWS, Revenue, ZULEIKA};

#[tokio::test]
async fn a_clerk_who_joins_gets_the_keys_the_register_and_the_mapping_but_no_extract() -> Result<()>
{
    let sites = Sites::production()?;
    let (ana, earlier, later) =
        (Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?, Asked::new(&sites, 3)?);
    ana.desk.grant_request(&earlier.code(), ZULEIKA).await?;
    team::start(&ana.desk.page, "Ana").await?;
    team::publish(&ana.desk.page, &ana.browser, &sites, "revenue").await?;

    let browser = Browser::launch(Engine::WebMcp).await?;
    let ben = Desk::open(&browser, &sites.url("revenue", "/")).await?;
    ben.introduce("Ben").await?;
    ben.page.find("link", "Join or recover a team").await?;
    team::admit(&ana.desk.page, &ben.page, "Ben").await?;
    ben.page.find("link", "Register").await?;
    ben.page.screenshot("desk-team").await?;
    ben.open_request(&earlier.code()).await?;
    ben.wait_for_state("Granted Live").await?;
    ben.withdraw().await?;
    assert_eq!(earlier.released(&sites).await?, Contents::Withdrawn);
    ana.desk.open_request(&earlier.code()).await?;
    ana.desk.wait_for_state("Withdrawn Live").await?;

    ana.desk.grant_request(&later.code(), ZULEIKA).await?;
    ben.go("Register").await?;
    ben.page.within("row", later.request.case_id.as_str()).wait_for_text("Granted Live").await?;
    ben.go("Extract").await?;
    assert!(!ben.page.wait_for_text("Extract file").await?.contains("Ready."));

    let renamed = format!("{}\n{ROWS}", HEADER.replace("total_assets", "Net worth"));
    ben.page.upload("Extract file", &ana.files.save("renamed.csv", renamed)?).await?;
    ben.page.choose("Total assets", "Net worth").await?;
    ben.page.press("Use these columns").await?;
    ben.page.press("Use this extract").await?;
    ana.desk.go("Settings").await?;
    ana.desk.page.wait_for_text("Net worth").await.map(drop)
}
