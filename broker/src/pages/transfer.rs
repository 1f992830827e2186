//! Cases leaving and entering this browser, always as encrypted files.

use std::error::Error;

use attest::{request::CaseId, text::counted};
use casework::archive::{Archive, Arrival, KIND};
use ui::{
    AskPassphrase, FilePicker, Notice, Progress, Tone,
    files::{self, File},
    next_paint, use_task,
    vault::{Cost, DEMO_PASSPHRASE, Vault},
};
use yew::prelude::*;

use crate::{
    bench::{Bench, use_bench},
    labels::date_of,
    setup::setup,
};

const MEDIA_TYPE: &str = "application/octet-stream";
const LARGEST_MEGABYTES: u32 = 500;

/// Saves one case under a passphrase of its own.
pub(super) async fn export(
    bench: &Bench,
    id: &CaseId,
    passphrase: &str,
) -> Result<(), Box<dyn Error>> {
    next_paint().await;
    let archive = Archive::new(None, vec![bench.cabinet.file(id).await?.0]);
    let vault = Vault::create(passphrase, Cost::STANDARD, &mut web::rng())?;
    let file = vault.seal_file(KIND, &archive.to_bytes(), &mut web::rng());
    Ok(files::download(&format!("case-{id}.attestry"), MEDIA_TYPE, file.as_bytes())?)
}

/// A case that cannot be read is reported, and does not keep the others from being saved.
async fn back_up(bench: &Bench) -> Result<String, Box<dyn Error>> {
    let (now, mut cases, mut unread) = (web::now(), Vec::new(), Vec::new());
    for id in bench.cabinet.ids().await? {
        match bench.cabinet.file(&id).await {
            Ok((file, _)) => cases.push(file),
            Err(error) => unread.push(format!("Case {id} is not in it. {error}")),
        }
    }
    let saved = format!("Saved a backup of {}.", counted(cases.len(), "case"));
    let archive = Archive::new(Some(bench.settings()), cases);
    let file = bench.cabinet.0.seal_file(KIND, &archive.to_bytes()).await?;
    files::download(
        &format!("workbench-backup-{}.attestry", web::today()),
        MEDIA_TYPE,
        file.as_bytes(),
    )?;
    if !unread.is_empty() {
        return Err(format!("{saved} {}", unread.join(" ")).into());
    }
    // A case that is still open may change again without being opened.
    let unsaved_since = bench.open_case().map(|_| now);
    bench
        .change_settings(&|settings| {
            (settings.last_backup, settings.unsaved_since) = (Some(now), unsaved_since);
        })
        .await?;
    Ok(format!("{saved} Keep it away from this computer."))
}

#[component]
pub(super) fn Backup() -> Html {
    let (bench, task) = (use_bench(), use_task());
    let last = bench.settings().last_backup.map_or("No backup has been made.".into(), |at| {
        format!("The last backup was on {}.", date_of(at))
    });
    let onclick = {
        let task = task.clone();
        move |_| {
            let bench = bench.clone();
            task.run(async move { back_up(&bench).await });
        }
    };
    html! {
        <section class="card">
            <h2>{"Back up"}</h2>
            <p>{"Your cases are in this browser and nowhere else. A backup holds them all, with their keys and ledgers, under your passphrase."}</p>
            if setup().site.demo.is_some() { <p>{format!("In the demonstration that is “{DEMO_PASSPHRASE}”.")}</p> }
            <p>{last}</p>
            <button class="primary" {onclick}>{"Save a backup"}</button>
            if task.running() { <Progress label="Gathering the cases" /> }
            {task.notice()}
        </section>
    }
}

/// What importing did, and a sentence for each case that needs the caseworker's attention.
async fn import(
    bench: &Bench,
    file: &File,
    passphrase: &str,
) -> Result<(String, Vec<String>), Box<dyn Error>> {
    next_paint().await;
    let archive = Archive::open(&files::read(file, LARGEST_MEGABYTES).await?, passphrase)?;
    bench.close_case();
    let (mut added, mut updated, mut kept, mut problems) = (0, 0, 0, Vec::new());
    for case in &archive.cases {
        let id = &case.folder.case.id;
        match bench.cabinet.import(case).await {
            Ok(Arrival::Added) => added += 1,
            Ok(Arrival::Updated) => updated += 1,
            Ok(Arrival::Kept) => kept += 1,
            Ok(Arrival::Diverged) => problems.push(format!(
                "Case {id} differs from the copy here, which was kept. To use the file's, export and delete this copy first."
            )),
            Ok(Arrival::Refused(error)) => problems.push(format!("Case {id} was not imported. {error}")),
            Err(error) => problems.push(format!("Case {id} was not imported. {error}")),
        }
    }
    let now = web::now();
    bench
        .change_settings(&|settings| match &archive.settings {
            Some(restored) if settings.caseworker.is_empty() && settings.phone.is_empty() => {
                (settings.caseworker, settings.phone) =
                    (restored.caseworker.clone(), restored.phone.clone());
            }
            Some(_) => {}
            None => _ = settings.unsaved_since.get_or_insert(now),
        })
        .await?;
    Ok((
        format!(
            "{} added, {updated} brought up to date, {kept} already here.",
            counted(added, "case")
        ),
        problems,
    ))
}

#[component]
pub(super) fn Import() -> Html {
    let (bench, task, file, report) =
        (use_bench(), use_task(), use_state(|| None::<File>), use_state(|| None));
    let onsubmit = {
        let (task, file, report) = (task.clone(), file.clone(), report.setter());
        move |passphrase: String| {
            let (bench, file, report) = (bench.clone(), file.clone(), report.clone());
            task.run(async move {
                report.set(Some(
                    import(&bench, file.as_ref().ok_or("Choose a file first.")?, &passphrase)
                        .await?,
                ));
                file.set(None);
                Ok(String::new())
            });
        }
    };
    let onpick = {
        let (file, report) = (file.setter(), report.setter());
        move |picked| {
            report.set(None);
            file.set(Some(picked));
        }
    };
    html! {
        <section class="card">
            <h2>{"Import or restore"}</h2>
            <p>{"Take in a colleague's case or a backup. Nothing that is here already is lost."}</p>
            <FilePicker label="Case file or backup" accept=".attestry" {onpick} />
            if file.is_some() { <AskPassphrase label="The file's passphrase" action="Import" {task} {onsubmit} /> }
            if let Some((done, problems)) = &*report {
                <Notice tone={if problems.is_empty() { Tone::Good } else { Tone::Warning }}>
                    <p>{done}</p>
                    for problem in problems { <p>{problem}</p> }
                </Notice>
            }
        </section>
    }
}
