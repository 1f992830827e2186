//! Finding a household and withdrawing for it, whatever this desk or a colleague did before.

use attest::{release::Contents, request::Request};
use smoke::{Browser, Engine, Result, Sites, desk::Desk};

use crate::office::{Asked, Revenue, ZULEIKA};

async fn search(desk: &Desk, query: &str) -> Result<()> {
    desk.go("Register").await?;
    desk.page.fill("Search the register", query).await
}

async fn colleague(ana: &Revenue, sites: &Sites) -> Result<(Desk, Browser)> {
    let browser = Browser::launch(Engine::WebMcp).await?;
    let ben = Desk::join(&browser, &sites.url("revenue", "/"), "Ben", &ana.backup).await?;
    Ok((ben, browser))
}

#[tokio::test]
async fn a_household_that_phones_is_withdrawn_whichever_clerk_granted() -> Result<()> {
    let sites = Sites::production()?;
    let ana = Revenue::set_up(&sites).await?;
    let (ben, bens_browser) = colleague(&ana, &sites).await?;
    let [overruled, unseen] = [Asked::new(&sites, 2)?, Asked::new(&sites, 2)?];

    // Ben declines without a record or a name, and Ana grants over him.
    ben.open_request(&overruled.code()).await?;
    ben.decide("Decline").await?;
    ben.wait_for_state("Declined Live").await?;
    ben.go("Settings").await?;
    ana.desk.open_request(&overruled.code()).await?;
    ana.desk.pick_record(ZULEIKA).await?;
    ana.desk.page.tick("I have checked with them", true).await?;
    ana.desk.grant().await?;
    ana.desk.grant_request(&unseen.code(), ZULEIKA).await?;

    search(&ben, "Zuleika Quartermaine Jun 23, 1987").await?;
    ben.page.wait_for_text("Declined Replaced by a colleague").await?;
    ben.page.press("Withdraw for a household that is not listed").await?;
    ben.page.fill("Applicant's full name", "zuleika quartermaine").await?;
    ben.page.press("Withdraw for this household").await?;
    ben.page.wait_for_text("Type the date of birth").await?;
    ben.page.fill("Applicant's date of birth", "6/23/1987").await?;
    ben.page.wait_for_no_text("Type the date of birth").await?;
    ben.page.press("Withdraw for this household").await?;
    ben.page.within("dialog", "").press("Withdraw all").await?;
    ben.page.wait_for_text("Withdrawn Live").await?;
    ben.page.check_accessibility().await?;
    ben.page.screenshot("desk-withdrew-unlisted").await?;
    assert_eq!(overruled.released(&sites).await?, Contents::Withdrawn);
    assert_ne!(unseen.released(&sites).await?, Contents::Withdrawn);

    // The withdrawal outlasts a reload, and reaches the other release through Ben's backup.
    ben.page.reload().await?;
    ben.unlock().await?;
    ben.go("Backup").await?;
    ana.desk.merge_backup(&ben.save_backup(&bens_browser).await?).await?;
    ana.desk.page.wait_for_text("1 release is now withdrawn").await?;
    search(&ana.desk, ZULEIKA).await?;
    let row = ana.desk.page.within("row", unseen.request.case_id.as_str());
    row.wait_for_text("Withdrawn Live Withdrawn, by Ben").await?;
    ana.desk.page.screenshot("desk-register-merged").await?;
    assert_eq!(unseen.released(&sites).await?, Contents::Withdrawn);

    ana.desk.open_request(&Asked::new(&sites, 2)?.code()).await?;
    ana.desk.pick_record(ZULEIKA).await?;
    ana.desk.page.wait_for_text("The household withdrew everything").await?;
    sites.take_down("revenue");
    search(&ana.desk, ZULEIKA).await?;
    ana.desk.page.wait_for_text("Withdrawn Not confirmed").await.map(drop)
}

