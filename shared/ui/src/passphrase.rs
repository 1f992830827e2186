//! Forms that ask for a passphrase.

use vault::check_passphrase;
use yew::prelude::*;

use crate::{Form, Progress, Task, TextField, bind};

#[derive(Properties, PartialEq)]
pub struct PassphraseProps {
    #[prop_or(AttrValue::Static("Passphrase"))]
    pub label: AttrValue,
    /// The label of the button.
    pub action: AttrValue,
    /// The work that `onsubmit` starts. The form shows its progress and its error.
    pub task: Task,
    pub onsubmit: Callback<String>,
    /// Further buttons.
    #[prop_or_default]
    pub children: Html,
}

impl PassphraseProps {
    fn buttons(&self) -> Html {
        html! {
            <>
                <div class="actions">
                    <button class="primary">{&self.action}</button>
                    {self.children.clone()}
                </div>
                if self.task.running() { <Progress label="Working" /> }
            </>
        }
    }
}

/// Asks for a passphrase that already exists.
#[component]
pub fn AskPassphrase(props: &PassphraseProps) -> Html {
    let typed = use_state(String::new);
    let passphrase = (*typed).clone();
    html! {
        <Form onsubmit={props.onsubmit.reform(move |()| passphrase.clone())}>
            <TextField label={&props.label} kind="password" autocomplete="current-password"
                value={(*typed).clone()} oninput={bind(&typed)} error={props.task.error()} />
            {props.buttons()}
        </Form>
    }
}

/// Asks for a new passphrase twice, and submits it only if it is acceptable.
#[component]
pub fn NewPassphrase(props: &PassphraseProps) -> Html {
    let (first, second, tried) =
        (use_state(String::new), use_state(String::new), use_state(|| false));
    let weak = check_passphrase(&first).err().map(|error| AttrValue::from(error.to_string()));
    let differs = (*first != *second).then_some("The two passphrases differ. Type them again.");
    let accepted = (weak.is_none() && differs.is_none()).then(|| (*first).clone());
    let onsubmit = {
        let (onsubmit, tried) = (props.onsubmit.clone(), tried.clone());
        move |()| {
            tried.set(true);
            if let Some(passphrase) = &accepted {
                onsubmit.emit(passphrase.clone());
            }
        }
    };
    let hint = format!(
        "At least {} characters. Nobody can recover it for you.",
        vault::SHORTEST_PASSPHRASE
    );
    html! {
        <Form {onsubmit}>
            <TextField label={&props.label} kind="password" autocomplete="new-password" {hint}
                value={(*first).clone()} oninput={bind(&first)} error={weak.filter(|_| *tried)} />
            <TextField label="Type it again" kind="password" autocomplete="new-password"
                value={(*second).clone()} oninput={bind(&second)} error={differs.filter(|_| *tried)} />
            {props.buttons()}
            {props.task.notice()}
        </Form>
    }
}
