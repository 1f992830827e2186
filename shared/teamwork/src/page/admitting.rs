//! A supervisor's invitation, and the admission of whoever answers it.

use sync::{JoinRequest, Membership, Role, SyncError};
use ui::{AskPassphrase, Select, TextField, bind, next_paint, use_task};
use yew::prelude::*;

use super::{Copyable, Props, use_code_in_route, use_overview};
use crate::Site;

/// The first two choices of who a newcomer is. The rest are the people in the team.
const NEW_PEOPLE: [(&str, Role); 2] =
    [("A new colleague", Role::Member), ("A new supervisor", Role::Supervisor)];

const ADMIT: &str = "The codes match: admit";

#[component]
pub(super) fn Invite<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (overview, task) = (use_overview(teamwork), use_task());
    let (typed, choice) = (use_state(String::new), use_state(|| 0_usize));
    let in_route = use_code_in_route("admit");
    use_effect_with(in_route, {
        let typed = typed.setter();
        move |code| code.iter().for_each(|code| typed.set(code.clone()))
    });
    let Membership::Member(team) = overview.membership else { return Html::default() };
    let reply = Some(typed.trim()).filter(|it| !it.is_empty()).map(|typed| {
        let request: JoinRequest = typed.parse()?;
        let other = SyncError::Input("This is a reply to another team's invitation.");
        (request.team == team).then_some(request).ok_or(other)
    });
    let error = reply.clone().and_then(Result::err).map(|it| AttrValue::from(it.to_string()));

    let people = overview.roster.people();
    let new = NEW_PEOPLE.iter().map(|(label, _)| AttrValue::from(*label));
    let known = people.iter().map(|it| format!("Another computer of {}", it.name).into());
    let options: Vec<_> = new.chain(known).collect();
    let person = choice.checked_sub(NEW_PEOPLE.len()).and_then(|it| Some(people.get(it)?.person));
    let role = NEW_PEOPLE.get(*choice).map_or(Role::Member, |(_, role)| *role);
    let admit = teamwork.action(&task, {
        let (typed, choice) = (typed.setter(), choice.setter());
        async move |teamwork,
                    (JoinRequest { card, name, .. }, passphrase): (JoinRequest, String)| {
            // Whatever can only click, such as an assistant, must not let a computer in.
            if !teamwork.site.is_demo() {
                next_paint().await;
                teamwork.store.check_passphrase(&passphrase).await?;
            }
            teamwork
                .change_roster(&|roster| match person {
                    Some(person) => roster.admit_computer(card, person),
                    None => roster.admit(card, &name, role),
                })
                .await?;
            typed.set(String::new());
            choice.set(0);
            ui::route::replace("team");
            Ok(format!("{name} is in the team."))
        }
    });
    html! {
        <section class="card no-print" aria-labelledby="invite">
            <h2 id="invite">{"Invite a colleague, or another computer"}</h2>
            <p>{"Send them this link. It lets nobody in by itself: they send a reply, and you admit them."}</p>
            <Copyable label="Invitation" route={format!("team/join/{}", team.code())} />
            <TextField label="Their reply" hint="Open the link that they send back, or paste it here." class="wide"
                {error} value={(*typed).clone()} oninput={bind(&typed)} />
            if let Some(Ok(request)) = reply {
                <h3><bdi>{&request.name}</bdi>{" asks to join"}</h3>
                <p>{"Have them read you their code, in person or by phone. If it differs from this one, someone else wrote the reply."}</p>
                <p class="spoken-code" role="group" aria-label="Short code">{request.short_code()}</p>
                <Select label="Who is this?" hint="All of one person's computers count as that one person."
                    {options} chosen={*choice} onchange={bind(&choice)} />
                if teamwork.site.is_demo() {
                    <button class="primary" onclick={admit.reform(move |_| (request.clone(), String::new()))}>{ADMIT}</button>
                } else {
                    <AskPassphrase label="Your passphrase" action={ADMIT} task={task.clone()}
                        onsubmit={admit.reform(move |passphrase| (request.clone(), passphrase))} />
                }
            }
            if task.error().is_none() || teamwork.site.is_demo() { {task.notice()} }
        </section>
    }
}
