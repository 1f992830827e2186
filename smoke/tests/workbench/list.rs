//! The list of cases, and starting a new one.

use attest::release::Decision;
use smoke::{Result, workbench::Workbench};

use crate::office::{Office, THREE, assert_holds, family, now};

#[tokio::test]
async fn the_list_says_what_a_case_needs_and_checks_every_release_when_asked() -> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let row = page.within("table", "Cases").within("row", "Rosa Muñoz");
    let news = page.within("region", "News from agencies");
    let id = bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    let (revenue, health) = (office.request("Revenue").await?, office.request("Health").await?);
    let housing = office.request("Housing").await?;
    bench.go("Cases").await?;
    row.wait_for_text("Forms to be signed and sent: Health, Housing, Revenue").await?;

    // The case is still open behind the list.
    for request in [&revenue, &health, &housing] {
        office.grant(request, family)?;
    }
    news.wait_for_text("Revenue: Granted Health: Granted Housing: Granted").await?;
    row.wait_for_text("A screening").await?;
    page.inspect("workbench-list-news").await?;
    bench.open_case("Rosa Muñoz").await?;
    bench.screen().await?;
    bench.go("Cases").await?;
    row.wait_for_text("Nothing").await?;
    page.wait_for_no("region", "News from agencies").await?;

    // Starting another case closes it, so from here on only a check can find a change.
    bench.new_case("Ana Ruiz", "1/2/1990", &[THREE]).await?;
    bench.go("Cases").await?;
    page.press("Check for releases").await?;
    page.wait_for_text("The list is up to date.").await?;
    office.decide(&revenue, &Decision::Withdrawn)?;
    page.press("Check for releases").await?;
    row.wait_for_text("Revenue: Withdrawn").await?;
    page.wait_for_text("The list is up to date.").await?;

    office.sites.take_down("health");
    page.within("table", "Cases").follow("Ana Ruiz").await?;
    bench.wait_for_release("Health", "Unreachable").await?;
    bench.go("Cases").await?;
    page.press("Check for releases").await?;
    page.wait_for_text("Health did not reply, so 2 releases could not be checked.").await?;
    page.inspect("workbench-list-unchecked").await?;
    office.sites.restore("health");

    let other = office.browser.open(&office.sites.url("broker", &format!("/#/case/{id}"))).await?;
    let other = Workbench { page: other };
    other.unlock().await?;
    other.wait_for_release("Revenue", "Withdrawn").await?;
    page.press("Check for releases").await?;
    page.wait_for_text("1 case could not be checked here while open in another tab.").await?;

    page.press("Lock").await?;
    other.page.find("heading", "Locked").await?;
    assert!(!other.page.text().await?.contains("Muñoz"));
    Ok(())
}

#[tokio::test]
async fn a_half_typed_case_is_kept_and_a_second_one_for_a_person_is_questioned() -> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let typed = async |label| -> Result<_> {
        Ok(page.find("field", label).await?.prop("value").await?.unwrap_or_default())
    };
    bench.fill_new_case("Zebedee Quill", "March 27, 1985", &[THREE]).await?;
    page.driver().await?.back().await?;
    page.follow("Start a new case").await?;
    page.wait_for_text("This case was left unfinished").await?;
    assert_eq!(typed("Full name").await?, "Zebedee Quill");
    page.inspect("workbench-new-case-resumed").await?;
    let stored = page.storage().await?;
    assert!(stored.iter().any(|(key, _)| key.contains("draft")));
    assert!(stored.iter().all(|(_, value)| !String::from_utf8_lossy(value).contains("Quill")));
    page.reload().await?;
    bench.unlock().await?;
    assert_eq!(typed("Full name").await?, "Zebedee Quill");

    let today = now().day();
    page.fill("Screening date", &today.plus_days(3660).unwrap().to_string()).await?;
    page.press("Create case").await?;
    page.wait_for_text("That is more than a year from today.").await?;
    page.fill("Screening date", &today.to_string()).await?;
    let first = bench.create_case().await?;

    bench.fill_new_case("Zeb Quill", "3/27/1985", &[THREE]).await?;
    assert!(!page.text().await?.contains("left unfinished"));
    page.press("Create case").await?;
    let warning = page.within("dialog", "may already have a case").wait_for_text(&first).await?;
    assert_holds(&warning, &["Zebedee Quill", "Born March 27, 1985"]);
    page.inspect("workbench-new-case-duplicate").await?;
    page.press("Create another case").await?;
    page.find("button", "Print the forms").await?;

    bench.go("Cases").await?;
    page.fill("Search", "March 27, 1985").await?;
    page.wait_for_text("2 cases found").await.map(drop)
}
