//! The workbench, as a caseworker uses it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use attest::encoding::Hash;
use site::durable;

use crate::{Browser, Page, repository};

pub const PASSPHRASE: &str = "four unrelated caseworker words";

pub struct Workbench {
    pub page: Page,
}

impl Workbench {
    /// Opens the workbench at `origin`, whatever it shows first.
    pub async fn open(browser: &Browser, origin: &str) -> Result<Self> {
        Ok(Self { page: browser.open(&format!("{origin}/")).await? })
    }

    /// Opens one of a demonstration's households. The first time, nothing has been asked.
    pub async fn sample(browser: &Browser, origin: &str, case_id: &str) -> Result<Self> {
        let page = browser.open(&format!("{origin}/#/sample/{case_id}")).await?;
        page.find("button", "Screen household").await?;
        Ok(Self { page })
    }

    /// Opens a real workbench for the first time, and chooses [`PASSPHRASE`].
    pub async fn set_up(browser: &Browser, origin: &str) -> Result<Self> {
        let workbench = Self::open(browser, origin).await?;
        workbench.choose_passphrase().await?;
        Ok(workbench)
    }

    pub async fn choose_passphrase(&self) -> Result<()> {
        self.page.fill("Passphrase", PASSPHRASE).await?;
        self.page.fill("Type it again", PASSPHRASE).await?;
        self.page.press("Set passphrase").await?;
        self.page.find("button", "Lock").await.map(drop)
    }

    pub async fn unlock(&self) -> Result<()> {
        self.page.fill("Passphrase", PASSPHRASE).await?;
        self.page.press("Unlock").await?;
        self.page.find("navigation", "Main").await.map(drop)
    }

    /// Follows a link of the masthead: "Cases", "Open case", "Verify" or "Settings".
    pub async fn go(&self, link: &str) -> Result<()> {
        self.page.within("navigation", "Main").follow(link).await
    }

    /// Moves to one of the open case's pages, such as "Results" or "Ledger".
    pub async fn tab(&self, name: &str) -> Result<()> {
        let pages = self.page.within("navigation", "This case");
        let is_there = format!("return document.title.startsWith('{name},')");
        // On a busy machine a click can be lost while the case is still being laid out.
        let follow = async || {
            pages.follow(name).await?;
            Ok((self.page.eval(&is_there, &[]).await? == true).then_some(()))
        };
        self.page.wait_for(&format!("the case's page {name:?}"), follow).await
    }

    /// Starts a case for every program, and gives its id. `fields` are further labels and values,
    /// such as `("Household size", "3")`.
    pub async fn new_case(
        &self,
        name: &str,
        birth_date: &str,
        fields: &[(&str, &str)],
    ) -> Result<String> {
        self.fill_new_case(name, birth_date, fields).await?;
        self.create_case().await
    }

    pub async fn fill_new_case(
        &self,
        name: &str,
        birth_date: &str,
        fields: &[(&str, &str)],
    ) -> Result<()> {
        self.go("Cases").await?;
        self.page.follow("Start a new case").await?;
        for (label, text) in [("Full name", name), ("Birth date", birth_date)].iter().chain(fields)
        {
            self.page.fill(label, text).await?;
        }
        Ok(())
    }

    pub async fn create_case(&self) -> Result<String> {
        self.page.press("Create case").await?;
        self.page.find("button", "Print the forms").await?;
        Ok(self.page.url().await?.rsplit('/').nth(1).context("the address has no case")?.to_owned())
    }

    /// Opens a case from the list, by its id or its applicant's name.
    pub async fn open_case(&self, name: &str) -> Result<()> {
        self.go("Cases").await?;
        self.page.within("table", "Cases").follow(name).await?;
        self.page.find("button", "Screen household").await.map(drop)
    }

    /// Deletes a case, so that picking its sample starts afresh. It hands no element to the driver.
    pub async fn delete_case(&self, id: &str) -> Result<()> {
        let go = "location.hash = `/case/${arguments[0]}/details`";
        self.page.eval(go, &[id.into()]).await?;
        self.page
            .wait_until(&format!("return document.title.startsWith('Details, case {id}')"))
            .await?;
        self.page.click_by_script("button", "Delete case").await?;
        self.page.click_by_script("button", "Delete for good").await?;
        self.page.wait_until("return location.hash == '#/'").await.map(drop)
    }

    /// The link that opens the request at an agency's desk. Agencies go by title: "Revenue".
    pub async fn request_link(&self, agency: &str) -> Result<String> {
        self.tab("Releases").await?;
        let link = self.page.find("link", &format!("Request link for {agency}")).await?;
        link.attr("href").await?.context("the link leads nowhere")
    }

