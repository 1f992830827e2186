//! The demonstration's story, as a visitor follows its guide: from a signature to a redacted packet.

use anyhow::{Result, ensure};

use crate::{Browser, Engine, Page, desk::Desk, pdf, workbench::Workbench};

const AGENCIES: [&str; 3] = ["Revenue", "Health", "Housing"];
const NAME: &str = "Noel Huynh";

struct Visitor<'a> {
    browser: &'a Browser,
    bench: Workbench,
    page: Page,
    guide: Page,
}

/// Follows the whole story in the demonstration at `address`, and checks what each step leads to.
/// It ends on the case's results, with Revenue's release withdrawn.
pub async fn follow(browser: &Browser, address: &str) -> Result<Workbench> {
    let bench = Workbench::open(browser, address.trim_end_matches('/')).await?;
    let (page, guide) = (bench.page.clone(), bench.page.within("region", "Guide"));
    let visitor = Visitor { browser, bench, page, guide };
    visitor.page.press("Start the story").await?;
    visitor.sign().await?;
    visitor.grant().await?;
    visitor.screen().await?;
    visitor.confirm_pay().await?;
    visitor.review().await?;
    visitor.export().await?;
    visitor.withdraw().await?;
    Ok(visitor.bench)
}

impl Visitor<'_> {
    async fn reach_step(&self, number: usize) -> Result<()> {
        self.guide.wait_for_text(&format!("step {number} of 5")).await.map(drop)
    }

    async fn sign(&self) -> Result<()> {
        self.reach_step(1).await?;
        self.page.press("Sign on screen").await?;
        for agency in AGENCIES {
            self.page.tick(&format!("You may ask {agency}"), true).await?;
        }
        self.page.tick("Type my name", true).await?;
        self.page.fill("Full name", NAME).await?;
        self.page.press("Sign and send").await
    }

    async fn grant(&self) -> Result<()> {
        self.guide.wait_for_text("Each agency decides").await?;
        self.page.check_accessibility().await?;
        for agency in AGENCIES {
            self.guide.follow(&format!("Go to {agency}'s queue")).await?;
            let desk = Desk { page: self.browser.popup().await? };
            desk.page.press("Load the sample extract").await?;
            desk.page.within("region", "Ready to grant").wait_for_text(NAME).await?;
            desk.grant_ready().await?;
            desk.page.close().await?;
        }
        Ok(())
    }

    async fn screen(&self) -> Result<()> {
        self.reach_step(2).await?;
        self.guide.follow("Go to the results").await?;
        self.page.press("Screen household").await?;
        self.reach_step(3).await?;
        self.bench.wait_for_outcome("SNAP", "Eligible").await?;
        self.bench.wait_for_outcome("Heating", "Indeterminate").await?;
        let has_webmcp = self.browser.engine() == Engine::WebMcp;
        let transport = if has_webmcp { "Transport: WebMCP" } else { "Transport: the fallback" };
        self.page.wait_for_text(transport).await.map(drop)
    }

    async fn confirm_pay(&self) -> Result<()> {
        self.guide.press("Add Noel's pay stub").await?;
        self.guide.follow("Open the pay stub").await?;
        self.page.press("Use as today's income").await?;
        self.reach_step(4).await?;
        self.bench.tab("Results").await?;
        self.bench.row("Heating").wait_for_text("Provisional: eligible Documented").await.map(drop)
    }

    async fn review(&self) -> Result<()> {
        self.guide.press("Ask colleagues to review").await?;
        let proposal = self.page.within("region", "Proposal 1");
        proposal.wait_for_text("Needs 1 more second").await?;
        proposal.press("Second").await?;
        proposal.fill("Passphrase", vault::DEMO_PASSPHRASE).await?;
        proposal.press("Ratify").await?;
        proposal.wait_for_text("Ratified by Dana Whitlock").await.map(drop)
    }

    async fn export(&self) -> Result<()> {
        self.reach_step(5).await?;
        self.guide.follow("Go to the packet").await?;
        self.page.tick("An auditor", true).await?;
        self.page.press("Start a packet").await?;
        self.page.press("Make and verify the packet").await?;
        self.page.press("Export the packet").await?;
        let text = pdf::text(&self.browser.download("packet-").await?)?;
        for kept in ["Gross pay $1,064.00", "Go by today's pay", "should apply for heating"] {
            ensure!(text.contains(kept), "{kept:?} is not in the packet: {text}");
        }
        for removed in ["Noel", "Huynh", "Quarry", "987-65-4321"] {
            ensure!(!text.contains(removed), "{removed:?} is in the packet: {text}");
        }
        Ok(())
    }

    async fn withdraw(&self) -> Result<()> {
        self.guide.wait_for_text("The end of the story").await?;
        self.bench.tab("Results").await?;
        // Firefox opens the packet in a tab, which would be taken for the one that the link opens.
        let link = self.guide.find("link", "Noel's own page").await?.attr("href").await?;
        let own = self.browser.open(&link.unwrap_or_default()).await?;
        own.within("region", "Revenue").press("Withdraw").await?;
        own.within("dialog", "").press("Withdraw").await?;
        own.wait_for_text("Your permission is withdrawn.").await?;
        self.bench.wait_for_release("Revenue", "Withdrawn").await?;
        self.bench.tools("Revenue").wait_for_text("no tools").await.map(drop)
    }
}
