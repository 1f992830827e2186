//! The papers in each language, and an office's own additions to them.

use std::fs;

use attest::household::HouseholdLink;
use axum::{Router, http::StatusCode};
use site::Project;
use smoke::{
    Browser, Engine, Result, Sites, network::Outage, paper, repository, workbench::Workbench,
};

use crate::office::{Office, THREE, assert_holds};

/// Each language's tag, its button, and how it says that a model translated it.
const LANGUAGES: [(&str, &str, &str); 6] = [
    ("es", "Español", "Traducción automática"),
    ("ht", "Kreyòl ayisyen", "Tradiksyon otomatik"),
    ("pt", "Português", "Tradução automática"),
    ("zh", "中文", "机器翻译"),
    ("vi", "Tiếng Việt", "Bản dịch máy"),
    ("en", "English", "This is a screening"),
];

#[tokio::test]
async fn the_handout_prints_in_each_language_with_links_that_scan() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page, rules) = (&office.bench, &office.bench.page, office.sites.rules()?);
    office.open_sample("open-0032").await?;
    bench.screen().await?;
    bench.tab("Handout").await?;
    let english = page.wait_for_text("What we asked").await?;
    assert_holds(
        &english,
        &["income was over $", "This could change if", "Worth", "exactly 3? Yes"],
    );
    assert!(!english.contains("Model-translated"));
    for (tag, name, mark) in LANGUAGES {
        page.press(name).await?;
        page.within("article", "").wait_for_text(mark).await?;
        assert!(paper::print(page, &format!("handout-{tag}")).await? <= 2, "{tag}");
    }
    page.inspect("workbench-handout-languages").await?;
    let link = |program| rules.guidance()[0].program(program)?.link.clone();
    let mut scanned = paper::as_printed(page, async || paper::scan(page).await).await?;
    assert_eq!(scanned.pop().unwrap().parse::<HouseholdLink>()?.asked.len(), 3);
    assert_eq!(scanned, ["snap", "heating"].into_iter().filter_map(link).collect::<Vec<_>>());
    Ok(())
}

#[tokio::test]
async fn a_form_has_english_alongside_and_the_language_stays_with_the_case() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.fill_new_case("Mirlande Jean", "3/27/1985", &[THREE]).await?;
    page.tick("Kreyòl ayisyen", true).await?;
    page.inspect("workbench-new-case-languages").await?;
    bench.create_case().await?;
    let form = page.within("region", "Health");
    let creole = form.wait_for_text("Mwen pa oblije siyen").await?;
    assert_holds(
        &creole,
        &["27 mas 1985", "I do not have to sign", "Interpreter", "Model-translated"],
    );
    for (tag, name, mark) in &LANGUAGES[..5] {
        page.press(name).await?;
        form.wait_for_text(mark).await?;
        assert_eq!(paper::print(page, &format!("forms-{tag}")).await?, 3, "{tag}");
    }
    page.reload().await?;
    bench.tab("Interview").await?;
    assert_holds(
        &page.wait_for_text("Không biết").await?,
        &["Is anyone in the household enrolled"],
    );
    page.inspect("workbench-interview-vi").await?;

    bench.tab("Details").await?;
    page.tick("Português", true).await?;
    page.press("Save changes").await?;
    page.find("table", "Outcomes").await?;
    bench.tab("Interview").await?;
    page.wait_for_text("Não sei").await.map(drop)
}

#[tokio::test]
async fn a_language_that_does_not_load_prints_nothing_and_can_be_tried_again() -> Result<()> {
    let (sites, browser) = (Sites::production()?, Browser::launch(Engine::WebMcp).await?);
    let site = attestry::host::Host::open(&sites.folder("broker"))?.router();
    let assets = fs::read_dir(sites.folder("broker").join("assets"))?;
    let mut names = assets.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let creole = names.find(|name| name.starts_with("wording-ht-")).unwrap();
    let down = axum::routing::get(async || StatusCode::SERVICE_UNAVAILABLE);
    let faulty = Router::new().route(&format!("/assets/{creole}"), down);
    sites.serve("broker", faulty.fallback_service(site.clone()));

    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    let page = &bench.page;
    bench.new_case("Mirlande Jean", "3/27/1985", &[THREE]).await?;
    page.press("Kreyòl ayisyen").await?;
    page.wait_for_text("The wording in Haitian Creole did not load").await?;
    assert!(!page.has("article", "").await?);
    bench.tab("Handout").await?;
    assert!(!page.find("button", "Print the handout").await?.is_enabled().await?);
    sites.serve("broker", site);
    page.press("Try again").await?;
    page.wait_for_text("Evalyasyon ou").await.map(drop)
}

#[tokio::test]
async fn an_offices_own_form_prints_in_a_language_first_used_while_the_host_is_down() -> Result<()>
{
    let folder = tempfile::tempdir()?;
    let shipped = fs::read_to_string(repository("shared/scenarios/massachusetts/attestry.toml"))?;
    let papers = r#"
        [papers]
        languages = ["en", "es"]
        template_line = false
        clauses = [{ agencies = ["health"], text = { en = "{office} keeps a copy.", es = "{office} guarda una copia." } }]
        identifiers = [{ agency = "health", label = { en = "MassHealth ID", es = "Número de MassHealth" } }]"#;
    fs::write(folder.path().join("attestry.toml"), shipped + papers)?;
    let sites = Sites::production_of(Project::read(folder.path())?)?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    let page = &bench.page;
    bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    page.wait_for_offline_copy().await?;
    assert!(!page.has("button", "Português").await?);
    let in_spanish = async || {
        page.press("Español").await?;
        let health = page.within("region", "Health").wait_for_text("Firma").await?;
        assert_holds(&health, &["Harbor Benefits Help guarda una copia.", "MassHealth ID"]);
        let revenue = page.within("region", "Revenue").wait_for_text("Firma").await?;
        for absent in ["keeps a copy", "MassHealth ID", "Template"] {
            assert!(!revenue.contains(absent), "{revenue}");
        }
        paper::print(page, "forms-office").await.map(drop)
    };
    Outage::ALL[0].during(&sites, "broker", in_spanish).await
}
