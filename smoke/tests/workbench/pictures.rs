//! Pictures of pages for a person to look over, saved only when `SCREENSHOTS` is set.

use std::fs;

use serde_json::json;
use smoke::{Page, Result, repository};

use crate::paper;

/// Saves `target/screenshots/workbench-<name>.png`, and the same at a phone's width.
pub(crate) async fn save(page: &Page, name: &str) -> Result<()> {
    if std::env::var_os("SCREENSHOTS").is_none() {
        return Ok(());
    }
    page.screenshot(&format!("workbench-{name}")).await?;
    let phone = json!({ "width": 360, "height": 2800, "deviceScaleFactor": 1, "mobile": false });
    page.cdp("Emulation.setDeviceMetricsOverride", phone).await?;
    let picture = paper::bytes(&page.cdp("Page.captureScreenshot", json!({})).await?)?;
    fs::write(repository(&format!("target/screenshots/workbench-{name}-phone.png")), picture)?;
    page.cdp("Emulation.clearDeviceMetricsOverride", json!({})).await.map(drop)
}
