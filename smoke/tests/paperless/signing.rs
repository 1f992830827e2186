//! Signing on screen, sending, and the household's own page, on real sites.

use std::{fs, path::Path};

use anyhow::Context;
use attest::{
    calendar::Timestamp,
    encoding::{from_json, to_json},
    household::HouseholdLink,
    inbox_key::{InboxSecret, PublishedKeys},
    keys::{KeySet, SigningKey},
    request::Request,
    sealed,
};
use screening::site::Publishing;
use site::Project;
use smoke::{
    Browser, Engine, Page, Result, Sites,
    desk::Desk,
    paper, repository,
    thirtyfour::Key,
    workbench::{PASSPHRASE, Workbench},
};

const AGENCIES: [[&str; 2]; 3] =
    [["revenue", "Revenue"], ["health", "Health"], ["housing", "Housing"]];
const EMEKA: [&str; 2] = ["Emeka Santos", "1982-05-17"];
const TWO: (&str, &str) = ("Household size", "2");

/// Makes the office's key, has every agency publish it, and gives it.
async fn publish_office_key(bench: &Workbench, browser: &Browser, sites: &Sites) -> Result<KeySet> {
    bench.go("Settings").await?;
    bench.page.press("Make the office's key").await?;
    bench.page.press("Save the public key").await?;
    let file = browser.download("office-keys").await?;
    for [agency, _] in AGENCIES {
        sites.publish_office_keys(agency, &file)?;
    }
    bench.page.press("Check the agencies").await?;
    let ways = bench.page.within("table", "Ways to the agencies");
    ways.within("row", "Revenue").wait_for_text("Its inbox").await?;
    Ok(from_json(&fs::read(file)?)?)
}

async fn desk_with_extract(browser: &Browser, sites: &Sites, agency: &str) -> Result<Desk> {
    let (desk, _) = Desk::set_up(browser, sites, agency).await?;
    desk.load_extract(&repository(&format!("shared/households/{agency}.csv"))).await?;
    Ok(desk)
}

fn progress(bench: &Workbench, agency: &str) -> Page {
    bench.page.within("region", agency).within("list", "Progress")
}

/// Signs a new case's forms for `agencies` by typing.
async fn sign(bench: &Workbench, name: &str, agencies: &[&str]) -> Result<()> {
    let page = &bench.page;
    page.press("Sign on screen").await?;
    for agency in agencies {
        page.tick(&format!("You may ask {agency}"), true).await?;
    }
    page.tick("Type my name", true).await?;
    page.fill("Full name", name).await?;
    page.press("Sign and send").await?;
    page.wait_for_text("The household has signed.").await.map(drop)
}

/// What a phone reads from the printed handout.
async fn scan_handout(bench: &Workbench) -> Result<String> {
    bench.tab("Handout").await?;
    bench.page.wait_until("return !!document.querySelector('.own-page .qr')").await?;
    let links = paper::as_printed(&bench.page, async || paper::scan(&bench.page).await).await?;
    links.into_iter().find(|link| link.contains("#/household/")).context("no code leads there")
}

async fn on_phone(phone: &Browser, url: &str) -> Result<Page> {
    let page = phone.open("about:blank").await?;
    page.emulate_phone().await?;
    page.goto(url).await?;
    Ok(page)
}

/// Inspects a page of [`on_phone`], and leaves it laid out for a phone.
async fn inspect_phone(page: &Page, name: &str) -> Result<()> {
    page.inspect(name).await?;
    page.emulate_phone().await
}

async fn draw_signature(page: &Page, label: &str) -> Result<()> {
    let pad = page.find("img", label).await?;
    pad.scroll_into_view().await?;
    let mut pen = page.driver().await?.action_chain().move_to_element_center(&pad).click_and_hold();
    for (x, y) in [(20, -40), (20, 70), (30, -60), (40, 40)] {
        pen = pen.move_by_offset(x, y);
    }
    Ok(pen.release().perform().await?)
}

