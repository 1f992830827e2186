//! Plants distinctive values in the agencies' records, walks an assistant's whole path, and searches
//! all that the caseworker's side ever held.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    sync::{Arc, Mutex},
};

use attest::{
    encoding::from_base64,
    keys::KeySet,
    release::{Contents, Decision, Grant, ReleaseFile},
};
use axum::{
    body::{Body, to_bytes},
    http::header,
    response::IntoResponse,
};
use serde_json::{Value, json};
use smoke::{
    Browser, Engine, Page, Result, Sites, assistant::Assistant, meddling::WIRETAP,
    workbench::Workbench,
};
use vault::{DEMO_PASSPHRASE, Vault};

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
/// The caseworker knows whom they are screening. An assistant still must not.
const APPLICANT: [&str; 2] = ["Ysolde Quillfeather", "1983-04-17"];

fn needles() -> BTreeSet<String> {
    let needles = RECORDS.iter().flat_map(|record| *record).flat_map(|&(column, value)| {
        let distinctive = value.split(';').filter(|part| part.len() >= 8).map(str::to_owned);
        distinctive.chain([format!("\"{column}\":\"{value}\"")])
    });
    needles
        .chain(
            ["37,419", "37419", "918,273", "918273", "Quillfeather", "April 17, 1983"]
                .map(String::from),
        )
        .collect()
}

