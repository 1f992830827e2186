//! Reading a folder of real documents, beside Poppler, pdf.js and Tesseract.

use std::{collections::BTreeMap, fs, path::Path};

use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use serde_json::json;
use site::pages::{READER, Role};
use smoke::{Browser, Engine, Result, Sites, node, pdf, repository};

use crate::{
    command::{attestry, documents, timed},
    median, ratio,
};

const ROUNDS: usize = 5;

pub(crate) async fn run() -> Result<()> {
    let files = documents(&["pdf"])?;
    println!(
        "| File | Words of `pdftotext` | Found | `attestry read` | `pdftotext` |\n|---|--:|--:|--:|--:|"
    );
    let (mut words, mut times) = ([0; 2], [0.0; 2]);
    for file in &files {
        let poppler = || pdf::run("pdftotext", &[file, &"-"]);
        let read = || attestry(&[&"read", file]);
        let wanted = tally(words_of(&poppler()?));
        let (all, found) =
            (wanted.values().sum::<usize>(), shared(&wanted, &tally(words_of(&read()?.out))));
        let (ours, theirs) = (timed(ROUNDS, read)? * 1e3, timed(ROUNDS, poppler)? * 1e3);
        println!("| {} | {all} | {found} | {ours:.0} ms | {theirs:.0} ms |", name(file));
        words = [words[0] + found, words[1] + all];
        times = [times[0] + ours, times[1] + theirs];
    }
    println!(
        "\n{:.2}% of {} words, in {:.0} ms to {:.0} ms: {:.2} times.\n",
        100.0 * ratio(words[0], words[1]),
        words[1],
        times[0],
        times[1],
        times[0] / times[1]
    );
    in_the_browser(&files).await?;
    amounts(&files)
}

/// Each reader's worker is running before its time starts, and has never seen the file.
async fn in_the_browser(files: &[std::path::PathBuf]) -> Result<()> {
    let mut served: Vec<_> = READER.0.iter().map(|it| (it.path(), it.bytes.to_vec())).collect();
    for script in ["pdf.min.mjs", "pdf.worker.min.mjs"] {
        let file = node::package_file(&format!("pdfjs-dist/build/{script}"))?;
        served.push((format!("/{script}"), fs::read(file)?));
    }
    for (index, file) in files.iter().enumerate() {
        served.push((format!("/{index}.pdf"), fs::read(file)?));
    }
    let page =
        Router::new().route("/", get(async || axum::response::Html("<title>Reading</title>")));
    let router = served.into_iter().fold(page, |router, (path, bytes)| {
        let kind = if path.contains(".wasm") { "application/wasm" } else { "text/javascript" };
        router.route(&path, get(async move || ([(CONTENT_TYPE, kind)], bytes)))
    });
    let (sites, browser) = (Sites::demo()?, Browser::unwatched(Engine::WebMcp, &[]).await?);
    sites.serve("reading", router);
    let page = browser.open(&sites.url("reading", "/")).await?;
    let worker = READER.0.iter().find(|it| it.role == Role::Entry).map(site::pages::Asset::path);
    let script =
        concat!(include_str!("../../js/page/read-pdf.js"), "return timeReaders(...arguments);");
    let mut totals = [0.0; 2];
    for index in 0..files.len() {
        let mut rounds = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            let times = page.eval(script, &[json!(worker), json!(format!("/{index}.pdf"))]).await?;
            for (all, time) in rounds.iter_mut().zip(serde_json::from_value::<[f64; 2]>(times)?) {
                all.push(time);
            }
        }
        let [ours, theirs] = rounds.map(median);
        totals = [totals[0] + ours, totals[1] + theirs];
    }
    let [ours, theirs] = totals;
    println!(
        "In the browser: {ours:.0} ms to pdf.js's {theirs:.0} ms: {:.2} times.\n",
        ours / theirs
    );
    Ok(())
}

/// A drawn PDF has a known text, so its amounts are checked. A photo has none, so its are counted.
fn amounts(pdfs: &[std::path::PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let read = |picture: &Path| -> Result<_> {
        let ours = attestry(&[&"read", &picture, &"--models", &repository("target/models")])?.out;
        let modes =
            ["3", "6", "11"].map(|mode| pdf::run("tesseract", &[&picture, &"-", &"--psm", &mode]));
        let theirs = modes.into_iter().map(|text| Ok(tally(amounts_of(&text?))));
        Ok((tally(amounts_of(&ours)), theirs.collect::<Result<Vec<_>>>()?))
    };
    println!(
        "| Picture | Amounts in its PDF | Attestry | Tesseract's best | Both |\n|---|--:|--:|--:|--:|"
    );
    for file in pdfs {
        let truth = tally(amounts_of(&pdf::run("pdftotext", &[&"-l", &"1", file, &"-"])?));
        if !truth.is_empty() {
            let stem = folder.path().join("page");
            pdf::run("pdftoppm", &[&"-r", &"100", &"-jpeg", &"-singlefile", file, &stem])?;
            let (ours, theirs) = read(&stem.with_extension("jpg"))?;
            let best = theirs.iter().map(|it| shared(&truth, it)).max().unwrap_or(0);
            let all: usize = truth.values().sum();
            println!("| {}, drawn | {all} | {} | {best} | |", name(file), shared(&truth, &ours));
        }
    }
    for file in documents(&["jpg", "png"])? {
        let (ours, theirs) = read(&file)?;
        let count = |it: &BTreeMap<_, usize>| it.values().sum::<usize>();
        let best = theirs.into_iter().max_by_key(count).unwrap_or_default();
        println!(
            "| {} | | {} | {} | {} |",
            name(&file),
            count(&ours),
            count(&best),
            shared(&ours, &best)
        );
    }
    Ok(())
}

pub(crate) fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Each run of letters and digits, in lower case.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_lowercase)
}

/// The digits of each number that has two decimals.
fn amounts_of(text: &str) -> impl Iterator<Item = String> {
    let numbers = text.split(|it: char| !it.is_ascii_digit() && it != '.' && it != ',');
    let has_cents = |it: &&str| it.rfind(['.', ',']).is_some_and(|at| at > 0 && it.len() - at == 3);
    numbers
        .map(|it| it.trim_matches(['.', ',']))
        .filter(has_cents)
        .map(|it| it.replace(['.', ','], ""))
}

pub(crate) fn tally(items: impl Iterator<Item = String>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// How many of `wanted`, with their repeats, are in `found`.
pub(crate) fn shared(wanted: &BTreeMap<String, usize>, found: &BTreeMap<String, usize>) -> usize {
    wanted.iter().map(|(item, count)| found.get(item).map_or(0, |it| *it.min(count))).sum()
}
