//! What every page must allow: a screen reader, a keyboard, a phone and a printer.

use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use thirtyfour::Key;

use crate::{Page, node, paper};

/// The narrowest screen that WCAG asks a page to fit, in CSS pixels.
const PHONE_WIDTH: u32 = 320;

impl Page {
    /// Fails unless the page passes axe-core, fits a phone and a sheet of paper, prints no menu and
    /// has kept the tests' planted `<img src=x>` as text. With `SCREENSHOTS` set, it saves the wide
    /// page, the phone's and the printed one, under `name`. It needs Chromium.
    pub async fn inspect(&self, name: &str) -> Result<()> {
        self.check_accessibility().await?;
        let is_text = self.eval("return !document.querySelector('img[src=x]')", &[]).await?;
        ensure!(is_text == true, "a user's text became markup on {name}");
        ensure!(
            self.as_on_phone(async || self.fits().await).await?,
            "{name} is too wide for a phone"
        );
        paper::as_printed(self, async || {
            ensure!(self.fits().await?, "{name} is too wide for paper");
            let has_menu =
                self.has("navigation", "").await? || self.has("complementary", "").await?;
            ensure!(!has_menu, "{name} prints its menus");
            Ok(())
        })
        .await?;
        if env::var_os("SCREENSHOTS").is_some() {
            self.screenshot(name).await?;
            self.as_on_phone(async || self.screenshot(&format!("{name}-phone")).await).await?;
            paper::print(self, name).await?;
        }
        Ok(())
    }

    /// Lays the page out for a phone from now on.
    pub async fn emulate_phone(&self) -> Result<()> {
        // A height of 0 is the window's own.
        let size =
            json!({ "width": PHONE_WIDTH, "height": 0, "deviceScaleFactor": 1, "mobile": false });
        self.cdp("Emulation.setDeviceMetricsOverride", size).await.map(drop)
    }

    /// Runs `look` with the page laid out for a phone.
    pub async fn as_on_phone<T>(&self, look: impl AsyncFnOnce() -> Result<T>) -> Result<T> {
        self.emulate_phone().await?;
        let seen = look().await;
        self.cdp("Emulation.clearDeviceMetricsOverride", json!({})).await?;
        seen
    }

    async fn fits(&self) -> Result<bool> {
        let fits = "const it = document.documentElement; return it.scrollWidth <= it.clientWidth";
        Ok(self.eval(fits, &[]).await? == true)
    }

    /// Fails with whatever axe-core finds against WCAG 2.2 A and AA in this document.
    pub async fn check_accessibility(&self) -> Result<()> {
        if self.eval("return !window.axe", &[]).await? == true {
            let axe = fs::read_to_string(node::package_file("axe-core/axe.min.js")?)?;
            self.eval(&axe, &[]).await?;
        }
        let audit = concat!(include_str!("../js/page/audit.js"), "return audit();");
        let found = self.eval(audit, &[]).await?;
        match found.as_str().context("axe-core gave no report")? {
            "" => Ok(()),
            report => bail!("{} is not accessible:\n{report}", self.url().await?),
        }
    }

    /// Presses Tab until a control has the focus, and then `keys`.
    pub async fn tab_to(&self, role: &str, name: &str, keys: impl Into<String>) -> Result<()> {
        let (wanted, driver) = (self.find(role, name).await?, self.driver().await?);
        for _ in 0..60 {
            if driver.active_element().await? == wanted {
                return Ok(driver.action_chain().send_keys(keys.into()).perform().await?);
            }
            driver.action_chain().key_down(Key::Tab).key_up(Key::Tab).perform().await?;
        }
        bail!("Tab never reaches the {role} {name:?}")
    }
}
