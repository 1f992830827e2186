//! Handing over the public key, rotating it, and disowning one that has leaked.

use attest::{
    encoding::to_json,
    keys::{self, KeyId, PublicKey},
};
use issuer::office::PublishScope;
use ui::{Confirm, Page, Tone, bind, files, use_task};
use yew::prelude::*;

use crate::{
    alerts::inbox_key_notice,
    controls::{button, status, table},
    desk::{Desk, use_desk},
};

#[derive(Clone, Copy, PartialEq)]
enum KeyAction {
    Rotate,
    Disown(KeyId),
}

#[component]
pub(crate) fn Keys() -> Html {
    let (desk, task, asking) = (use_desk(), use_task(), use_state(|| None));
    let ask = bind(&asking);
    let change = desk.action(&task, async |desk, change| {
        desk.office.read_served_keys().await.ok();
        match change {
            KeyAction::Rotate => desk.office.rotate_key().await?,
            KeyAction::Disown(id) => desk.office.mark_compromised(id).await?,
        }
        Ok(String::new())
    });
    let rows = desk.office.keyring().public_keys().rev().map(|key| row(&desk, key, &ask)).collect();
    html! {
        <Page title="Keys">
            {for inbox_key_notice(&desk)}
            <Handover />
            <section class="card">
                <h2>{"Signing keys"}</h2>
                {table("matches", &["Key", "Fingerprint", "State", "If it has leaked"], rows)}
                if desk.site.demo {
                    <p class="hint">{"A demonstration's key is fixed. On a real site it can be rotated or marked compromised here."}</p>
                } else {
                    {button("", "Rotate the key", &ask.reform(|()| Some(KeyAction::Rotate)))}
                }
                {task.notice()}
            </section>
            if let Some(asked) = *asking {
                {question(asked, Callback::from(move |yes| {
                    ask.emit(None);
                    if yes { change.emit(asked); }
                }))}
            }
        </Page>
    }
}

fn row(desk: &Desk, key: &PublicKey, ask: &Callback<Option<KeyAction>>) -> Vec<Html> {
    let (id, served) = (key.id(), desk.office.served().unwrap_or_default());
    let compromised = desk.office.key_set().compromised.contains(&id);
    let signs = desk.office.keyring().signer(&served).is_some_and(|signer| signer.public() == key);
    let state = match (compromised, served.trusted(id).is_ok(), signs) {
        (true, ..) => status(Tone::Bad, "Compromised"),
        (_, false, _) => status(Tone::Waiting, "Not published"),
        (.., true) => status(Tone::Good, "Signs new releases"),
        _ => status(Tone::Neutral, "Retired, still verifies"),
    };
    let label = format!("Mark key {} compromised", key.generation());
    let disown = (!compromised && !desk.site.demo)
        .then(|| button("small", &label, &ask.reform(move |()| Some(KeyAction::Disown(id)))));
    let fingerprint = html!(<code>{&id.to_string()[..12]}</code>);
    vec![html!({ key.generation() }), fingerprint, state, disown.unwrap_or_default()]
}

fn question(change: KeyAction, onanswer: Callback<bool>) -> Html {
    let (title, action, text) = match change {
        KeyAction::Rotate => (
            "Rotate the key?",
            "Make a new key",
            "Answers that are signed already stay verifiable. The new key takes over once the site serves it. Colleagues get it through your team, or else from your new backup.",
        ),
        KeyAction::Disown(_) => (
            "Mark this key compromised?",
            "Mark compromised",
            "Once the site serves the new key file, every answer and receipt under this key fails for good, and its unexpired releases are signed afresh. If any colleague is outside your team, merge their backup first, so that theirs are too.",
        ),
    };
    html!(<Confirm {title} {action} danger={change != KeyAction::Rotate} {onanswer}><p>{text}</p></Confirm>)
}

#[component]
fn Handover() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let download = desk.action(&task, async |desk, ()| {
        desk.office.read_served_keys().await?;
        files::download(
            "jwks.json",
            "application/json",
            to_json(&desk.office.keys_to_publish()).as_bytes(),
        )?;
        Ok(String::new())
    });
    let check = desk.action(&task, async |desk, ()| {
        let served = desk.office.read_served_keys().await?;
        if !desk.office.keyring().is_served(&served) {
            return Err("The site still does not serve this key file.".into());
        }
        desk.office.publish_due(PublishScope::Queue).await;
        Ok(String::new())
    });
    let served = desk.office.served();
    let is_served = served.as_ref().is_some_and(|served| desk.office.keyring().is_served(served));
    html! {
        <section class="card">
            <div class="spread">
                <h2>{"The public key"}</h2>
                <span role="status">{match (is_served, served) {
                    (true, _) => status(Tone::Good, "The site serves it"),
                    (_, Some(_)) => status(Tone::Warning, "The site does not serve it yet"),
                    (_, None) => status(Tone::Waiting, "The site has not answered"),
                }}</span>
            </div>
            <p>{"The broker checks every answer against this file, and encrypts its requests to a key in it. It holds no secret."}</p>
            if is_served {
                <p class="hint">{"It is at "}<code>{web::origin()}{keys::PATH}</code></p>
            } else {
                <p>{"Download it, and give it to whoever runs the agency's site. They publish it with this command."}</p>
                <pre>{format!("attestry publish dist/{} --keys jwks.json", desk.schema().agency)}</pre>
            }
            <div class="actions">
                {button(if is_served { "" } else { "primary" }, "Download the public key", &download)}
                {button("", "Check the site", &check)}
            </div>
            if !is_served { {task.notice()} }
        </section>
    }
}
