//! Ratifying a proposal. It takes the passphrase, which an assistant that can click does not have.

use std::rc::Rc;

use attest::encoding::Hash;
use ui::{Form, Progress, TextField, next_paint, use_task, use_unlocked, vault::DEMO_PASSPHRASE};
use yew::prelude::*;

use super::acting::{act, heading_of, show};
use crate::{setup::setup, state::OpenCase};

#[derive(Properties, PartialEq)]
pub(super) struct RatifyingProps {
    pub case: Rc<OpenCase>,
    pub proposal: Hash,
}

#[component]
pub(super) fn Ratifying(RatifyingProps { case, proposal }: &RatifyingProps) -> Html {
    let (store, task, typed) = (use_unlocked().store, use_task(), use_state(String::new));
    let onsubmit = {
        let (case, id, task, typed) = (case.clone(), *proposal, task.clone(), typed.clone());
        move |()| {
            let (case, store, passphrase) = (case.clone(), store.clone(), (*typed).clone());
            // A passphrase must not wait in the field for someone else's click.
            typed.set(String::new());
            task.run(async move {
                if passphrase.is_empty() {
                    return Err("Type your passphrase to ratify.".into());
                }
                next_paint().await;
                store.check_passphrase(&passphrase).await?;
                act(&case, &|signer| signer.ratify(id)).await?;
                show(&heading_of(id)).await;
                Ok(String::new())
            });
        }
    };
    let mut hint = "Ratifying makes this the office's conclusion, in your name.".to_owned();
    if setup().site.demo.is_some() {
        hint = format!("{hint} This demonstration's passphrase is “{DEMO_PASSPHRASE}”.");
    }
    let setter = typed.setter();
    html! {
        <div class="ratifying">
            <Form {onsubmit}>
                // As a "current-password", the browser would fill it in for whoever clicks.
                <TextField label="Passphrase" kind="password" autocomplete="one-time-code" {hint}
                    value={(*typed).clone()} oninput={move |text| setter.set(text)} error={task.error()} />
                <div class="actions"><button class="primary">{"Ratify"}</button></div>
                if task.running() { <Progress label="Checking the passphrase" /> }
            </Form>
        </div>
    }
}
