//! The caseload: a case's follow-up, the list and the report.

use std::fs;

use anyhow::Context;
use attest::{
    calendar::{Day, Timestamp},
    request::Terms,
};
use casework::{applicant::Applicant, folder::Folder};
use screening::case::Case;
use serde_json::json;
use smoke::{
    Browser, Engine, Page, Result, Sites,
    case_file::CaseFile,
    team::{self, Caseworker},
    thirtyfour::Key,
    workbench::{PASSPHRASE, Workbench},
};

const THREE: (&str, &str) = ("Household size", "3");
const NOTE: &str = "Has an eviction notice <img src=x onerror=alert(1)>";

/// The day that is `days` from today on the page's calendar.
async fn day(page: &Page, days: i32) -> Result<Day> {
    let local = "return Math.floor(Date.now() / 1000) - new Date().getTimezoneOffset() * 60";
    let seconds = page.eval(local, &[]).await?.as_i64().context("the page has no clock")?;
    Ok(Timestamp::from_unix(seconds).plus_days(days).day())
}

async fn typed(page: &Page, label: &str) -> Result<String> {
    Ok(page.find("field", label).await?.prop("value").await?.unwrap_or_default())
}

async fn wait_for_list(page: &Page, names: &[&str]) -> Result<()> {
    let listed = "return [...document.querySelectorAll('[aria-label=Cases] th a bdi')].map((it) => it.textContent)";
    let is_shown = async || Ok((page.eval(listed, &[]).await? == json!(names)).then_some(()));
    page.wait_for(&format!("the list to be {names:?}"), is_shown).await
}

#[tokio::test]
async fn a_lone_caseworker_follows_cases_up_and_sees_nothing_of_owners() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    let page = &bench.page;
    let rosa = bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    bench.tab("Follow-up").await?;
    page.fill("Follow up on", &day(page, -2).await?.to_string()).await?;
    page.fill("Follow up about", "Ask about the letter").await?;
    page.fill("Phone", "555").await?;
    page.within("group", "SNAP").choose("SNAP", "Approved").await?;
    page.press("Save applications").await?;
    page.wait_for_text("The applications are saved.").await?;
    page.press("Save follow-up").await?;
    page.wait_for_text("Type a phone number of at least 7 digits").await?;
    page.fill("New note", NOTE).await?;
    bench.tab("History").await?;
    assert!(!page.wait_for_text("Started the case").await?.contains("Owner"));
    bench.tab("Follow-up").await?;
    assert_eq!(typed(page, "Follow up about").await?, "Ask about the letter");
    page.press("Add note").await?;
    page.within("region", "Notes").within("list", "").wait_for_text(NOTE).await?;
    page.fill("Phone", "(978) 555-0142").await?;
    page.find("field", "Phone").await?.send_keys(Key::Enter).await?;
    assert!(!page.wait_for_text("The follow-up is saved.").await?.contains("Owner"));
    page.inspect("caseload-follow-up").await?;

    bench.new_case("Ana Ruiz", "1/2/1990", &[THREE]).await?;
    bench.fill_new_case("Rosita Munoz", "3/27/1985", &[THREE]).await?;
    page.press("Create case").await?;
    page.press("Create another case").await?;
    page.find("button", "Print the forms").await?;
    bench.go("Cases").await?;
    let due = page.within("region", "Follow-ups due");
    due.wait_for_text("2 days overdue Ask about the letter (978) 555-0142").await?;
    let warning = format!("Possible duplicate of {rosa}");
    page.within("row", "Rosita").wait_for_text(&warning).await?;
    page.press("Filter and sort").await?;
    page.choose("Sort by", "Applicant's name").await?;
    wait_for_list(page, &["Ana Ruiz", "Rosa Muñoz", "Rosita Munoz"]).await?;
    let shown = page.text().await?;
    assert!(!shown.contains("Owner") && !shown.contains("Reassign"), "{shown}");
    page.inspect("caseload-list").await?;
    page.choose("Application stage", "Approved").await?;
    wait_for_list(page, &["Rosa Muñoz"]).await?;
    page.press("Clear the filters").await?;
    page.fill("Search", "9785550142").await?;
    wait_for_list(page, &["Rosa Muñoz"]).await?;

    due.follow("Rosa Muñoz").await?;
    page.press("Mark as done").await?;
    page.wait_for_text("The follow-up is done.").await?;
    page.press("Close case").await?;
    page.press("Close it").await?;
    page.find("button", "Reopen the case").await?;
    bench.go("Cases").await?;
    page.press("Filter and sort").await?;
    page.choose("Status", "Closed").await?;
    wait_for_list(page, &["Rosa Muñoz"]).await?;
    page.within("table", "Cases").wait_for_no_text("Possible duplicate").await?;
    assert!(!page.has("region", "Follow-ups due").await?);
    for (key, value) in page.storage().await? {
        let stored = format!("{key} {}", String::from_utf8_lossy(&value));
        assert!(!stored.contains("eviction") && !stored.contains("555-0142"), "{key}");
    }
    Ok(())
}