#[tokio::test]
async fn a_case_goes_from_signature_to_result_and_is_withdrawn_from_a_phone() -> Result<()> {
    let sites = Sites::production()?;
    let (caseworker, clerks) =
        (Browser::launch(Engine::WebMcp).await?, Browser::launch(Engine::Fallback).await?);
    let mut desks = Vec::new();
    for [agency, _] in AGENCIES {
        desks.push(desk_with_extract(&clerks, &sites, agency).await?);
    }
    let bench = Workbench::set_up(&caseworker, &sites.origin("broker")).await?;
    let page = &bench.page;
    publish_office_key(&bench, &caseworker, &sites).await?;
    page.inspect("signing-settings").await?;

    let case = bench.new_case(EMEKA[0], EMEKA[1], &[TWO]).await?;
    let next = page.within("region", "Next action");
    next.wait_for_text("Have the household sign").await?;
    page.press("Sign on screen").await?;
    page.press("Español").await?;
    page.press("Firmar y enviar").await?;
    page.wait_for_text("Marque al menos una agencia.").await?;
    for agency in ["Hacienda", "Salud", "Vivienda"] {
        page.tick(&format!("Pueden consultar a {agency}"), true).await?;
    }
    page.wait_for_text("Falta esta firma.").await?;
    draw_signature(page, "Dibuje su firma").await?;
    page.wait_for_no_text("Falta esta firma.").await?;
    page.inspect("signing-screen").await?;
    page.press("Firmar y enviar").await?;

    for ([_, title], desk) in AGENCIES.iter().zip(&desks) {
        progress(&bench, title).wait_for_text("Sent ").await?;
        desk.wait_for_queue(1).await?;
        progress(&bench, title).wait_for_text("Received").await?;
    }
    page.inspect("signing-received").await?;
    let copy = page.within("region", "Health").within("article", "");
    assert!(copy.wait_for_text("Su copia").await?.contains("No tengo que firmar"));
    copy.find("img", EMEKA[0]).await?;
    assert_eq!(paper::print(page, "signed-copies").await?, 3);
    for ([_, title], desk) in AGENCIES.iter().zip(&desks) {
        desk.grant_ready().await?;
        progress(&bench, title).wait_for_text("Answered").await?;
    }
    next.follow("Run the screening").await?;
    page.press("Screen household").await?;
    bench.wait_for_outcome("Heating", "Eligible").await?;
    next.wait_for_no_text("Run the screening").await?;
    page.within("navigation", "This case").wait_for_text("Releases All granted").await?;
    let link = scan_handout(&bench).await?;
    assert!(paper::print(page, "handout-own-page").await? <= 2);
    bench.tab("Results").await?;
    let in_view = page.text().await?;
    for technical in ["attest_", "Probe", "Transport", &sites.origin("revenue")] {
        assert!(!in_view.contains(technical), "{in_view}");
    }
    bench.show_connections().await?;
    bench.tools("Revenue").wait_for_text("income_at_most").await?;

    for desk in &desks {
        desk.page.close().await?;
    }
    let phone = Browser::launch(Engine::Fallback).await?;
    let own = on_phone(&phone, &link).await?;
    for agency in ["Hacienda", "Salud", "Vivienda"] {
        own.within("region", agency).wait_for_text("Ya respondió Este permiso vence el").await?;
    }
    let shown = own.text().await?;
    assert!(!shown.contains("Santos") && !shown.contains(&case), "{shown}");
    inspect_phone(&own, "household").await?;
    own.within("region", "Hacienda").press("Retirar").await?;
    inspect_phone(&own, "household-asking").await?;
    own.within("dialog", "").press("Retirar").await?;
    own.within("region", "Hacienda").wait_for_text("Su permiso está retirado.").await?;
    bench.tools("Revenue").wait_for_text("no tools").await?;
    bench.wait_for_outcome("Heating", "Indeterminate").await?;
    assert!(!bench.tools("Health").text().await?.contains("no tools"));

    own.press("Retirar todos").await?;
    own.within("dialog", "").press("Retirar").await?;
    for [_, title] in AGENCIES {
        bench.wait_for_release(title, "Withdrawn").await?;
        bench.tools(title).wait_for_text("no tools").await?;
    }
    own.reload().await?;
    own.within("region", "Vivienda").wait_for_text("Retirado").await?;
    inspect_phone(&own, "household-withdrawn").await?;
    assert!(phone.requests()?.iter().all(|request| !request.url.contains("/frame/")));

    let desk = Desk::open(&clerks, &sites.url("revenue", "/")).await?;
    desk.unlock().await?;
    desk.go("Queue").await?;
    desk.page.within("region", "Withdrawn by households").wait_for_text(EMEKA[0]).await?;
    for browser in [&caseworker, &phone] {
        assert_eq!(browser.csp_violations()?, [""; 0]);
    }
    Ok(())
}

