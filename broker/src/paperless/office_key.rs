//! The office's key under Settings, and how requests reach each agency.

use std::{error::Error, rc::Rc};

use attest::{
    encoding::to_json,
    text::{Language::En, counted},
};
use casework::paperless::{OfficeKeys, Way};
use ui::{ConfirmedButton, Notice, Tone, files, use_task};
use yew::prelude::*;

use super::{
    filing::{save_file, waiting},
    hosts::use_ways,
};
use crate::{
    labels::{status, table},
    setup::setup,
    state::{Workbench, use_workbench},
};

const PUBLIC_FILE: &str = "office-keys.json";

#[derive(Clone)]
enum Action {
    /// Makes the first key, or one that replaces these.
    MakeKey(Rc<OfficeKeys>),
    SavePublicKey(Rc<OfficeKeys>),
    SaveFile(String),
    Check,
}

impl Action {
    async fn run(self, workbench: &Workbench) -> Result<String, Box<dyn Error>> {
        match self {
            Self::MakeKey(keys) => {
                workbench.store.merge_office_keys(&keys.successor(&mut web::rng())).await?;
                workbench.settings.note_unsaved_work().await?;
                Ok("The key is made. Send its public file to each agency, and save a backup."
                    .into())
            }
            Self::SavePublicKey(keys) => {
                files::download(
                    PUBLIC_FILE,
                    "application/json",
                    to_json(&keys.public()).as_bytes(),
                )?;
                Ok(format!(
                    "Saved {PUBLIC_FILE}. It holds no secret. Send it to whoever runs each agency's site."
                ))
            }
            Self::SaveFile(agency) => save_file(workbench, &agency, None).await,
            Self::Check => Ok(String::new()),
        }
    }
}

#[derive(Properties, PartialEq)]
pub(crate) struct OfficeKeyProps {
    /// How many files have been imported while this was shown.
    pub imports: u32,
}

#[component]
pub(crate) fn OfficeKey(OfficeKeyProps { imports }: &OfficeKeyProps) -> Html {
    let (workbench, task, actions_done) = (use_workbench(), use_task(), use_state(|| 0_u32));
    let changes = *actions_done + imports;
    let ways = use_ways(changes);
    // The agency of each request that has not gone out.
    let unsent = use_state(Vec::new);
    use_effect_with(changes, {
        let (store, unsent) = (workbench.store.clone(), unsent.setter());
        move |_| {
            web::spawn(async move {
                let waiting = waiting(&store).await.unwrap_or_default();
                unsent.set(waiting.into_iter().map(|it| it.request.agency).collect());
            });
        }
    });
    let act = task.callback(&actions_done, async move |done, action: Action| {
        let outcome = action.run(&workbench).await;
        done.set(**done + 1);
        outcome
    });
    let button = |label: String, action: Action| html!(<button onclick={act.reform(move |_| action.clone())}>{label}</button>);
    let setup = setup();
    let row = |agency: &String| {
        let title = setup.current().agency_title(agency, En);
        let count = unsent.iter().filter(|it| *it == agency).count();
        let way = match ways.to.get(agency) {
            None => status(Tone::Waiting, "Checking"),
            Some(Ok(Way::Inbox)) => status(Tone::Good, "Its inbox"),
            Some(Ok(_)) => status(Tone::Info, "A file"),
            Some(Err(reason)) => {
                html!(<>{status(Tone::Warning, "Paper")}<div class="hint">{reason}</div></>)
            }
        };
        let can_file = count > 0 && ways.to.get(agency) == Some(&Ok(Way::File));
        let file = can_file.then(|| {
            button(format!("Save the file for {title}"), Action::SaveFile(agency.clone()))
        });
        vec![html!({ title }), way, html!(<>{counted(count, "request")}{" "}{file}</>)]
    };
    let body = match &ways.keys {
        None => Html::default(),
        Some(Err(error)) => {
            html!(<Notice tone={Tone::Bad}>{format!("The office's key cannot be read. {error}")}</Notice>)
        }
        Some(Ok(keys)) if keys.is_empty() => html! {
            <>
                <p>{"One person makes it for the whole office. If a colleague has, join their team instead."}</p>
                {button("Make the office's key".into(), Action::MakeKey(keys.clone()))}
            </>
        },
        Some(Ok(keys)) => {
            let rows = setup.site.agencies.iter().map(|it| row(&it.schema.agency)).collect();
            let replace = Action::MakeKey(keys.clone());
            html! {
                <>
                    {table("Ways to the agencies", &["Agency", "Requests go by", "Waiting"], rows)}
                    <div class="actions">
                        {button("Save the public key".into(), Action::SavePublicKey(keys.clone()))}
                        {button("Check the agencies".into(), Action::Check)}
                        if setup.site.demo.is_none() {
                            <ConfirmedButton label="Replace the key" title="Replace the office's key?" action="Make a new key" danger=true onconfirm={act.reform(move |()| replace.clone())}>
                                <p>{"Do this if someone outside the office may have the key. Nothing can be sent to an agency until it has the new public file, and it then refuses whatever the old key signed."}</p>
                            </ConfirmedButton>
                        }
                    </div>
                </>
            }
        }
    };
    html! {
        <section class="card" aria-labelledby="office-key">
            <h2 id="office-key">{"Requests without paper"}</h2>
            <p>{"An agency takes forms that were signed on screen once it has the office's public key. The key itself is in your backups."}</p>
            {body}
            {task.notice()}
        </section>
    }
}