#[tokio::test]
async fn a_clerk_whose_key_is_compromised_is_told_and_can_still_record_a_withdrawal() -> Result<()>
{
    let sites = Sites::production()?;
    let (ana, asked) = (Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?);
    ana.desk.grant_request(&asked.code(), ZULEIKA).await?;
    let (ben, _browser) = colleague(&ana, &sites).await?;
    ana.desk.go("Keys").await?;
    ana.desk.page.press("Mark key 1 compromised").await?;
    ana.desk.page.within("dialog", "").press("Mark compromised").await?;
    let new_key = ana.desk.save_backup(&ana.browser).await?;
    ana.desk.publish_keys(&ana.browser, &sites, "revenue").await?;
    ana.desk.open_request(&asked.code()).await?;
    ana.desk.wait_for_state("Granted Live").await?;

    ben.open_request(&asked.code()).await?;
    ben.page.wait_for_text("This desk's key has been marked compromised").await?;
    ben.page.press("Withdraw release").await?;
    ben.wait_for_state("Withdrawn Prepared").await?;
    ben.page.wait_for_text("1 withdrawal is not published yet").await?;
    ben.page.screenshot("desk-compromised").await?;
    ben.merge_backup(&new_key).await?;
    ben.page.wait_for_no_text("not published yet").await?;
    ben.page.wait_for_no_text("marked compromised").await?;
    assert_eq!(asked.released(&sites).await?, Contents::Withdrawn);
    Ok(())
}

#[tokio::test]
async fn a_notice_offers_only_to_withdraw_and_a_typed_record_needs_a_name() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let (withdrawn, typed) = (Asked::new(&sites, 2)?, Asked::new(&sites, 2)?);
    let desk = Desk::open(&browser, &sites.url("revenue", "/")).await?;
    let page = &desk.page;
    page.fill("Request link or code", "not a code").await?;
    page.press("Open request").await?;
    page.wait_for_text("The code has a typing mistake").await?;
    let notice = withdrawn.request.withdrawal_link(&sites.origin("revenue"));
    page.fill("Request link or code", &notice).await?;
    page.wait_for_no_text("The code has a typing mistake").await?;
    page.find("field", "Request link or code").await?.send_keys("\u{e007}").await?;
    page.wait_for_text("This is a withdrawal notice").await?;
    page.check_accessibility().await?;
    page.screenshot("desk-notice").await?;
    assert!(!page.has("button", "Grant release").await?);
    page.press("Record the withdrawal").await?;
    desk.wait_for_state("Withdrawn Live").await?;
    assert!(!page.has("button", "Grant release").await?);
    assert_eq!(withdrawn.released(&sites).await?, Contents::Withdrawn);
    desk.open_request(&withdrawn.code()).await?;
    page.wait_for_text("The household has withdrawn this request").await?;

    desk.open_request(&typed.code()).await?;
    page.press("Type in one record").await?;
    page.fill("Record ID", "T-1").await?;
    page.press("Use this record").await?;
    desk.decide("Grant release").await?;
    page.wait_for_text("The record has no name").await?;
    page.screenshot("desk-no-name").await?;
    page.fill("Applicant's full name", "Zuleika Quartermaine").await?;
    page.wait_for_no_text("The record has no name").await?;
    desk.grant().await?;
    page.press("Change this decision").await?;
    page.press("Cancel").await?;
    page.wait_for_no("button", "Grant release").await?;
    search(&desk, "quartermaine").await?;
    page.wait_for_text("Zuleika Quartermaine (record T-1)").await?;

    let corrected = Request { case_id: typed.request.case_id.clone(), ..withdrawn.request };
    page.goto(&corrected.withdrawal_link(&sites.origin("revenue"))).await?;
    page.press("Withdraw these too").await?;
    page.within("region", "Other requests").wait_for_text("Withdrawn Live").await?;
    assert_eq!(typed.released(&sites).await?, Contents::Withdrawn);
    Ok(())
}
