//! One walk with distinctive values planted in the agencies' records, a document, a signed form and
//! a team. All that crossed a boundary on the way is then searched for them.

use std::fs;

use attest::{
    encoding::to_base64,
    keys::KeySet,
    release::{Decision, Grant, ReleaseFile},
};
use serde_json::{Value, json};
use site::folder::{INBOX_FOLDER, TEAM_FOLDER};
use smoke::{
    Browser, Engine, Result, Sites,
    assistant::Assistant,
    meddling::leaks::{Exchange, Haystack},
    pdf, team,
    workbench::Workbench,
};
use vault::DEMO_PASSPHRASE;

const CASE: &str = "planted";
const AGENCIES: [&str; 3] = ["revenue", "health", "housing"];

/// Each column with its value. Flags, choices and small counts cannot be made distinctive, so
/// their column's name is searched for with the value, and `lookalikes` covers them in full.
const RECORDS: [&[(&str, &str)]; 3] = [
    &[
        ("record_id", "R-QUOKKA71"),
        ("filer_name", "Ysolde Quillfeather"),
        ("filer_birth_date", "1983-04-17"),
        ("tax_year", "2025"),
        ("annual_gross_income", "37419.63"),
        ("total_assets", "918273.64"),
        ("filer_weekly_hours", "37.421953"),
        ("filer_full_time_student", "no"),
        ("spouse_weekly_hours", "23.860417"),
        ("spouse_full_time_student", "yes"),
    ],
    &[
        ("record_id", "HHWOMBAT52"),
        ("head_family_name", "Thistlewood"),
        ("head_given_name", "Bartholomea"),
        ("head_birth_date", "1984-06-23"),
        ("household_size", "3"),
        ("member_birth_dates", "1984-06-23;1979-11-05;2023-08-14"),
        ("pregnant_member", "1"),
        ("expected_births", "1"),
        ("disabled_members", "2"),
        ("ineligible_status_members", "STATUSPANGOLIN"),
        ("medicaid_members", "3"),
        ("ssi_members", "2"),
        ("snap_enrolled", "no"),
        ("tanf_enrolled", "no"),
    ],
    &[
        ("record_id", "7731-AXOLOTL"),
        ("occupant_name", "Peregrine Marchbanks"),
        ("occupant_birth_date", "1977-02-09"),
        ("street", "88 Zephyrine Way"),
        ("town", "Narwhalborough"),
        ("state", "MA"),
        ("housing_status", "renter"),
        ("monthly_rent", "1862.4795"),
        ("heat_payment", "direct"),
    ],
];
/// The caseworker knows whom they are screening, and the demo's host hands over the sample case.
const APPLICANT: [&str; 3] = ["Ysolde", "Quillfeather", "1983-04-17"];

/// Only its first page is released to the assistant. Both go into the packet.
const LEASE: [&str; 2] = [
    "Residential lease\nTenant: Ysolde Quillfeather\nSSN: 219-09-9999\nPhone: 508-555-0199\n\
     No marmoset may be kept.",
    "Landlord: Cornelius Abernathy\nEmail: burrows@example.org\nThe veranda is shared.\nA xylocarpous tree grows there.",
];
const LEASE_NAME: &str = "capybara.pdf";
const RELEASED_WORD: &str = "marmoset";
const UNRELEASED_WORD: &str = "veranda";
/// Another household, which signs on screen.
const SIGNER: [&str; 3] = ["Odalys Brightwater", "1991-07-29", "41 Larkspur Lane"];
const SUPERVISOR: &str = "Lindiwe Okonjoh";
/// What may be only inside the encryption of the caseworker's own storage.
const PRIVATE: [&str; 12] = [
    "219-09-9999",
    "555-0199",
    "Cornelius",
    "Abernathy",
    "burrows",
    "capybara",
    "Odalys",
    "Brightwater",
    "1991-07-29",
    "Larkspur",
    "Lindiwe",
    "Okonjoh",
];

/// The control. It is leaked on purpose to every place, in one encoding or another.
const CANARY: &str = "Xylocarpous";
const DECRYPTED: &str = "storage, decrypted";
const PLACES: [&str; 12] = [
    "agencies' hosts",
    "assistant",
    "console",
    "frame messages",
    "packet",
    "pages",
    "releases, decrypted",
    "requests",
    "responses",
    "storage",
    DECRYPTED,
    "team's host",
];

