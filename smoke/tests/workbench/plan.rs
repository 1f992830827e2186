//! A household's plan, as the caseworker and an assistant work on it.

use serde_json::json;
use smoke::{Engine, Page, Result, assistant::Assistant, paper};

use crate::office::{Office, THREE, assert_holds, family};

const REASON: &str = "The clinic decides <b>the same day</b>.";

async fn wait_for_first_on_handout(page: &Page, program: &str) -> Result<()> {
    let first = page.within("article", "").within("listitem", "");
    let is_first = async || Ok(first.text().await?.starts_with(program).then_some(()));
    page.wait_for(&format!("{program} to come first"), is_first).await
}

#[tokio::test]
async fn a_plan_orders_the_handout_and_an_assistant_can_only_propose() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let (assistant, handout) = (Assistant(page), page.within("article", ""));
    let plan = page.within("region", "What matters most to the household");
    bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE, ("Screening date", "12/25/2026")]).await?;
    office.grant_all(family).await?;
    bench.screen().await?;
    bench.tab("Assistant").await?;
    page.tick("The household has agreed", true).await?;
    let usual_tools = assistant.wait_for_tools(13).await?;
    page.press("Reveal names").await?;
    bench.tab("Handout").await?;
    let usual_handout = handout.wait_for_text("You may qualify").await?;
    page.inspect("workbench-plan-none").await?;

    plan.press("Make a plan").await?;
    plan.within("group", "Speed").tick("A lot", true).await?;
    plan.wait_for_text("An unknown score counts as 3").await?;
    wait_for_first_on_handout(page, "SNAP").await?;
    assistant.wait_for_tools(15).await?;

    bench.tab("Results").await?;
    for (program, score) in [("wic", 5), ("heating", 1)] {
        let input =
            json!({"program": program, "criterion": "speed", "score": score, "reason": REASON});
        assert_eq!(assistant.call("propose_score", input).await?["status"], "proposed");
    }
    let explained = assistant.call("explain_plan", json!({})).await?;
    assert_eq!(explained["weights"]["speed"], 3);
    assert_eq!(explained["order"][0]["program"], "snap");
    page.wait_for_text("The assistant proposes 2 scores").await?;
    page.follow("Accept or dismiss").await?;
    plan.wait_for_text(REASON).await?;
    plan.press("See or change the scores").await?;
    page.inspect("workbench-plan").await?;

    plan.press("Dismiss 1 of 5 for the speed of Heating").await?;
    plan.wait_for_no_text("speed of Heating").await?;
    plan.press("Accept 5 of 5 for the speed of WIC").await?;
    wait_for_first_on_handout(page, "WIC").await?;
    let scores = plan.within("group", "See or change the scores");
    scores.within("group", "SNAP").choose("Effort", "2").await?;
    let text = handout.wait_for_text("high value (5 of 5) · hard to apply for (2 of 5)").await?;
    assert_holds(&text, &["Why it is here: short wait (5 of 5) · high value (4 of 5)"]);
    assert!(!text.contains("long wait") && !text.contains("same day"), "{text}");
    assert_eq!(assistant.call("explain_plan", json!({})).await?["order"][0]["program"], "wic");

    page.reload().await?;
    wait_for_first_on_handout(page, "WIC").await?;
    page.press("Español").await?;
    handout.wait_for_text("Por qué va aquí: espera corta (5 de 5)").await?;
    assert!(paper::print(page, "handout-plan").await? <= 2);
    assert!(!paper::as_printed(page, async || page.has("heading", "What matters").await).await?);
    page.press("English").await?;

    bench.tab("Assistant").await?;
    page.tick("The household has agreed", true).await?;
    assistant.wait_for_tools(15).await?;
    page.press("Reveal names").await?;
    bench.tab("Handout").await?;
    plan.press("Remove the plan").await?;
    page.press("Remove it").await?;
    assert_eq!(assistant.wait_for_tools(13).await?, usual_tools);
    handout.wait_for_no_text("Why it is here").await?;
    assert_eq!(handout.text().await?, usual_handout);
    Ok(())
}
