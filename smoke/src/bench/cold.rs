//! From the address of a stored case to its outcomes, with nothing cached, over a slow line.

use casework::{applicant::Applicant, folder::Folder};
use screening::site::Sample;
use serde_json::json;
use smoke::{
    Browser, Engine, Result, Sites,
    case_file::CaseFile,
    workbench::{PASSPHRASE, Workbench},
};

use crate::{
    cases::import,
    line::{Line, PER_BYTE},
    median,
};

const CASE: &str = "open-0098";
const ROUNDS: usize = 5;

/// Unlocks and screens the moment that it can, and notes when it could and when it was done.
const HURRY: &str = "
    const shown = [];
    const press = (name) => [...document.querySelectorAll('button')].find((it) => it.textContent == name);
    window.timed = new Promise((resolve) => new MutationObserver(() => {
        const field = document.querySelector('[type=password]');
        if (field && !shown[0]) {
            shown[0] = performance.now();
            field.value = passphrase;
            field.dispatchEvent(new InputEvent('input', { bubbles: true }));
            setTimeout(() => press('Unlock').click());
        }
        if (press('Screen household') && !shown[1]) {
            shown[1] = performance.now();
            press('Screen household').click();
        }
        const outcomes = document.querySelector('table[aria-label=Outcomes]')?.textContent;
        if (outcomes && !/Indeterminate|Not screened/.test(outcomes)) resolve([...shown, performance.now()]);
    }).observe(document, { subtree: true, childList: true, characterData: true }));";

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::demo()?;
    sites.leave_demo("broker")?;
    let mut columns: [Vec<f64>; 4] = Default::default();
    for _ in 0..ROUNDS {
        let figures = first_visit(&sites).await?;
        columns.iter_mut().zip(figures).for_each(|(column, figure)| column.push(figure));
    }
    let [locked, open, screened, kilobytes] = columns.map(median);
    let floor = kilobytes * 1e3 * PER_BYTE.as_secs_f64();
    println!(
        "| Passphrase asked | Case open | Outcomes | Downloaded | Those bytes alone | Ratio |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    println!(
        "| {locked:.1} s | {open:.1} s | {screened:.1} s | {kilobytes:.0} kB | {floor:.1} s | {:.2} |",
        screened / floor
    );
    Ok(())
}

/// The seconds to each step, and the kilobytes that had come by the last.
async fn first_visit(sites: &Sites) -> Result<[f64; 4]> {
    let line = Line::to(sites.port()).await?;
    let through = format!(
        "--host-resolver-rules=MAP *.localhost 127.0.0.1:{}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        line.port
    );
    let browser = Browser::unwatched(Engine::WebMcp, &[&through]).await?;
    let Sample { case, name, birth_date } = sites.sample(CASE)?;
    let folder = Folder::new(Applicant::named(&name, birth_date), case, attestry::now());
    let workbench = Workbench::set_up(&browser, &sites.origin("broker")).await?;
    workbench.go("Settings").await?;
    let cases = CaseFile::empty();
    cases.store.add(folder).await?;
    import(&workbench, &cases).await?;
    workbench.page.forget_offline_copy().await?;

    let browser = browser.restart().await?;
    let page = browser.open("about:blank").await?;
    page.cdp("Network.clearBrowserCache", json!({})).await?;
    let source = format!("const passphrase = {}; {HURRY}", json!(PASSPHRASE));
    page.cdp("Page.addScriptToEvaluateOnNewDocument", json!({"source": source})).await?;
    let before = line.downloaded();
    page.goto(&sites.url("broker", &format!("/#/case/{CASE}"))).await?;
    let times: [f64; 3] = serde_json::from_value(page.eval("return timed", &[]).await?)?;
    let [locked, open, screened] = times.map(|milliseconds| milliseconds / 1e3);
    Ok([locked, open, screened, crate::ratio(line.downloaded() - before, 1000)])
}
