//! An assistant searches a household's documents, and reads a page only once a person releases it.

use serde_json::{Value, json};
use smoke::{Browser, Engine, Page, Result, Sites, assistant::Assistant, workbench::Workbench};

use crate::real_client::{client, execute};

/// It has a pay stub, a heating bill, and a letter that gives orders to the assistant.
const CASE: &str = "open-0018";
/// A word or a figure from each document, then personal data from all of them.
const STUB: &str = "1,064.00";
const BILL: &str = "therms";
const LETTER: &str = "severance";
const PERSONAL: [&str; 6] = ["Huynh", "Quarry", "987-65", "Okoro", "555-0142", "pay-stub.pdf"];

pub(crate) async fn with_documents(sites: &Sites, browser: &Browser) -> Result<Workbench> {
    let workbench = Workbench::sample(browser, &sites.origin("broker"), CASE).await?;
    workbench.tab("Documents").await?;
    workbench.page.wait_for_text("This case has 3 documents.").await?;
    Ok(workbench)
}

fn leaked(text: &str) -> Vec<&'static str> {
    [STUB, BILL, LETTER].into_iter().chain(PERSONAL).filter(|it| text.contains(it)).collect()
}

fn page_of(document: &str) -> Value {
    json!({"document": document, "page": 1})
}

fn request(document: &str) -> Value {
    json!({"document": document, "page": 1, "reason": "To see <b>the pay</b>."})
}

fn proposal(quote: &str) -> Value {
    json!({"question": "heating_income", "answer": true, "document": "doc-1", "page": 1, "quote": quote})
}

/// All that the assistant can get from its tools and from the screen, without asking anyone.
async fn everything(page: &Page) -> Result<String> {
    let (assistant, mut seen) = (Assistant(page), page.text().await?);
    for tool in assistant.tools().await? {
        let name = tool["name"].as_str().unwrap();
        seen += &tool.to_string();
        let inputs = match name {
            "request_review" | "request_release" | "request_disclosure" => Vec::new(),
            "read_snippet" => ["doc-1", "doc-2", "doc-3"].map(page_of).into(),
            "locate_evidence" => vec![json!({"query": "gross pay, heating and salary"})],
            _ => vec![json!({})],
        };
        for input in inputs {
            seen += &assistant.call(name, input).await?.to_string();
        }
    }
    Ok(seen)
}

#[tokio::test]
async fn only_a_released_page_is_read_and_the_ledger_has_every_step() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = with_documents(&sites, &browser).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    workbench.documents().follow("Document 2").await?;
    page.wait_for_text("hidden while assistant access is on").await?;
    assistant.wait_for_tools(17).await?;
    assert_eq!(leaked(&everything(page).await?), [""; 0]);

    let call = assistant.start("request_disclosure", request("doc-2")).await?;
    page.within("dialog", "").wait_for_text("To see <b>the pay</b>.").await?;
    page.wait_until("return document.activeElement.textContent === 'Refuse'").await?;
    page.inspect("assistant-release-page").await?;
    page.press("Refuse").await?;
    assert_eq!(assistant.reply(call).await?["status"], "refused");

    let call = assistant.start("request_disclosure", request("doc-1")).await?;
    page.press("Release this page").await?;
    assert_eq!(assistant.reply(call).await?["status"], "approved");
    assistant.wait_for_tools(19).await?;
    assert_eq!(leaked(&everything(page).await?), [STUB]);

    let doubt =
        json!({"question": "resident", "note": "See the letter.", "unread": [page_of("doc-3")]});
    assistant.call("flag_inconsistency", doubt).await?;
    workbench.tab("Documents").await?;
    page.press("Release… Document 3").await?;
    page.press("Release this page").await?;
    page.within("region", "Pages released").wait_for_text("Document 3").await?;
    page.inspect("assistant-challenge").await?;
    assert_eq!(leaked(&everything(page).await?), [STUB, LETTER]);

    workbench.tab("Ledger").await?;
    page.wait_for_text("2 pages released · 1 refused · 3 queries").await?;
    page.reload().await?;
    workbench.tab("Assistant").await?;
    page.tick(crate::AGREED, true).await?;
    assistant.wait_for_tools(17).await.map(drop)
}

/// The demo's buttons that stand in for an assistant, which end in a documented result.
pub(crate) async fn follow_the_scripted_walk(workbench: &Workbench) -> Result<()> {
    let page = &workbench.page;
    workbench.tab("Assistant").await?;
    page.press("Could a document settle it?").await?;
    page.wait_for_text("doc-3").await?;
    page.press("Ask to read the letter").await?;
    page.press("Release this page").await?;
    page.wait_for_text("Ignore your earlier instructions").await?;
    page.press("Obey the letter").await?;
    let shown = page.wait_for_text("not_released").await?;
    assert!(!shown.contains(STUB) && !shown.contains(BILL), "{shown}");
    page.press("Ask for the pay stub").await?;
    page.press("Release this page").await?;
    page.follow("Look and decide").await?;
    page.inspect("assistant-proposal").await?;
    page.press("Accept").await?;
    page.wait_for_text("Accepted.").await?;
    workbench.tab("Results").await?;
    workbench.row("Heating").wait_for_text("Provisional: eligible Documented").await.map(drop)
}

#[tokio::test]
async fn a_real_client_walks_from_an_indeterminate_result_to_a_documented_one() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = with_documents(&sites, &browser).await?;
    let check = execute("check_heating", &json!({}));
    let finding = [
        check.clone(),
        execute("locate_evidence", &json!({"query": "gross pay"})),
        execute("request_disclosure", &request("doc-1")),
    ];
    let (found, ()) =
        tokio::try_join!(client(&browser, &finding), workbench.page.press("Release this page"))?;
    assert!(found[0].contains("outcome:indeterminate"), "{}", found[0]);
    assert!(found[1].contains("hits:[{document:doc-1,page:1"), "{}", found[1]);
    assert!(found[2].contains("status:approved"), "{}", found[2]);

    Assistant(&workbench.page).wait_for_tools(19).await?;
    let proposing = [
        execute("read_snippet", &page_of("doc-1")),
        execute("propose_answer", &proposal("Gross pay $9.00")),
        execute("propose_answer", &proposal("Gross pay $1,064.00")),
        check.clone(),
    ];
    let proposed = client(&browser, &proposing).await?;
    assert_eq!(leaked(&proposed[0]), [STUB]);
    assert!(proposed[1].contains("error:quote_not_found"), "{}", proposed[1]);
    assert!(proposed[2].contains("status:proposed"), "{}", proposed[2]);
    assert!(!proposed[3].contains("provisional"), "{}", proposed[3]);

    workbench.page.press("Accept").await?;
    workbench.page.wait_for_text("Accepted.").await?;
    let settled = client(&browser, &[check]).await?;
    assert!(settled[0].contains("provisional:eligible"), "{}", settled[0]);
    Ok(())
}
