//! How the list and a case open with 200 stored cases, with 2,000 and with 20,000.

use anyhow::{Context, ensure};
use attest::{
    calendar::Day,
    encoding::Hash,
    request::{DEFAULT_DAYS, Terms},
    text::{Language, counted},
    watch::{Memory, ReleaseStatus, Status},
};
use base64ct::{Base64, Encoding};
use casework::{
    applicant::Applicant,
    caseload::{Edits, FollowUp, Input, Note},
    folder::Folder,
    history::Fields,
    intake::Intake,
};
use screening::{
    ledger::{Actor, Event},
    rules::Rulebook,
};
use serde_json::json;
use smoke::{Browser, Engine, Result, Sites, case_file::CaseFile, workbench::Workbench};
use vault::{DEMO_PASSPHRASE, Vault, records::Records};

use crate::median;

const SIZES: [i32; 3] = [200, 2000, 20_000];
const CASES_A_DAY: i64 = 12;
/// The newest cases still await their releases, so the background checks have work to do.
const AWAITED: i32 = 36;
const ROUNDS: usize = 21;
const STEPS: [&str; 3] = ["Show the list, with what is due", "Open a case", "Search every case"];

/// Times each of [`STEPS`] inside the page, from the action to the frame that shows its result.
const MEASURE: &str = "
    const until = (shown) => new Promise((resolve) => {
        const look = () => shown() && (watch.disconnect(), requestAnimationFrame(() => setTimeout(resolve)));
        const watch = new MutationObserver(look);
        watch.observe(document.body, { subtree: true, childList: true, characterData: true });
        look();
    });
    const time = async (act, shown) => { const start = performance.now(); act(); await until(shown); return performance.now() - start; };
    const says = (text) => () => document.querySelector('main').textContent.includes(text);
    const links = () => document.querySelectorAll('table[aria-label=Cases] a');
    await time(() => location.hash = '/verify', says('Or paste a ref'));
    const list = await time(() => location.hash = '/', () => links().length == 25 && says('Follow-ups due')());
    const open = await time(() => links()[arguments[0]].click(), says('Screen household'));
    await time(() => location.hash = '/', () => links().length == 25);
    const box = document.querySelector('[type=search]');
    const type = () => { box.value = 'applicant 199x'; box.dispatchEvent(new InputEvent('input', { bubbles: true })); };
    return [list, open, await time(type, says('1 case found'))];";

/// Writes records that are already encrypted into the workbench's database, in one transaction.
const STORE: &str = "
    const opening = indexedDB.open('attestry-workbench');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const records = opening.result.transaction('records', 'readwrite').objectStore('records');
    for (const [key, value] of arguments[0]) records.put(Uint8Array.fromBase64(value), key);
    await new Promise((resolve, reject) => Object.assign(records.transaction, { oncomplete: resolve, onabort: reject }));
    opening.result.close();";

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::demo()?;
    let mut offices = Vec::new();
    for size in SIZES {
        offices.push(stocked(&sites, size).await?);
    }
    let mut times: [[Vec<f64>; 3]; 3] = Default::default();
    // Taking turns gives each the same share of whatever else the machine is doing.
    for round in 0..ROUNDS {
        for ((_, bench), times) in offices.iter().zip(&mut times) {
            let taken: [f64; 3] =
                serde_json::from_value(bench.page.eval(MEASURE, &[json!(round)]).await?)?;
            times.iter_mut().zip(taken).for_each(|(times, taken)| times.push(taken));
        }
    }
    let medians = times.map(|times| times.map(median));
    println!("| Median of {ROUNDS} | 200 cases | 2,000 | Ratio | 20,000 | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (index, step) in STEPS.iter().enumerate() {
        let [few, some, many] = medians.map(|medians| medians[index]);
        let (first, second) = (some / few, many / some);
        println!(
            "| {step} | {few:.0} ms | {some:.0} ms | {first:.2} | {many:.0} ms | {second:.2} |"
        );
    }
    for (fewer, more) in medians.iter().zip(&medians[1..]) {
        ensure!(
            more[0] <= 2.0 * fewer[0] && more[1] <= 2.0 * fewer[1],
            "ten times the cases took over twice as long"
        );
    }
    Ok(())
}

