//! Cases in the browser's storage: locked, shared between tabs, failing, and carried elsewhere.

use serde_json::Value;
use smoke::{
    Browser, Engine, Page, Result,
    case_file::CaseFile,
    workbench::{PASSPHRASE, Workbench},
};
use vault::{Lock, Vault};

use crate::office::{Office, THREE, assert_holds, family, pass_time};

/// Runs `body` with `records`, the workbench's object store, and `done`, which awaits a request.
async fn with_records(page: &Page, body: &str) -> Result<Value> {
    let script = format!(
        "const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
         const database = await done(indexedDB.open('attestry-workbench'));
         const records = database.transaction('records', 'readwrite').objectStore('records');
         {body}"
    );
    page.eval(&script, &[]).await
}

/// Has the browser refuse ledger entries after the next `allowed`, and counts questions in `calls`.
async fn fill_the_disk(page: &Page, allowed: u32) -> Result<()> {
    let script = "
        let [allowed] = arguments;
        const [add, execute] = [IDBObjectStore.prototype.add, document.modelContext.executeTool];
        IDBObjectStore.prototype.add = function (value, key) {
            if (key.includes('/ledger/') && allowed-- <= 0) throw new DOMException('', 'QuotaExceededError');
            return add.call(this, value, key);
        };
        window.calls = 0;
        document.modelContext.executeTool = function (...given) { calls++; return execute.apply(this, given); };";
    page.eval(script, &[allowed.into()]).await.map(drop)
}

#[tokio::test]
async fn no_question_is_asked_unless_it_is_stored_and_a_broken_off_screening_resumes() -> Result<()>
{
    let office = Office::demo(Engine::WebMcp).await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    office.open_sample("open-0032").await?;
    page.wait_for_text("28 yes/no answers released").await?;
    fill_the_disk(page, 5).await?;
    bench.screen().await?;
    page.within("alert", "").wait_for_text("no room").await?;
    assert_eq!(
        page.eval("return calls", &[]).await?,
        3,
        "five entries are three questions and two replies"
    );

    page.reload().await?;
    page.wait_for_text("3 asked").await?;
    bench.screen().await?;
    assert_eq!(
        office.outcomes().await?,
        ["Eligible", "Eligible", "Ineligible", "Ineligible", "Ineligible", "Eligible"]
    );
    let asked = office.asked().await?;
    let repeated = (0..asked.len()).filter(|&index| asked[..index].contains(&asked[index]));
    assert_eq!(repeated.collect::<Vec<_>>(), [3], "only the reply that was not stored: {asked:?}");

    with_records(page, "await done(records.delete('case/open-0032/ledger/0000000005'))").await?;
    page.reload().await?;
    page.wait_for_text("has lost an entry, at entry 5").await.map(drop)
}

#[tokio::test]
async fn two_tabs_never_lose_or_fork_a_ledger() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let first = &office.bench;
    office.open_sample("open-0032").await?;
    first.page.wait_for_text("28 yes/no answers released").await?;
    let address = first.page.url().await?;
    let second = Workbench { page: office.browser.open(&address).await? };
    first.page.wait_for_text("open in another tab").await?;
    second.page.wait_for_text("Revenue: Granted").await?;

    // Without the notice that one tab gives another, the store alone must keep them apart.
    let no_locks = "navigator.locks.request = (name, options, hold) => hold({})";
    first.page.eval(no_locks, &[]).await?;
    first.page.press("Use it here").await?;
    first.screen().await?;
    second.screen().await?;
    second.page.within("alert", "").wait_for_text("Another tab changed this first").await?;
    let asked = office.asked().await?;
    second.page.press("Open the case again").await?;
    second.page.wait_for_text(&format!("{} asked", asked.len())).await?;
    assert_eq!(second.ledger(&office.browser).await?, first.ledger(&office.browser).await?);
    Ok(())
}