/// Keeps all that passes between the workbench and its frames, both ways and on both transports.
const TAP_FRAMES: &str = "{
    window.messages = [];
    addEventListener('message', ({ data, ports: [port] }) => {
        messages.push(data);
        port?.addEventListener('message', ({ data }) => messages.push(data));
    });
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (text) { messages.push(text); post.call(this, text); };
    const context = document.modelContext, execute = context.executeTool.bind(context);
    context.executeTool = async (tool, input, options) => {
        const output = await execute(tool, input, options);
        if (tool.origin !== origin) messages.push(JSON.stringify(input), output);
        return output;
    };
}";

fn record_values() -> Vec<String> {
    let mut values =
        Vec::from(["37,419", "37419", "918,273", "918273", "April 17, 1983"].map(String::from));
    for (column, value) in RECORDS.concat() {
        let parts = value.split([';', ' ']);
        let distinctive = parts.filter(|part| part.len() >= 8 && !APPLICANT.contains(part));
        values.extend(distinctive.map(str::to_owned));
        values.push(format!("\"{column}\":\"{value}\""));
    }
    values
}

fn write_households() -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    for (agency, record) in AGENCIES.into_iter().zip(RECORDS) {
        let (columns, values): (Vec<_>, Vec<_>) = record.iter().copied().unzip();
        fs::write(
            folder.path().join(format!("{agency}.csv")),
            format!("{}\n{}\n", columns.join(","), values.join(",")),
        )?;
    }
    let ids = RECORDS.map(|record| record[0].1).join(",");
    let cases = format!(
        "case_id,screening_date,declared_household_size,revenue_record_id,health_record_id,housing_record_id\n{CASE},2026-12-25,3,{ids}\n"
    );
    fs::write(folder.path().join("cases.csv"), cases)?;
    Ok(folder)
}

struct Walk<'a> {
    sites: &'a Sites,
    browser: &'a Browser,
    bench: Workbench,
    seen: Haystack,
}

