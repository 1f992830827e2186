//! Sites made from other data: another trade's pack, and a pack's next version.

use std::fs;

use serde_json::json;
use site::{Project, Starter};
use smoke::{Browser, Engine, Result, Sites, desk::Desk, repository, workbench::Workbench};

/// Calls a tool of the workbench as an assistant in the browser would.
const CALL: &str = "const tools = await document.modelContext.getTools();
    const tool = tools.find((it) => it.name === arguments[0]);
    return JSON.parse(await document.modelContext.executeTool(tool, arguments[1]));";

#[tokio::test]
async fn the_rental_scenario_has_its_own_facade_and_an_assistant_cannot_vary_the_rent() -> Result<()>
{
    let sites = Sites::demo_of("rental", None)?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), "rent-03").await?;
    let page = &workbench.page;
    let checks = "const names = (await document.modelContext.getTools()).map((it) => it.name);
        return names.includes('get_case') && names.filter((it) => it.startsWith('check_'));";
    assert_eq!(page.wait_until(checks).await?, json!(["check_tenancy"]));

    for tool in ["check_tenancy", "set_case_details"] {
        let cheaper = json!({ "monthly_rent": 1400 });
        assert_eq!(page.eval(CALL, &[tool.into(), cheaper]).await?["error"], "bad_arguments");
    }
    workbench.wait_for_release("Employer", "Granted").await?;
    let reply = page.eval(CALL, &["check_tenancy".into(), json!({})]).await?;
    assert_eq!(reply["outcome"], "ineligible", "{reply}");
    page.wait_for_text("Earns at least $4,500 a month").await?;
    page.inspect("rental-results").await?;
    Ok(())
}

#[tokio::test]
async fn an_open_case_keeps_its_version_while_the_sites_upgrade_one_by_one() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let model = Project::named("rental")?;
    let mut starter = Starter::of(&model);
    starter.editable = true;
    for file in starter.files()? {
        site::durable::replace(&folder.path().join(file.name), file.text.as_bytes())?;
    }
    let project = Project::read(folder.path())?;
    let sites = Sites::production_of(project.clone())?;
    let browser = Browser::launch(Engine::Fallback).await?;
    let workbench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    workbench.new_case("Tomás Vieira", "1986-09-30", &[("Monthly rent", "1500")]).await?;
    wait_for_form(&workbench, "Monthly rent $1,500").await?;
    let first_link = workbench.request_link("Employer").await?;

    // The landlord now wants four times the rent, and the registry has not heard.
    let pack = folder.path().join("rules/rental.toml");
    let next =
        fs::read_to_string(&pack)?.replace("2026.1", "2026.2").replace("value = 3,", "value = 4,");
    fs::write(&pack, next.replace("income_at_least(4500)", "income_at_least(6000)"))?;
    sites.deploy("broker", &project)?;
    sites.deploy("employer", &project)?;

    let (desk, _backup) = Desk::set_up(&browser, &sites, "employer").await?;
    desk.load_extract(&repository("shared/scenarios/rental/households/employer.csv")).await?;
    desk.grant_request(&first_link, "E-1002").await?;
    desk.page.wait_for_text("Rental pre-check (2026.1)").await?;

    workbench.page.reload().await?;
    workbench.unlock().await?;
    workbench.wait_for_release("Employer", "Granted").await?;
    workbench.screen().await?;
    workbench.page.wait_for_text("Earns at least $4,500 a month").await?;

    // Until the registry has the new version too, even a new case is made under the old one.
    let first_case = workbench.page.url().await?;
    workbench.new_case("Wren Halloran", "1999-01-22", &[("Monthly rent", "1000")]).await?;
    wait_for_form(&workbench, "at least $3,000 a month").await?;

    sites.deploy("registry", &project)?;
    workbench.page.goto(&first_case).await?;
    workbench.page.reload().await?;
    workbench.unlock().await?;
    workbench.page.wait_for_text("keeps the rules it was made with, 2026.1").await?;
    workbench.page.inspect("rental-earlier-version").await?;
    workbench.page.press("Make fresh requests").await?;
    workbench.page.press("Make new forms").await?;
    wait_for_form(&workbench, "at least $6,000 a month").await
}

/// Waits until the forms, as they would be printed, have `text` on them.
async fn wait_for_form(workbench: &Workbench, text: &str) -> Result<()> {
    let show_as =
        |media| workbench.page.cdp("Emulation.setEmulatedMedia", json!({ "media": media }));
    show_as("print").await?;
    workbench.page.wait_for_text(text).await?;
    show_as("").await.map(drop)
}
