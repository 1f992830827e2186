//! From an installed command and an empty folder to a withdrawal, across four HTTPS origins, and
//! through the demonstration's story.

use serde_json::json;
use smoke::{
    Browser, Engine, Result, desk::Desk, free_port, repository, story, workbench::Workbench,
};

use crate::{
    install::Office,
    nginx::{self, CLERK, origin},
};

const SITES: [&str; 4] = ["broker", "revenue", "health", "housing"];
/// Each agency's id, its title, and its record of Emeka Santos.
const AGENCIES: [[&str; 3]; 3] = [
    ["health", "Health", "HH00DD471"],
    ["housing", "Housing", "0017-L-160"],
    ["revenue", "Revenue", "R-22422857"],
];

#[tokio::test]
async fn sites_built_by_the_command_installed_from_git_work_behind_nginx() -> Result<()> {
    let office = Office::installed()?;
    let port = build(&office)?;
    let servers =
        SITES.map(|site| (site, format!("root dist/{site}; include dist/{site}/nginx.conf;")));
    let _nginx = nginx::start(&office, port, &servers).await?;
    walk(&office, port, Some(CLERK)).await?;

    let client = attestry::client::loopback().danger_accept_invalid_certs(true).build()?;
    let unused = format!("/releases/{}", "0".repeat(64));
    for (method, path, size, status) in [
        ("GET", "/nginx.conf", 0, 404),
        ("GET", "/frame/index.html", 0, 404),
        ("PUT", "/.well-known/jwks.json", 10, 405),
        ("PUT", "/releases/other", 10, 404),
        ("PUT", &unused, attest::release::SIZE + 1, 413),
        ("DELETE", &unused, 0, 405),
    ] {
        let request = client.request(method.parse()?, origin("revenue", port) + path);
        let response =
            request.basic_auth(CLERK[0], Some(CLERK[1])).body(vec![0; size]).send().await?;
        assert_eq!(response.status(), status, "{method} {path}");
    }
    Ok(())
}

#[tokio::test]
async fn sites_built_by_the_archives_command_work_behind_its_host() -> Result<()> {
    let office = Office::unpacked()?;
    let port = build(&office)?;
    let (mut hosts, mut servers) = (Vec::new(), Vec::new());
    for site in SITES {
        let (host, address) = office.serve(&format!("host dist/{site} --port 0"))?;
        hosts.push(host);
        servers.push((site, format!("location / {{ proxy_pass {address}; }}")));
    }
    let _tls = nginx::start(&office, port, &servers).await?;
    walk(&office, port, None).await
}

#[tokio::test]
async fn the_command_installed_from_git_tells_the_story() -> Result<()> {
    let office = Office::installed()?;
    let (_demo, address) = office.serve("demo --port 0")?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    let page = story::follow(&browser, &address).await?.page;

    // A colleague has a database of their own, and gets the ratification through the host.
    page.within("group", "Work as").press("Lee Okafor").await?;
    let pressed = "document.querySelector('[aria-pressed=true]')?.textContent";
    page.wait_until(&format!("return {pressed} == 'Lee Okafor'")).await?;
    page.wait_for_text("Ratified by Dana Whitlock").await?;
    assert_eq!(browser.csp_violations()?, [""; 0]);
    Ok(())
}

#[tokio::test]
async fn the_archives_command_tells_the_story() -> Result<()> {
    let office = Office::unpacked()?;
    let (_demo, address) = office.serve("demo --port 0")?;
    let browser = Browser::launch(Engine::WebMcp).await?;

    // This visitor has met the colleagues before the story needs them.
    let page = browser.open(&address).await?;
    page.follow("work in an office").await?;
    page.press("Add colleagues and a review").await?;
    page.within("region", "Proposal 1").wait_for_text("Needs 2 more seconds").await?;
    page.close().await?;
    story::follow(&browser, &address).await.map(drop)
}

/// Gives the port that the sites were built for.
fn build(office: &Office) -> Result<u16> {
    let port = free_port()?;
    let origins = SITES.map(|site| format!("--origin {site}={}", origin(site, port)));
    office.run(&format!("init {}", origins.join(" ")))?;
    office.run("build")?;
    Ok(port)
}

async fn walk(office: &Office, port: u16, password: Option<[&str; 2]>) -> Result<()> {
    let caseworker = Browser::launch(Engine::WebMcp).await?;
    let clerks = Browser::launch(Engine::Fallback).await?;
    let workbench = Workbench::set_up(&caseworker, &origin("broker", port)).await?;
    workbench.new_case("Emeka Santos", "1982-05-17", &[("Household size", "2")]).await?;

    let mut desks = Vec::new();
    for [agency, title, record] in AGENCIES {
        let (desk, _backup) = Desk::first_run(&clerks, &origin(agency, port)).await?;
        office.publish_keys(agency, &desk.save_keys(&clerks).await?)?;
        desk.check_keys().await?;
        if let Some(password) = password {
            sign_in(&desk, password).await?;
        }
        desk.load_extract(&repository(&format!("shared/households/{agency}.csv"))).await?;
        desk.grant_request(&workbench.request_link(title).await?, record).await?;
        desks.push(desk);
    }
    assert_eq!(office.run("doctor")?.matches("): ok\n").count(), 4);

    // New code goes out under a live site.
    office.run("build")?;
    workbench.wait_for_release("Revenue", "Granted").await?;
    workbench.screen().await?;
    workbench.wait_for_outcome("Heating", "Eligible").await?;
    let receipt = workbench.save_receipt(&caseworker).await?;
    let verified = crate::install::output(office.command("verify").arg(receipt))?;
    assert!(verified.contains("snap: eligible"), "{verified}");

    desks[2].withdraw().await?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    workbench.wait_for_outcome("Heating", "Indeterminate").await?;

    let selftest = caseworker.open(&(origin("broker", port) + "/?selftest=1")).await?;
    let verdict = selftest.wait_until("return document.documentElement.dataset.selftest").await?;
    assert_eq!(verdict, "pass", "{}", selftest.text().await?);

    let ours = SITES.map(|site| origin(site, port));
    for browser in [&caseworker, &clerks] {
        assert_eq!(browser.csp_violations()?, Vec::<String>::new());
        for request in browser.requests()?.iter().filter(|it| it.url.starts_with("http")) {
            let asked = reqwest::Url::parse(&request.url)?.origin().ascii_serialization();
            assert!(ours.contains(&asked), "{}", request.url);
        }
    }
    Ok(())
}

/// Stands in for typing at the browser's password prompt, which a headless one does not show.
async fn sign_in(desk: &Desk, [name, password]: [&str; 2]) -> Result<()> {
    let script = "const request = new XMLHttpRequest();
        request.open('POST', '/releases/' + '0'.repeat(64), false, ...arguments);
        request.send();";
    desk.page.eval(script, &[json!(name), json!(password)]).await.map(drop)
}
