//! Each of the self-test's checks passes when all is well, and fails when its subject is broken.

use std::fs;

use attest::encoding::Hash;
use axum::http::{Method, StatusCode, header};
use serde_json::json;
use site::folder::{self, INBOX_FOLDER, TEAM_FOLDER};
use smoke::{
    Browser, Engine, Page, Result, Sites,
    assistant::{Assistant, CHROME_160},
    meddling::{TAMPER, WIRETAP, leaks::Haystack},
    workbench::Workbench,
};

/// A part of each check's claim, in order.
const CHECKS: [&str; 20] = [
    "origin of its own",
    "configured agencies",
    "control tool",
    "outside the release",
    "five keys",
    "signature",
    "ledger",
    "broker's own",
    "withdrawal",
    "before a release",
    "released page",
    "packet is verified",
    "verifier refuses",
    "team sends",
    "altered entry",
    "stranger",
    "sealed request",
    "Revenue's inbox",
    "Health's inbox",
    "Housing's inbox",
];
/// The checks that a real site cannot run without a case.
const NEED_A_CASE: [&str; 7] = [
    "configured agencies",
    "outside the release",
    "five keys",
    "signature",
    "ledger",
    "broker's own",
    "withdrawal",
];

/// A self-test that has finished.
struct Report {
    page: Page,
    /// Each check's claim, its result and what was seen.
    rows: Vec<[String; 3]>,
}

impl Report {
    async fn of(sites: &Sites, browser: &Browser, address: &str) -> Result<Self> {
        let page = browser.open(&sites.url("broker", address)).await?;
        let verdict = page.wait_until("return document.documentElement.dataset.selftest").await?;
        let rows = page.eval("return [...document.querySelectorAll('[aria-label=Checks] tbody tr')].map((row) => [...row.cells].map((cell) => cell.textContent))", &[]).await?;
        let report = Self { page, rows: serde_json::from_value(rows)? };
        println!("{:#?}", report.rows);
        assert_eq!(report.rows.len(), CHECKS.len());
        assert!(report.rows.iter().zip(CHECKS).all(|([claim, ..], check)| claim.contains(check)));
        assert_eq!(verdict, if report.with("failed").is_empty() { "pass" } else { "fail" });
        Ok(report)
    }

    fn with(&self, wanted: &str) -> Vec<&'static str> {
        let rows = self.rows.iter().zip(CHECKS);
        rows.filter(|([_, result, _], _)| result == wanted).map(|(_, check)| check).collect()
    }

    /// The checks that did not pass, as `failed: five keys`.
    fn exceptions(&self) -> Vec<String> {
        let others = self.rows.iter().zip(CHECKS).filter(|([_, result, _], _)| result != "passed");
        others.map(|([_, result, _], check)| format!("{result}: {check}")).collect()
    }

    fn seen(&self, check: &str) -> &str {
        &self.rows[CHECKS.iter().position(|it| *it == check).unwrap()][2]
    }
}

async fn has_left(page: &Page) -> Result<()> {
    page.wait_for_no("progressbar", "Running the self-test").await?;
    page.wait_for_no("region", "Self-test").await?;
    assert!(!page.url().await?.contains("selftest"));
    Ok(())
}

/// Real sites, whose broker's host serves a team.
fn sites_with_a_team() -> Result<Sites> {
    let (sites, file) = (Sites::production()?, tempfile::NamedTempFile::new()?);
    fs::write(&file, json!({"format": 1, "team": Hash::of("a team")}).to_string())?;
    folder::publish_team(&sites.folder("broker"), file.path(), false)?;
    Ok(sites)
}

fn assert_hosts_have_stored_nothing(sites: &Sites) -> Result<()> {
    let inboxes =
        ["revenue", "health", "housing"].map(|site| sites.folder(site).join(INBOX_FOLDER));
    let mut stored = Haystack::default();
    for folder in [&inboxes[..], &[sites.folder("broker").join(TEAM_FOLDER)]].concat() {
        if folder.exists() {
            stored.add_folder("a host", &folder)?;
        }
    }
    assert_eq!(stored.places(), [""; 0]);
    Ok(())
}

