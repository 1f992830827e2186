//! The three ways into a team: starting it, answering an invitation, and its recovery key.

use sync::{JoinRequest, RecoveryKey};
use ui::{
    Checkbox, FilePicker, Form, TextField, bind,
    files::{self, FileSource},
    use_task,
};
use yew::prelude::*;

use super::{Copyable, Props, use_code_in_route};
use crate::{Host, Site};

#[component]
pub(super) fn Alone<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (is_invited, key) = (use_code_in_route("join").is_some(), use_state(|| None));
    let teamwork = || teamwork.clone();
    if let Some(recovery) = (*key).clone() {
        let oncancel = bind(&key).reform(|()| {
            ui::focus("main h1");
            None
        });
        return html!(<Start<S> teamwork={teamwork()} {recovery} {oncancel} />);
    }
    let start = move |_| key.set(Some(RecoveryKey::generate(&mut web::rng())));
    html! {
        <>
            <div class="grid">
                if !is_invited {
                    <section class="card">
                        <h2>{"Start a team"}</h2>
                        <p>{"You become its supervisor, and invite colleagues or a second computer of your own. All that is here becomes the team's."}</p>
                        <button class="primary" onclick={start}>{"Start a team"}</button>
                    </section>
                }
                <Join<S> teamwork={teamwork()} />
            </div>
            if !is_invited { <Recover<S> teamwork={teamwork()} /> }
        </>
    }
}

#[derive(Properties)]
struct StartProps<S: Site> {
    teamwork: crate::Teamwork<S>,
    recovery: RecoveryKey,
    oncancel: Callback<()>,
}

impl<S: Site> PartialEq for StartProps<S> {
    fn eq(&self, other: &Self) -> bool {
        self.recovery == other.recovery
    }
}

#[component]
fn Start<S: Site>(StartProps { teamwork, recovery, oncancel }: &StartProps<S>) -> Html {
    let (name, is_safe, task) =
        (use_state(|| teamwork.site.user()), use_state(|| false), use_task());
    use_effect_with((), |()| ui::focus("#recovery"));
    let onsubmit = teamwork.action(&task, {
        let (name, is_safe, key) = ((*name).clone(), *is_safe, recovery.clone());
        async move |teamwork, ()| {
            if !is_safe {
                return Err(
                    "Print the recovery key or write it down, and then tick the box.".into()
                );
            }
            teamwork.act(async |team, _| team.start(&key, &name).await).await?;
            teamwork.site.set_user(name.trim()).await?;
            Ok(String::new())
        }
    });
    html! {
        <>
            <section class="card" aria-labelledby="recovery">
                <h2 id="recovery" tabindex="-1">{"The team's recovery key"}</h2>
                <p class="spoken-code" role="group" aria-label="Recovery key">{recovery.to_string()}</p>
                <p>{format!("Made on {} for {}.", web::today(), web::origin())}</p>
                <p>{"If every passphrase is lost, open that address, choose a new passphrase, and type this key under Team. It is shown only now, and no computer keeps it."}</p>
                <p><b>{"Whoever has this key can read all the team's work."}</b>{" Keep it on paper, locked away."}</p>
                <button onclick={|_| files::print()}>{"Print the recovery key"}</button>
            </section>
            <div class="no-print">
                <Form {onsubmit}>
                    <TextField label="Your name" hint="Colleagues see it." value={(*name).clone()} oninput={bind(&name)} />
                    <Checkbox label="The recovery key is on paper, in a safe place" checked={*is_safe} onchange={bind(&is_safe)} />
                    <div class="actions">
                        <button class="primary">{"Start the team"}</button>
                        <button type="button" class="link" onclick={oncancel.reform(drop)}>{"Cancel"}</button>
                    </div>
                    {task.notice()}
                </Form>
            </div>
        </>
    }
}

#[component]
fn Join<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (name, typed, task) =
        (use_state(|| teamwork.site.user()), use_state(String::new), use_task());
    let in_route = use_code_in_route("join");
    let onsubmit = teamwork.action(&task, {
        let (name, link) = ((*name).clone(), in_route.clone().unwrap_or_else(|| (*typed).clone()));
        async move |teamwork, ()| {
            let invited_to = link.parse()?;
            teamwork.act(async |team, _| team.ask_to_join(invited_to, &name).await).await?;
            teamwork.site.set_user(name.trim()).await?;
            Ok(String::new())
        }
    });
    html! {
        <section class="card" aria-labelledby="join">
            <h2 id="join">{"Join a team"}</h2>
            <p>{S::WORDING.on_joining}</p>
            <Form {onsubmit}>
                if in_route.is_none() {
                    <TextField label="Invitation" hint="The link that a supervisor sent you." value={(*typed).clone()} oninput={bind(&typed)} />
                }
                <TextField label="Your name" hint="Colleagues see it." value={(*name).clone()} oninput={bind(&name)} />
                <button class={classes!(in_route.is_some().then_some("primary"))}>{"Ask to join"}</button>
                {task.notice()}
            </Form>
        </section>
    }
}

pub(super) fn waiting(request: &JoinRequest) -> Html {
    html! {
        <section class="card">
            <h2>{"Send your reply to the supervisor"}</h2>
            <p>{"It holds no secret, so email will do."}</p>
            <Copyable label="Reply" route={format!("team/admit/{}", request.code())} />
            <h2>{"Then read them this code"}</h2>
            <p class="spoken-code" role="group" aria-label="Short code">{request.short_code()}</p>
            <p>{"Do that in person or by phone. Once they have admitted you, this page goes on by itself."}</p>
        </section>
    }
}

#[component]
fn Recover<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (name, typed) = (use_state(|| teamwork.site.user()), use_state(String::new));
    let (file, task) = (use_state(|| None), use_task());
    let onsubmit = teamwork.action(&task, {
        let (name, typed, file) = ((*name).clone(), (*typed).clone(), (*file).clone());
        async move |teamwork, ()| {
            let key: RecoveryKey = typed.parse()?;
            let recover = async |team: &sync::Team<_>, site: &S| match file.clone() {
                Some(file) => {
                    team.recover_from_file(site, &FileSource(file), &key, &name).await.map(drop)
                }
                None => team.recover(&Host, &key, &name).await,
            };
            teamwork.act(recover).await?;
            teamwork.site.set_user(name.trim()).await?;
            Ok(String::new())
        }
    });
    html! {
        <details class="no-print">
            <summary>{"Recover a team from its printed key"}</summary>
            <p>{"This computer becomes a supervisor, and gets all of the team's work. Then remove the computers that were lost."}</p>
            <Form {onsubmit}>
                <TextField label="Recovery key" class="code wide" value={(*typed).clone()} oninput={bind(&typed)} />
                <TextField label="Your name in the team" hint="As it was before, if you were a member." value={(*name).clone()} oninput={bind(&name)} />
                <FilePicker label="Latest team file" hint="Only for a team that has no host." onpick={move |it| file.set(Some(it))} />
                <button>{"Recover the team"}</button>
                {task.notice()}
            </Form>
        </details>
    }
}
