//! Case review by a lone caseworker and an assistant.

use serde_json::json;
use smoke::{
    Browser, Engine, Page, Result, Sites,
    assistant::Assistant,
    pdf,
    workbench::{PASSPHRASE, Workbench},
};

const LETTER: &str = "Harbor Light Bakery\nDear Rosa Quintero,\nYour severance is paid once.\n";
const FIRST: &str = "Rosa Quintero was paid <b>once</b>, so it is not monthly income.";
const SECOND: &str = "Rosa Quintero was paid <b>once</b>, so it is a lump sum.";

async fn wait_for_description(page: &Page, tool: &str, ending: &str) -> Result<()> {
    let is_described = async || {
        let tools = Assistant(page).tools().await?;
        let described = tools.iter().find(|it| it["name"] == tool);
        Ok(described
            .filter(|it| it["description"].as_str().unwrap_or("").ends_with(ending))
            .map(drop))
    };
    page.wait_for(&format!("{tool} to say “{ending}”"), is_described).await
}

#[tokio::test]
async fn a_conclusion_is_amended_ratified_by_passphrase_and_sent_in_a_packet() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    sites.leave_demo("broker")?;
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    let page = &bench.page;
    bench.new_case("Rosa Quintero", "1985-03-27", &[("Household size", "3")]).await?;
    bench.tab("Documents").await?;
    bench.add_document("letter.txt", LETTER.as_bytes()).await?;

    bench.tab("Review").await?;
    page.fill("What needs judgement?", "Does the severance count?").await?;
    page.inspect("review-opening").await?;
    page.press("Open review").await?;
    page.fill("Conclusion", FIRST).await?;
    page.tick("Document 1", true).await?;
    page.press("Propose").await?;
    page.wait_for_text("Give the proposal a title.").await?;
    page.wait_until("return document.activeElement.ariaInvalid").await?;
    bench.tab("Documents").await?;
    bench.tab("Review").await?;
    page.fill("Title", "Severance is left out").await?;
    page.press("Propose").await?;

    let (original, amended) =
        (page.within("region", "Proposal 1"), page.within("region", "Proposal 2"));
    original.wait_for_text(FIRST).await?;
    original.press("Amend").await?;
    original.fill("Amended conclusion", SECOND).await?;
    original.fill("Summary of the change", "Uses the rule's own term").await?;
    page.inspect("review-amending").await?;
    original.press("Propose the amendment").await?;
    amended.wait_for_text("Ready to ratify").await?;
    let marked = "return [...document.querySelectorAll('.review :is(del, ins)')].map((it) => it.textContent)";
    let marked = page.eval(marked, &[]).await?;
    assert_eq!(marked, json!(["[removed: not monthly income.]", "[added: a lump sum.]"]));

    amended.press("Ratify").await?;
    amended.wait_for_text("Type your passphrase").await?;
    amended.fill("Passphrase", "what an assistant might guess").await?;
    amended.press("Ratify").await?;
    amended.wait_for_text("That is not the passphrase").await?;
    amended.fill("Passphrase", PASSPHRASE).await?;
    amended.press("Ratify").await?;
    amended.wait_for_text("No second, since the office had nobody else").await?;
    original.wait_for_text("Superseded").await?;

    bench.tab("Packet").await?;
    page.tick("An auditor", true).await?;
    page.press("Start a packet").await?;
    page.press("Make and verify the packet").await?;
    page.press("Export the packet").await?;
    let text = pdf::text(&browser.download("packet-").await?)?;
    assert!(text.contains("so it is a lump sum.") && !text.contains("Quintero"), "{text}");

    bench.tab("Documents").await?;
    page.press("Delete document 1").await?;
    page.press("Delete the document").await?;
    page.wait_for_no_text("letter.txt").await?;
    bench.tab("Review").await?;
    amended.press("I disagree with this").await?;
    amended.press("Object").await?;
    amended.wait_for_text("An objection needs a reason.").await?;
    amended.fill("Reason", "The letter is gone.").await?;
    amended.press("Object").await?;
    amended.wait_for_text("Objection after the count").await?;
    amended.press("The acts that it counted").await?;
    page.inspect("review-ratified").await?;

    page.reload().await?;
    bench.unlock().await?;
    for tab in ["Brief", "Results"] {
        bench.tab(tab).await?;
        let text = page.wait_for_text(SECOND).await?;
        assert!(text.contains("The letter is gone."), "{text}");
        assert!(text.contains("The document has been deleted."), "{text}");
        page.inspect(&format!("review-in-{tab}")).await?;
    }

    let file = bench.export(&browser, PASSPHRASE).await?;
    let other = Browser::launch(Engine::WebMcp).await?;
    let elsewhere = Workbench::set_up(&other, &sites.origin("broker")).await?;
    elsewhere.import(&file, PASSPHRASE).await?;
    elsewhere.open_case("Rosa Quintero").await?;
    elsewhere.tab("Review").await?;
    let text = elsewhere.page.wait_for_text("only a person in this office can ratify").await?;
    assert!(text.contains("From outside this office") && !text.contains("Ratified"), "{text}");
    elsewhere.page.inspect("review-outside").await
}

