//! Redacting real documents: the time beside `pdftoppm`, the size, the memory, and what is left.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use smoke::{Result, pdf, repository};

use crate::{
    command::{attestry, documents, timed},
    ratio,
    reading::{name, shared, tally, words_of},
};

const ROUNDS: usize = 3;

pub(crate) fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let out = folder.path().join("out.pdf");
    println!(
        "| Pages | Made and verified | `pdftoppm` | Ratio | A page, grey | In colour | Memory | To read it alone |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for pages in [20, 200] {
        let (file, rounds) = (joined(pages, folder.path())?, if pages > 20 { 1 } else { ROUNDS });
        let kilobytes = || Ok::<_, anyhow::Error>(ratio(fs::read(&out)?.len(), pages * 1000));
        attestry(&[&"redact", &file, &"--out", &out])?;
        let in_colour = kilobytes()?;
        let redact = || attestry(&[&"redact", &file, &"--grey", &"--out", &out]);
        let (memory, ours) = (redact()?.megabytes, timed(rounds, redact)?);
        let stem = folder.path().join("page");
        let theirs =
            timed(rounds, || pdf::run("pdftoppm", &[&"-r", &"150", &"-gray", &file, &stem]))?;
        println!(
            "| {pages} | {ours:.2} s | {theirs:.2} s | {:.1} | {:.0} kB | {in_colour:.0} kB | {memory:.0} MB | {:.0} MB |",
            ours / theirs,
            kilobytes()?,
            attestry(&[&"read", &file])?.megabytes
        );
    }

    println!(
        "\n| File, with OCR | Removed values | Found by `pdftotext` | By Tesseract | Kept words | Found |\n|---|--:|--:|--:|--:|--:|"
    );
    for file in documents(&["pdf", "jpg", "png"])? {
        match check(&file, &out) {
            Ok(row) => println!("| {} | {row} |", name(&file)),
            Err(error) => {
                println!("| {} | {} |", name(&file), error.to_string().replace('\n', " "));
            }
        }
    }
    Ok(())
}

/// A PDF of this many pages, of the documents that have text, repeated as often as it takes.
pub(crate) fn joined(pages: usize, folder: &Path) -> Result<PathBuf> {
    let mut files = documents(&["pdf"])?;
    files.retain(|file| pdf::text(file).is_ok_and(|text| !text.is_empty()));
    let (all, file) = (folder.join("all.pdf"), folder.join(format!("{pages}.pdf")));
    let mut arguments: Vec<&dyn AsRef<OsStr>> = vec![&"--warning-exit-0", &"--empty", &"--pages"];
    arguments.extend(files.iter().map(|it| it as &dyn AsRef<OsStr>));
    arguments.extend([&"--" as &dyn AsRef<OsStr>, &all]);
    pdf::run("qpdf", &arguments)?;
    let count: usize = pdf::run("qpdf", &[&"--show-npages", &all])?.trim().parse()?;
    let chosen: Vec<_> = (0..pages).map(|page| (page % count + 1).to_string()).collect();
    pdf::run(
        "qpdf",
        &[&"--warning-exit-0", &"--empty", &"--pages", &all, &chosen.join(","), &"--", &file],
    )?;
    Ok(file)
}

/// Redacts `file`, and counts what other programs find in the result. Only values of six characters
/// or more are looked for, since shorter ones are also ordinary words.
fn check(file: &Path, out: &Path) -> Result<String> {
    let models = repository("target/models");
    attestry(&[&"redact", &file, &"--models", &models, &"--out", &out])?;
    let findings = attestry(&[&"scan", &file, &"--models", &models, &"--json"])?.out;
    let mut removed = Vec::new();
    for line in findings.lines() {
        let finding: serde_json::Value = serde_json::from_str(line)?;
        if finding["type"] != "amount" && finding["type"] != "date" {
            removed.push(finding["text"].as_str().unwrap_or_default().to_owned());
        }
    }
    let mut kept = tally(words_of(&attestry(&[&"read", &file, &"--models", &models])?.out));
    let removed_words = tally(removed.iter().flat_map(|it| words_of(it)));
    kept.retain(|word, _| !removed_words.contains_key(word));

    let pictures = tempfile::tempdir()?;
    pdf::run("pdftoppm", &[&"-r", &"200", &"-gray", &out, &pictures.path().join("page")])?;
    let mut pixels = String::new();
    for picture in fs::read_dir(pictures.path())? {
        pixels.push_str(&pdf::run("tesseract", &[&picture?.path(), &"-"])?);
    }
    let text = pdf::run("pdftotext", &[&out, &"-"])?;
    let spelled = |text: &str| format!(" {} ", words_of(text).collect::<Vec<_>>().join(" "));
    let values = tally(removed.iter().filter(|it| it.len() >= 6).map(|it| spelled(it)));
    let left = |found: &str| {
        let found = spelled(found);
        values.keys().filter(|value| found.contains(*value)).collect::<Vec<_>>()
    };
    let (all, found) = (kept.values().sum::<usize>(), shared(&kept, &tally(words_of(&text))));
    Ok(format!("{} | {:?} | {:?} | {all} | {found}", values.len(), left(&text), left(&pixels)))
}
