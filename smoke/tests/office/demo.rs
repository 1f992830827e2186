//! The demonstration's office.

use smoke::{Browser, Engine, Result, Sites, workbench::Workbench};

#[tokio::test]
async fn a_visitor_switches_between_colleagues_and_finishes_the_review() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let page = Workbench::open(&browser, &sites.origin("broker")).await?.page;
    page.follow("work in an office").await?;
    page.find("heading", "Start a team").await?;
    page.screenshot("demo-team").await?;
    page.press("Add colleagues and a review").await?;
    let proposal = page.within("region", "Proposal 1");
    proposal.wait_for_text("Needs 2 more seconds").await?;
    page.check_accessibility().await?;
    page.screenshot("demo-review").await?;
    proposal.press("Second").await?;
    proposal.wait_for_text("Needs 1 more second").await?;

    for (name, button) in [("Noor Castellanos", "Second"), ("Lee Okafor", "Ratify")] {
        page.within("group", "Work as").press(name).await?;
        let pressed = format!(
            "return document.querySelector('[aria-pressed=true]')?.textContent == '{name}'"
        );
        page.wait_until(&pressed).await?;
        if button == "Ratify" {
            proposal.fill("Passphrase", vault::DEMO_PASSPHRASE).await?;
        }
        proposal.press(button).await?;
        proposal.wait_for_text("3 seconds").await?;
    }
    proposal.wait_for_text("Ratified by Lee Okafor").await.map(drop)
}
