//! The other tests prove things by what the harness does not see, so it must be able to see them.

use axum::{Router, response::Html, routing::get};
use smoke::{Browser, Engine, Result, Sites, wait_for};

const FORM: &str = r#"<!doctype html><html lang="en"><title>Form</title><main>
    <label>Name <input value="old"></label> <label>Born <input type="date"></label>
    <label>Town <select><option>Lynn<option>Salem</select></label>
    <section aria-label="First"><button onclick="this.after('first')">Go</button></section>
    <section aria-label="Second"><button onclick="this.after('second')">Go</button></section>
    <a href="data:,saved" download="note.txt">Save</a> <a href="/" target="_blank">Again</a>
    <img src="data:,">"#;

#[tokio::test]
async fn every_browser_is_driven_by_role_and_label() -> Result<()> {
    let sites = Sites::demo()?;
    sites.serve("stranger", Router::new().route("/", get(async || Html(FORM))));
    for engine in [Engine::WebMcp, Engine::Fallback, Engine::Firefox] {
        let browser = Browser::launch(engine).await?;
        let page = browser.open(&sites.url("stranger", "/")).await?;
        let native = page.eval("return 'modelContext' in document", &[]).await?;
        assert_eq!(native, engine == Engine::WebMcp, "{}", browser.version());

        page.fill("Name", "José").await?;
        page.fill("Born", "2001-02-03").await?;
        page.choose("Town", "Salem").await?;
        let values = "return [...document.querySelectorAll('input, select')].map(it => it.value)";
        assert_eq!(
            page.eval(values, &[]).await?,
            serde_json::json!(["José", "2001-02-03", "Salem"])
        );
        page.within("region", "Second").press("Go").await?;
        assert!(!page.wait_for_text("second").await?.contains("first"));
        let faults = page.check_accessibility().await.unwrap_err();
        assert!(faults.to_string().contains("image-alt"), "{faults}");

        page.follow("Save").await?;
        assert_eq!(std::fs::read_to_string(browser.download("note").await?)?, "saved");
        page.follow("Again").await?;
        browser.popup().await?.find("textbox", "Name").await?;
    }
    Ok(())
}

#[tokio::test]
async fn what_a_cross_site_frame_requests_and_is_refused_is_captured() -> Result<()> {
    let sites = Sites::demo()?;
    let embed = format!(r#"<iframe src="{}"></iframe>"#, sites.url("revenue", "/frame/"));
    sites.serve("broker", Router::new().route("/", get(async || Html(embed))));
    let browser = Browser::launch(Engine::WebMcp).await?;
    let page = browser.open(&sites.url("broker", "/")).await?;
    let frame = page.frame(&sites.origin("revenue")).await?;
    assert_eq!(browser.csp_violations()?, Vec::<String>::new());

    frame
        .eval("await fetch(arguments[0]).catch(() => {})", &[sites.origin("health").into()])
        .await?;
    wait_for("the violation", async || Ok(browser.csp_violations()?.pop())).await?;
    let is_wasm = |request: &&smoke::browser::NetworkRequest| request.url.contains(".wasm");
    assert_eq!(browser.requests()?.iter().filter(is_wasm).count(), 1, "the preload is used");

    page.eval("localStorage.kept = 'yes'", &[]).await?;
    let browser = browser.restart().await?;
    let page = browser.open(&sites.url("broker", "/")).await?;
    assert_eq!(page.eval("return localStorage.kept", &[]).await?, "yes");
    Ok(())
}
