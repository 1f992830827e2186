//! Marking, verifying and exporting a packet, with no assistant.

use std::{fs, path::PathBuf};

use attest::encoding::Hash;
use smoke::{Engine, Page, Result, pdf, repository, thirtyfour::Key};
use specimens::{PAY_STUB_PHOTO, Sheet, pdf_of};

use crate::{
    documents::{drawn, open_documents},
    office::{Office, assert_holds},
};

async fn verify(page: &Page) -> Result<String> {
    page.press("Make and verify the packet").await?;
    page.within("region", "Verify and export").wait_for_text("The packet has passed").await
}

async fn export(office: &Office, name: &str) -> Result<PathBuf> {
    office.bench.page.press("Export the packet").await?;
    let file = office.browser.download("packet-").await?;
    fs::create_dir_all(repository("target/screenshots"))?;
    fs::copy(&file, repository(&format!("target/screenshots/{name}.pdf")))?;
    Ok(file)
}

#[tokio::test]
async fn a_packet_keeps_what_its_recipient_needs_and_the_ledger_has_its_hash() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    office.open_sample("open-0018").await?;
    bench.screen().await?;
    bench.tab("Documents").await?;
    page.wait_for_text("This case has 3 documents.").await?;
    bench.tab("Packet").await?;
    page.fill("Recipient's name", "Fuel <b>Office</b>").await?;
    page.tick("Document 2", false).await?;
    page.inspect("packet-start").await?;
    page.press("Start a packet").await?;
    page.find("field", "Noel Huynh (person)").await?;
    page.inspect("packet-cover").await?;
    page.fill("Other text to remove", "orchard MARKET").await?;
    page.press("Remove it everywhere").await?;
    page.wait_for_text("in 1 place").await?;
    verify(page).await?;

    page.choose("Page", "Document 1").await?;
    drawn(page).await?;
    page.find("field", "40417").await?.send_keys(Key::Space).await?;
    page.wait_for_no("button", "Export the packet").await?;
    page.choose("Passage", "Federal income tax").await?;
    page.press("Black out this place").await?;
    page.find("button", "Undo box 1").await?;

    page.reload().await?;
    // Each agency that comes back changes the brief, which would take export away.
    for agency in ["Revenue", "Health", "Housing"] {
        bench.wait_for_release(agency, "Granted").await?;
    }
    bench.tab("Packet").await?;
    page.wait_for_text("in 1 place").await?;
    page.choose("Page", "Document 1").await?;
    drawn(page).await?;
    assert_holds(&verify(page).await?, &["text or raw data", "Its pixels were not read"]);
    page.inspect("packet").await?;
    let file = export(&office, "packet").await?;
    let text = pdf::text(&file)?;
    assert_holds(
        &text,
        &["Applicant: Noel Huynh", "Case brief", "Employee: Noel Huynh", "40417", "$1,064.00"],
    );
    for removed in
        ["Quarry", "4321", "Okoro", "555-0142", "Orchard", "Federal income", "therms", "Fuel <b>"]
    {
        assert!(!text.contains(removed), "{removed} is in: {text}");
    }
    let receipt = file.with_extension("json");
    pdf::run("pdfdetach", &[&"-save", &"1", &"-o", &receipt, &file])?;

    bench.tab("Ledger").await?;
    let ledger = page.wait_for_text(&Hash::of(fs::read(&file)?).to_string()).await?;
    assert_holds(
        &ledger,
        &["Exported a packet for Fuel <b>Office</b>", "Document 1 (pay stub), Document 3"],
    );
    page.inspect("packet-ledger").await?;
    bench.go("Verify").await?;
    page.upload("Receipt", &receipt).await?;
    page.wait_for_text("open-0018").await?;
    assert!(!page.has("alert", "").await?);
    Ok(())
}

#[tokio::test]
async fn the_page_being_checked_stays_in_view_when_the_brief_changes_length() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    office.open_sample("open-0018").await?;
    bench.tab("Documents").await?;
    page.wait_for_text("This case has 3 documents.").await?;
    bench.tab("Packet").await?;
    page.press("Start a packet").await?;
    page.tick("Include the brief", false).await?;
    page.choose("Page", "2 of 4: Document 1").await?;
    page.tick("Include the brief", true).await?;
    page.find("option", "The brief, page 1").await?;
    let chosen = "return document.querySelector('.pager select').selectedOptions[0].text";
    assert_holds(&page.eval(chosen, &[]).await?.to_string(), &["Document 1"]);
    Ok(())
}

#[tokio::test]
async fn an_unread_picture_needs_a_look_and_a_box_can_be_placed_by_keyboard() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    open_documents(bench).await?;
    bench.add_document("photo.jpg", PAY_STUB_PHOTO).await?;
    let covered = Sheet::new().text(20.0, 40.0, "Account").text(100.0, 40.0, "quokka");
    bench.add_document("bank.pdf", &pdf_of(&[covered.black_box([98.0, 28.0, 80.0, 16.0])])).await?;
    bench.tab("Packet").await?;
    page.tick("A landlord", true).await?;
    page.press("Start a packet").await?;
    page.press("Make and verify the packet").await?;
    let shown = page.wait_for_text("OCR has not read the pictures on 1 of the pages").await?;
    assert_holds(&shown, &["1 word that the originals hold under earlier black boxes"]);

    page.press("Document 1, page 1").await?;
    drawn(page).await?;
    page.find("button", "Place a box without a pointer").await?.send_keys(Key::Enter).await?;
    for (edge, percent) in
        [("From the left", "0"), ("From the top", "0"), ("Width", "100"), ("Height", "12")]
    {
        page.fill(edge, percent).await?;
    }
    page.find("button", "Black out this place").await?.send_keys(Key::Enter).await?;
    page.find("button", "Undo box 1").await?;
    page.inspect("packet-picture").await?;
    page.tick("I have looked at this page", true).await?;

    // The box misses the name. With OCR, the verifier reads what the marks never had.
    page.fill("Other text to remove", "Quintero").await?;
    page.press("Remove it everywhere").await?;
    office.sites.install_models()?;
    page.press("Make and verify the packet").await?;
    page.wait_for_text("“Quintero” is still in the pixels of page 2.").await?;
    assert!(!page.has("button", "Export the packet").await?);
    page.inspect("packet-refused").await?;

    page.fill("Height", "45").await?;
    page.press("Black out this place").await?;
    page.find("button", "Undo box 2").await?;
    assert_holds(&verify(page).await?, &["text, raw data or pixels"]);
    let text = pdf::text(&export(&office, "packet-picture").await?)?;
    assert!(text.contains("Account") && !text.contains("quokka"), "{text}");
    Ok(())
}
