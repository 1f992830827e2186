//! A household whose income has fallen since the year on record.

use attest::question::Question;
use smoke::{Engine, Result};

use crate::office::{Office, assert_holds, family};

const THREE: (&str, &str) = ("Household size", "3");

fn once_well_paid(question: &Question) -> bool {
    !question.predicate.ends_with("income_at_most") && family(question)
}

#[tokio::test]
async fn todays_income_answers_every_limit_and_is_kept_from_assistants_and_receipts() -> Result<()>
{
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE, ("Screening date", "12/25/2026")]).await?;
    office.grant_all(once_well_paid).await?;
    bench.screen().await?;
    assert_holds(
        &bench.row("SNAP").text().await?,
        &["Ineligible", "2025 income was over $54,640."],
    );
    let snap = page.within("region", "SNAP food assistance");
    snap.wait_for_text("This could change if income is lower now").await?;

    let income = page.within("region", "Today's income");
    income.press("Enter today's income").await?;
    income.fill("Who", "Rosa").await?;
    income.fill("Amount in dollars", "12,50").await?;
    income.press("Save income").await?;
    income.wait_for_text("Enter an amount in dollars").await?;
    income.wait_for_text("Choose how often this is paid.").await?;
    income.fill("Amount in dollars", "$617.25").await?;
    income.choose("How often", "Every two weeks").await?;
    income.press("Add an earner").await?;
    let second = income.within("group", "Earner 2");
    second.fill("Amount in dollars", "300").await?;
    second.choose("How often", "Every month").await?;
    page.inspect("workbench-income-form").await?;
    income.press("Save income").await?;
    income.wait_for_text("$19,648.50 a year").await?;
    for program in ["SNAP", "Heating", "Childcare", "WIC", "Lifeline"] {
        bench.wait_for_outcome(program, "Ineligible Provisional: eligible").await?;
    }
    snap.wait_for_text("Worth $3,801 to $9,696 a year.").await?;
    page.inspect("workbench-income").await?;
    let receipt = std::fs::read_to_string(bench.save_receipt(&office.browser).await?)?;
    assert_holds(&receipt, &[r#""snap": "ineligible""#]);

    page.reload().await?;
    income.wait_for_text("Rosa: $617.25 every two weeks").await?;
    bench.wait_for_outcome("SNAP", "Ineligible Provisional: eligible").await?;
    bench.tab("History").await?;
    page.wait_for_text("$617.25").await?;

    bench.tab("Assistant").await?;
    page.tick("The household has agreed", true).await?;
    for (tab, shown) in [("History", "Today's income"), ("Results", "Worth up to $9,696 a year.")] {
        bench.tab(tab).await?;
        let text = page.wait_for_text(shown).await?;
        assert!(!text.contains("$617") && !text.contains("19,648"), "{text}");
    }
    Ok(())
}

#[tokio::test]
async fn a_conflict_with_an_agency_shows_beside_the_outcomes_and_the_caseworker_chooses()
-> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    let yes = ["Massachusetts", "gross income", "directly"];
    bench
        .interview(|asked| if yes.iter().any(|it| asked.contains(it)) { "Yes" } else { "No" })
        .await?;
    office.grant_all(once_well_paid).await?;
    bench.screen().await?;
    assert_eq!(bench.outcome("Heating").await?, "Ineligible");

    let outcomes = page.within("region", "Outcomes");
    outcomes.wait_for_text("The interview and the records disagree").await?;
    let conflict = outcomes.within("group", "Was the household's gross income");
    conflict.tick("Use what the household said", true).await?;
    bench.wait_for_outcome("Heating", "Ineligible Provisional: eligible").await?;
    page.inspect("workbench-conflicts").await?;
    conflict.tick("Use what Revenue answered", true).await?;
    bench.row("Heating").wait_for_no_text("Provisional").await
}
