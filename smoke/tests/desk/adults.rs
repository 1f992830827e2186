//! A wage export, whose answers cover every adult of a household together.

use anyhow::Context;
use attest::{
    keys::KeySet,
    release::Contents,
    request::{CaseId, Request, RequestSecret, Terms},
};
use smoke::{Browser, Engine, Result, Sites, desk::Desk, repository};

use crate::office::now;

/// Each of the Ortizes earns less than this in a year, and together they earn more.
const BETWEEN: &str = "wages_at_most(66000)";

/// A request about a household of four with two adults.
fn request(sites: &Sites, name: &str, born: &str) -> Result<(Request, RequestSecret)> {
    let (pack, rng) = (sites.rules()?.pack().clone(), &mut rand::rng());
    let (secret, key) = RequestSecret::generate(rng);
    let mut terms = Terms::for_household(4, "2026-12-25".parse()?);
    terms.declared.insert("adults".into(), 2);
    let request = Request {
        key,
        case_id: CaseId::random(rng),
        agency: "wages".into(),
        pack: pack.id(),
        terms,
        scope: pack.questions_of("wages"),
        expires: now()?.plus_days(90),
        check: key.identity_check(name, born.parse()?),
    };
    Ok((request, secret))
}

fn released(sites: &Sites, (request, secret): &(Request, RequestSecret)) -> Result<Contents> {
    let (locator, keys) = (request.locator(), KeySet::of(sites.signing_key("wages")?));
    let file = sites.release("wages", &locator)?.context("the host has no file")?;
    Ok(file.verify(&locator, &keys)?.open(secret)?)
}

fn answer(contents: Contents) -> Option<bool> {
    let Contents::Granted { answers, .. } = contents else { return None };
    answers.iter().find(|(asked, ..)| asked.to_string() == BETWEEN).map(|(_, yes, _)| *yes)
}

#[tokio::test]
async fn a_release_covers_both_adults_and_either_can_end_it() -> Result<()> {
    let scenario = repository("shared/scenarios/north-carolina");
    let sites = Sites::demo_of(&scenario.to_string_lossy(), None)?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    let desk = Desk::open(&browser, &sites.url("wages", "/")).await?;
    let page = &desk.page;
    desk.load_extract(&repository("shared/exports/wages.csv")).await?;

    let ortiz = request(&sites, "Marco Ortiz", "1985-07-21")?;
    desk.open_request(&ortiz.0.code()).await?;
    desk.pick_adult("W21").await?;
    page.find("heading", "Adult 2 of 2").await?;
    desk.decide("Grant release").await?;
    page.wait_for_text("Find the record in step 2 first").await?;
    desk.pick_adult("W21").await?;
    page.wait_for_text("Marco Ortiz is already listed").await?;
    desk.confirm_no_record("Elena Ortiz", "1987-01-30").await?;
    page.wait_for_text("Row 4 is of Elena Ortiz").await?;
    page.inspect("desk-adults").await?;
    desk.pick_record("Elena Ortiz").await?;
    page.eval("document.querySelector('.rows').parentElement.open = true", &[]).await?;
    page.inspect("desk-adults-chosen").await?;
    desk.grant().await?;
    page.within("region", "Release").wait_for_text("Elena Ortiz").await?;
    assert_eq!(answer(released(&sites, &ortiz)?), Some(false));

    let whitfield = request(&sites, "Tanya Whitfield", "1984-11-05")?;
    desk.open_request(&whitfield.0.code()).await?;
    desk.pick_adult("W31").await?;
    page.press("This adult did not sign").await?;
    page.wait_for_text("An answer would leave them out").await?;
    page.press("Find the record again").await?;
    desk.pick_adult("W31").await?;
    page.find("heading", "Adult 2 of 2").await?;
    desk.confirm_no_record("Ruth Whitfield", "1953-06-08").await?;
    page.wait_for_text("What the broker can work out").await?;
    desk.grant().await?;
    assert_eq!(answer(released(&sites, &whitfield)?), Some(true));

    desk.go("Register").await?;
    page.fill("Search the register", "W22").await?;
    page.wait_for_no("button", "Withdraw all for Tanya").await?;
    page.wait_for_text("Together with Marco Ortiz").await?;
    page.press("Withdraw all for Elena Ortiz").await?;
    page.within("dialog", "").press("Withdraw all").await?;
    page.within("row", ortiz.0.case_id.as_str()).wait_for_text("Withdrawn Live").await?;
    assert_eq!(released(&sites, &ortiz)?, Contents::Withdrawn);
    assert_eq!(answer(released(&sites, &whitfield)?), Some(true));
    Ok(())
}