    /// Waits until the results say that an agency's release is "Granted", "Withdrawn" and so on.
    pub async fn wait_for_release(&self, agency: &str, state: &str) -> Result<()> {
        self.tab("Results").await?;
        self.page
            .within("group", "Releases")
            .wait_for_text(&format!("{agency}: {state}"))
            .await
            .map(drop)
    }

    /// Presses "Screen household", and waits until the screening has ended.
    pub async fn screen(&self) -> Result<()> {
        self.tab("Results").await?;
        self.page.press("Screen household").await?;
        self.page.wait_until("return !document.querySelector('[aria-busy=true]')").await.map(drop)
    }

    /// A program's row of the table of outcomes. Part of its title will do: "SNAP".
    pub fn row(&self, program: &str) -> Page {
        self.page.within("table", "Outcomes").within("row", program)
    }

    /// "Eligible", "Not screened yet", "Indeterminate Provisional: eligible" and so on.
    pub async fn outcome(&self, program: &str) -> Result<String> {
        self.row(program).within("cell", "").text().await
    }

    /// Waits until a program's attested outcome is "Eligible", "Ineligible" or "Indeterminate".
    pub async fn wait_for_outcome(&self, program: &str, outcome: &str) -> Result<()> {
        let reached = async || Ok(self.outcome(program).await?.starts_with(outcome).then_some(()));
        self.page.wait_for(&format!("{program} to be {outcome}"), reached).await
    }

    /// Opens what a real workbench keeps out of the way: the frames, the tools and the probe. It
    /// stays open until the page is locked or reloaded.
    pub async fn show_connections(&self) -> Result<()> {
        let is_closed = "return !!document.querySelector('.connections:not([open])')";
        if self.page.eval(is_closed, &[]).await? == true {
            self.page.press("Connections to the agencies").await?;
        }
        Ok(())
    }

    /// The discovered tools of an agency, or of "This workbench".
    pub fn tools(&self, agency: &str) -> Page {
        self.page.within("group", &format!("Tools of {agency}"))
    }

    /// Answers the interview to its end, and gives the questions that it asked. `reply` is given
    /// each question, and names the button to press.
    pub async fn interview(&self, reply: impl Fn(&str) -> &'static str) -> Result<Vec<String>> {
        self.tab("Interview").await?;
        let mut asked: Vec<String> = Vec::new();
        loop {
            let next = async || {
                let shown = self
                    .page
                    .eval("return document.getElementById('question')?.textContent", &[])
                    .await?;
                Ok(shown.as_str().map(str::to_owned).filter(|shown| asked.last() != Some(shown)))
            };
            let question = self.page.wait_for("the next question", next).await?;
            if self.page.has("link", "See the results").await? {
                return Ok(asked);
            }
            self.page.press(reply(&question)).await?;
            asked.push(question);
        }
    }

    /// Chooses a file on the Documents page, and does not wait for it to be read.
    pub async fn pick_document(&self, name: &str, bytes: &[u8]) -> Result<()> {
        // The browser reads the file later, so it must outlast this call.
        let folder = repository("target/tmp/documents").join(Hash::of(bytes).to_string());
        fs::create_dir_all(&folder)?;
        durable::replace(&folder.join(name), bytes)?;
        self.page.upload("Add documents", &folder.join(name)).await
    }

    /// Adds a file on the Documents page, and waits until the list has it.
    pub async fn add_document(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.pick_document(name, bytes).await?;
        self.documents().wait_for_text(name).await.map(drop)
    }

    /// The table of the open case's documents.
    pub fn documents(&self) -> Page {
        self.page.within("table", "Documents in this case")
    }

    pub async fn save_receipt(&self, browser: &Browser) -> Result<PathBuf> {
        self.tab("Results").await?;
        self.page.press("Save a receipt").await?;
        browser.download("receipt-").await
    }

    /// Saves the open case as a file for a colleague.
    pub async fn export(&self, browser: &Browser, passphrase: &str) -> Result<PathBuf> {
        self.tab("Details").await?;
        self.page.fill("Passphrase for the file", passphrase).await?;
        self.page.fill("Type it again", passphrase).await?;
        self.page.press("Export case").await?;
        browser.download("case-").await
    }

    /// Starts importing a case or a backup.
    pub async fn import(&self, file: &Path, passphrase: &str) -> Result<()> {
        self.go("Settings").await?;
        self.page.upload("Case file or backup", file).await?;
        self.page.fill("The file's passphrase", passphrase).await?;
        self.page.press("Import").await
    }

    /// The open case's ledger as it is exported.
    pub async fn ledger(&self, browser: &Browser) -> Result<serde_json::Value> {
        self.tab("Ledger").await?;
        self.page.press("Export as JSON").await?;
        Ok(serde_json::from_slice(&fs::read(browser.download("ledger-").await?)?)?)
    }
}
