//! The demonstration's households: picked again, masked, on a phone, and in another scenario.

use attest::release::Decision;
use smoke::{Engine, Result};

use crate::office::{Office, assert_holds, family};

const CASE: &str = "open-0032";

#[tokio::test]
async fn an_assistant_that_reads_the_screen_finds_no_withdrawn_answer_or_name() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let revenue = page.within("region", "Revenue");
    office.open_sample(CASE).await?;
    bench.screen().await?;
    office.decide(&office.request("Revenue").await?, &Decision::Withdrawn)?;
    bench.wait_for_release("Revenue", "Withdrawn").await?;

    bench.tab("Releases").await?;
    revenue.press("Make a new request").await?;
    page.press("Make the request").await?;
    let request = office.request("Revenue").await?;
    bench.tab("Ledger").await?;
    page.press("Every entry, in order").await?;
    page.within("table", "Entries").wait_for_text("Hidden").await?;
    let hidden = revenue.wait_for_text("Hidden").await?;
    assert!(!hidden.contains("Exact reply") && !hidden.contains("Annual income:"), "{hidden}");
    assert_holds(&page.within("region", "Housing").text().await?, &["Exact reply"]);
    office.grant(&request, family)?;
    revenue.wait_for_text("Hidden From an earlier release").await?;
    revenue.find("img", "Annual income: ").await?;
    page.press("Every entry, in order").await?;
    page.inspect("workbench-ledger-hidden").await?;

    page.press("Hide names").await?;
    bench.go("Cases").await?;
    for (typed, found) in [("Keo", "0 cases found"), ("0032", "1 case found")] {
        page.fill("Search", typed).await?;
        page.wait_for_text(found).await?;
    }
    page.fill("Search", "Keo").await?;
    page.press("Reveal names").await?;
    page.wait_for_text("1 case found").await?;

    bench.go("Open case").await?;
    bench.tab("Assistant").await?;
    page.tick("The household has agreed", false).await?;
    bench.tab("Ledger").await?;
    let shown = revenue.wait_for_text("From an earlier release").await?;
    assert!(!shown.contains("Hidden"), "{shown}");
    let released = 2 * office.sites.rules()?.pack().requested(&request)?.len();
    assert_holds(&shown, &[&format!("{released} answers released")]);
    page.inspect("workbench-ledger-two-releases").await
}

#[tokio::test]
async fn a_sample_keeps_its_work_fits_a_phone_and_stays_in_its_own_demonstration() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    office.open_sample(CASE).await?;
    bench.screen().await?;
    let asked = office.asked().await?;
    bench.go("Cases").await?;
    office.open_sample(CASE).await?;
    bench.wait_for_outcome("Heating", "Eligible").await?;
    page.inspect("workbench-results").await?;

    page.as_on_phone(async || {
        let outcomes = page.find("region", "Outcomes").await?.rect().await?;
        let probe = page.find("button", "Probe the boundary").await?.rect().await?;
        assert!(probe.y - (outcomes.y + outcomes.height) < 700.0, "{probe:?} after {outcomes:?}");
        Ok(())
    })
    .await?;
    assert_eq!(office.asked().await?, asked);

    // Another run of the same demonstration has other keys, and so other requests.
    let _state = office.run_another_demo("massachusetts")?;
    page.goto(&office.sites.url("broker", &format!("/#/sample/{CASE}"))).await?;
    page.wait_for_text("Starting again deletes that work.").await?;
    page.inspect("workbench-sample-outdated").await?;
    page.press("Start again").await?;
    page.wait_for_text("0 asked").await?;

    let _state = office.run_another_demo("rental")?;
    bench.go("Cases").await?;
    page.reload().await?;
    page.wait_for_text("No cases yet.").await?;
    office.open_sample("rent-01").await?;
    bench.screen().await?;
    bench.tab("Ledger").await?;
    page.find("img", "Monthly gross pay: at least $5,400").await?;
    page.inspect("workbench-ledger-rental").await
}
