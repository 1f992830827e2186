//! An assistant prepares a packet without seeing a value, and a person lets each step happen.

use serde_json::{Value, json};
use smoke::{
    Browser, Engine, Page, Result, Sites, assistant::Assistant, pdf, workbench::Workbench,
};

use crate::documents::{follow_the_scripted_walk, with_documents};

const VALUES: [&str; 7] = ["Huynh", "Quarry", "4321", "Okoro", "555-0142", "1,064", "Freight"];
/// The tools of a case that has documents.
const USUAL: usize = 17;

/// Makes a call that waits for the caseworker, who presses `button`.
async fn decided(page: &Page, tool: &str, input: Value, button: &str) -> Result<Value> {
    let call = Assistant(page).start(tool, input).await?;
    page.wait_until("return document.activeElement.textContent === 'Refuse'").await?;
    page.inspect(&format!("assistant-{tool}")).await?;
    page.within("dialog", "").press(button).await?;
    Assistant(page).reply(call).await
}

#[tokio::test]
async fn a_packet_is_made_with_no_value_seen_and_the_scripted_walk_documents_a_result() -> Result<()>
{
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = with_documents(&sites, &browser).await?;
    no_value_leaves_but_the_one_that_was_allowed(&workbench, &browser).await?;
    follow_the_scripted_walk(&workbench).await
}

async fn no_value_leaves_but_the_one_that_was_allowed(
    workbench: &Workbench,
    browser: &Browser,
) -> Result<()> {
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    workbench.tab("Packet").await?;
    page.tick("An auditor", true).await?;
    page.press("Start a packet").await?;
    assistant.wait_for_tools(USUAL + 1).await?;

    let mut seen = vec![assistant.call("scan_documents", json!({})).await?];
    let mut input = json!({});
    while !input.is_null() {
        seen.push(assistant.call("list_findings", input).await?);
        input =
            seen[seen.len() - 1].get("next_cursor").map_or(Value::Null, |it| json!({"cursor": it}));
    }
    let phone =
        assistant.call("list_findings", json!({"type": "phone"})).await?["findings"][0]["id"]
            .clone();
    let request = json!({"finding": phone, "reason": "Is it an office's number?"});
    seen.push(decided(page, "request_value", request.clone(), "Refuse").await?);
    assert_eq!(seen[seen.len() - 1]["status"], "refused");
    assert_eq!(
        decided(page, "request_value", request, "Show this value").await?["value"],
        "508-555-0142"
    );

    seen.push(assistant.call("plan_redaction", json!({"keep_findings": [phone]})).await?);
    seen.push(decided(page, "apply_redaction", json!({}), "Apply the plan").await?);
    seen.push(assistant.call("verify_redaction", json!({})).await?);
    assert_eq!(seen[seen.len() - 1]["passed"], true, "{seen:?}");
    assistant.wait_for_tools(USUAL + 7).await?;
    let seen = format!("{} {}", json!(seen), page.text().await?.replace("508-555-0142", ""));
    assert!(VALUES.iter().all(|value| !seen.contains(value)), "{seen}");

    let call = assistant.start("export_packet", json!({})).await?;
    let dialog = page.within("dialog", "");
    dialog.press("Reveal names").await?;
    dialog.within("list", "The assistant chose to keep").wait_for_text("508-555-0142").await?;
    page.inspect("assistant-export_packet").await?;
    dialog.press("Export it").await?;
    assert_eq!(assistant.reply(call).await?, json!({"case_id": "open-0018", "status": "approved"}));
    let text = pdf::text(&browser.download("packet-").await?)?;
    let held: Vec<_> = VALUES.into_iter().filter(|value| text.contains(value)).collect();
    assert_eq!(held, ["555-0142", "1,064", "Freight"]);
    Ok(())
}
