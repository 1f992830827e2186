//! What every page of a desk must allow: a screen reader, a phone and a keyboard.

use anyhow::{Result, bail, ensure};
use serde_json::json;
use thirtyfour::{Key, WebElement};

use crate::Page;

/// The page passes axe-core, and fits a phone. `name` is its screenshot's.
pub async fn audit(page: &Page, name: &str) -> Result<()> {
    page.check_accessibility().await?;
    page.screenshot(name).await?;
    let phone = json!({ "width": 320, "height": 700, "deviceScaleFactor": 1, "mobile": false });
    page.cdp("Emulation.setDeviceMetricsOverride", phone).await?;
    let fits = page.eval("return document.documentElement.scrollWidth <= innerWidth", &[]).await?;
    page.cdp("Emulation.clearDeviceMetricsOverride", json!({})).await?;
    ensure!(fits == true, "{name} scrolls sideways at 320 px");
    Ok(())
}

/// Presses Tab until a control has the focus, and gives that control.
pub async fn tab_to(page: &Page, role: &str, name: &str) -> Result<WebElement> {
    let (wanted, driver) = (page.find(role, name).await?, page.driver().await?);
    for _ in 0..60 {
        if driver.active_element().await? == wanted {
            return Ok(wanted);
        }
        driver.action_chain().key_down(Key::Tab).key_up(Key::Tab).perform().await?;
    }
    bail!("Tab never reaches the {role} {name:?}")
}