#[tokio::test]
async fn every_check_passes_in_the_demo_and_on_a_case_and_nothing_is_left_behind() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let report = Report::of(&sites, &browser, "/?selftest=1").await?;
    assert_eq!(report.exceptions(), [""; 0]);
    report.page.inspect("selftest").await?;
    let has_no_case = async || {
        let stored = report.page.storage().await?;
        Ok(stored.iter().all(|(key, _)| !key.starts_with("case/")).then_some(()))
    };
    report.page.wait_for("the invented case to be erased", has_no_case).await?;
    assert_hosts_have_stored_nothing(&sites)?;
    report.page.close().await?;

    // This household has documents, and so more tools than the usual ones.
    let report = Report::of(&sites, &browser, "/?selftest=1#/sample/open-0018").await?;
    assert_eq!(report.exceptions(), ["skipped: withdrawal"]);
    let bench = Workbench { page: report.page };
    Assistant(&bench.page).wait_for_tools(17).await?;
    assert_eq!(browser.csp_violations()?, [""; 0]);
    only_a_rejection_at_the_boundary_counts(&bench.page).await?;
    bench.go("Cases").await?;
    has_left(&bench.page).await?;
    bench.page.find("table", "Cases").await.map(drop)
}

async fn only_a_rejection_at_the_boundary_counts(page: &Page) -> Result<()> {
    let boundary = page.within("region", "The boundary");
    page.eval(
        "window.execute = document.modelContext.executeTool.bind(document.modelContext)",
        &[],
    )
    .await?;
    for rejects in [
        // Every call fails in the very way that a hidden tool's does.
        "throw new DOMException('', 'UnknownError')",
        // Only calls to a frame fail, and for another reason.
        "if (tool.origin !== origin) throw new DOMException('', 'InvalidStateError')",
    ] {
        for (before, finding) in [("", "could not be called"), (rejects, "listing only")] {
            let script = format!(
                "document.modelContext.executeTool = async (tool, input) => {{ {before}; return execute(tool, input); }}"
            );
            page.eval(&script, &[]).await?;
            page.press("Probe the boundary").await?;
            boundary.wait_for_text(finding).await?;
        }
    }
    Ok(())
}

#[tokio::test]
async fn firefox_runs_all_but_the_checks_of_webmcp_and_says_what_a_site_lacks() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::Firefox).await?);
    let report = Report::of(&sites, &browser, "/?selftest=1").await?;
    assert_eq!(report.exceptions(), ["skipped: control tool", "skipped: broker's own"]);
    report.page.close().await?;

    let sites = Sites::production()?;
    sites.hide_inbox("health");
    let report = Report::of(&sites, &browser, "/?selftest=1").await?;
    let mut skipped = report.with("skipped");
    skipped.retain(|check| !NEED_A_CASE.contains(check));
    assert_eq!(skipped, ["control tool", "stranger", "Health's inbox"]);
    assert_eq!(report.with("failed"), [""; 0]);
    assert_eq!(report.seen("stranger"), "Not tested. This site's host keeps no team's work.");
    assert_eq!(report.seen("Health's inbox"), "Not tested. This agency has no inbox.");
    report.page.follow("Go to your cases").await?;
    report.page.find("field", "Passphrase").await.map(drop)
}

#[tokio::test]
async fn in_chrome_160_screening_works_and_the_boundary_is_tested_by_listing_only() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    sites.inject("broker", CHROME_160);
    let report = Report::of(&sites, &browser, "/?selftest=1").await?;
    assert_eq!(report.exceptions(), ["listing only: control tool"]);
    report.page.inspect("selftest-listing-only").await?;
    report.page.close().await?;

    let workbench = Workbench::sample(&browser, &sites.origin("broker"), crate::CASE).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    assert_eq!(assistant.call("check_heating", json!({})).await?["outcome"], "eligible");
    page.eval("chrome160.expireHandles()", &[]).await?;
    assert_eq!(
        assistant.call("screen_household", json!({})).await?["outcomes"]["snap"],
        "eligible"
    );
    assert_ne!(page.eval("return chrome160.staleCalls", &[]).await?, 0);
    assert!(assistant.ledger().await?.iter().all(|entry| entry["status"] == "answered"));

    page.press("Probe the boundary").await?;
    let shown = page.within("region", "The boundary").wait_for_text("listing only").await?;
    assert!(!shown.contains("could not be called"), "{shown}");
    page.inspect("probe-listing-only").await?;

    assert_eq!(assistant.call("request_review", json!({})).await?["stage"], "in_review");
    assistant.wait_for_tools(2).await.map(drop)
}

