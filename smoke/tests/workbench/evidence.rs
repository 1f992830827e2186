//! From an indeterminate result to a documented one, with no assistant.

use std::fs;

use smoke::{Engine, Result, paper};
use specimens::pdf;

use crate::{
    documents::{drawn, open_documents},
    office::{Office, assert_holds},
};

#[tokio::test]
async fn a_confirmed_pay_stub_settles_what_the_agencies_could_not() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let heating = page.within("region", "Heating");
    office.open_sample("open-0018").await?;
    bench.screen().await?;
    bench.wait_for_outcome("Heating", "Indeterminate").await?;
    assert_holds(&heating.wait_for_text("A document could help.").await?, &["pay stub"]);

    heating.follow("Add a document").await?;
    page.wait_for_text("This case has 3 documents.").await?;
    bench.documents().follow("Document 1 (pay stub)").await?;
    drawn(page).await?;
    page.wait_until("return !!document.querySelector('.sheet .suggested')").await?;
    page.inspect("documents-pay-stub").await?;
    page.press("Use as today's income").await?;
    page.wait_for_text("Today's income includes this: $1,064 every two weeks").await?;

    bench.tab("Results").await?;
    assert_holds(
        &bench.row("Heating").wait_for_text("Documented").await?,
        &["Provisional: eligible"],
    );
    page.inspect("workbench-documented").await?;
    heating.follow("Document 1 (pay stub), page 1").await?;
    page.wait_until("return !!document.querySelector('.sheet .evidence')").await?;

    bench.tab("Brief").await?;
    page.wait_for_text("Documented: Document 1 (pay stub), page 1").await?;
    page.inspect("brief").await?;
    assert!(paper::print(page, "brief").await? <= 3);
    page.press("Save as Markdown").await?;
    let markdown = fs::read_to_string(office.browser.download("brief-").await?)?;
    assert_holds(&markdown, &["## Evidence", "Provisional: eligible (documented)", "1,064"]);
    Ok(())
}

#[tokio::test]
async fn a_passage_documents_an_answer_until_its_document_is_deleted() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    open_documents(bench).await?;
    bench.add_document("lease.pdf", &pdf(&["Lease", "Heat is included in the rent."])).await?;
    bench.documents().follow("Document 1").await?;
    page.press("Next page").await?;
    page.choose("Passage", "Heat is included in the rent.").await?;
    page.choose("Evidence for", "as part of its rent").await?;
    page.press("Use as evidence").await?;
    page.wait_for_text("Choose yes or no.").await?;
    page.tick("Yes", true).await?;
    page.press("Use as evidence").await?;
    page.wait_for_text("This page documents").await?;

    bench.tab("Brief").await?;
    page.wait_for_text("page 2: “Heat is included in the rent.”").await?;
    bench.tab("Documents").await?;
    page.press("Delete document 1").await?;
    page.press("Delete the document").await?;
    page.wait_for_text("This case has 0 documents.").await?;
    bench.tab("Brief").await?;
    let brief = page.wait_for_text("Stated, with no source.").await?;
    assert!(!brief.contains("Heat is included"), "{brief}");
    Ok(())
}
