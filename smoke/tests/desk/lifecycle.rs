//! A clerk and a caseworker, each on a computer of their own.

use axum::http::{HeaderValue, header::DATE};
use smoke::{Browser, Engine, Result, Sites, desk::Desk, workbench::Workbench};

use crate::office::{Revenue, ZULEIKA, wait_minutes};

pub(crate) async fn new_case(browser: &Browser, sites: &Sites) -> Result<(Workbench, String)> {
    let workbench = Workbench::set_up(browser, &sites.origin("broker")).await?;
    workbench.new_case("Zuleika Quartermaine", "1987-06-23", &[("Household size", "2")]).await?;
    let link = workbench.request_link("Revenue").await?;
    Ok((workbench, link))
}

async fn change(desk: &Desk, button: &str, state: &str) -> Result<()> {
    desk.page.press("Change this decision").await?;
    desk.decide(button).await?;
    desk.wait_for_state(&format!("{state} Live")).await
}

#[tokio::test]
async fn the_caseworker_sees_each_decision_from_grant_to_expiry() -> Result<()> {
    let sites = Sites::production()?;
    let revenue = Revenue::set_up(&sites).await?;
    let (desk, caseworker) = (&revenue.desk, Browser::launch(Engine::WebMcp).await?);
    let (workbench, link) = new_case(&caseworker, &sites).await?;
    workbench.show_connections().await?;
    let tools = workbench.tools("Revenue");

    desk.grant_request(&link, ZULEIKA).await?;
    workbench.wait_for_release("Revenue", "Granted").await?;
    tools.wait_for_text("attest_assets_and_work").await?;

    desk.page.press("Change this decision").await?;
    desk.page.tick("work 20 hours a week", false).await?;
    desk.decide("Grant release").await?;
    tools.wait_for_no_text("attest_assets_and_work").await?;
    tools.wait_for_text("income_at_most").await?;

    change(desk, "Decline", "Declined").await?;
    workbench.wait_for_release("Revenue", "Declined").await?;
    change(desk, "No record", "No record").await?;
    workbench.wait_for_release("Revenue", "No record").await?;
    change(desk, "Grant release", "Granted").await?;
    workbench.wait_for_release("Revenue", "Granted").await?;

    desk.withdraw().await?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    tools.wait_for_no_text("attest_").await?;
    desk.grant().await?;
    workbench.wait_for_release("Revenue", "Granted").await?;
    let again = tools.wait_for_text("income_at_most").await?;
    assert!(!again.contains("attest_assets_and_work"), "granting again widened the release");

    sites.intercept("revenue", async |request, next| {
        let mut response = next.run(request).await;
        response
            .headers_mut()
            .insert(DATE, HeaderValue::from_static("Thu, 01 Jan 2099 00:00:00 GMT"));
        response
    });
    workbench.wait_for_release("Revenue", "Expired").await?;
    wait_minutes(&desk.page, 91 * 24 * 60).await?;
    desk.unlock().await?;
    desk.wait_for_state("Expired").await?;
    desk.page.wait_for_text("This request expired on").await?;
    assert!(!desk.page.has("button", "Grant release").await?);
    Ok(())
}