#[tokio::test]
async fn one_households_answers_never_show_under_anothers_name() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    for case in ["open-0032", "open-0098"] {
        office.open_sample(case).await?;
        office.bench.page.wait_for_text("28 yes/no answers released").await?;
    }
    // Childcare is ineligible for Isaac Keo and eligible for Uma Alvarado.
    let script = "
        const seen = new Set();
        const look = () => {
            const row = [...document.querySelectorAll('tr')].find((it) => it.textContent.startsWith('Childcare'));
            const outcome = row?.cells[1].textContent.match(/^(Ine|E)ligible/)?.[0];
            if (outcome) seen.add(`${document.querySelector('h1').textContent}: ${outcome}`);
        };
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
        const visit = async (id, staying) => {
            location.hash = `/case/${id}/results`;
            for (const start = Date.now(); staying(Date.now() - start);) {
                await new Promise((resolve) => setTimeout(resolve, 10));
                [...document.querySelectorAll('button')].find((it) => it.textContent == 'Screen household')?.click();
            }
        };
        const ids = ['open-0032', 'open-0098'];
        for (let turn = 0; turn < 16; turn++) await visit(ids[turn % 2], (stayed) => stayed <= turn * turn * 2);
        for (const id of ids) await visit(id, () => ![...seen].some((it) => it.includes(id)));
        for (let turn = 0; turn < 8; turn++) await visit(ids[turn % 2], (stayed) => stayed <= turn * 30);
        return [...seen].sort();";
    let seen = office.bench.page.eval(script, &[]).await?;
    assert_eq!(
        seen,
        serde_json::json!(["Isaac Keo open-0032: Ineligible", "Uma Alvarado open-0098: Eligible"])
    );
    Ok(())
}

#[tokio::test]
async fn cases_are_encrypted_and_lock_when_idle() -> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let id = bench.new_case("Zebedee Quill", "3/27/1985", &[THREE]).await?;
    office.grant_all(family).await?;
    bench.screen().await?;
    let dump = "const all = [await done(records.getAllKeys()), await done(records.getAll())];
        return all[0].join() + all[1].map((it) => new TextDecoder().decode(it)).join()";
    let stored = with_records(page, dump).await?.to_string();
    assert_holds(&stored, &[&format!("case/{id}/ledger/")]);
    assert!(
        !["Quill", "quill", "1985-03", "attested", "secret"]
            .iter()
            .any(|plain| stored.contains(plain))
    );

    pass_time(page, 15).await?;
    page.find("heading", "Locked").await?;
    let left = page.eval("return document.documentElement.outerHTML", &[]).await?.to_string();
    assert!(!left.contains("Quill") && !left.contains("<iframe"));
    page.fill("Passphrase", "not the passphrase").await?;
    page.press("Unlock").await?;
    page.wait_for_text("That is not the passphrase.").await?;
    bench.unlock().await?;
    bench.wait_for_outcome("SNAP", "Eligible").await?;

    bench.go("Settings").await?;
    page.fill("New passphrase", "another one altogether").await?;
    page.fill("Type it again", "another one altogether").await?;
    page.press("Change passphrase").await?;
    page.wait_for_text("The passphrase is changed.").await?;
    bench.go("Cases").await?;
    page.press("Lock").await?;
    pass_time(page, 24 * 60).await?;
    page.fill("Passphrase", "another one altogether").await?;
    page.press("Unlock").await?;
    page.find("link", "Zebedee Quill").await?;
    page.wait_for_text("A backup is overdue").await?;
    page.follow("Back up now").await?;
    page.press("Save a backup").await?;
    page.wait_for_text("Saved a backup of 1 case.").await?;
    bench.go("Cases").await?;
    page.wait_for_no_text("A backup is overdue").await
}

