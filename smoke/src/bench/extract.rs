//! What large extracts cost the desk in a real browser, and how soon it refuses one past its limits.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::ensure;
use issuer::extract::{MOST_BYTES, MOST_ROWS};
use rust_xlsxwriter::Workbook;
use serde::Deserialize;
use smoke::{Browser, Engine, Result, Sites, desk::Desk};

const PROBE: &str = include_str!("../../js/page/loading.js");
/// Each size is opened this many times, and the quickest counts.
const RUNS: usize = 3;
const MOST_GROWTH: f64 = 12.0;
/// What gathering rows may cost, against a file of as many rows with one to a record.
const MOST_FOR_GATHERING: f64 = 2.0;

#[derive(Deserialize)]
struct Measured {
    milliseconds: f64,
    /// The longest that the page went without running a timer.
    longest_stall: f64,
    progress_steps: u32,
    /// What the page's wasm memories grew by. They never shrink, so this is the peak.
    bytes: f64,
    outcome: String,
}

pub(crate) async fn run() -> Result<()> {
    let (sites, folder) = (Sites::demo()?, tempfile::tempdir()?);
    let (browser, folder) = (Browser::launch(Engine::WebMcp).await?, folder.path());
    println!(
        "| Extract | Time | Longest stall | Progress steps | Memory | Outcome |\n|---|--:|--:|--:|--:|---|"
    );
    let scenario = smoke::repository("shared/scenarios/north-carolina");
    let gathering = Sites::demo_of(&scenario.to_string_lossy(), None)?;
    let open_at = async |desk: String, name: &str, file: PathBuf, runs: usize| {
        let mut all = Vec::new();
        for _ in 0..runs {
            all.push(measure(&browser, &desk, &file).await?);
        }
        std::fs::remove_file(file)?;
        all.sort_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds));
        let Measured { milliseconds, longest_stall, progress_steps, bytes, outcome } = &all[0];
        println!(
            "| {name} | {milliseconds:.0} ms | {longest_stall:.0} ms | {progress_steps} | {:.0} MB | {outcome} |",
            bytes / 1e6
        );
        Ok::<_, anyhow::Error>(all.swap_remove(0))
    };
    let open = async |name: &str, file: PathBuf, runs: usize| {
        open_at(sites.origin("revenue"), name, file, runs).await
    };
    let small = open("100,000 rows", csv(folder, 100_000)?, RUNS).await?;
    let large = open("1,000,000 rows", csv(folder, 1_000_000)?, RUNS).await?;
    let mut gathered = Vec::new();
    for (agency, export, ids) in [("wages", "wages", 1), ("social", "persons", 2)] {
        let file = export_csv(folder, export, ids, 1_000_000)?;
        let name = format!("1,000,000 rows of {export}, gathered");
        gathered.push((export, open_at(gathering.origin(agency), &name, file, RUNS).await?));
    }
    let most = open("The most rows", csv(folder, MOST_ROWS)?, 1).await?;
    let sheet = open("100,000 rows, XLSX", workbook(folder, 100_000)?, 1).await?;
    let refused = [
        open("One row too many", csv(folder, MOST_ROWS + 1)?, 1).await?,
        open("One byte too many", oversized(folder)?, 1).await?,
        open("A workbook that inflates a thousandfold", inflating(folder)?, 1).await?,
    ];
    let (time, memory) = (large.milliseconds / small.milliseconds, large.bytes / small.bytes);
    println!(
        "\nTen times the rows cost {time:.1} times the time and {memory:.1} times the memory."
    );
    ensure!(time <= MOST_GROWTH && memory <= MOST_GROWTH, "that is more than {MOST_GROWTH} times");
    for (export, opened) in &gathered {
        let (time, memory) = (opened.milliseconds / large.milliseconds, opened.bytes / large.bytes);
        println!(
            "Gathering {export} costs {time:.2} times the time and {memory:.2} times the memory."
        );
        ensure!(
            time.max(memory) <= MOST_FOR_GATHERING,
            "that is more than {MOST_FOR_GATHERING} times"
        );
    }
    for opened in [small, large, most, sheet].into_iter().chain(gathered.into_iter().map(|it| it.1))
    {
        ensure!(
            opened.outcome.ends_with("rows") && opened.progress_steps > 1,
            "{}",
            opened.outcome
        );
    }
    ensure!(
        refused.iter().all(|it| !it.outcome.ends_with("rows")),
        "a file past the limits opened"
    );
    Ok(())
}

