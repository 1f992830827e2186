//! How the list and a case open with 200 stored cases, and with 2,000.

use anyhow::{Context, ensure};
use attest::{
    calendar::Timestamp,
    request::{DEFAULT_DAYS, Terms},
    text::{Language, counted},
    watch::{Memory, ReleaseStatus, Status},
};
use casework::{applicant::Applicant, folder::Folder, intake::Intake};
use screening::{ledger::Event, rules::Rulebook};
use serde_json::json;
use smoke::{Browser, Engine, Result, Sites, case_file::CaseFile, workbench::Workbench};
use vault::DEMO_PASSPHRASE;

use crate::median;

const CASES_A_DAY: i64 = 12;
/// The newest cases still await their releases, so the background checks have work to do.
const AWAITED: i64 = 36;
const ROUNDS: usize = 21;
const STEPS: [&str; 3] = ["Show the list", "Open a case", "Search every case"];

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
    const list = await time(() => location.hash = '/', () => links().length == 25);
    const open = await time(() => links()[arguments[0]].click(), says('Screen household'));
    await time(() => location.hash = '/', () => links().length == 25);
    const box = document.querySelector('[type=search]');
    const type = () => { box.value = 'applicant 199x'; box.dispatchEvent(new InputEvent('input', { bubbles: true })); };
    return [list, open, await time(type, says('1 case found'))];";

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::demo()?;
    let (few, many) = (stocked(&sites, 200).await?, stocked(&sites, 2000).await?);
    let mut times: [[Vec<f64>; 3]; 2] = Default::default();
    // Taking turns gives both the same share of whatever else the machine is doing.
    for round in 0..ROUNDS {
        for ((_, bench), times) in [&few, &many].into_iter().zip(&mut times) {
            let taken: [f64; 3] =
                serde_json::from_value(bench.page.eval(MEASURE, &[json!(round)]).await?)?;
            times.iter_mut().zip(taken).for_each(|(times, taken)| times.push(taken));
        }
    }
    let [few, many] = times.map(|times| times.map(median));
    println!("| Median of {ROUNDS} | 200 cases | 2,000 cases | Ratio |\n|---|--:|--:|--:|");
    for (step, (few, many)) in STEPS.iter().zip(few.into_iter().zip(many)) {
        println!("| {step} | {few:.0} ms | {many:.0} ms | {:.2} |", many / few);
    }
    ensure!(
        many[0] <= 2.0 * few[0] && many[1] <= 2.0 * few[1],
        "ten times the cases took over twice as long"
    );
    Ok(())
}

/// A browser that has imported `count` cases, and has then been reloaded.
async fn stocked(sites: &Sites, count: i64) -> Result<(Browser, Workbench)> {
    let rules = sites.rules()?;
    let book = rules.book(rules.pack());
    let browser = Browser::launch(Engine::WebMcp).await?;
    let bench = Workbench::open(&browser, &sites.origin("broker")).await?;
    bench.go("Settings").await?;
    // A hundred at a time, so that no wait comes near the harness's patience.
    for first in (0..count).step_by(100) {
        let cases = CaseFile::empty();
        for age in first..first + 100 {
            add_case(&cases, &book, age).await?;
        }
        import(&bench, &cases).await?;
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

/// The case with `age` newer ones. Its ledger has a week of status checks.
async fn add_case(cases: &CaseFile, book: &Rulebook, age: i64) -> Result<()> {
    let now = Timestamp::from_unix(std::time::UNIX_EPOCH.elapsed()?.as_secs().cast_signed());
    let intake = Intake {
        applicant: Applicant::named(&format!("Applicant {age}x"), "1985-03-27".parse()?),
        terms: Terms::for_household(3, book.pack.valid_from),
        programs: book.pack.program_names(),
        language: Language::En,
        days: DEFAULT_DAYS,
    };
    let mut folder = Folder::start(
        intake,
        book,
        now.plus_seconds(-age * 86_400 / CASES_A_DAY),
        &mut rand::rng(),
    )?;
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
    Ok(writer.change_and_log(&|stored| stored.clone_from(&folder), ledger.entries()).await?)
}
