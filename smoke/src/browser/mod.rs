//! A real browser with a profile of its own.

mod capture;
mod controls;
mod devtools;
mod driver;
mod offline;
mod page;

use std::{fs, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

use self::{capture::Capture, driver::Driver, page::Session};
pub use self::{
    capture::{ConsoleMessage, NetworkRequest},
    devtools::Target,
    page::Page,
};
use crate::wait_for;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    /// Chromium with WebMCP turned on.
    WebMcp,
    /// Chromium without it, so that the pages use the fallback transport.
    Fallback,
    Firefox,
}

/// Quits when it is dropped. Two browsers share nothing, like two computers.
pub struct Browser {
    driver: Driver,
    session: Arc<Session>,
    engine: Engine,
    flags: Vec<String>,
    capture: Option<Capture>,
    folder: TempDir,
}

impl Browser {
    pub async fn launch(engine: Engine) -> Result<Self> {
        Self::launch_with(engine, &[]).await
    }

    /// With further command-line flags.
    pub async fn launch_with(engine: Engine, flags: &[&str]) -> Result<Self> {
        Self::unwatched(engine, flags).await?.watched().await
    }

    /// With no capture of requests and console, which costs time and memory.
    pub async fn unwatched(engine: Engine, flags: &[&str]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        for name in ["profile", "downloads", "taken"] {
            fs::create_dir(folder.path().join(name))?;
        }
        Self::start(engine, flags.iter().map(|&flag| flag.to_owned()).collect(), folder).await
    }

    /// Quits, and starts again with the same profile and no page open.
    pub async fn restart(self) -> Result<Self> {
        drop(self.driver);
        let browser = Self::start(self.engine, self.flags, self.folder).await?;
        if self.capture.is_some() { browser.watched().await } else { Ok(browser) }
    }

    async fn start(engine: Engine, flags: Vec<String>, folder: TempDir) -> Result<Self> {
        let driver = Driver::start(engine, folder.path(), &flags).await?;
        let session = Session::new(driver.web.clone()).await?;
        Ok(Self { driver, session, engine, flags, capture: None, folder })
    }

    async fn watched(mut self) -> Result<Self> {
        if self.engine != Engine::Firefox {
            let endpoint = self.devtools_endpoint().await?;
            self.capture.insert(Capture::default()).listen(&endpoint)?;
        }
        Ok(self)
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    pub fn version(&self) -> String {
        self.driver.capability("/browserVersion")
    }

    /// Opens `url` in a new tab.
    pub async fn open(&self, url: &str) -> Result<Page> {
        let page = self.session.new_tab().await?;
        page.goto(url).await?;
        Ok(page)
    }

    /// Waits for a window or tab that a page has opened, and that no [`Page`] stands for yet.
    pub async fn popup(&self) -> Result<Page> {
        wait_for("a new window", async || self.session.unclaimed().await).await
    }

    /// Waits for a download whose name contains `name`. Each download is given once.
    pub async fn download(&self, name: &str) -> Result<PathBuf> {
        let finished = |file: &fs::DirEntry| {
            let path = file.path();
            let partial = path.extension().is_some_and(|it| it == "crdownload" || it == "part");
            let called = file.file_name().display().to_string();
            let empty = file.metadata().map_or(true, |it| it.len() == 0);
            called.contains(name) && !called.starts_with('.') && !partial && !empty
        };
        let file = wait_for(&format!("a download called {name}"), async || {
            Ok(fs::read_dir(self.folder.path().join("downloads"))?.flatten().find(finished))
        })
        .await?;
        let taken =
            TempDir::new_in(self.folder.path().join("taken"))?.keep().join(file.file_name());
        fs::rename(file.path(), &taken)?;
        Ok(taken)
    }

    /// Chromium's `ws://` address, for another client of the `DevTools` protocol.
    pub async fn devtools_endpoint(&self) -> Result<String> {
        let address = self.driver.capability("/goog:chromeOptions/debuggerAddress");
        let url = format!("http://{address}/json/version");
        let about = crate::http()?.get(url).send().await?.bytes().await?;
        let about: Value = serde_json::from_slice(&about)?;
        Ok(about["webSocketDebuggerUrl"].as_str().context("Chromium has no endpoint")?.to_owned())
    }

    /// The page or cross-site frame whose address starts with `address`. Chromium only.
    pub async fn target(&self, address: &str) -> Result<Target> {
        Target::attach(&self.devtools_endpoint().await?, address)
    }

    /// Every request so far, from any page, frame or worker. Chromium only.
    pub fn requests(&self) -> Result<Vec<NetworkRequest>> {
        Ok(self.captured()?.heard().requests.clone())
    }

    /// Every console message so far, likewise.
    pub fn console(&self) -> Result<Vec<ConsoleMessage>> {
        Ok(self.captured()?.heard().console.clone())
    }

    /// What a content security policy has blocked so far, likewise.
    pub fn csp_violations(&self) -> Result<Vec<String>> {
        let texts = self.console()?.into_iter().map(|message| message.text);
        Ok(texts.filter(|text| text.contains("Content Security Policy")).collect())
    }

    fn captured(&self) -> Result<&Capture> {
        self.capture.as_ref().context("this browser's requests and console are not captured")
    }
}
