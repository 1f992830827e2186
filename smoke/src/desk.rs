//! An agency's desk, as a clerk uses it.

mod sealing;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::sealing::{SendingOffice, Signed, invented_name};
use crate::{Browser, Page, Sites};

pub const PASSPHRASE: &str = "a clerk's own passphrase";
pub const BACKUP_PASSPHRASE: &str = "the office's backup passphrase";
pub const SIGNED_FORM: &str = "the household's signed form";

pub struct Desk {
    pub page: Page,
}

impl Desk {
    /// Opens any address of a desk in a new tab. A demo's desk needs no set-up.
    pub async fn open(browser: &Browser, url: &str) -> Result<Self> {
        Ok(Self { page: browser.open(url).await? })
    }

    /// A demo's desk, at a sample's release.
    pub async fn sample(
        browser: &Browser,
        sites: &Sites,
        agency: &str,
        case_id: &str,
    ) -> Result<Self> {
        let desk = Self::open(browser, &sites.url(agency, &format!("/#/sample/{case_id}"))).await?;
        desk.page.find("region", "Release").await?;
        Ok(desk)
    }

    /// A production desk's first run, up to a published key. It also gives the backup file.
    pub async fn set_up(browser: &Browser, sites: &Sites, agency: &str) -> Result<(Self, PathBuf)> {
        let (desk, backup) = Self::first_run(browser, &sites.url(agency, "/")).await?;
        desk.publish_keys(browser, sites, agency).await?;
        Ok((desk, backup))
    }

    /// Makes the key and saves the backup. The key is still to be published.
    pub async fn first_run(browser: &Browser, url: &str) -> Result<(Self, PathBuf)> {
        let desk = Self::open(browser, url).await?;
        desk.introduce("Ana").await?;
        desk.page.press("Make the agency's key").await?;
        let backup = desk.save_backup(browser).await?;
        Ok((desk, backup))
    }

    /// A colleague's first run, from a backup.
    pub async fn join(browser: &Browser, url: &str, clerk: &str, backup: &Path) -> Result<Self> {
        let desk = Self::open(browser, url).await?;
        desk.introduce(clerk).await?;
        desk.take_backup(backup, "Restore backup").await?;
        desk.page.find("link", "Register").await?;
        Ok(desk)
    }

    /// Chooses the passphrase and gives the clerk's name.
    pub async fn introduce(&self, clerk: &str) -> Result<()> {
        self.page.fill("Passphrase", PASSPHRASE).await?;
        self.page.fill("Type it again", PASSPHRASE).await?;
        self.page.press("Set passphrase").await?;
        self.page.fill("Your name", clerk).await?;
        self.page.press("Continue").await
    }

    pub async fn unlock(&self) -> Result<()> {
        self.page.fill("Passphrase", PASSPHRASE).await?;
        self.page.press("Unlock").await?;
        self.page.find("link", "Register").await.map(drop)
    }

    /// Goes to a page that the header or the footer links to.
    pub async fn go(&self, name: &str) -> Result<()> {
        self.page.follow(name).await
    }

    /// Fills in the backup form that is shown.
    pub async fn save_backup(&self, browser: &Browser) -> Result<PathBuf> {
        self.page.fill("Passphrase for the backup", BACKUP_PASSPHRASE).await?;
        self.page.fill("Type it again", BACKUP_PASSPHRASE).await?;
        self.page.press("Save backup").await?;
        browser.download("desk-backup").await
    }

    pub async fn merge_backup(&self, backup: &Path) -> Result<()> {
        self.go("Backup").await?;
        self.take_backup(backup, "Merge backup").await?;
        self.page.wait_for_text("Merged.").await.map(drop)
    }

    async fn take_backup(&self, backup: &Path, button: &str) -> Result<()> {
        self.page.upload("Backup file", backup).await?;
        self.page.fill("The backup's passphrase", BACKUP_PASSPHRASE).await?;
        self.page.press(button).await
    }

    /// Downloads the key file, has the site serve it, and waits until the desk has seen that.
    pub async fn publish_keys(&self, browser: &Browser, sites: &Sites, agency: &str) -> Result<()> {
        sites.publish_keys(agency, &self.save_keys(browser).await?)?;
        self.check_keys().await
    }