#[tokio::test]
async fn an_assistant_takes_part_and_a_withdrawn_answer_stands_against_the_conclusion() -> Result<()>
{
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let bench = Workbench::sample(&browser, &sites.origin("broker"), "open-0098").await?;
    let (page, assistant) = (&bench.page, Assistant(&bench.page));
    assistant.call("check_heating", json!({})).await?;
    let usual = assistant.tools().await?.len();
    bench.tab("Review").await?;
    page.press("Open review").await?;
    assistant.wait_for_tools(usual + 5).await?;
    wait_for_description(page, "get_review", "No proposal is open.").await?;

    let ledger = assistant.ledger().await?;
    let answer = ledger.iter().find(|entry| entry["agency"] == "revenue").unwrap();
    let proposal = json!({
        "title": "Within the limit", "body": "Revenue's answer settles it.", "program": "heating",
        "cites": [{"agency": "revenue", "predicate": answer["predicate"]}], "model": "Model <A>",
    });
    let id = assistant.call("propose", proposal).await?["proposal"].clone();
    wait_for_description(page, "second", "is ready for a person to ratify.").await?;
    let counts = assistant.call("second", json!({"proposal": id, "model": "Model B"})).await?;
    assert_eq!((&counts["seconds"], &counts["assistant_seconds"]), (&json!(0), &json!(1)));
    let card = page.within("region", "Proposal 1");
    let text = card.wait_for_text("Not counted: an assistant's vote never counts").await?;
    assert!(text.contains("Proposed by Assistant “Model <A>”, at "), "{text}");

    page.press("Reveal names").await?;
    let name = page.eval("return document.querySelector('h1 bdi').textContent", &[]).await?;
    let name = name.as_str().unwrap();
    card.press("I disagree with this").await?;
    card.fill("Reason", &format!("We must reach {name} on 508-555-0142 first.")).await?;
    card.press("Object").await?;
    wait_for_description(page, "object", "needs 2 more seconds.").await?;
    page.press("Hide names").await?;
    page.wait_for_no_text(name).await?;
    page.inspect("review-assistant").await?;
    let read = assistant.call("get_review", json!({"model": "Model B"})).await?;
    assert_eq!(
        read["words"][2]["text"], "We must reach [blocked:person] on [blocked:phone] first.",
        "{read}"
    );

    card.press("Take back my vote").await?;
    card.wait_for_text("passphrase is “attestry demonstration”").await?;
    card.fill("Passphrase", "attestry demonstration").await?;
    card.press("Ratify").await?;
    let text = card.wait_for_text("Ratified by").await?;
    assert!(text.contains("? Yes") && !text.contains("Against this ratification"), "{text}");

    bench.tab("Releases").await?;
    page.within("region", "Revenue").press("Withdraw here").await?;
    page.press("Withdraw permission").await?;
    bench.tab("Review").await?;
    let text = card.wait_for_text("Against this ratification").await?;
    assert!(text.contains("The release has been withdrawn.") && !text.contains("? Yes"), "{text}");
    page.inspect("review-withdrawn").await
}
