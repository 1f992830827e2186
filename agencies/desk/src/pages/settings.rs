//! The clerk's name, the passphrase and the remembered column headings.

use ui::{ChangePassphrase, Form, Page, TextField, bind, use_task};
use yew::prelude::*;

use crate::{
    controls::{button, facts},
    desk::use_desk,
};

#[component]
pub(crate) fn SettingsPage() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let forget = desk.action(&task, async |desk, ()| {
        desk.change_settings(&|settings| settings.mapping.clear()).await?;
        Ok("The desk will ask again about headings that it does not know.".into())
    });
    let mapping = desk.settings().mapping.clone();
    let matched = desk.schema().columns.iter().filter_map(|column| {
        let heading = mapping.get(&column.name)?.as_deref().unwrap_or("Not in the file");
        Some((column.label.clone(), heading.to_owned()))
    });
    html! {
        <Page title="Settings">
            <section class="card"><h2>{"Who is working"}</h2><ClerkName action="Save name" /></section>
            <section class="card">
                <h2>{"Column headings"}</h2>
                if mapping.is_empty() {
                    <p>{"When you match an extract's columns by hand, the desk remembers them here."}</p>
                } else {
                    {facts(matched.collect())}
                    {button("", "Forget these headings", &forget)}
                }
                {task.notice()}
            </section>
            if !desk.site.demo {
                <section class="card"><h2>{"Passphrase"}</h2><ChangePassphrase /></section>
            }
        </Page>
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct ClerkNameProps {
    pub action: AttrValue,
}

#[component]
pub(super) fn ClerkName(props: &ClerkNameProps) -> Html {
    let (desk, task) = (use_desk(), use_task());
    let name = use_state(|| desk.settings().clerk.clone());
    let typed = name.trim().to_owned();
    let onsubmit = desk.action(&task, async move |desk, ()| {
        if typed.is_empty() {
            return Err("Type your name.".into());
        }
        desk.change_settings(&|settings| settings.clerk.clone_from(&typed)).await?;
        Ok("Saved.".into())
    });
    html! {
        <Form {onsubmit}>
            <TextField label="Your name" hint="The register shows it beside everything you decide."
                value={(*name).clone()} oninput={bind(&name)} error={task.error()} />
            <button class="primary">{&props.action}</button>
            if task.error().is_none() { {task.notice()} }
        </Form>
    }
}
