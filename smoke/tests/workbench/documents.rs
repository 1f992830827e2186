//! Adding, reading, searching, moving and deleting a household's documents.

use serde_json::json;
use smoke::{Browser, Engine, Page, Result, Sites, workbench::Workbench};
use specimens::{
    LOCKED_PDF, PASSWORD, PAY_STUB, PAY_STUB_PHOTO, Sheet, TWO_PAGE_TIFF, pdf, pdf_of,
};

use crate::office::{Office, THREE, assert_holds};

const LEASE: [&str; 2] =
    ["Residential lease\nTenant: Rosa Quintero", "Monthly rent: $1,450\nNo quokka may be kept."];

pub(crate) async fn open_documents(bench: &Workbench) -> Result<()> {
    bench.new_case("Rosa Quintero", "3/27/1985", &[THREE]).await?;
    bench.tab("Documents").await
}

/// Waits until the viewer has drawn some ink, and gives the picture's width and height.
pub(crate) async fn drawn(page: &Page) -> Result<(u64, u64)> {
    let script = "
        const canvas = document.querySelector('.sheet canvas:not([hidden])');
        const pixels = canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
        return pixels?.some((value) => value < 100) && [canvas.width, canvas.height];";
    Ok(serde_json::from_value(page.wait_until(script).await?)?)
}

async fn search(page: &Page, query: &str, summary: &str) -> Result<String> {
    page.fill("Search the documents", query).await?;
    page.within("search", "Documents").wait_for_text(summary).await
}

#[tokio::test]
async fn documents_are_read_here_stored_encrypted_and_travel_with_the_case() -> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    open_documents(bench).await?;
    let earlier = office.browser.requests()?.len();
    bench.add_document("lease <b>.pdf", &pdf(&LEASE)).await?;
    let form =
        Sheet::new().text(72.0, 100.0, "Landlord").field([150.0, 88.0, 200.0, 16.0], "Narwhal");
    bench.add_document("form.pdf", &pdf_of(&[form.rotated(90)])).await?;
    bench.add_document("note.txt", "Año nuevo: the rent is $34,200.00".as_bytes()).await?;
    bench.pick_document("locked.pdf", LOCKED_PDF).await?;
    page.fill("Document's password", "daisy").await?;
    page.press("Open the document").await?;
    page.wait_for_text("That password does not open it.").await?;
    page.fill("Document's password", PASSWORD).await?;
    page.press("Open the document").await?;
    bench.documents().wait_for_text("Document 4 (pay stub)").await?;
    page.inspect("documents-list").await?;

    assert_holds(&search(page, "narwhal", "1 match").await?, &["Document 2"]);
    assert_holds(&search(page, "ano nuevo", "Document 3").await?, &["$34,200.00"]);
    search(page, "QUOKKA", "Document 1").await?;
    page.follow("Document 1 (lease), page 2").await?;
    drawn(page).await?;
    assert_eq!(
        page.eval("return document.querySelectorAll('.sheet .match').length", &[]).await?,
        1
    );
    page.inspect("documents-viewer").await?;

    for request in &office.browser.requests()?[earlier..] {
        let is_code = request.url.contains("/assets/") || request.url.contains("service-worker");
        let is_poll = ["/releases/", "jwks", "/frame/"].iter().any(|it| request.url.contains(it));
        assert!(request.method == "GET" && (is_code || is_poll), "{}", request.url);
    }
    for (key, bytes) in page.storage().await? {
        let stored = String::from_utf8_lossy(&bytes);
        assert!(!["quokka", "%PDF", "lease <b>"].iter().any(|it| stored.contains(it)), "{key}");
    }

    let file = bench.export(&office.browser, "a passphrase for the file").await?;
    let other_browser = Browser::launch(Engine::WebMcp).await?;
    let colleague = Workbench::set_up(&other_browser, &office.sites.origin("broker")).await?;
    colleague.import(&file, "a passphrase for the file").await?;
    colleague.page.wait_for_text("1 case added").await?;
    colleague.open_case("Rosa Quintero").await?;
    colleague.tab("Documents").await?;
    colleague.documents().follow("Document 4").await?;
    drawn(&colleague.page).await?;

    bench.tab("Documents").await?;
    page.press("Delete document 1").await?;
    page.press("Delete the document").await?;
    page.wait_for_text("This case has 3 documents.").await?;
    search(page, "quokka", "No matches").await?;
    assert_eq!(office.browser.csp_violations()?, [""; 0]);
    Ok(())
}

#[tokio::test]
async fn a_dropped_file_is_added_once() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let page = &office.bench.page;
    open_documents(&office.bench).await?;
    page.wait_for_text("This case has 0 documents.").await?;
    let drop = "
        const dataTransfer = new DataTransfer();
        for (const name of ['one.txt', 'two.txt']) dataTransfer.items.add(new File([arguments[0]], name));
        document.querySelector('.drop').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));";
    page.eval(drop, &[json!(PAY_STUB)]).await?;
    let shown =
        page.wait_for_text("two.txt: the case has this file already, as document 1").await?;
    assert_holds(&shown, &["This case has 1 document."]);
    Ok(())
}

#[tokio::test]
async fn a_photo_is_shown_upright_without_ocr_and_read_once_there_are_models() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    open_documents(bench).await?;
    bench.add_document("photo.jpg", PAY_STUB_PHOTO).await?;
    page.find("button", "Get the OCR models").await?;
    page.inspect("documents-no-ocr").await?;
    bench.documents().follow("Document 1").await?;
    assert_eq!(drawn(page).await?, (640, 360));
    page.wait_for_text("You can still cite it.").await?;

    office.sites.install_models()?;
    page.follow("Back to the list").await?;
    page.press("Read the pictures").await?;
    bench.documents().follow("Document 1 (pay stub)").await?;
    let gross = page.find("field", "Gross pay in dollars").await?;
    assert_eq!(gross.value().await?.as_deref(), Some("1,284.50"));
    drawn(page).await?;
    page.inspect("documents-photo").await
}

#[tokio::test]
async fn a_built_site_serves_the_models_and_reads_each_page_of_a_fax() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    sites.install_models()?;
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    open_documents(&bench).await?;
    bench.add_document("fax.tif", TWO_PAGE_TIFF).await?;
    search(&bench.page, "rent receipt", "page 2").await?;
    search(&bench.page, "1284.50", "page 1").await?;
    assert_eq!(browser.csp_violations()?, [""; 0]);
    Ok(())
}
