//! The caseworker's contact, backups, imports, the office's key and the passphrase.

use casework::settings::IDLE_MINUTES;
use ui::{ChangePassphrase, Form, Notice, Page, TextField, Tone, use_task, use_watched};
use yew::prelude::*;

use super::transfer::{Backup, Import};
use crate::{
    lazy::lazy_view,
    paperless::OfficeKey,
    setup::setup,
    state::{use_settings, use_workbench},
};

lazy_view!(pub(crate) fn page() in records { html!(<Settings />) });

#[component]
fn Settings() -> Html {
    let workbench = use_workbench();
    let is_persistent = use_watched(&workbench.settings.is_persistent);
    // A backup may bring the office's key, so that is read again after each import.
    let imports = use_state(|| 0_u32);
    let onimport = {
        let imports = imports.clone();
        move |()| imports.set(*imports + 1)
    };
    let reopen_case = move |()| {
        if let Some(case) = workbench.current.get() {
            workbench.current.reopen(&case.id);
        }
    };
    html! {
        <Page title="Settings">
            if is_persistent == Some(false) {
                <Notice tone={Tone::Warning} title="This browser may clear your cases">
                    {"It has not agreed to keep them when the disk runs low. Bookmark this page, which helps, and back up often."}
                </Notice>
            }
            <div class="grid wide">
                <Backup />
                <Import {onimport} />
                <Contact />
                <OfficeKey imports={*imports} />
                if setup().site.demo.is_none() {
                    <section class="card">
                        <h2>{"Passphrase"}</h2>
                        <p>{format!("The workbench locks after {IDLE_MINUTES} minutes without use.")}</p>
                        <ChangePassphrase onchange={reopen_case} />
                    </section>
                }
            </div>
        </Page>
    }
}

#[component]
fn Contact() -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let stored = use_settings();
    // `None` until it is typed over, so that the field follows what is stored.
    let (name, phone) = (use_state(|| None::<String>), use_state(|| None::<String>));
    let typed =
        ((*name).clone().unwrap_or(stored.caseworker), (*phone).clone().unwrap_or(stored.phone));
    let onsubmit = task.callback(&typed, async move |(name, phone), ()| {
        let contact =
            (casework::applicant::read_text(name)?, casework::applicant::read_text(phone)?);
        workbench
            .settings
            .change(&|settings| (settings.caseworker, settings.phone) = contact.clone())
            .await?;
        Ok("Your contact is saved.".into())
    });
    html! {
        <section class="card">
            <h2>{"Your contact"}</h2>
            <p>{"Forms and handouts give this after the office's own, and each case's history shows your name beside what you do."}</p>
            <Form {onsubmit}>
                <TextField label="Your name" autocomplete="name" value={typed.0} oninput={move |text| name.set(Some(text))} />
                <TextField label="Your phone" kind="tel" autocomplete="tel" value={typed.1} oninput={move |text| phone.set(Some(text))} />
                <button>{"Save contact"}</button>
            </Form>
            {task.notice()}
        </section>
    }
}