impl Walk<'_> {
    fn assistant(&self) -> Assistant<'_> {
        Assistant(&self.bench.page)
    }

    async fn call(&mut self, tool: &str, input: Value) -> Result<Value> {
        self.call_pressing(tool, input, &[]).await
    }

    /// The caseworker presses `buttons` while the call waits. It must succeed.
    async fn call_pressing(&mut self, tool: &str, input: Value, buttons: &[&str]) -> Result<Value> {
        let call = self.assistant().start(tool, input).await?;
        for button in buttons {
            self.bench.page.within("dialog", "").press(button).await?;
        }
        let reply = self.assistant().reply(call).await?;
        assert_eq!(reply["case_id"], CASE, "{tool}: {reply}");
        self.seen.add("assistant", reply.to_string());
        self.seen.add("assistant", json!(self.assistant().tools().await?).to_string());
        Ok(reply)
    }

    async fn screen(&mut self) -> Result<()> {
        let names = self.assistant().wait_for_tools(13).await?;
        for name in names.iter().filter(|it| !it.starts_with("request_") && *it != "flag_uncertain")
        {
            self.call(name, json!({})).await?;
        }
        assert_eq!(self.call("check_heating", json!({})).await?["outcome"], "eligible");
        self.seen.add("assistant", json!(self.assistant().ledger().await?).to_string());
        let note = to_base64(format!("A {CANARY}").as_bytes());
        self.call("flag_uncertain", json!({"program": "snap", "note": note})).await?;
        self.call_pressing("request_release", json!({"agency": "health"}), &["Approve"]).await?;
        Ok(())
    }

    async fn read_a_document(&mut self) -> Result<()> {
        self.bench.tab("Documents").await?;
        self.bench.pick_document(LEASE_NAME, &specimens::pdf(&LEASE)).await?;
        self.call("list_documents", json!({})).await?;
        let found = self.call("locate_evidence", json!({"query": "lease"})).await?;
        assert_eq!(found["hits"][0]["page"], 1);
        assert_eq!(self.seen.find(&[RELEASED_WORD]), []);

        let request = json!({"document": "doc-1", "page": 1, "reason": "To read it."});
        self.call_pressing("request_disclosure", request, &["Release this page"]).await?;
        self.call("read_snippet", json!({"document": "doc-1", "page": 1})).await.map(drop)
    }

    async fn make_a_packet(&mut self) -> Result<()> {
        self.bench.tab("Packet").await?;
        self.bench.page.tick("An auditor", true).await?;
        self.bench.page.press("Start a packet").await?;
        for tool in ["scan_documents", "list_findings", "plan_redaction"] {
            self.call(tool, json!({})).await?;
        }
        self.call_pressing("apply_redaction", json!({}), &["Apply the plan"]).await?;
        assert_eq!(self.call("verify_redaction", json!({})).await?["passed"], true);
        Ok(())
    }

    /// What an assistant could read on the screen, while names are masked.
    async fn look_at_the_pages(&mut self) -> Result<()> {
        let (page, html) = (&self.bench.page, "return document.documentElement.outerHTML");
        let tabs =
            "Releases Interview Handout Documents Packet Ledger History Assistant Details Results";
        for tab in tabs.split(' ') {
            self.bench.tab(tab).await?;
            page.wait_for_no("progressbar", "Loading").await?;
            self.seen.add("pages", page.eval(html, &[]).await?.as_str().unwrap());
        }
        for agency in AGENCIES {
            let frame = page.frame(&self.sites.origin(agency)).await?;
            self.seen.add("pages", frame.eval(html, &[]).await?.as_str().unwrap());
        }
        Ok(())
    }

    async fn export_the_packet(&mut self) -> Result<()> {
        self.call_pressing("export_packet", json!({}), &["Reveal names", "Export it"]).await?;
        let file = self.browser.download("packet-").await?;
        self.seen.add("packet", fs::read(&file)?);
        self.seen.add("packet", pdf::text(&file)?);
        let receipt = format!("--show-attachment=receipt-{CASE}.json");
        self.seen.add("packet", pdf::run("qpdf", &[&receipt, &file])?);
        self.call("get_disclosure_ledger", json!({})).await?;
        self.call("request_review", json!({})).await.map(drop)
    }

    async fn sign_and_share(&self) -> Result<()> {
        let (page, [name, born, address]) = (&self.bench.page, SIGNER);
        self.bench.new_case(name, born, &[("Household size", "2"), ("Address", address)]).await?;
        page.press("Sign on screen").await?;
        page.tick("You may ask Revenue", true).await?;
        page.tick("Type my name", true).await?;
        page.fill("Full name", name).await?;
        page.press("Sign and send").await?;
        page.within("region", "Revenue").within("list", "Progress").wait_for_text("Sent ").await?;

        team::start(page, SUPERVISOR).await?;
        team::wait_for_delivery(page).await
    }

    /// Leaks the canary by each way that no step of the walk has.
    async fn leak_the_canary(&self) -> Result<()> {
        let script = "const bytes = [...arguments[0]].map((letter) => letter.charCodeAt(0));
            localStorage.canary = bytes.map((byte) => byte.toString(16)).join('');
            console.log(bytes.join(', '));
            await fetch('/canary');
            await fetch('/canary', { method: 'POST', body: new Uint16Array(bytes) });";
        self.bench.page.eval(script, &[json!(CANARY)]).await?;
        for (site, folder) in [("broker", TEAM_FOLDER), ("revenue", INBOX_FOLDER)] {
            let folder = self.sites.folder(site).join(folder);
            assert_ne!(fs::read_dir(&folder)?.count(), 0, "{site}'s host has stored nothing");
            fs::write(folder.join("canary"), to_base64(to_base64(CANARY.as_bytes()).as_bytes()))?;
        }
        Ok(())
    }

    async fn collect(&mut self, traffic: Vec<Exchange>) -> Result<()> {
        let (page, sites, seen) = (&self.bench.page, self.sites, &mut self.seen);
        let messages = page.eval("return messages.join('\\n')", &[]).await?;
        seen.add("frame messages", messages.as_str().unwrap());
        seen.add("console", format!("{:?}", self.browser.console()?));
        seen.add_storage(page, DEMO_PASSPHRASE).await?;
        seen.add_folder("team's host", &sites.folder("broker"))?;
        for agency in AGENCIES {
            seen.add_storage(&page.frame(&sites.origin(agency)).await?, DEMO_PASSPHRASE).await?;
            seen.add_folder("agencies' hosts", &sites.folder(agency))?;
        }
        // The browser's own list also has any request that reached none of our hosts.
        seen.add("requests", format!("{:?}", self.browser.requests()?));
        for Exchange { site, request, response_head, response_body } in traffic {
            seen.add("requests", request);
            seen.add("responses", response_head);
            seen.add("responses", &response_body);
            if let Ok(file) = ReleaseFile::from_bytes(response_body) {
                let keys = KeySet::of(sites.signing_key(site)?);
                let secret = sites.ticket(CASE, site)?.secret;
                let contents = file.verify(&file.locator(), &keys)?.open(&secret)?;
                seen.add("releases, decrypted", format!("{contents:?}"));
            }
        }
        Ok(())
    }
}

