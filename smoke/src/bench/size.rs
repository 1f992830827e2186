//! What a browser downloads for each page.

use serde_json::json;
use site::{Project, Site, pages};
use smoke::{Result, node};

pub(crate) async fn run() -> Result<()> {
    let mut project = Project::named("massachusetts")?;
    project.config.localize(8080)?;
    let rules = project.rules()?;
    let assemble = |name| Site::assemble(&project.config, &rules, name, None);
    let (broker, agency) = (assemble("broker")?, assemble("health")?);

    println!("| Page | Bytes | Brotli | gzip |\n|---|--:|--:|--:|");
    for (name, bundle, html) in [
        ("frame", &pages::FRAME, agency.files.get("frame/index.html")),
        ("desk", &pages::DESK, agency.files.get("index.html")),
        ("workbench", &pages::BROKER, broker.files.get("index.html")),
        ("workbook (on demand)", &pages::WORKBOOK, None),
        ("scanner (on demand)", &pages::SCANNER, None),
    ] {
        let files = bundle.0.iter().map(|asset| asset.bytes).chain(html.map(|html| &html[..]));
        let files: Vec<_> = files.map(attest::encoding::to_base64).collect();
        let size = node::run("compress.js", &json!(files)).await?;
        println!("| {name} | {} | {} | {} |", size["plain"], size["brotli"], size["gzip"]);
    }
    Ok(())
}
