//! Forms before and after they are signed, and the papers that follow them.

use attest::{code::is_withdrawal_link, release::Decision, request::Request};
use smoke::{Engine, Result, paper};

use crate::office::{Office, THREE, assert_holds, family, now};

fn days_left(request: &Request) -> i64 {
    (request.expires.unix() - now().unix() + 43_200) / 86_400
}

async fn change_size(office: &Office, size: &str) -> Result<String> {
    let page = &office.bench.page;
    office.bench.tab("Details").await?;
    page.fill("Household size", size).await?;
    page.press("Save changes").await?;
    page.within("dialog", "").wait_for_text("Cancel").await
}

#[tokio::test]
async fn a_correction_claims_a_signature_only_where_there_is_one() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let form = |agency| page.within("region", agency);
    bench.new_case("Rosa Muñoz", "3/27/1985", &[("Household size", "2")]).await?;
    bench.interview(|question| if question.contains("enrolled") { "No" } else { "Yes" }).await?;

    let asked = change_size(&office, "4").await?;
    assert_holds(&asked, &["not marked as signed", "are dropped", "gross income"]);
    page.inspect("workbench-correction-unsigned").await?;
    page.within("dialog", "").press("Make new forms").await?;
    let unsigned = form("Revenue").wait_for_text("Signature").await?;
    assert!(!unsigned.contains("no new signature"), "{unsigned}");

    form("Health").press("Mark as signed and sent").await?;
    form("Health").wait_for_text("Marked as signed and sent on").await?;
    page.reload().await?;
    form("Health").wait_for_text("Marked as signed and sent on").await?;
    page.inspect("workbench-releases-marked").await?;
    office.decide(&office.request("Revenue").await?, &Decision::Withdrawn)?;
    bench.wait_for_release("Revenue", "Withdrawn").await?;

    let asked = change_size(&office, THREE.1).await?;
    assert_holds(
        &asked,
        &["Health: The signed form covers this", "Housing: The form is not marked"],
    );
    page.within("dialog", "").press("Make new forms").await?;
    form("Health").wait_for_text("needs no new signature").await?;
    form("Housing").wait_for_text("Signature").await?;
    let revenue = form("Revenue").wait_for_text("Withdrawn").await?;
    assert!(!revenue.contains("Withdrawn here") && !revenue.contains("notice"), "{revenue}");
    Ok(())
}

#[tokio::test]
async fn later_forms_last_the_chosen_days_and_can_be_in_another_adults_name() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let revenue = page.within("region", "Revenue");
    bench.fill_new_case("Rosa Muñoz", "3/27/1985", &[THREE, ("Days that", "30")]).await?;
    page.tick("Make the release forms now", false).await?;
    bench.create_case().await?;
    page.wait_for_text("There is no form to print").await?;
    assert!(!page.find("button", "Print the forms").await?.is_enabled().await?);
    page.inspect("workbench-releases-none").await?;

    revenue.press("Make a request").await?;
    page.press("Make the request").await?;
    let first = office.request("Revenue").await?;
    assert_eq!(days_left(&first), 30);
    office.decide(&first, &Decision::NoRecord)?;
    revenue.press("Ask again").await?;
    page.fill("That adult's name", "Luis Ortiz").await?;
    page.press("Make the request").await?;
    page.wait_for_text("Type a real date").await?;
    page.inspect("workbench-ask-again").await?;
    page.fill("That adult's birth date", "5/2/1983").await?;
    page.press("Make the request").await?;
    let form = revenue.wait_for_text("Whose record Luis Ortiz").await?;
    assert_holds(&form, &["Who applies Rosa Muñoz", "Signature of the person whose record it is"]);
    let second = office.request("Revenue").await?;
    assert!(second.fits("Luis Ortiz", "1983-05-02".parse()?));
    assert_eq!(days_left(&second), 30);
    page.press("Español").await?;
    revenue.wait_for_text("Quién solicita").await?;
    assert_eq!(paper::print(page, "form-other-adult").await?, 1);
    page.inspect("workbench-form-other-adult").await?;

    office.grant(&second, family)?;
    revenue.wait_for_text("Granted").await?;
    revenue.press("Withdraw here").await?;
    page.press("Withdraw permission").await?;
    let notice = revenue.wait_for_text("Record the withdrawal").await?;
    assert_holds(&notice, &["even if you never received the request"]);
    let scanned = paper::as_printed(page, async || paper::scan(page).await).await?;
    assert_eq!(scanned, [second.withdrawal_link(&office.sites.origin("revenue"))]);
    assert!(is_withdrawal_link(&scanned[0]));
    page.inspect("workbench-withdrawal-notice").await
}
