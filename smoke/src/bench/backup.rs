//! How much memory the workbench needs to restore and to save a backup with 1 GB of blobs.

use std::time::{Duration, Instant};

use anyhow::ensure;
use attest::{calendar::Timestamp, encoding::Hash, request::Terms};
use casework::{applicant::Applicant, folder::Folder};
use rand::Rng;
use screening::case::Case;
use smoke::{
    Browser, Engine, Result, Sites,
    case_file::CaseFile,
    soak::WASM_BYTES,
    workbench::{PASSPHRASE, Workbench},
};

use crate::ratio;

/// The first is larger than the memory allowed, so it cannot have been held whole.
const BLOB_MEGABYTES: [usize; 9] = [400, 200, 100, 100, 50, 50, 50, 25, 25];
const MOST_WASM_BYTES: usize = 200_000_000;
const PATIENCE: Duration = Duration::from_mins(15);

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::production()?;
    let (cases, blobs) = cases_with_blobs(&sites).await?;
    let first = cases.save(PASSPHRASE).await?;
    drop(cases);

    println!("| 1 GB of blobs | Time | Wasm memory |\n|---|--:|--:|");
    let browser = Browser::unwatched(Engine::WebMcp, &[]).await?;
    let bench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    bench.import(first.path(), PASSPHRASE).await?;
    measure(&bench, "Restore", "9 cases added").await?;
    bench.page.press("Save a backup").await?;
    measure(&bench, "Save", "Saved a backup of 9 cases").await?;
    let backup = browser.download("workbench-backup").await?;

    let other_browser = Browser::unwatched(Engine::WebMcp, &[]).await?;
    let other = Workbench::set_up(&other_browser, &sites.origin("broker")).await?;
    other.import(&backup, PASSPHRASE).await?;
    measure(&other, "Restore what was saved", "9 cases added").await?;
    other.page.fill("New passphrase", "another one altogether").await?;
    other.page.fill("Type it again", "another one altogether").await?;
    other.page.press("Change passphrase").await?;
    measure(&other, "Change the passphrase", "The passphrase is changed").await?;

    // Importing checks each blob against its hash.
    let saved = CaseFile::open(&backup, PASSPHRASE).await?;
    for (case, hash) in blobs {
        saved.store.read_blob(&case.id, hash, &mut |_| Ok(())).await?;
    }
    Ok(())
}

async fn cases_with_blobs(sites: &Sites) -> Result<(CaseFile, Vec<(Case, Hash)>)> {
    let (cases, rules, mut blobs) = (CaseFile::empty(), sites.rules()?, Vec::new());
    let book = rules.book(rules.pack());
    for (number, megabytes) in BLOB_MEGABYTES.into_iter().enumerate() {
        let terms = Terms::for_household(3, book.pack.valid_from);
        let case = Case::new(format!("blobs-{number}").parse()?, &book, terms)?;
        let applicant = Applicant::named("Rosa Example", "1985-03-27".parse()?);
        cases.store.add(Folder::new(applicant, case.clone(), Timestamp::from_unix(0))).await?;
        let mut bytes = vec![0; megabytes * 1_000_000];
        rand::rng().fill_bytes(&mut bytes);
        let hash = cases.store.open(&case.id).await?.0.add_blob(&bytes[..]).await?;
        blobs.push((case, hash));
    }
    Ok((cases, blobs))
}

/// Waits for the page to say `done`. Wasm memory never shrinks, so its size then is the peak so far.
async fn measure(bench: &Workbench, step: &str, done: &str) -> Result<()> {
    let start = Instant::now();
    while let Err(error) = bench.page.wait_for_text(done).await {
        ensure!(start.elapsed() < PATIENCE, error);
    }
    let seconds = start.elapsed().as_secs();
    ensure!(!bench.page.text().await?.contains("not imported"), "{step} left something out");
    let bytes: usize = serde_json::from_value(bench.page.eval(WASM_BYTES, &[]).await?)?;
    println!("| {step} | {seconds} s | {:.0} MB |", ratio(bytes, 1_000_000));
    ensure!(bytes < MOST_WASM_BYTES, "that is over 200 MB");
    Ok(())
}