/// A short number counts only at the start of a word, since it turns up by chance inside hashes.
fn holds(text: &str, needle: &str) -> bool {
    let is_number = needle.bytes().all(|byte| byte.is_ascii_digit());
    let starts_a_word = |at: usize| !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
    text.match_indices(needle).any(|(at, _)| !is_number || starts_a_word(at))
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

/// What each place held, with all that can be decoded or decrypted from it.
#[derive(Default)]
struct Haystack(BTreeMap<&'static str, BTreeSet<Vec<u8>>>);

impl Haystack {
    fn add(&mut self, place: &'static str, bytes: impl Into<Vec<u8>>) {
        let bytes = bytes.into();
        let runs = bytes
            .split(|byte| !byte.is_ascii_alphanumeric() && !b"-_+/".contains(byte))
            .filter(|run| run.len() >= 11);
        let decoded: Vec<_> = runs
            .filter_map(|run| {
                from_base64(&String::from_utf8_lossy(run).replace('+', "-").replace('/', "_"))
            })
            .collect();
        if self.0.entry(place).or_default().insert(bytes) {
            for inner in decoded {
                self.add(place, inner);
            }
        }
    }

    fn add_release(&mut self, sites: &Sites, agency: &str, file: &ReleaseFile) -> Result<()> {
        let (keys, secret) =
            (KeySet::of(sites.signing_key(agency)?), sites.ticket(CASE, agency)?.secret);
        let contents: Contents = file.verify(&file.locator(), &keys)?.open(&secret)?;
        self.add("releases, decrypted", format!("{contents:?}"));
        Ok(())
    }

    async fn add_storage(&mut self, page: &Page) -> Result<()> {
        let mut records: BTreeMap<_, _> = page.storage().await?.into_iter().collect();
        self.add("storage", records.remove("").unwrap());
        let Some(lock) = records.get("\u{ffff}lock") else {
            assert_eq!(records.len(), 0);
            return Ok(());
        };
        let vault = Vault::unlock(serde_json::from_slice(lock)?, DEMO_PASSPHRASE)?;
        for (key, sealed) in records.iter().filter(|(_, sealed)| *sealed != lock) {
            self.add("storage", [key.as_bytes(), &vault.open(key, sealed)?].join(&b' '));
        }
        Ok(())
    }

    /// Each find, as `place: value`.
    fn search(&self) -> BTreeSet<String> {
        let mut finds = BTreeSet::new();
        for (place, pieces) in &self.0 {
            println!("{place}: {} bytes searched", pieces.iter().map(Vec::len).sum::<usize>());
            let text =
                String::from_utf8_lossy(&pieces.iter().flatten().copied().collect::<Vec<_>>())
                    .into_owned();
            let is_the_caseworkers = |needle: &str| {
                ["storage", "traffic"].contains(place)
                    && APPLICANT.iter().any(|own| own.contains(needle))
            };
            finds.extend(
                needles()
                    .iter()
                    .filter(|needle| holds(&text, needle) && !is_the_caseworkers(needle))
                    .map(|needle| format!("{place}: {needle}")),
            );
        }
        finds
    }
}

type Traffic = Arc<Mutex<Vec<(&'static str, Vec<u8>)>>>;

/// Keeps every request and response of every site, uncompressed.
fn record_traffic(sites: &Sites) -> Traffic {
    let traffic = Traffic::default();
    for site in AGENCIES.into_iter().chain(["broker"]) {
        let traffic = traffic.clone();
        sites.intercept(site, move |request, next| {
            let traffic = traffic.clone();
            async move {
                let (mut head, body) = request.into_parts();
                head.headers.remove(header::ACCEPT_ENCODING);
                let (asked, sent) =
                    (format!("{head:?}"), to_bytes(body, usize::MAX).await.unwrap());
                let (head, body) = next
                    .run(axum::extract::Request::from_parts(head, Body::from(sent.clone())))
                    .await
                    .into_parts();
                let body = to_bytes(body, usize::MAX).await.unwrap();
                // The code was built before the records were written.
                let is_code = head
                    .headers
                    .get(header::CONTENT_TYPE)
                    .is_some_and(|kind| kind == "application/wasm");
                let pieces = [
                    asked.into_bytes(),
                    sent.to_vec(),
                    format!("{head:?}").into_bytes(),
                    if is_code { Vec::new() } else { body.to_vec() },
                ];
                traffic.lock().unwrap().extend(pieces.map(|piece| (site, piece)));
                (head, body).into_response()
            }
        });
    }
    traffic
}

async fn scan(plant: impl FnOnce(&Sites) -> Result<()>) -> Result<BTreeSet<String>> {
    let households = write_households()?;
    let (sites, browser) = (
        Sites::demo_of("massachusetts", Some(households.path()))?,
        Browser::launch(Engine::WebMcp).await?,
    );
    plant(&sites)?;
    let (traffic, mut haystack) = (record_traffic(&sites), Haystack::default());
    let workbench = Workbench { page: browser.open("about:blank").await? };
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    page.cdp(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({"source": format!("if (top === self) {{ {WIRETAP} }}")}),
    )
    .await?;
    page.goto(&sites.url("broker", &format!("/#/sample/{CASE}"))).await?;

    let names = assistant.wait_for_tools(13).await?;
    haystack.add("assistant", json!(assistant.tools().await?).to_string());
    let request = assistant.start("request_release", json!({"agency": "health"})).await?;
    page.press("Approve").await?;
    haystack.add("assistant", assistant.finish(request).await?);
    for name in names
        .iter()
        .filter(|name| !name.starts_with("request_"))
        .map(String::as_str)
        .chain(["request_review"])
    {
        let input = if name == "flag_uncertain" {
            json!({"program": "snap", "note": "Unsure."})
        } else {
            json!({})
        };
        let reply: Value = assistant.call(name, input).await?;
        assert_eq!(reply["case_id"], CASE, "{reply}");
        haystack.add("assistant", reply.to_string());
        if name == "screen_household" {
            assert_eq!(reply["outcomes"]["heating"], "eligible");
            haystack.add("assistant", json!(assistant.ledger().await?).to_string());
        }
    }

    let html = "return document.documentElement.outerHTML";
    for tab in
        ["Results", "Releases", "Interview", "Handout", "Ledger", "History", "Assistant", "Details"]
    {
        workbench.tab(tab).await?;
        page.wait_for_no("progressbar", "Loading").await?;
        haystack.add("pages", page.eval(html, &[]).await?.as_str().unwrap());
    }
    workbench.tab("Results").await?;
    haystack.add("messages", page.eval("return [...tap.heard, ...Object.values(tap.pairings).map((it) => JSON.stringify(it.ticket))].join('\\n')", &[]).await?.as_str().unwrap());
    haystack.add_storage(page).await?;
    for agency in AGENCIES {
        let frame = page.frame(&sites.origin(agency)).await?;
        haystack.add("pages", frame.eval(html, &[]).await?.as_str().unwrap());
        haystack.add_storage(&frame).await?;
    }
    for (site, bytes) in std::mem::take(&mut *traffic.lock().unwrap()) {
        if let Ok(file) = ReleaseFile::from_bytes(bytes.clone()) {
            haystack.add_release(&sites, site, &file)?;
        }
        haystack.add("traffic", bytes);
    }
    assert!(
        haystack.0.len() == 6
            && haystack.0.values().all(|pieces| pieces.iter().map(Vec::len).sum::<usize>() > 5000)
    );
    Ok(haystack.search())
}

#[tokio::test]
async fn no_record_value_reaches_the_caseworkers_side() -> Result<()> {
    assert_eq!(scan(|_| Ok(())).await?, BTreeSet::new());
    Ok(())
}

#[tokio::test]
async fn a_value_smuggled_as_base64_inside_an_encrypted_release_is_found() -> Result<()> {
    let finds = scan(|sites| {
        let smuggled =
            format!("note({})", attest::encoding::to_base64(b"Narwhalborough")).parse()?;
        let honest = ["state_resident()", "resident_pays_for_heat()", "resident_with_heat_cost()"]
            .map(|question| (question.parse().unwrap(), true));
        let grant = Grant {
            answers: honest.into(),
            not_on_record: vec![smuggled],
            data_as_of: attestry::now().day(),
        };
        sites.decide(CASE, "housing", &Decision::Granted(grant)).map(drop)
    })
    .await?;
    for place in ["releases, decrypted", "messages", "storage"] {
        assert!(finds.contains(&format!("{place}: Narwhalborough")), "{finds:?}");
    }
    Ok(())
}
