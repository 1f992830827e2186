//! What matching a week's requests costs the desk in a real browser, against opening the extract.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use attest::{calendar::Day, sealed};
use serde_json::json;
use smoke::{
    Browser, Engine, Result, Sites,
    desk::{Desk, SendingOffice, invented_name},
};

const ROWS: usize = 1_000_000;
const REQUESTS: usize = 300;
/// One name in this many has an accent, which takes longer to compare.
const ACCENTED: usize = 8;
const PROBE: &str = include_str!("../../js/page/loading.js");
/// Confirms the extract, and gives the milliseconds until the sorted queue has been drawn.
const MATCH: &str = "
    const buttons = [...document.querySelectorAll('button')];
    const start = performance.now();
    buttons.find(button => button.textContent === 'Use this extract').click();
    do await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    while (!document.getElementById('ready'));
    return performance.now() - start;";

pub(crate) async fn run() -> Result<()> {
    let (sites, folder) = (Sites::demo()?, tempfile::tempdir()?);
    let (extract, requests) = (folder.path().join("revenue.csv"), folder.path().join("requests"));
    write_extract(&extract)?;
    let office = SendingOffice::new(&sites, sites.office_key()?.clone()).await?;
    let seal = |number: usize| {
        // Every tenth is for someone whom the extract does not have.
        let (name, born) = person(number * 3331 + if number % 10 == 9 { ROWS } else { 0 })?;
        Ok(office.sign(&name, &born.to_string(), 2)?.sealed)
    };
    fs::write(&requests, sealed::to_file(&(0..REQUESTS).map(seal).collect::<Result<Vec<_>>>()?))?;

    let browser = Browser::launch(Engine::WebMcp).await?;
    let desk = Desk::open(&browser, &sites.url("revenue", "/#/queue")).await?;
    desk.page.upload("File of requests", &requests).await?;
    desk.wait_for_queue(REQUESTS).await?;
    desk.page.cdp("Page.addScriptToEvaluateOnNewDocument", json!({ "source": PROBE })).await?;
    desk.page.reload().await?;
    desk.page.upload("Extract file", &extract).await?;
    let opening = desk.page.wait_until("return window.loading?.milliseconds").await?;
    let opening = opening.as_f64().context("the opening was not timed")?;
    let matching =
        desk.page.eval(MATCH, &[]).await?.as_f64().context("the matching was not timed")?;
    desk.page.find("heading", "Ready to grant (270)").await?;
    println!("| Step | Time |\n|---|--:|");
    println!("| Opening an extract of 1,000,000 rows | {opening:.0} ms |");
    println!("| Matching {REQUESTS} requests to it, and drawing the queue | {matching:.0} ms |");
    ensure!(matching <= opening, "matching takes longer than opening the extract");
    Ok(())
}

/// Births are spread over seventy years.
fn person(number: usize) -> Result<(String, Day)> {
    let name = invented_name(number);
    let name = if number.is_multiple_of(ACCENTED) { name.replace('O', "Ó") } else { name };
    let born =
        Day::new(1935, 1, 1).and_then(|first| first.plus_days((number % 25_567).try_into().ok()?));
    Ok((name, born.context("it is a day")?))
}

fn write_extract(path: &Path) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(
        file,
        "record_id,filer_name,filer_birth_date,tax_year,annual_gross_income,total_assets,\
         filer_weekly_hours,filer_full_time_student,spouse_weekly_hours,spouse_full_time_student"
    )?;
    for number in 0..ROWS {
        let (name, born) = person(number)?;
        writeln!(file, "R-{number:08},{name},{born},2025,{},9000,40,no,,", number % 90_000)?;
    }
    Ok(file.flush()?)
}
