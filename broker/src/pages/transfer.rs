//! Cases leaving and entering this browser, always as encrypted files.

use std::error::Error;

use attest::{request::CaseId, text::counted};
use casework::{
    history::Occurrence,
    settings::Settings,
    transfer::{self, ExportReport, ImportReport, KIND},
};
use screening::ledger::Actor;
use ui::{
    AskPassphrase, FilePicker, Notice, Progress, Tone,
    files::{Download, File, FileSource},
    next_paint, use_task,
    vault::{Cost, DEMO_PASSPHRASE, Vault, stream::Sealer},
};
use yew::prelude::*;

use crate::{
    labels::date_of,
    route::Tab,
    setup::setup,
    state::{Workbench, use_settings, use_workbench},
};

const MEDIA_TYPE: &str = "application/octet-stream";

/// Saves one case under a passphrase of its own.
pub(super) async fn export(
    workbench: &Workbench,
    id: &CaseId,
    passphrase: &str,
) -> Result<(), Box<dyn Error>> {
    next_paint().await;
    let vault = Vault::create(passphrase, Cost::STANDARD, &mut web::rng())?;
    if let Some(case) = workbench.current.get().filter(|case| case.id == *id) {
        // A full disk must not keep a case from being rescued.
        case.report(case.writer().record(Actor::Caseworker, Occurrence::Exported).await);
    }
    let name = format!("case-{id}.attestry");
    let report = save(workbench, &vault, name, std::slice::from_ref(id), None).await?;
    if report.problems.is_empty() { Ok(()) } else { Err(report.problems.join(" ").into()) }
}

async fn back_up(workbench: &Workbench) -> Result<String, Box<dyn Error>> {
    let now = web::now();
    let vault = workbench.store.records().current_vault().await?;
    let name = format!("workbench-backup-{}.attestry", web::today());
    let ids = workbench.store.ids().await?;
    let report =
        save(workbench, &vault, name, &ids, Some(workbench.settings.current.get())).await?;
    let saved = format!("Saved a backup of {}.", counted(report.saved, "case"));
    if !report.problems.is_empty() {
        return Err(format!("{saved} {}", report.problems.join(" ")).into());
    }
    // A case that is still open may change again without being opened.
    let unsaved_since = workbench.current.get().map(|_| now);
    let note = |settings: &mut Settings| {
        settings.last_backup = Some(now);
        settings.unsaved_since = unsaved_since;
    };
    workbench.settings.change(&note).await?;
    Ok(format!("{saved} Keep it away from this computer."))
}

async fn save(
    workbench: &Workbench,
    vault: &Vault,
    name: String,
    ids: &[CaseId],
    settings: Option<Settings>,
) -> Result<ExportReport, Box<dyn Error>> {
    let mut file = Sealer::new(vault, KIND, Download::new(name), &mut web::rng())?;
    let report = transfer::export(&workbench.store, ids, settings, &mut file).await?;
    file.finish()?.save(MEDIA_TYPE).await?;
    Ok(report)
}

#[component]
pub(super) fn Backup() -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let last = use_settings().last_backup.map_or("No backup has been made.".into(), |at| {
        format!("The last backup was on {}.", date_of(at))
    });
    let onclick =
        task.callback(&workbench, async |workbench, _: MouseEvent| back_up(workbench).await);
    html! {
        <section class="card">
            <h2>{"Back up"}</h2>
            <p>{"Unless you are in a team, your cases are in this browser and nowhere else. A backup holds them all, with their keys and ledgers, under your passphrase."}</p>
            if setup().site.demo.is_some() { <p>{format!("In the demonstration that is “{DEMO_PASSPHRASE}”.")}</p> }
            <p>{"Safari deletes what a site has stored after seven days without a visit. If you use it, back up before every absence."}</p>
            <p>{last}</p>
            <button class="primary" {onclick}>{"Save a backup"}</button>
            if task.running() { <Progress label="Gathering the cases" /> }
            {task.notice()}
        </section>
    }
}

async fn import(
    workbench: &Workbench,
    file: File,
    passphrase: &str,
) -> Result<ImportReport, Box<dyn Error>> {
    workbench.current.close();
    next_paint().await;
    let report = transfer::import(&workbench.store, &FileSource(file), passphrase).await?;
    let Some(restored) = &report.settings else {
        workbench.settings.note_unsaved_work().await?;
        return Ok(report);
    };
    let restore_contact = |settings: &mut Settings| {
        if settings.caseworker.is_empty() && settings.phone.is_empty() {
            settings.caseworker.clone_from(&restored.caseworker);
            settings.phone.clone_from(&restored.phone);
        }
    };
    workbench.settings.change(&restore_contact).await?;
    Ok(report)
}

#[derive(Properties, PartialEq)]
pub(super) struct ImportProps {
    pub onimport: Callback<()>,
}

#[component]
pub(super) fn Import(ImportProps { onimport }: &ImportProps) -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let (file, report) = (use_state(|| None::<File>), use_state(|| None));
    let onsubmit = {
        let (task, file, report) = (task.clone(), file.clone(), report.setter());
        let onimport = onimport.clone();
        move |passphrase: String| {
            let onimport = onimport.clone();
            let (workbench, file, report) = (workbench.clone(), file.clone(), report.clone());
            task.run(async move {
                let chosen = (*file).clone().ok_or("Choose a file first.")?;
                report.set(Some(import(&workbench, chosen, &passphrase).await?));
                file.set(None);
                onimport.emit(());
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
            <p>{"Take in a colleague's case or a backup. A case that is here already is merged with the file's, and keeps the work of both."}</p>
            <FilePicker label="Case file or backup" accept=".attestry" {onpick} />
            if file.is_some() { <AskPassphrase label="The file's passphrase" action="Import" {task} {onsubmit} /> }
            {for report.iter().map(imported)}
        </section>
    }
}

fn imported(report: &ImportReport) -> Html {
    let ImportReport { added, updated, unchanged, with_conflicts, problems, .. } = report;
    let is_clean = problems.is_empty() && with_conflicts.is_empty();
    html! {
        <Notice tone={if is_clean { Tone::Good } else { Tone::Warning }}>
            <p>{format!("{} added, {updated} brought up to date, {unchanged} already here.", counted(*added, "case"))}</p>
            for id in with_conflicts {
                <p>{"Two people changed the same thing. "}<a href={Tab::History.href(id)}>{format!("Choose what to keep in case {id}")}</a></p>
            }
            for problem in problems { <p>{problem}</p> }
        </Notice>
    }
}
