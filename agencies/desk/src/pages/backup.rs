//! Saving the keys and the register to a file, and merging a colleague's.

use attest::{
    keys::PublicKey,
    text::{counted, counted_as},
};
use issuer::{
    backup::FullBackup,
    office::{Merged, PublishScope},
};
use ui::{
    ActionResult, AskPassphrase, FilePicker, NewPassphrase, Page, files,
    later::{Drawing, NotLoaded, Part},
    next_paint, use_task,
    vault::{self, Cost, Vault},
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    colleagues::SharedBy,
    controls::bind_clearing,
    data_loss::{SAFARI_DELETES, storage_warning},
    desk::{Desk, use_desk},
    wording::time,
};

const KIND: &str = "desk backup";
const LARGEST_MEGABYTES: u32 = 500;

#[component]
pub(crate) fn BackupPage() -> Html {
    let desk = use_desk();
    let last = match (desk.settings().last_backup, desk.decisions_since_backup()) {
        (None, _) => "This desk has not saved a backup yet.".into(),
        (Some((at, _)), 0) => format!("Last saved {}. Nothing has been decided since.", time(at)),
        (Some((at, _)), since) => {
            format!("Last saved {}, with {} since.", time(at), counted(since, "decision"))
        }
    };
    let advice = match SharedBy::of(&desk) {
        SharedBy::Host => {
            "Your team's host keeps a copy of both, so a backup is only a second safeguard."
        }
        SharedBy::TeamFile => "Save one each day, since no host keeps your team's work.",
        SharedBy::Backup => {
            "Save one each day. Clerks who are not in one team should swap them, so that anyone can find and withdraw any release."
        }
    };
    html! {
        <Page title="Backup">
            <p class="lead">{"A backup holds the keys and the register, encrypted. "}{advice}</p>
            {storage_warning(&desk).unwrap_or_else(|| html!(<p>{SAFARI_DELETES}</p>))}
            <div class="grid">
                <section class="card"><h2>{"Save a backup"}</h2><p>{last}</p><Save /></section>
                <section class="card">
                    <h2>{"Merge a colleague's backup"}</h2>
                    <p>{"Nothing here is lost. Where one of you granted while the other withdrew, the withdrawal stands."}</p>
                    <Restore action="Merge backup" />
                </section>
            </div>
        </Page>
    }
}

/// Stands in for every page while the desk has a key that no backup holds.
#[component]
pub(crate) fn FirstBackup() -> Html {
    html! {
        <Page title="Back up the new key">
            <p class="lead">{"The key exists only in this browser. Save a backup before you go on, and keep it somewhere other than this computer."}</p>
            <p>{SAFARI_DELETES}</p>
            <Save />
        </Page>
    }
}

#[component]
fn Save() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let onsubmit =
        desk.action(&task, async |desk, passphrase: String| save(desk, &passphrase).await);
    html! {
        <>
            <p>{"Colleagues will need the backup's passphrase, so do not use your own."}</p>
            <NewPassphrase label="Passphrase for the backup" action="Save backup" {task} {onsubmit} />
        </>
    }
}

async fn save(desk: &Desk, passphrase: &str) -> ActionResult {
    next_paint().await;
    let full = desk.office.backup(&desk.schema().agency, desk.settings().mapping.clone());
    let backup = &full.backup;
    let saved = (web::now(), desk.office.register().entries());
    let vault = Vault::create(passphrase, Cost::STANDARD, &mut web::rng())?;
    let file = vault.seal_file(KIND, &full.to_bytes(), &mut web::rng());
    let name = format!("{}-desk-backup-{}.json", backup.agency, web::today());
    files::download(&name, "application/json", file.as_bytes())?;
    desk.change_settings(&|settings| {
        settings.backed_up_keys.extend(backup.keyring.public_keys().map(PublicKey::id));
        settings.last_backup = Some(saved);
    })
    .await?;
    Ok(format!("Saved as {name}."))
}

#[derive(Properties, PartialEq)]
struct RestoreProps {
    pub action: AttrValue,
}

#[component]
fn Restore(RestoreProps { action }: &RestoreProps) -> Html {
    let (desk, task, file) = (use_desk(), use_task(), use_state(|| None));
    let chosen = (*file).clone();
    let onsubmit = desk.action(&task, async move |desk, passphrase: String| {
        restore(desk, chosen.as_ref().ok_or("Choose the backup file first.")?, &passphrase).await
    });
    html! {
        <>
            <FilePicker label="Backup file" accept=".json" onpick={bind_clearing(&file, &task).reform(Some)} />
            <AskPassphrase label="The backup's passphrase" {action} task={task.clone()} {onsubmit} />
            if task.error().is_none() { {task.notice()} }
        </>
    }
}

async fn restore(desk: &Desk, file: &files::File, passphrase: &str) -> ActionResult {
    let sealed = files::read(file, LARGEST_MEGABYTES).await?;
    next_paint().await;
    let opened = vault::open_file(KIND, &sealed, passphrase)?;
    let full = FullBackup::from_bytes(&opened, &desk.schema().agency)?;
    let backup = &full.backup;
    desk.change_settings(&|settings| {
        settings.backed_up_keys.extend(backup.keyring.public_keys().map(PublicKey::id));
        for (column, heading) in &backup.mapping {
            settings.mapping.get_or_insert_with(column.clone(), |_| heading.clone());
        }
    })
    .await?;
    let merged = desk.office.merge_backup(full).await?;
    let desk = desk.clone();
    web::spawn(async move {
        desk.office.publish_due(PublishScope::Withdrawals).await;
    });
    Ok(report(merged))
}

fn report(Merged { new_decisions, withdrawn, to_check, .. }: Merged) -> String {
    let new = counted_as(new_decisions, "decision was", "decisions were");
    let mut sentences = vec![format!("Merged. {new} new to this desk.")];
    if withdrawn > 0 {
        let releases = counted_as(withdrawn, "release is", "releases are");
        sentences.push(format!(
            "{releases} now withdrawn, because the household had withdrawn everything."
        ));
    }
    if to_check > 0 {
        let releases = counted_as(to_check, "release was", "releases were");
        sentences.push(format!(
            "{releases} granted after the household withdrew everything, by a clerk who did not know. The register shows which."
        ));
    }
    sentences.join(" ")
}

/// [`Restore`], whose code is downloaded on demand.
#[derive(Clone, PartialEq)]
pub(super) struct LazyRestore;

impl Part for LazyRestore {
    fn draw(self) -> Drawing {
        Box::pin(draw_restore())
    }
}

#[wasm_split(later, fallible)]
fn draw_restore() -> Result<Html, NotLoaded> {
    Ok(html!(<Restore action="Restore backup" />))
}
