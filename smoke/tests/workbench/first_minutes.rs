//! What a newcomer does with the demonstration, beside its story.

use std::fs;

use smoke::{Engine, Result, desk::Desk, repository};

use crate::office::{AGENCIES, Office, THREE, assert_holds};

const OUTCOMES: [&str; 6] =
    ["Eligible", "Eligible", "Eligible", "Ineligible", "Eligible", "Eligible"];

#[tokio::test]
async fn a_sample_is_screened_withdrawn_and_probed() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let page = &office.bench.page;
    page.find("list", "Invented households").await?;
    assert_eq!(page.within("list", "Invented households").all("link", "").await?.len(), 7);
    page.follow("A young family on TANF").await?;
    page.wait_for_text("Transport: WebMCP").await?;
    office.bench.screen().await?;
    assert_eq!(office.outcomes().await?, OUTCOMES);
    let heating = page.within("region", "Heating assistance").text().await?;
    assert_holds(
        &heating,
        &[
            "Met Lives in Massachusetts Attested by Housing on",
            "Income is at most $86,561",
            "Revenue",
        ],
    );
    let arrears = page.within("region", "Utility Arrears Relief").text().await?;
    assert_holds(
        &arrears,
        &["Follows from Heating assistance (HEAP), and asks nothing of its own."],
    );

    read_the_ledger(&office).await?;
    withdraw_and_grant_again(&office).await?;

    page.press("Probe the boundary").await?;
    let found = "get_income_record could not be listed, and could not be called.";
    let probed = page.within("region", "The boundary").wait_for_text(found).await?;
    assert_holds(&probed, &["The boundary held"]);
    assert_eq!(office.browser.csp_violations()?, [""; 0]);
    Ok(())
}

async fn read_the_ledger(office: &Office) -> Result<()> {
    let (asked, page) = (office.asked().await?.len(), &office.bench.page);
    page.find(
        "heading",
        &format!("28 yes/no answers released, {asked} asked, 0 record fields disclosed"),
    )
    .await?;
    assert_eq!(page.all("rowheader", "Caseworker, for").await?.len(), asked);
    let residence = page.within("row", "pay for heat, directly or in an unsubsidized rent?");
    residence.press("Exact reply").await?;
    assert_holds(
        &residence.text().await?,
        &[r#""predicate":"resident_with_heat_cost()""#, "Yes State"],
    );
    page.within("region", "Revenue").find("img", "Annual income: ").await.map(drop)
}

async fn withdraw_and_grant_again(office: &Office) -> Result<()> {
    let Office { bench, browser, sites } = office;
    bench.tab("Results").await?;
    bench.tools("Revenue").wait_for_text("attest_income_at_most").await?;
    bench.page.frame(&sites.origin("revenue")).await?.press("Open Revenue desk").await?;
    let desk = Desk { page: browser.popup().await? };
    desk.withdraw().await?;

    bench.tools("Revenue").wait_for_text("no tools").await?;
    assert_holds(
        &bench.tools("Health").text().await?,
        &[&sites.origin("health"), "attest_household_size"],
    );
    bench.wait_for_outcome("Heating", "Indeterminate").await?;
    let without =
        ["Eligible", "Indeterminate", "Eligible", "Ineligible", "Eligible", "Indeterminate"];
    let settled = async || Ok((office.outcomes().await? == without).then_some(()));
    bench.page.wait_for("the other programs to stand", settled).await?;
    assert_holds(&bench.row("Heating").text().await?, &["The release at Revenue was withdrawn."]);

    desk.grant().await?;
    bench.tools("Revenue").wait_for_text("attest_income_at_most").await?;
    bench.wait_for_outcome("Heating", "Eligible").await?;
    assert_eq!(office.outcomes().await?, OUTCOMES);
    Ok(())
}

#[tokio::test]
async fn a_new_case_on_paper_follows_the_extracts() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let Office { bench, browser, sites } = &office;
    bench
        .new_case("Uma Alvarado", "11/28/2001", &[THREE, ("Screening date", "12/25/2026")])
        .await?;
    let mut desks = Vec::new();
    for (agency, record) in AGENCIES.into_iter().zip(["R-01013379", "HHCBC3CAE", "3844-G-867"]) {
        let (name, link) = (agency.to_lowercase(), bench.request_link(agency).await?);
        let desk = Desk::open(browser, &sites.url(&name, "/")).await?;
        desk.load_extract(&repository(&format!("shared/households/{name}.csv"))).await?;
        desk.grant_request(&link, record).await?;
        bench.wait_for_release(agency, "Granted").await?;
        desks.push((desk, link));
    }
    bench.screen().await?;
    assert_eq!(office.outcomes().await?, OUTCOMES);

    let (folder, (revenue, link)) = (tempfile::tempdir()?, &desks[0]);
    let extract = fs::read_to_string(repository("shared/households/revenue.csv"))?;
    fs::write(folder.path().join("revenue.csv"), extract.replace(",2025,31397,", ",2025,131397,"))?;
    revenue.withdraw().await?;
    revenue.load_extract(&folder.path().join("revenue.csv")).await?;
    revenue.open_request(link).await?;
    revenue.page.wait_for_text("Annual income: more than").await?;
    revenue.grant().await?;
    // The family is on TANF, so an income over the limit calls for a review.
    bench.wait_for_outcome("Heating", "Indeterminate").await
}
