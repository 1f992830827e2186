//! Every page: accessible, narrow, printable, operable by keyboard, and safe with any name.

use std::fs;

use attest::text::Language;
use casework::phrase::Phrase;
use smoke::{
    Browser, Engine, Result, Sites, paper,
    thirtyfour::Key,
    workbench::{PASSPHRASE, Workbench},
};

use crate::office::{Office, THREE, assert_holds, family};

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
    page.inspect("new-case").await?;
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
        page.inspect(&tab.to_lowercase()).await?;
    }
    let receipt = bench.save_receipt(&office.browser).await?;
    bench.tab("Ledger").await?;
    page.press("Export as CSV").await?;
    let csv = fs::read_to_string(office.browser.download(".csv").await?)?;
    assert!(csv.contains("Annual gross income") && !csv.contains("Nguyễn"), "{csv}");

    bench.go("Cases").await?;
    page.find("link", NAME).await?;
    page.inspect("cases").await?;
    bench.go("Verify").await?;
    page.upload("Receipt file", &receipt).await?;
    page.wait_for_text("Verified").await?;
    page.inspect("verify").await?;
    bench.go("Settings").await?;
    page.find("button", "Save a backup").await?;
    page.inspect("settings").await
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

#[tokio::test]
async fn a_first_sitting_needs_only_the_keyboard() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let (page, enter) = (
        Workbench::open(&browser, &sites.origin("broker")).await?.page,
        Key::Enter.value().to_string(),
    );
    page.find("heading", "Choose a passphrase").await?;
    page.inspect("first-run").await?;
    page.tab_to("field", "Passphrase", PASSPHRASE).await?;
    page.tab_to("field", "Type it again", &format!("{PASSPHRASE}{enter}")).await?;
    page.tab_to("link", "Start a new case", &enter).await?;
    page.tab_to("field", "Full name", "Ana Ruiz").await?;
    page.tab_to("field", "Birth date", "1/2/1990").await?;
    page.tab_to("field", THREE.0, THREE.1).await?;
    page.tab_to("checkbox", "WIC", " ").await?;
    page.tab_to("button", "Create case", &enter).await?;

    page.tab_to("button", "Withdraw here", &enter).await?;
    page.wait_until("return document.activeElement.textContent == 'Cancel'").await?;
    page.check_accessibility().await?;
    page.tab_to("button", "Cancel", &Key::Escape.value().to_string()).await?;
    page.wait_until("return document.activeElement.textContent == 'Withdraw here'").await?;

    page.follow("Interview").await?;
    page.wait_until("return document.activeElement.tagName == 'H1'").await?;
    page.tab_to("button", "Yes", &enter).await?;
    page.wait_for_text("SNAP? Yes").await?;
    page.wait_until("return document.activeElement.textContent == 'Yes'").await?;
    assert!(!page.has("checkbox", "WIC").await?);
    page.press("Lock").await?;
    page.find("heading", "Locked").await?;
    page.inspect("locked").await
}