/// A browser that holds `count` cases, and has then been reloaded.
///
/// The workbench's own store makes the records natively, and they go in under the page's own key.
/// An import would come to the same, with a flush to the disk for every case.
async fn stocked(sites: &Sites, count: i32) -> Result<(Browser, Workbench)> {
    let rules = sites.rules()?;
    let book = rules.book(rules.pack());
    let browser = Browser::launch(Engine::WebMcp).await?;
    let bench = Workbench::open(&browser, &sites.origin("broker")).await?;
    bench.go("Settings").await?;
    let stored = bench.page.storage().await?;
    let (_, lock) = stored.iter().find(|(key, _)| key == "\u{ffff}lock").context("no lock")?;
    let vault = Vault::unlock(serde_json::from_slice(lock)?, DEMO_PASSPHRASE)?;
    // A hundred at a time, so that no wait comes near the harness's patience.
    for first in (0..count).step_by(100) {
        let cases = CaseFile::empty();
        for age in first..first + 100 {
            add_case(&cases, &book, age).await?;
        }
        let mut sealed = Vec::new();
        for prefix in ["case/", "list/", "news/", "due/"] {
            for record in cases.store.records().read_range(prefix, u32::MAX).await? {
                let bytes = vault.seal(&record.key, &record.contents?, &mut rand::rng());
                sealed.push((record.key, Base64::encode_string(&bytes)));
            }
        }
        bench.page.eval(STORE, &[json!(sealed)]).await?;
    }
    bench.page.reload().await?;
    bench.page.find("button", "Save a backup").await?;
    Ok((browser, bench))
}

pub(crate) async fn import(bench: &Workbench, cases: &CaseFile) -> Result<()> {
    let added = counted(cases.store.ids().await?.len(), "case") + " added";
    let file = cases.save(DEMO_PASSPHRASE).await?;
    bench.import(file.path(), DEMO_PASSPHRASE).await?;
    bench.page.wait_for_text(&added).await.map(drop)
}

/// The case with `age` newer ones, in an office that opens `cases_a_day`.
pub(crate) fn new_folder(book: &Rulebook, age: i32, cases_a_day: i64) -> Result<Folder> {
    let born = "1950-01-01".parse::<Day>()?.plus_days(age).context("too many cases")?;
    let intake = Intake {
        applicant: Applicant::named(&format!("Applicant {age}x"), born),
        terms: Terms::for_household(3, book.pack.valid_from),
        programs: book.pack.program_names(),
        language: Language::En,
        days: DEFAULT_DAYS,
    };
    let opened = attestry::now().plus_seconds(-i64::from(age) * 86_400 / cases_a_day);
    Ok(Folder::start(intake, book, opened, &mut rand::rng())?)
}

/// Adds the case with `age` newer ones. Its ledger has a week of status checks.
async fn add_case(cases: &CaseFile, book: &Rulebook, age: i32) -> Result<()> {
    let now = attestry::now();
    let mut folder = new_folder(book, age, CASES_A_DAY)?;
    cases.store.add(folder.clone()).await?;
    let (writer, mut ledger) = cases.store.open(&folder.case.id).await?;
    for agency in folder.case.agencies(book) {
        let mut events = vec![Event::StatusCheck { agency: agency.to_owned() }; 7];
        if age >= AWAITED {
            let declined = Status { state: ReleaseStatus::Declined, memory: Memory::default() };
            events.push(folder.observe(agency, declined, now).context("a reply is news")?);
        }
        for event in events {
            let entry = ledger.draft(now, event);
            folder.note(&entry);
            ledger.commit(entry);
        }
    }
    writer.change_and_log(&|stored| stored.clone_from(&folder), ledger.entries()).await?;
    Ok(writer.set_fields(Actor::Caseworker, follow_up(age, now.day())?).await?)
}

/// Every case has a phone number and a note. One in five has a date, and a quarter of those are
/// overdue, so what is due grows with the office too.
fn follow_up(age: i32, today: Day) -> Result<Fields> {
    let (case, mut edits) = (FollowUp::default(), Edits::default());
    edits.set(Input::Phone, format!("978-555-{:04}", age % 10_000), &case);
    if age % 5 == 0 {
        let days = if age % 20 == 0 { -1 - age % 7 } else { 2 + age % 60 };
        edits.set(Input::Due, today.plus_days(days).context("no such day")?.to_string(), &case);
    }
    let mut fields = edits.fields(&case, today).ok().context("the follow-up is refused")?;
    fields.extend(Note::add("Will bring two pay stubs on Friday.", "Dana", Hash(rand::random()))?);
    Ok(fields)
}
