//! Files that cannot be read, and those that stop the reader.

use axum::{
    body::{Body, to_bytes},
    extract::Request,
    http::header,
    response::Response,
};
use smoke::{Engine, Result, Sites};
use specimens::pdf;

use crate::{documents::open_documents, office::Office};

/// Follows the worker's own script. A file that starts with one of these words stops the worker.
const SABOTAGE: &str = "
    const answer = self.onmessage;
    self.onmessage = (event) => {
        const start = new TextDecoder().decode(event.data[1]?.slice(0, 5));
        if (start === 'crash') throw new Error('out of memory');
        while (start === 'hang ');
        answer(event);
    };";

fn sabotage_reader(sites: &Sites) {
    sites.intercept("broker", async |mut request: Request, next| {
        let path = request.uri().path();
        if !(path.contains("/reader-") && path.rsplit('.').next() == Some("js")) {
            return next.run(request).await;
        }
        request.headers_mut().remove(header::ACCEPT_ENCODING);
        let (mut head, body) = next.run(request).await.into_parts();
        head.headers.remove(header::CONTENT_LENGTH);
        let script = to_bytes(body, usize::MAX).await.unwrap();
        Response::from_parts(head, Body::from([&script[..], SABOTAGE.as_bytes()].concat()))
    });
}

#[tokio::test]
async fn each_refusal_names_the_file_and_the_cause() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    open_documents(bench).await?;
    let whole = pdf(&["Rent"]);
    for (name, bytes, cause) in [
        ("empty.pdf", &b""[..], "the file is empty"),
        ("photo.heic", b"\0\0\0\x18ftypheic\0\0\0\0", "this is a HEIC photo"),
        ("cut.pdf", &whole[..60], "the file is damaged"),
        ("long.pdf", &pdf(&[""; 1001]), "it has 1001 pages, and the most is 1000"),
        ("huge.txt", &vec![b'a'; 100_000_001], "the file is larger than 100 MB"),
    ] {
        bench.pick_document(name, bytes).await?;
        page.wait_for_text(&format!("{name}: {cause}")).await?;
    }
    page.inspect("documents-refused").await?;
    page.wait_for_text("This case has 0 documents.").await.map(drop)
}

#[tokio::test]
async fn a_file_that_crashes_or_hangs_the_reader_costs_only_that_file() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    sabotage_reader(&office.sites);
    open_documents(bench).await?;
    bench.pick_document("crash.txt", b"crash").await?;
    page.wait_for_text("crash.txt: the reader failed on it").await?;

    bench.pick_document("endless.txt", b"hang on").await?;
    bench.pick_document("behind.txt", b"Waiting behind it").await?;
    page.wait_for_text("Waiting to read behind.txt").await?;
    page.press("Cancel reading endless.txt").await?;
    bench.documents().wait_for_text("behind.txt").await?;

    let hurry = "const wait = setTimeout;
        window.setTimeout = (then, delay) => wait(then, delay === 60000 ? 500 : delay);";
    page.eval(hurry, &[]).await?;
    bench.pick_document("unwatched.txt", b"hang again").await?;
    page.wait_for_text("unwatched.txt: one page took too long").await?;
    page.wait_for_text("This case has 1 document.").await.map(drop)
}