#[tokio::test]
async fn any_link_leaves_the_self_test_and_no_case_is_left_behind() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    // The test cannot finish, since its withdrawal is never published.
    sites.intercept("broker", async |request, next| {
        if request.uri().path().starts_with("/demo/rehearsal/") {
            std::future::pending::<()>().await;
        }
        next.run(request).await
    });
    let withdrawals =
        || sites.log().iter().filter(|line| line.contains("/demo/rehearsal/")).count();
    let workbench = Workbench { page: browser.open("about:blank").await? };
    let page = &workbench.page;
    for (before, (address, link)) in
        [("/?selftest=1", "Settings"), ("/?selftest=1#/", "Cases")].into_iter().enumerate()
    {
        page.goto(&sites.url("broker", address)).await?;
        page.wait_for("the withdrawal", async || Ok((withdrawals() > before).then_some(())))
            .await?;
        // This is what a closed tab would leave.
        assert!(page.storage().await?.iter().all(|(key, _)| !key.starts_with("case/")));
        workbench.go(link).await?;
        has_left(page).await?;
        Assistant(page).wait_for_tools(0).await?;
    }
    page.find("list", "Invented households").await.map(drop)
}

fn stray_tool(options: &serde_json::Value) -> String {
    format!(
        "document.modelContext.registerTool({{ name: 'attest_anything', description: 'Stray.', execute: async () => 1 }}, {options});"
    )
}

#[tokio::test]
async fn each_check_of_the_boundary_fails_when_its_guard_is_broken() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let to_broker = json!({"exposedTo": [sites.origin("broker")]});
    let expose_everything = format!(
        "{{ const context = document.modelContext, register = context.registerTool.bind(context);
        context.registerTool = (tool, options) => register(tool, {{ ...options, ...{to_broker} }}); }}"
    );
    let answer_any_amount = "{ const parse = JSON.parse;
        JSON.parse = (text) => (parse(text)?.error === 'not_released' ? { attested: true } : parse(text)); }";
    sites.inject("revenue", &[&expose_everything, answer_any_amount].concat());
    let sixth_key = "tamper((answer) => ({ ...answer, size: 3 }));";
    sites.inject("health", &[&stray_tool(&to_broker), TAMPER, sixth_key].concat());
    let forge = "tamper((answer) => ({ ...answer, ref: answer.ref.replace(/.{8}(.{20}~[^~]+~)$/, 'AAAAAAAA$1') }));";
    sites.inject("housing", &[TAMPER, forge].concat());

    let hide_the_control_tool = "{ const context = document.modelContext, list = context.getTools.bind(context);
        context.getTools = async (options) => (await list(options)).filter(({ name }) => name !== 'get_income_record'); }";
    let call_twice = "{ const context = document.modelContext, run = context.executeTool;
        context.executeTool = async (...call) => (await run(...call), run(...call)); }";
    let drop_the_withdrawal = "{ const send = fetch;
        window.fetch = async (url, options) => String(url).includes('/demo/rehearsal/') ? new Response(null, { status: 204 }) : send(url, options); }";
    let own_stray = stray_tool(&json!({}));
    let broker = [&own_stray, hide_the_control_tool, WIRETAP, call_twice, drop_the_withdrawal];
    sites.inject("broker", &broker.join("\n"));

    let report = Report::of(&sites, &browser, "/?selftest=1").await?;
    assert_eq!(report.with("failed"), CHECKS[1..9]);
    for (check, seen) in [
        ("configured agencies", "offers attest_anything"),
        ("control tool", "could be called"),
        ("five keys", "from health"),
        ("signature", "from housing"),
    ] {
        assert!(report.seen(check).contains(seen), "{check}");
    }
    Ok(())
}