#[tokio::test]
async fn a_case_goes_to_a_colleague_and_comes_back_from_a_backup() -> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Ana Ruiz", "1/2/1990", &[THREE]).await?;
    let id = bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    office.grant_all(family).await?;
    bench.screen().await?;
    let ledger = bench.ledger(&office.browser).await?;
    let export = bench.export(&office.browser, "told over the phone").await?;

    let theirs = Browser::launch(Engine::Fallback).await?;
    let colleague = Workbench::set_up(&theirs, &office.sites.origin("broker")).await?;
    colleague.import(&export, PASSPHRASE).await?;
    colleague.page.wait_for_text("That is not the passphrase.").await?;
    colleague.import(&export, "told over the phone").await?;
    colleague.page.wait_for_text("1 case added").await?;
    colleague.open_case("Rosa Muñoz").await?;
    colleague.wait_for_outcome("Heating", "Eligible").await?;
    assert_eq!(colleague.ledger(&theirs).await?, ledger);

    bench.go("Settings").await?;
    page.press("Save a backup").await?;
    let backup = office.browser.download("workbench-backup").await?;
    bench.go("Open case").await?;
    bench.tab("Details").await?;
    page.press("Delete case").await?;
    page.press("Delete for good").await?;
    page.find("link", "Ana Ruiz").await?;
    let keys = with_records(page, "return done(records.getAllKeys())").await?.to_string();
    assert!(!keys.contains(&id), "{keys}");
    bench.import(&backup, PASSPHRASE).await?;
    page.wait_for_text("1 case added, 0 brought up to date, 1 already here.").await?;
    bench.go("Cases").await?;
    page.fill("Search", "munoz ros").await?;
    page.wait_for_text("1 case found").await?;
    assert!(page.has("link", "Rosa Muñoz").await? && !page.has("link", "Ana Ruiz").await?);
    Ok(())
}

#[tokio::test]
async fn a_new_passphrase_shuts_out_an_old_backups_key_and_the_other_tabs() -> Result<()> {
    const NEW: &str = "another one altogether";
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    let other_tab = Workbench::open(&office.browser, &office.sites.origin("broker")).await?;
    other_tab.unlock().await?;
    // An old backup holds this lock, and so the key to every record that the lock's key opens.
    let opened_by = async |vault: &Vault| {
        let records = page.storage().await?.into_iter();
        anyhow::Ok(records.filter(|(key, sealed)| vault.open(key, sealed).is_ok()).count())
    };
    let unlock = async |passphrase| {
        let lock = page.storage().await?.into_iter().find(|(key, _)| key.ends_with("lock"));
        anyhow::Ok(Vault::unlock(serde_json::from_slice::<Lock>(&lock.unwrap().1)?, passphrase)?)
    };
    let old = unlock(PASSPHRASE).await?;
    let records = opened_by(&old).await?;

    bench.go("Settings").await?;
    page.fill("New passphrase", NEW).await?;
    page.fill("Type it again", NEW).await?;
    page.press("Change passphrase").await?;
    page.wait_for_text("The passphrase is changed.").await?;
    other_tab.page.find("heading", "Locked").await?;
    assert_eq!(opened_by(&old).await?, 0);
    assert!(records > 3 && opened_by(&unlock(NEW).await?).await? >= records);

    // The case that was open goes on working.
    bench.go("Open case").await?;
    bench.tab("Releases").await?;
    page.press("Mark all as signed and sent").await?;
    page.wait_for_text("Marked as signed and sent").await?;
    bench.go("Settings").await?;
    page.press("Save a backup").await?;
    let backup = office.browser.download("workbench-backup").await?;
    assert!(CaseFile::open(&backup, PASSPHRASE).await.is_err());
    assert_eq!(CaseFile::open(&backup, NEW).await?.store.ids().await?.len(), 1);
    Ok(())
}

#[tokio::test]
async fn one_unreadable_summary_leaves_the_rest_of_the_list() -> Result<()> {
    let office = Office::real().await?;
    let (bench, page) = (&office.bench, &office.bench.page);
    let id = bench.new_case("Ana Ruiz", "1/2/1990", &[THREE]).await?;
    office.grant_all(family).await?;
    bench.new_case("Rosa Muñoz", "3/27/1985", &[THREE]).await?;
    let spoil = format!(
        "const key = (await done(records.getAllKeys())).find((it) => /^list.*{id}$/.test(it));
         await done(records.put(new Uint8Array([1, 2, 3]), key))"
    );
    with_records(page, &spoil).await?;
    bench.go("Cases").await?;
    page.find("link", "Rosa Muñoz").await?;
    page.within("status", "").follow(&format!("Case {id}")).await?;
    page.find("button", "Screen household").await?;
    bench.open_case("Ana Ruiz").await
}
