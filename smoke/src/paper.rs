//! What comes out of the printer.

use std::{fs, io::Cursor};

use anyhow::{Context, Result};
use base64ct::{Base64, Encoding};
use serde_json::{Value, json};

use crate::{Page, repository};

/// The printable width of a sheet of US Letter, in CSS pixels.
const SHEET: u32 = 725;

/// Prints to `target/screenshots/<name>.pdf`, and gives the number of sheets.
pub async fn print(page: &Page, name: &str) -> Result<usize> {
    let pdf = bytes(&page.cdp("Page.printToPDF", json!({ "preferCSSPageSize": true })).await?)?;
    fs::create_dir_all(repository("target/screenshots"))?;
    fs::write(repository(&format!("target/screenshots/{name}.pdf")), &pdf)?;
    Ok(pdf.windows(12).filter(|window| window == b"/Type /Page\n").count())
}

/// Runs `look` with the page laid out as it is printed, at 192 dots an inch.
pub async fn as_printed<T>(page: &Page, look: impl AsyncFnOnce() -> Result<T>) -> Result<T> {
    let sheet = json!({ "width": SHEET, "height": 950, "deviceScaleFactor": 2, "mobile": false });
    page.cdp("Emulation.setDeviceMetricsOverride", sheet).await?;
    page.cdp("Emulation.setEmulatedMedia", json!({ "media": "print" })).await?;
    let seen = look().await;
    page.cdp("Emulation.setEmulatedMedia", json!({ "media": "" })).await?;
    page.cdp("Emulation.clearDeviceMetricsOverride", json!({})).await?;
    seen
}

/// What a scanner reads from each QR code in a picture of the page.
pub async fn scan(page: &Page) -> Result<Vec<String>> {
    let mut read = Vec::new();
    let bring_into_view = "
        const code = document.querySelectorAll('svg.qr')[arguments[0]];
        if (!code) return null;
        code.scrollIntoView();
        const { x, y, width, height } = code.getBoundingClientRect();
        return { x: x + scrollX, y: y + scrollY, width, height, scale: 1 };";
    while let clip @ Value::Object(_) = page.eval(bring_into_view, &[json!(read.len())]).await? {
        let picture = page.cdp("Page.captureScreenshot", json!({ "clip": clip })).await?;
        let mut png = png::Decoder::new(Cursor::new(bytes(&picture)?)).read_info()?;
        let mut pixels = vec![0; png.output_buffer_size().context("the picture is too large")?];
        let frame = png.next_frame(&mut pixels)?;
        let grey = |x, y| pixels[y * frame.line_size + x * frame.color_type.samples()];
        let mut image = rqrr::PreparedImage::prepare_from_greyscale(
            frame.width as usize,
            frame.height as usize,
            grey,
        );
        read.push(image.detect_grids().first().context("no QR code was found")?.decode()?.1);
    }
    Ok(read)
}

fn bytes(reply: &Value) -> Result<Vec<u8>> {
    Base64::decode_vec(reply["data"].as_str().unwrap_or_default())
        .ok()
        .context("the reply is not base64")
}