    /// Downloads `jwks.json`.
    pub async fn save_keys(&self, browser: &Browser) -> Result<PathBuf> {
        self.go("Keys").await?;
        self.page.press("Download the public key").await?;
        browser.download("jwks").await
    }

    /// Waits until the desk has seen the site serve its keys.
    pub async fn check_keys(&self) -> Result<()> {
        self.page.press("Check the site").await?;
        self.page.wait_for_text("The site serves it").await.map(drop)
    }

    /// Loads an extract on its own page, and accepts the date that the desk offers.
    pub async fn load_extract(&self, file: &Path) -> Result<()> {
        self.go("Extract").await?;
        self.page.upload("Extract file", file).await?;
        self.page.press("Use this extract").await?;
        self.page.wait_for_text("Ready.").await.map(drop)
    }

    /// Goes to the queue, and waits until just `count` requests are in it.
    pub async fn wait_for_queue(&self, count: usize) -> Result<()> {
        self.go("Queue").await?;
        let summary = match count {
            0 => "Queue Nothing is waiting".to_owned(),
            1 => "Queue 1 request is waiting".to_owned(),
            _ => format!("Queue {count} requests are waiting"),
        };
        self.page.wait_for_text(&summary).await.map(drop)
    }

    /// Grants every request that the queue has ready, and gives the page's text once that is done.
    pub async fn grant_ready(&self) -> Result<String> {
        self.page.within("region", "Ready to grant").press("Grant ").await?;
        self.page.press("Grant them").await?;
        self.page.wait_for_text("Granted ").await
    }

    /// Opens a request from its link or code, without reloading the page.
    pub async fn open_request(&self, link: &str) -> Result<()> {
        self.go("Requests").await?;
        self.page.fill("Request link or code", link).await?;
        self.page.press("Open request").await?;
        self.page.find("heading", "Case ").await.map(drop)
    }

    /// Finds a record by its ID or name, and picks the first match.
    pub async fn pick_record(&self, id_or_name: &str) -> Result<()> {
        self.pick_adult(id_or_name).await?;
        self.page.wait_for_text("What the broker can work out").await.map(drop)
    }

    /// Likewise for one of several adults, after whom the desk may ask for the next.
    pub async fn pick_adult(&self, id_or_name: &str) -> Result<()> {
        self.page.fill("Record ID or name", id_or_name).await?;
        self.page.press("Find record").await?;
        self.page.within("row", id_or_name).press("Use row").await
    }

    /// Says that the adult whom the desk asks for has no record.
    pub async fn confirm_no_record(&self, name: &str, born: &str) -> Result<()> {
        let open = "[...document.querySelectorAll('summary')]\
            .find(it => it.textContent.includes('has no record')).parentElement.open = true";
        self.page.eval(open, &[]).await?;
        self.page.fill("This person's full name", name).await?;
        self.page.fill("This person's date of birth", born).await?;
        self.page.press("Confirm that there is no record").await
    }

    /// Confirms the signed form, and presses "Grant release", "Decline" or "No record".
    pub async fn decide(&self, button: &str) -> Result<()> {
        self.page.tick(SIGNED_FORM, true).await?;
        self.page.press(button).await
    }

    /// Grants the open request as it is shown, and waits until that is live.
    pub async fn grant(&self) -> Result<()> {
        self.decide("Grant release").await?;
        self.wait_for_state("Granted Live").await
    }

    /// From a link to a live grant, with the extract loaded already.
    pub async fn grant_request(&self, link: &str, record_id: &str) -> Result<()> {
        self.open_request(link).await?;
        self.pick_record(record_id).await?;
        self.grant().await
    }

    /// Withdraws the open release, and waits until that is live.
    pub async fn withdraw(&self) -> Result<()> {
        self.page.press("Withdraw release").await?;
        self.wait_for_state("Withdrawn Live").await
    }

    /// Waits for the open release's stage and publication, such as `Withdrawn Prepared`.
    pub async fn wait_for_state(&self, state: &str) -> Result<()> {
        self.page.within("region", "Release").wait_for_text(state).await.map(drop)
    }
}
