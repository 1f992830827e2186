//! The Team page of a workbench or a desk, as its members use it.

use anyhow::{Context, Result};
use site::folder;

use crate::{
    Browser, Engine, Page, Sites, desk,
    workbench::{self, Workbench},
};

/// What every page says once all that was done there is at the host.
pub const DELIVERED: &str = "All work has reached the host";

/// Moves to the Team page from any page of an unlocked site.
pub async fn open(page: &Page) -> Result<()> {
    page.eval("location.hash = '/team'", &[]).await?;
    page.find("heading", "Team").await.map(drop)
}

/// Starts a team, and gives its recovery key. No host keeps its work yet.
pub async fn start(page: &Page, name: &str) -> Result<String> {
    open(page).await?;
    page.press("Start a team").await?;
    let key = page.within("group", "Recovery key").text().await?;
    page.fill("Your name", name).await?;
    page.tick("The recovery key is on paper", true).await?;
    page.press("Start the team").await?;
    page.find("table", "Members").await?;
    Ok(key)
}

/// Saves the team's key, and publishes it as the operator of `site` would.
pub async fn publish(page: &Page, browser: &Browser, sites: &Sites, site: &str) -> Result<()> {
    page.press("Save the team's key").await?;
    folder::publish_team(&sites.folder(site), &browser.download("team").await?, false)?;
    wait_for_delivery(page).await
}

/// Has `newcomer`, which is unlocked, answer the invitation on `supervisor`'s Team page.
pub async fn ask_to_join(supervisor: &Page, newcomer: &Page, name: &str) -> Result<()> {
    open(supervisor).await?;
    newcomer.goto(&link(supervisor, "Invitation").await?).await?;
    newcomer.fill("Your name", name).await?;
    newcomer.press("Ask to join").await?;
    newcomer.find("group", "Reply").await.map(drop)
}

/// Invites and admits `newcomer`, and compares the codes on the way.
pub async fn admit(supervisor: &Page, newcomer: &Page, name: &str) -> Result<()> {
    ask_to_join(supervisor, newcomer, name).await?;
    supervisor.goto(&link(newcomer, "Reply").await?).await?;
    let code = newcomer.within("group", "Short code").text().await?;
    supervisor.within("group", "Short code").wait_for_text(&code).await?;
    let is_broker = supervisor.url().await?.contains("//broker.");
    let passphrase = if is_broker { workbench::PASSPHRASE } else { desk::PASSPHRASE };
    supervisor.fill("Your passphrase", passphrase).await?;
    supervisor.press("The codes match: admit").await?;
    supervisor.within("table", "Members").wait_for_text(name).await.map(drop)
}

/// Removes the computer of the member with this name.
pub async fn remove(supervisor: &Page, name: &str) -> Result<()> {
    open(supervisor).await?;
    supervisor.within("table", "Members").within("row", name).press("Remove").await?;
    supervisor.press("Remove from the team").await?;
    supervisor.wait_for_text("the team has a new key").await.map(drop)
}

pub async fn wait_for_delivery(page: &Page) -> Result<()> {
    page.within("group", "Sharing").wait_for_text(DELIVERED).await.map(drop)
}

/// The link that the page offers to copy: the "Invitation" or the "Reply".
pub async fn link(page: &Page, label: &str) -> Result<String> {
    let text = page.within("group", label).wait_for_text("/#/team/").await?;
    Ok(text.split_whitespace().next().context("the page shows no link")?.to_owned())
}

/// A caseworker with a browser profile of their own, at a production workbench.
pub struct Caseworker {
    pub workbench: Workbench,
    pub browser: Browser,
}

impl Caseworker {
    pub async fn alone(sites: &Sites) -> Result<Self> {
        let browser = Browser::launch(Engine::WebMcp).await?;
        Ok(Self { workbench: Workbench::set_up(&browser, &sites.origin("broker")).await?, browser })
    }

    pub fn page(&self) -> &Page {
        &self.workbench.page
    }

    /// Starts a team that the broker's host serves, and gives its recovery key.
    pub async fn start_office(&self, sites: &Sites, name: &str) -> Result<String> {
        let key = start(self.page(), name).await?;
        publish(self.page(), &self.browser, sites, "broker").await?;
        Ok(key)
    }

    /// A new member of this supervisor's team, who has all of its cases.
    pub async fn colleague(&self, sites: &Sites, name: &str) -> Result<Self> {
        let colleague = Self::alone(sites).await?;
        admit(self.page(), colleague.page(), name).await?;
        wait_for_delivery(colleague.page()).await?;
        Ok(colleague)
    }
}