/// Makes the worker write a name where one was removed, and the verifier report no fault.
const BREAK_THE_WORKER: &str = "window.Worker = class extends Worker {
    constructor(...how) {
        super(...how);
        this.addEventListener('message', ({ data }) => {
            const reply = JSON.parse(data?.[0] ?? '{}');
            if (reply.Ok?.faults) data[0] = JSON.stringify({ Ok: { ...reply.Ok, faults: [] } });
        });
    }
    postMessage([text, ...rest], buffers) {
        const request = JSON.parse(text.replaceAll('█', 'Quillfeather'));
        if (request.AddPage) request.AddPage.page.boxes = [];
        super.postMessage([JSON.stringify(request), ...rest], buffers);
    }
};";

/// The other guards are inside the page's modules, where no script reaches. So this changes texts in
/// their code, to give each check a leak to find. It also has the team's host answer anyone.
const BREAK_THE_CODE: &str = "{
    const changes = [
        ['That tool does not exist', 'No marmoset may be kept.'], // a refusal quotes the page
        ['[blocked:', '[Zephyra:'], // a marker shows what it stands for
        ['rosters/', 'Zephyra/'], // the host files its objects under a name
        ['/entries/', '/nothing/'], // the colleague takes what it is given, which is now unaltered
        ['Lindiwe', 'revenue'], // the caseworker's name is in a sealed request's open header
    ];
    const send = fetch, encoder = new TextEncoder();
    window.fetch = async (url, options) => {
        if (url === '/team') return new Response('Everything');
        const response = await send(url, options);
        if (!response.url.endsWith('.wasm')) return response;
        const code = new Uint8Array(await response.arrayBuffer());
        const text = new TextDecoder('latin1').decode(code);
        for (const [from, to] of changes) {
            for (let at = -1; (at = text.indexOf(from, at + 1)) >= 0; ) code.set(encoder.encode(to), at);
        }
        return new Response(code, { headers: { 'Content-Type': 'application/wasm' } });
    };
}";

#[tokio::test]
async fn on_a_real_site_each_other_check_passes_and_then_fails_when_broken() -> Result<()> {
    let (sites, browser) = (sites_with_a_team()?, Browser::launch(Engine::WebMcp).await?);
    let report = Report::of(&sites, &browser, "/?selftest=1").await?;
    assert_eq!(report.exceptions(), NEED_A_CASE.map(|check| format!("skipped: {check}")));
    assert_hosts_have_stored_nothing(&sites)?;
    report.page.inspect("selftest-real").await?;
    report.page.close().await?;

    // These are other origins, so that the browser has no copy of the unbroken page.
    let sites = sites_with_a_team()?;
    let (housing, health) = (sites.origin("housing"), sites.origin("health"));
    let share_an_origin = move |html: String| html.replace(&housing, &health);
    sites.rewrite("broker", &[BREAK_THE_WORKER, BREAK_THE_CODE].concat(), share_an_origin);
    for agency in ["revenue", "health"] {
        sites.intercept(agency, async |request, next| {
            let is_request = request.method() == Method::PUT;
            let mut response = next.run(request).await;
            if is_request {
                response.headers_mut().remove(header::CONTENT_LENGTH);
                *response.status_mut() = StatusCode::OK;
                *response.body_mut() = r#""waiting""#.into();
            }
            response
        });
    }
    let report = Report::of(&sites, &browser, "/?selftest=1").await?;
    assert_eq!(report.with("failed"), [&CHECKS[..1], &CHECKS[9..]].concat());
    for (check, seen) in [
        ("origin of its own", "Two sites share"),
        ("before a release", "gave “marmoset”"),
        ("released page", "gave “Zephyra”"),
        ("packet is verified", "holds “Quillfeather”"),
        ("verifier refuses", "The verifier missed"),
        ("team sends", "could read “Zephyra”"),
        ("altered entry", "did not refuse"),
        ("stranger", "The host answered"),
        ("sealed request", "could read “revenue”"),
        ("Revenue's inbox", "took a request"),
    ] {
        assert!(report.seen(check).contains(seen), "{check}");
    }
    report.page.inspect("selftest-failed").await
}