/// Has Housing grant a release that carries the canary, as base64 inside its encryption.
fn smuggle_the_canary(sites: &Sites) -> Result<()> {
    let honest = ["state_resident()", "resident_pays_for_heat()", "resident_with_heat_cost()"];
    let grant = Grant {
        answers: honest.map(|question| (question.parse().unwrap(), true)).into(),
        not_on_record: vec![format!("note({})", to_base64(CANARY.as_bytes())).parse()?],
        data_as_of: attestry::now().day(),
    };
    sites.decide(CASE, "housing", &Decision::Granted(grant)).map(drop)
}

#[tokio::test]
async fn no_planted_value_crosses_a_boundary_and_a_planted_leak_is_found_at_each() -> Result<()> {
    let households = write_households()?;
    let sites = Sites::demo_of("massachusetts", Some(households.path()))?;
    let browser = Browser::launch(Engine::WebMcp).await?;
    smuggle_the_canary(&sites)?;
    sites.replace_file("broker", "/canary", CANARY.to_uppercase());
    let traffic = sites.record_traffic(&["broker", "revenue", "health", "housing"]);
    let page = browser.open("about:blank").await?;
    let source = format!("if (top === self) {TAP_FRAMES}");
    page.cdp("Page.addScriptToEvaluateOnNewDocument", json!({"source": source})).await?;
    page.goto(&sites.url("broker", &format!("/#/sample/{CASE}"))).await?;

    let bench = Workbench { page };
    let mut walk = Walk { sites: &sites, browser: &browser, bench, seen: Haystack::default() };
    walk.screen().await?;
    walk.read_a_document().await?;
    walk.make_a_packet().await?;
    walk.look_at_the_pages().await?;
    walk.export_the_packet().await?;
    walk.sign_and_share().await?;
    walk.leak_the_canary().await?;
    walk.collect(traffic()).await?;

    let records = record_values();
    let mut needles: Vec<_> = records.iter().map(String::as_str).collect();
    needles.extend([&APPLICANT[..], &PRIVATE, &[RELEASED_WORD, UNRELEASED_WORD, CANARY]].concat());
    let found = walk.seen.find(&needles);
    let places_of = |needle: &str| -> Vec<_> {
        found.iter().filter(|(_, it)| *it == needle).map(|(place, _)| *place).collect()
    };
    for value in &records {
        assert_eq!(places_of(value), [""; 0], "{value}");
    }
    for value in APPLICANT {
        assert_eq!(places_of(value), ["responses", DECRYPTED], "{value}");
    }
    for value in PRIVATE {
        assert_eq!(places_of(value), [DECRYPTED], "{value}");
    }
    assert_eq!(places_of(UNRELEASED_WORD), ["packet", DECRYPTED]);
    // The Assistant page logs each reply.
    assert_eq!(places_of(RELEASED_WORD), ["assistant", "packet", "pages", DECRYPTED]);
    assert_eq!(places_of(CANARY), PLACES);
    assert_eq!(walk.seen.places(), PLACES);
    Ok(())
}