#[tokio::test]
async fn a_withdrawal_before_the_grant_leaves_the_grant_without_an_answer() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let clerks = Browser::launch(Engine::Fallback).await?;
    let desk = desk_with_extract(&clerks, &sites, "revenue").await?;
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    let (page, enter) = (&bench.page, Key::Enter.value());
    publish_office_key(&bench, &browser, &sites).await?;
    let spouse =
        [TWO, ("Another adult's name", "Ada Obi"), ("That adult's birth date", "6/20/1984")];
    bench.new_case(EMEKA[0], EMEKA[1], &spouse).await?;
    page.wait_for_text("Health needs its form on paper.").await?;
    page.inspect("signing-invitation").await?;

    // All by keyboard, while the agency is down.
    sites.take_down("revenue");
    page.tab_to("button", "Sign on screen", enter).await?;
    page.tab_to("checkbox", "You may ask Revenue", ' ').await?;
    let signer = page.within("region", "Signature: Emeka Santos");
    signer.tab_to("radio", "Draw my signature", Key::Down.value()).await?;
    signer.tab_to("field", "Full name", EMEKA[0]).await?;
    page.tab_to("button", "Sign and send", enter).await?;
    page.within("region", "Signature: Ada Obi").wait_for_text("This signature is missing.").await?;
    page.inspect("signing-two-adults").await?;
    page.tab_to("checkbox", "Ada Obi is not here to sign", ' ').await?;
    page.wait_for_no_text("The record may be in the name of").await?;
    page.tab_to("button", "Sign and send", enter).await?;
    let revenue = page.within("region", "Revenue");
    revenue.wait_for_text("could not be reached. The signed form is kept").await?;
    page.inspect("signing-not-sent").await?;

    // Unlocking sends what is waiting, with no case open.
    bench.go("Cases").await?;
    page.reload().await?;
    sites.restore("revenue");
    bench.unlock().await?;
    desk.wait_for_queue(1).await?;
    desk.page.press("Grant 1 request").await?;
    bench.open_case(EMEKA[0]).await?;
    let link = scan_handout(&bench).await?;
    assert_eq!(link.parse::<HouseholdLink>()?.asked.len(), 1);

    let own = on_phone(&browser, &link).await?;
    own.wait_for_text("Has not replied yet").await?;
    own.tab_to("button", "Withdraw", enter).await?;
    own.within("dialog", "").tab_to("button", "Withdraw", enter).await?;
    own.wait_for_text("Your permission is withdrawn.").await?;
    desk.page.press("Grant them").await?;
    desk.page.within("region", "Withdrawn by households").wait_for_text(EMEKA[0]).await?;

    bench.wait_for_release("Revenue", "Withdrawn").await?;
    bench.screen().await?;
    bench.show_connections().await?;
    bench.tools("Revenue").wait_for_text("no tools").await?;
    bench.wait_for_outcome("Heating", "Indeterminate").await?;
    let ledger = bench.ledger(&browser).await?.to_string();
    assert!(ledger.contains("withdrawn") && !ledger.contains("granted"), "{ledger}");
    Ok(())
}

/// Revenue has an inbox, Health is as it was before there were any, and Housing takes no uploads.
fn unlike_agencies(key: &SigningKey, folder: &Path) -> Result<Sites> {
    let mut project = Project::named("massachusetts")?;
    project.config.agencies[2].publishing = Some(Publishing::Files);
    let (sites, keys) = (Sites::production_of(project)?, folder.join("jwks.json"));
    fs::write(&keys, to_json(&PublishedKeys::of(key)))?;
    for [agency, _] in AGENCIES {
        sites.publish_keys(agency, &keys)?;
    }
    sites.hide_inbox("health");
    Ok(sites)
}