async fn measure(browser: &Browser, origin: &str, file: &Path) -> Result<Measured> {
    let Desk { page } = Desk::open(browser, "about:blank").await?;
    page.cdp("Page.addScriptToEvaluateOnNewDocument", serde_json::json!({ "source": PROBE }))
        .await?;
    page.goto(&format!("{origin}/#/extract")).await?;
    page.upload("Extract file", file).await?;
    let measured = page.wait_until("return window.loading").await?;
    page.close().await?;
    Ok(serde_json::from_value(measured)?)
}

/// The sample extract's header, then its rows over and over under new IDs.
fn lines(rows: usize) -> Result<impl Iterator<Item = String>> {
    let sample = std::fs::read_to_string(smoke::repository("shared/households/revenue.csv"))?;
    let header = sample.lines().next().unwrap_or_default().to_owned();
    let rests: Vec<_> = sample
        .lines()
        .skip(1)
        .filter_map(|line| Some(line.split_once(',')?.1.to_owned()))
        .collect();
    Ok([header]
        .into_iter()
        .chain((0..rows).map(move |id| format!("R-{id:08},{}", rests[id % rests.len()]))))
}

fn csv(folder: &Path, rows: usize) -> Result<PathBuf> {
    let path = folder.join("extract.csv");
    let mut file = BufWriter::new(File::create(&path)?);
    lines(rows)?.try_for_each(|line| writeln!(file, "{line}"))?;
    file.flush()?;
    Ok(path)
}

/// A sample export's rows over and over, with new IDs in its first `ids` columns. Each row's copies
/// stand together, so that the rows of a record are far apart.
fn export_csv(folder: &Path, export: &str, ids: usize, rows: usize) -> Result<PathBuf> {
    let sample =
        std::fs::read_to_string(smoke::repository(&format!("shared/exports/{export}.csv")))?;
    let lines: Vec<_> = sample.lines().collect();
    let (path, copies) = (folder.join("extract.csv"), rows.div_ceil(lines.len() - 1));
    let mut file = BufWriter::new(File::create(&path)?);
    writeln!(file, "{}", lines[0])?;
    for row in 0..rows {
        let suffix = format!("-{:05},", row % copies);
        writeln!(file, "{}", lines[1 + row / copies].replacen(',', &suffix, ids))?;
    }
    file.flush()?;
    Ok(path)
}

fn workbook(folder: &Path, rows: usize) -> Result<PathBuf> {
    let (path, mut workbook) = (folder.join("extract.xlsx"), Workbook::new());
    let sheet = workbook.add_worksheet();
    for (row, line) in (0..).zip(lines(rows)?) {
        for (column, cell) in (0..).zip(line.split(',')) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number)?,
                Err(_) => sheet.write(row, column, cell)?,
            };
        }
    }
    workbook.save(&path)?;
    Ok(path)
}

fn oversized(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("extract.csv");
    File::create(&path)?.set_len(MOST_BYTES + 1)?;
    Ok(path)
}

fn inflating(folder: &Path) -> Result<PathBuf> {
    let path = folder.join("extract.xlsx");
    let mut archive = zip::ZipWriter::new(File::create(&path)?);
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default())?;
    let spaces = vec![b' '; 1 << 20];
    (0..500).try_for_each(|_| archive.write_all(&spaces))?;
    archive.finish()?;
    Ok(path)
}
