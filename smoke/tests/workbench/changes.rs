//! What can happen to a case between its first sitting and its end.

use smoke::{Engine, Result, paper};

use crate::office::{Office, THREE, assert_holds, family, pass_time};

#[tokio::test]
async fn a_size_mismatch_leads_to_corrected_requests_under_the_signed_forms() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Muñoz", "3/27/1985", &[("Household size", "2")]).await?;
    let signed = office.request("Revenue").await?;
    office.grant_all(family).await?;
    bench.screen().await?;
    assert_holds(&bench.row("Heating").text().await?, &["Indeterminate", "another household size"]);

    page.follow("Correct the details").await?;
    page.fill(THREE.0, THREE.1).await?;
    page.press("Save changes").await?;
    page.within("dialog", "").press("Make corrected requests").await?;
    let form = page.within("region", "Revenue").wait_for_text("needs no new signature").await?;
    assert!(!form.contains("Signature"), "{form}");
    let corrected = office.request("Revenue").await?;
    assert_eq!((corrected.terms.household_size(), corrected.expires), (Some(3), signed.expires));
    office.grant_all(family).await?;
    bench.screen().await?;
    assert_eq!(bench.outcome("Heating").await?, "Eligible");
    Ok(())
}

#[tokio::test]
async fn a_household_can_dispute_an_answer_say_what_it_receives_and_withdraw() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    office.open_sample("open-0032").await?;
    bench.screen().await?;
    let lifeline = page.within("region", "Lifeline phone and internet");
    lifeline.press("The answers behind this").await?;
    lifeline.press("Dispute : Was the household's gross income").await?;
    bench.wait_for_outcome("Lifeline", "Ineligible Provisional: eligible").await?;
    let receipt = std::fs::read_to_string(bench.save_receipt(&office.browser).await?)?;
    assert_holds(&receipt, &[r#""lifeline": "ineligible""#]);

    assert_eq!(bench.outcome("WIC").await?, "Ineligible");
    bench.tab("Interview").await?;
    page.click("checkbox", "WIC").await?;
    bench.tab("Results").await?;
    bench.wait_for_outcome("WIC", "Already receives").await?;
    let wic = page.within("region", "WIC nutrition program").text().await?;
    assert!(!wic.contains("neligible") && !wic.contains("Not met"), "{wic}");
    bench.tab("Handout").await?;
    let says = [
        "WIC nutrition program You already receive this.",
        "Lifeline phone and internet (provisional result)",
    ];
    assert_holds(&page.text().await?, &says);

    bench.tab("Releases").await?;
    page.within("region", "Revenue").press("Withdraw here").await?;
    page.press("Withdraw permission").await?;
    page.find("heading", "Withdrawal of permission to ask Revenue").await?;
    let print = "window.print = () => window.printed = [...document.querySelectorAll('.release:not(.no-print) h3')]";
    page.eval(print, &[]).await?;
    page.press("Print the notice").await?;
    let printed =
        page.wait_until("return window.printed?.map((it) => it.textContent).join()").await?;
    assert_eq!(printed, "Withdrawal of permission to ask Revenue");
    bench.tools("Revenue").wait_for_text("no tools").await?;
    page.reload().await?;
    bench.wait_for_release("Revenue", "Withdrawn here").await?;
    bench.row("Heating").wait_for_text("The release at Revenue was withdrawn.").await?;
    bench.tab("Ledger").await?;
    page.within("region", "Revenue")
        .within("table", "Questions asked")
        .wait_for_text("Withdrawn")
        .await
        .map(drop)
}

#[tokio::test]
async fn an_expiring_release_is_renewed_and_overdue_rules_are_flagged_on_paper() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let overdue = office.overdue()?;
    bench
        .new_case(
            "Rosa Muñoz",
            "3/27/1985",
            &[THREE, ("Screening date", &overdue), ("Days that", "20")],
        )
        .await?;
    page.find("article", "").await?;
    for tab in ["Releases", "Handout", "Results"] {
        bench.tab(tab).await?;
        paper::as_printed(page, async || page.wait_for_text("rules were due for review").await)
            .await?;
    }
    assert!(!page.has("button", "Renew the releases").await?);

    let first = office.request("Health").await?;
    pass_time(page, 7 * 24 * 60).await?;
    bench.go("Cases").await?;
    page.wait_for_text("A renewal, by").await?;
    bench.go("Open case").await?;
    page.press("Renew the releases").await?;
    page.within("dialog", "").press("Make new forms").await?;
    let renewed = async || {
        Ok((office.request("Health").await?.expires >= first.expires.plus_days(7)).then_some(()))
    };
    page.wait_for("a longer request", renewed).await?;
    assert!(office.request("Health").await?.expires < first.expires.plus_days(8));
    assert!(!page.has("button", "Renew the releases").await?);
    Ok(())
}