#[tokio::test]
async fn the_report_counts_a_screening_and_an_assistant_sees_no_contact_or_note() -> Result<()> {
    const CASE: &str = "open-0098";
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let bench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    let page = &bench.page;
    for agency in ["Revenue", "Health", "Housing"] {
        bench.wait_for_release(agency, "Granted").await?;
    }
    bench.screen().await?;
    bench.wait_for_outcome("SNAP", "Eligible").await?;
    let ledger = bench.ledger(&browser).await?;
    let entries = ledger["entries"].as_array().into_iter().flatten();
    let asked = entries.filter(|entry| entry.pointer("/event/asked").is_some()).count();

    bench.tab("Follow-up").await?;
    page.press("Reveal names").await?;
    page.fill("Follow up on", &day(page, 0).await?.to_string()).await?;
    page.fill("Follow up about", "The eviction").await?;
    page.fill("Phone", "978-555-0142").await?;
    page.within("group", "SNAP").choose("SNAP", "Approved").await?;
    page.press("Save applications").await?;
    page.wait_for_text("The applications are saved.").await?;
    page.press("Save follow-up").await?;
    page.wait_for_text("The follow-up is saved.").await?;
    page.fill("New note", NOTE).await?;
    page.press("Add note").await?;
    page.find("button", "Remove").await?;
    page.press("Hide names").await?;
    let assert_hidden_beside = async |text| -> Result<()> {
        page.wait_for_text(text).await?;
        let markup = page.eval("return document.body.innerHTML", &[]).await?.to_string();
        assert!(!markup.contains("eviction") && !markup.contains("555-0142"), "beside {text}");
        Ok(())
    };
    assert_hidden_beside("This is hidden while assistant access is on").await?;
    bench.tab("History").await?;
    assert_hidden_beside("Note: Hidden").await?;
    bench.go("Cases").await?;
    assert_hidden_beside("Due today").await?;

    bench.go("Report").await?;
    let totals = page.within("region", "Totals");
    totals.wait_for_text(&format!("Households screened 1 Questions asked {asked} ")).await?;
    let chart = page.within("figure", "Outcomes of the screenings").text().await?;
    assert!(chart.contains("1 eligible, 0 indeterminate, 0 ineligible"), "{chart}");
    let snap = page.within("row", "SNAP").text().await?;
    assert!(snap.contains('$') && snap.ends_with("1 1 0"), "{snap}");
    page.inspect("caseload-report").await?;
    page.cdp("Emulation.setEmulatedMedia", json!({ "media": "print" })).await?;
    assert!(page.has("figure", "Median days").await? && !page.has("button", "").await?);
    page.cdp("Emulation.setEmulatedMedia", json!({ "media": "" })).await?;
    page.press("Save as CSV").await?;
    let csv = fs::read_to_string(browser.download("report-").await?)?;
    assert!(csv.contains(&format!(r#""office","","questions_asked","{asked}""#)), "{csv}");
    assert!(!csv.contains(CASE) && !csv.contains("Alvarado"), "{csv}");

    page.press("Last year").await?;
    totals.wait_for_text("Households screened 0").await?;
    page.fill("Last day", "1/1/1999").await?;
    page.press("Show report").await?;
    page.wait_for_text("The last day cannot come before the first.").await.map(drop)
}

/// Cases without an owner, each closed as many days ago as its name says.
async fn closed_cases(sites: &Sites, today: Day) -> Result<CaseFile> {
    let (cases, rules) = (CaseFile::empty(), sites.rules()?);
    let book = rules.book(rules.pack());
    for days in [20, 40] {
        let terms = Terms::for_household(3, book.pack.valid_from);
        let mut case = Case::new(format!("closed-{days}").parse()?, &book, terms)?;
        let closed = today.start().plus_days(-days);
        case.closed = Some(closed);
        let applicant = Applicant::named(&format!("Closed {days}"), "1970-01-01".parse()?);
        cases.store.add(Folder::new(applicant, case, closed)).await?;
    }
    Ok(cases)
}

#[tokio::test]
async fn a_supervisor_covers_for_a_colleague_and_the_office_forgets_old_cases() -> Result<()> {
    let sites = Sites::production()?;
    let dana = Caseworker::alone(&sites).await?;
    dana.start_office(&sites, "Dana").await?;
    let lee = dana.colleague(&sites, "Lee").await?;
    let (supervisor, member) = (dana.page(), lee.page());
    lee.workbench.new_case("Ana Ruiz", "1/2/1990", &[THREE]).await?;
    lee.workbench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    lee.workbench.tab("Follow-up").await?;
    member.wait_for_text("This case belongs to: Lee").await?;
    assert!(!member.has("button", "Reassign").await?);
    member.fill("Follow up on", &day(member, 0).await?.to_string()).await?;
    member.fill("Phone", "978-555-0142").await?;

    dana.workbench.open_case("Rosa Muñoz").await?;
    dana.workbench.tab("Follow-up").await?;
    supervisor.fill("Phone", "617-555-0100").await?;
    supervisor.fill("Email", "rosa@example.org").await?;
    supervisor.press("Save follow-up").await?;
    member.wait_for_text("A colleague has just put “617-555-0100”").await?;
    assert_eq!(typed(member, "Phone").await?, "978-555-0142");
    assert_eq!(typed(member, "Email").await?, "rosa@example.org");
    member.press("Save follow-up").await?;
    supervisor.wait_for_text("Due today").await?;
    assert_eq!(typed(supervisor, "Phone").await?, "978-555-0142");
    supervisor.inspect("caseload-team-follow-up").await?;
    lee.workbench.tab("Details").await?;
    member.wait_for_text("This erases the case for everyone in the team").await?;
    lee.workbench.go("Report").await?;
    member.wait_for_text("The report is for supervisors.").await?;
    lee.workbench.go("Cases").await?;
    member.find("region", "Follow-ups due").await?;

    let file = closed_cases(&sites, day(supervisor, 0).await?).await?.save(PASSPHRASE).await?;
    dana.workbench.import(file.path(), PASSPHRASE).await?;
    supervisor.wait_for_text("2 cases added").await?;
    dana.workbench.go("Cases").await?;
    supervisor.press("Filter and sort").await?;
    supervisor.choose("Owner", "Lee").await?;
    supervisor.wait_for_text("2 cases found").await?;
    assert!(!supervisor.has("region", "Follow-ups due").await?, "that follow-up is Lee's");
    supervisor.press("Reassign cases").await?;
    supervisor.press("Tick all 2 cases").await?;
    supervisor.choose("New owner", "Dana").await?;
    supervisor.inspect("caseload-team-list").await?;
    supervisor.press("Reassign").await?;
    supervisor.wait_for_text("Gave 2 cases to Dana.").await?;
    supervisor.within("region", "Follow-ups due").wait_for_text("Rosa Muñoz").await?;
    member.wait_for_no("region", "Follow-ups due").await?;
    member.within("table", "Cases").within("row", "Ana Ruiz").wait_for_text("Dana").await?;

    let list = member.within("table", "Cases");
    list.wait_for_text("Closed 40").await?;
    team::open(supervisor).await?;
    supervisor.fill("Days to keep a closed case", "30").await?;
    supervisor.press("Save the rules").await?;
    list.wait_for_no_text("Closed 40").await?;
    list.follow("Closed 20").await?;
    lee.workbench.tab("Follow-up").await?;
    member.wait_for_text("Unless it is reopened, it will be erased for everyone on").await?;
    member.press("Take this case").await?;
    member.wait_for_text("This case belongs to: Lee").await.map(drop)
}
