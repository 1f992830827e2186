//! Case after case in one tab, and what the workbench and its frames hold on to meanwhile.

use anyhow::{Context, Result};
use attest::release::Decision;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    Browser, Engine, Sites,
    population::{self, case_id},
    workbench::Workbench,
};

/// A script for the size of a page's wasm memory.
///
/// wasm-bindgen's start function gives the exports again if it has already run.
pub const WASM_BYTES: &str = "
    const page = await import(document.querySelector('script[type=module]').src);
    return (await page.default()).memory.buffer.byteLength";

/// Unlike an `Assistant`'s calls, this leaves nothing in the page.
const SCREEN: &str = "
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'screen_household');
    return tool && JSON.parse(await document.modelContext.executeTool(tool, { case_id: location.hash.split('/')[2] })).questions_asked";
const COLLECTIONS: usize = 12;

pub struct Soak {
    workbench: Workbench,
    browser: Browser,
    sites: Sites,
    _households: TempDir,
    done: usize,
}

/// What one page or frame holds after a garbage collection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Held {
    pub script_bytes: u64,
    pub wasm_bytes: u64,
    pub counts: Counts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    pub frames: u64,
    pub nodes: u64,
    pub listeners: u64,
    pub tools: u64,
}

impl Soak {
    pub async fn start(cases: usize) -> Result<Self> {
        let households = population::mixed(cases + 1)?;
        let sites = Sites::demo_of("massachusetts", Some(households.path()))?;
        let browser = Browser::unwatched(Engine::WebMcp, &[]).await?;
        let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
        Ok(Self { workbench, browser, sites, _households: households, done: 0 })
    }

    /// Screens further cases, each granted by every agency and then withdrawn from Revenue. Every
    /// tenth is withdrawn at the agency, which takes a poll. The others are withdrawn here.
    pub async fn work_until(&mut self, cases: usize) -> Result<()> {
        let page = &self.workbench.page;
        let tabs = page.within("navigation", "This case");
        for number in self.done + 1..=cases {
            self.screen(number).await?;
            if number % 10 == 1 {
                self.sites.decide(&case_id(number), "revenue", &Decision::Withdrawn)?;
            } else {
                tabs.click_by_script("link", "Releases").await?;
                page.within("region", "Revenue").click_by_script("button", "Withdraw here").await?;
                page.click_by_script("button", "Withdraw permission").await?;
                tabs.click_by_script("link", "Results").await?;
            }
            self.see("Revenue: Withdrawn").await?;
            self.see("Revenue, no tools").await?;
        }
        self.done = cases;
        Ok(())
    }

    async fn screen(&self, number: usize) -> Result<()> {
        let (page, case) = (&self.workbench.page, case_id(number));
        page.goto(&self.sites.url("broker", &format!("/#/sample/{case}"))).await?;
        self.see(&case).await?;
        for agency in ["Revenue", "Health", "Housing"] {
            self.see(&format!("{agency}: Granted")).await?;
        }
        let asked = page.wait_until(SCREEN).await?;
        self.see(&format!(", {asked} asked")).await
    }

    /// The page keeps whatever a script gives the driver, so the text is compared there.
    async fn see(&self, text: &str) -> Result<()> {
        let script = format!("return document.body.innerText.includes({})", json!(text));
        self.workbench.page.wait_until(&script).await.map(drop)
    }

    /// What the workbench and then each frame holds, always with the same case on the screen.
    ///
    /// Chromium keeps every form that had a password field until the page is reloaded, so a soak
    /// stays off the pages that have one.
    pub async fn held(&self) -> Result<Vec<(String, Held)>> {
        self.workbench.page.within("navigation", "Main").click_by_script("link", "Cases").await?;
        self.screen(0).await?;
        let mut all = Vec::new();
        for party in self.sites.project().config.parties() {
            let mut target = self.browser.target(&self.sites.origin(&party.name)).await?;
            // What one collection frees in Rust, through a finalizer, only the next can collect.
            // A read that is under way has listeners of its own, so the lowest count is the one.
            let mut listeners = u64::MAX;
            let number = |value: &Value| value.as_u64().context("Chromium did not say");
            let mut dom = Value::Null;
            for _ in 0..COLLECTIONS {
                target.eval("await new Promise((resolve) => setTimeout(resolve, 20))")?;
                target.send("HeapProfiler.collectGarbage", &json!({}))?;
                dom = target.send("Memory.getDOMCounters", &json!({}))?;
                listeners = listeners.min(number(&dom["jsEventListeners"])?);
            }
            let heap = target.send("Runtime.getHeapUsage", &json!({}))?;
            let counts = Counts {
                frames: number(&target.eval("return length")?)?,
                nodes: number(&dom["nodes"])?,
                listeners,
                tools: number(
                    &target.eval("return (await document.modelContext.getTools()).length")?,
                )?,
            };
            let (script_bytes, wasm_bytes) =
                (number(&heap["usedSize"])?, number(&target.eval(WASM_BYTES)?)?);
            all.push((party.name.clone(), Held { script_bytes, wasm_bytes, counts }));
        }
        Ok(all)
    }
}