#[tokio::test]
async fn without_an_inbox_requests_go_by_file_or_paper_and_households_are_told_whom_to_call()
-> Result<()> {
    let (key, folder) = (SigningKey::generate(1, &mut rand::rng()), tempfile::tempdir()?);
    let sites = unlike_agencies(&key, folder.path())?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    let (page, office) = (&bench.page, publish_office_key(&bench, &browser, &sites).await?);
    bench.new_case("Wei Flynn", "1971-02-03", &[TWO]).await?;
    page.wait_for_text("Health needs its form on paper. This agency takes only paper").await?;
    sign(&bench, "Wei Flynn", &["Housing"]).await?;
    bench.new_case(EMEKA[0], EMEKA[1], &[TWO]).await?;
    sign(&bench, EMEKA[0], &["Revenue", "Housing"]).await?;

    page.press("Save the file for Housing").await?;
    let file = fs::read(browser.download("housing-").await?)?;
    assert!(!String::from_utf8_lossy(&file).contains("Flynn"));
    let now = Timestamp::from_unix(std::time::UNIX_EPOCH.elapsed()?.as_secs().cast_signed());
    let mut names = Vec::new();
    for request in sealed::from_file(&file)? {
        let opened = request?.verify("housing", &office, now)?.open(&[InboxSecret::of(&key)])?;
        names.push(opened.identity.name);
    }
    names.sort();
    assert_eq!(names, [EMEKA[0], "Wei Flynn"]);
    progress(&bench, "Housing").wait_for_text("Saved in a file").await?;
    let on_paper = bench.request_link("Health").await?;
    assert_eq!(Request::from_code(&on_paper)?.commitment(), None);
    page.press("Mark as signed and sent").await?;
    page.wait_for_text("Marked as signed and sent on").await?;
    page.inspect("signing-three-ways").await?;

    let own = on_phone(&browser, &scan_handout(&bench).await?).await?;
    for (agency, phone) in [("Health", "617-555-0102"), ("Housing", "617-555-0103")] {
        let permission = own.within("region", agency);
        permission.wait_for_text("This page cannot withdraw this permission.").await?;
        permission.find("link", phone).await?;
        assert!(!permission.has("button", "Withdraw").await?);
    }
    own.within("region", "Revenue").wait_for_text("Has not replied yet").await?;
    sites.take_down("revenue");
    own.press("Withdraw all").await?;
    own.within("dialog", "").wait_for_text("Housing This page cannot withdraw").await?;
    own.within("dialog", "").press("Withdraw").await?;
    assert!(!own.wait_for_text("not withdrawn yet").await?.contains("permission is withdrawn"));
    inspect_phone(&own, "household-call").await?;

    bench.tab("Releases").await?;
    let revenue = page.within("region", "Revenue");
    revenue.press("Withdraw here").await?;
    page.press("Withdraw permission").await?;
    revenue.wait_for_text("has not taken the withdrawal").await?;
    revenue.find("button", "Print the notice").await?;
    sites.restore("revenue");
    // The workbench may have tried again by itself, and the button is then gone.
    let retry = "[...document.querySelectorAll('button')].find(it => it.textContent == 'Send again now')?.click()";
    page.eval(retry, &[]).await?;
    revenue.wait_for_text("No notice is needed.").await?;
    own.reload().await?;
    own.within("region", "Revenue").wait_for_text("Your permission is withdrawn.").await?;

    own.goto(&on_paper).await?;
    own.follow("Go to your own page").await?;
    own.press("Kreyòl ayisyen").await?;
    own.wait_for_text("Paj sa a pa ka anile pèmisyon sa a.").await?;
    own.goto(&sites.url("broker", "/#/household/cut-short")).await?;
    own.wait_for_text("This link is not complete.").await?;
    inspect_phone(&own, "household-bad-link").await?;

    bench.go("Settings").await?;
    page.press("Save a backup").await?;
    let backup = browser.download("workbench-backup").await?;
    let replacement = Browser::launch(Engine::Fallback).await?;
    let restored = Workbench::set_up(&replacement, &sites.origin("broker")).await?;
    restored.import(&backup, PASSPHRASE).await?;
    restored.page.within("row", "Revenue").wait_for_text("Its inbox").await.map(drop)
}
