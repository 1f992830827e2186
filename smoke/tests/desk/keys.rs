//! The agency's key, and the lock.

use attest::{release::Contents, token::Reference};
use smoke::{Result, Sites};

use crate::office::{Asked, Revenue, UNPUBLISHED, ZULEIKA, colleague, served_keys, wait_minutes};

async fn reference(asked: &Asked, sites: &Sites) -> Result<Reference> {
    match asked.released(sites).await? {
        Contents::Granted { mut answers, .. } => Ok(answers.remove(0).2),
        other => anyhow::bail!("not a grant: {other:?}"),
    }
}

#[tokio::test]
async fn rotating_keeps_refs_and_a_compromise_ends_them_and_signs_afresh() -> Result<()> {
    let sites = Sites::production()?;
    let (Revenue { desk, browser, backup, .. }, asked) =
        (&Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?);
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    let old = reference(&asked, &sites).await?;

    desk.go("Keys").await?;
    desk.page.press("Rotate the key").await?;
    desk.page.press("Make a new key").await?;
    desk.page.find("heading", "Back up the new key").await?;
    assert!(!desk.page.has("link", "Register").await?);
    let with_new_key = desk.save_backup(browser).await?;
    desk.page.press("Check the site").await?;
    desk.page.wait_for_text("The site still does not serve").await?;
    desk.publish_keys(browser, &sites, "revenue").await?;
    assert_eq!(served_keys(&sites).await?.keys.len(), 2);
    old.verify(&served_keys(&sites).await?)?;

    desk.page.press("Mark key 1 compromised").await?;
    desk.page.within("dialog", "").press("Mark compromised").await?;
    desk.page.wait_for_text("The site does not serve it yet").await?;
    desk.publish_keys(browser, &sites, "revenue").await?;
    desk.go("Register").await?;
    desk.page.wait_for_text("Granted Live").await?;
    let keys = served_keys(&sites).await?;
    assert!(old.verify(&keys).is_err());
    reference(&asked, &sites).await?.verify(&keys)?;

    // A colleague who has only the old key is told, and can still record a withdrawal.
    let (ben, _browser) = colleague(&sites, backup).await?;
    ben.open_request(&asked.code()).await?;
    ben.page.wait_for_text("This desk's key has been marked compromised").await?;
    ben.page.press("Withdraw release").await?;
    ben.wait_for_state("Withdrawn Prepared").await?;
    ben.page.wait_for_text(UNPUBLISHED).await?;
    ben.merge_backup(&with_new_key).await?;
    ben.page.wait_for_no_text(UNPUBLISHED).await?;
    ben.page.wait_for_no_text("marked compromised").await?;
    asked.wait_until_withdrawn(&sites).await?;

    wait_minutes(&desk.page, 15).await?;
    assert!(!desk.page.wait_for_text("Locked").await?.contains("Zuleika"));
    desk.unlock().await?;
    desk.page.wait_for_text("Zuleika Quartermaine").await?;
    desk.go("Extract").await?;
    assert!(!desk.page.wait_for_text("Extract file").await?.contains("revenue.csv"));
    Ok(())
}
