//! Every page: accessible, narrow, printable, operable by keyboard, and safe with any name.

use std::fs;

use attest::text::Language;
use casework::phrase::Phrase;
use serde_json::json;
use smoke::{
    Browser, Engine, Page, Result, Sites,
    thirtyfour::Key,
    workbench::{PASSPHRASE, Workbench},
};

use crate::{
    office::{Office, THREE, assert_holds, family},
    paper, pictures,
};

const TABS: [&str; 10] = [
    "Releases",
    "Interview",
    "Documents",
    "Handout",
    "Brief",
    "Packet",
    "Ledger",
    "Assistant",
    "Details",
    "Results",
];
const MARKUP: &str = "<img src=x onerror=alert(1)>";
const NAME: &str = "=1+1 Nguyễn O'Brien <img src=x onerror=alert(1)>";

/// Audits the page as it stands, wide, at 360 pixels and on paper. With `SCREENSHOTS` set in
/// the environment, it also saves a picture.
pub(crate) async fn inspect(page: &Page, name: &str) -> Result<()> {
    let overflow =
        "return document.documentElement.scrollWidth - document.documentElement.clientWidth";
    page.check_accessibility().await?;
    pictures::save(page, name).await?;
    let phone = json!({ "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": false });
    page.cdp("Emulation.setDeviceMetricsOverride", phone).await?;
    assert_eq!(page.eval(overflow, &[]).await?, 0, "{name} is too wide for a phone");
    paper::as_printed(page, async || {
        assert_eq!(page.eval(overflow, &[]).await?, 0, "{name} is too wide for paper");
        assert!(
            !page.has("navigation", "").await? && !page.has("complementary", "").await?,
            "{name} prints its menus"
        );
        Ok(())
    })
    .await?;
    assert_eq!(
        page.eval("return document.images.length", &[]).await?,
        0,
        "a name became markup on {name}"
    );
    Ok(())
}

#[tokio::test]
async fn every_page_is_accessible_and_keeps_any_name_as_text() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench
        .fill_new_case(NAME, "yesterday", &[("Address", MARKUP), ("Other surnames", MARKUP)])
        .await?;
    page.press("Create case").await?;
    assert_holds(
        &page.wait_for_text("Type a real date").await?,
        &["Type a whole number from 1 to 99."],
    );
    page.wait_until("return document.activeElement.labels?.[0].textContent == 'Birth date'")
        .await?;
    inspect(page, "new-case").await?;
    page.fill("Birth date", "3/27/1985").await?;
    page.fill(THREE.0, THREE.1).await?;
    bench.create_case().await?;
    office.grant_all(family).await?;
    bench.screen().await?;
    page.press("Probe the boundary").await?;
    for tab in TABS {
        bench.tab(tab).await?;
        page.find("heading", NAME).await?;
        page.eval("document.querySelectorAll('details').forEach((it) => it.open = it.closest('.program, th') == null)", &[]).await?;
        inspect(page, &tab.to_lowercase()).await?;
    }
    let receipt = bench.save_receipt(&office.browser).await?;
    bench.tab("Ledger").await?;
    page.press("Export as CSV").await?;
    let csv = fs::read_to_string(office.browser.download(".csv").await?)?;
    assert!(csv.contains("Annual gross income") && !csv.contains("Nguyễn"), "{csv}");

    bench.go("Cases").await?;
    page.find("link", NAME).await?;
    inspect(page, "cases").await?;
    bench.go("Verify").await?;
    page.upload("Receipt file", &receipt).await?;
    page.wait_for_text("Verified").await?;
    inspect(page, "verify").await?;
    bench.go("Settings").await?;
    page.find("button", "Save a backup").await?;
    inspect(page, "settings").await
}

#[tokio::test]
async fn the_spanish_interview_and_handout_have_no_english_left_in_them() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page, rules) = (&office.bench, &office.bench.page, office.sites.rules()?);
    office.open_sample("open-0264").await?;
    bench.screen().await?;
    let programs =
        rules.pack().programs.iter().flat_map(|it| [&it.title, &it.gives, &it.apply, &it.bring]);
    let phrases =
        Phrase::ALL.iter().filter_map(|phrase| phrase.get(Language::En).split('{').next());
    let english: Vec<_> = programs
        .map(|text| text.en.as_str())
        .chain(phrases)
        .chain([" the ", "household"])
        .filter(|text| text.len() > 3)
        .collect();
    bench.tab("Interview").await?;
    page.press("Español").await?;
    for tab in ["Interview", "Handout"] {
        bench.tab(tab).await?;
        let spanish = page
            .wait_until(
                "return document.querySelector('div[lang=es], article[lang=es]')?.innerText",
            )
            .await?
            .to_string();
        let left: Vec<_> = english
            .iter()
            .filter(|text| spanish.replace("See the results", "").contains(**text))
            .collect();
        assert!(spanish.len() > 200 && left.is_empty(), "{left:?} in {spanish}");
    }
    page.check_accessibility().await?;
    assert!(paper::print(page, "handout-undecided").await? <= 2);
    Ok(())
}

/// Presses Tab until the focus is on the control called `name`, and then `keys`.
async fn tab_to(page: &Page, role: &str, name: &str, keys: &str) -> Result<()> {
    let (target, driver) = (page.find(role, name).await?, page.driver().await?);
    for _ in 0..60 {
        if driver.active_element().await? == target {
            return Ok(driver.action_chain().send_keys(keys).perform().await?);
        }
        driver.action_chain().send_keys(Key::Tab).perform().await?;
    }
    anyhow::bail!("the keyboard does not reach the {role} {name:?}")
}

#[tokio::test]
async fn a_first_sitting_needs_only_the_keyboard() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let (page, enter) = (
        Workbench::open(&browser, &sites.origin("broker")).await?.page,
        Key::Enter.value().to_string(),
    );
    page.find("heading", "Choose a passphrase").await?;
    inspect(&page, "first-run").await?;
    tab_to(&page, "field", "Passphrase", PASSPHRASE).await?;
    tab_to(&page, "field", "Type it again", &format!("{PASSPHRASE}{enter}")).await?;
    tab_to(&page, "link", "Start a new case", &enter).await?;
    tab_to(&page, "field", "Full name", "Ana Ruiz").await?;
    tab_to(&page, "field", "Birth date", "1/2/1990").await?;
    tab_to(&page, "field", THREE.0, THREE.1).await?;
    tab_to(&page, "checkbox", "WIC", " ").await?;
    tab_to(&page, "button", "Create case", &enter).await?;

    tab_to(&page, "button", "Withdraw here", &enter).await?;
    page.wait_until("return document.activeElement.textContent == 'Cancel'").await?;
    page.check_accessibility().await?;
    tab_to(&page, "button", "Cancel", &Key::Escape.value().to_string()).await?;
    page.wait_until("return document.activeElement.textContent == 'Withdraw here'").await?;

    page.follow("Interview").await?;
    page.wait_until("return document.activeElement.tagName == 'H1'").await?;
    tab_to(&page, "button", "Yes", &enter).await?;
    page.wait_for_text("SNAP? Yes").await?;
    page.wait_until("return document.activeElement.textContent == 'Yes'").await?;
    assert!(!page.has("checkbox", "WIC").await?);
    page.press("Lock").await?;
    page.find("heading", "Locked").await?;
    inspect(&page, "locked").await
}
