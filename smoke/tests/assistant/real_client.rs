//! `chrome-devtools-mcp`, which assistants use, against the live page.

use attest::release::Decision;
use serde_json::{Value, json};
use smoke::{Browser, Engine, Result, Sites, assistant::Assistant, node, workbench::Workbench};

use crate::CASE;

pub(crate) fn execute(tool: &str, input: &Value) -> Value {
    json!({"name": "execute_webmcp_tool", "arguments": {"toolName": tool, "input": input.to_string()}})
}

/// Each reply's text without quotes, escapes and spaces, however the client lays JSON out.
pub(crate) async fn client(browser: &Browser, calls: &[Value]) -> Result<Vec<String>> {
    let endpoint = browser.devtools_endpoint().await?;
    let input = json!({"endpoint": endpoint, "page": "/#/", "calls": calls});
    let replies: Vec<String> = serde_json::from_value(node::run("mcp-client.js", &input).await?)?;
    Ok(replies.iter().map(|reply| reply.replace(['"', '\\', ' ', '\n'], "")).collect())
}

#[tokio::test]
async fn a_real_client_screens_reads_the_ledger_and_sees_a_withdrawal() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    let names = Assistant(&workbench.page).wait_for_tools(13).await?;

    let (list, snapshot) = (json!({"name": "list_webmcp_tools"}), json!({"name": "take_snapshot"}));
    let replies = client(
        &browser,
        &[
            list,
            execute("screen_household", &json!({})),
            execute("get_disclosure_ledger", &json!({})),
            snapshot,
        ],
    )
    .await?;
    assert!(names.iter().all(|name| replies[0].contains(name)), "{}", replies[0]);
    assert!(
        replies[1].contains("heating:eligible") && replies[1].contains("wic:ineligible"),
        "{}",
        replies[1]
    );
    assert!(
        replies[2].contains("record_fields_disclosed:0") && replies[2].contains("attested:true"),
        "{}",
        replies[2]
    );
    assert!(
        replies[3].contains("Screenhousehold") && !replies[3].contains("Alvarado"),
        "{}",
        replies[3]
    );

    sites.decide(CASE, "revenue", &Decision::Withdrawn)?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    let replies = client(&browser, &[execute("check_heating", &json!({}))]).await?;
    assert!(
        replies[0].contains("outcome:indeterminate") && replies[0].contains("reason:withdrawn"),
        "{}",
        replies[0]
    );
    Ok(())
}

#[tokio::test]
async fn a_real_client_gets_no_answer_from_a_frame_even_when_the_sites_are_same_site() -> Result<()>
{
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let broker = sites.serve_same_site();
    let workbench = Workbench::sample(&browser, &broker, CASE).await?;
    workbench.tools("Revenue").wait_for_text("attest_income_at_most").await?;

    let attempts = [
        json!({"amount": 86_561, "tax_year": 2025}),
        json!({"amount": 86_561, "tax_year": 2025, "pairing": ""}),
    ];
    // The client hears of a frame's tools only as they are registered.
    let mut calls = vec![
        json!({"name": "navigate_page", "arguments": {"type": "reload", "timeout": 90_000}}),
        json!({"name": "wait_for", "arguments": {"text": ["attest_income_at_most"], "timeout": 90_000}}),
    ];
    calls.extend(attempts.map(|input| execute("attest_income_at_most", &input)));
    calls.extend([
        json!({"name": "list_webmcp_tools"}),
        json!({"name": "execute_3p_developer_tool", "arguments": {"toolName": "get_income_record"}}),
    ]);
    let replies = client(&browser, &calls).await?.split_off(2);
    // The client does reach the frame's tools here, so it is the pairing token that stops it.
    assert!(replies[2].contains("attest_income_at_most"), "{}", replies[2]);
    assert!(
        replies[..2]
            .iter()
            .all(|reply| reply.contains("error:not_paired") && !reply.contains("attested")),
        "{replies:?}"
    );
    assert!(replies[3].contains("synthetic:true"), "{}", replies[3]);
    Ok(())
}
