//! The roster, and what a supervisor does to it.

use sync::{Member, Role};
use ui::{ConfirmedButton, use_task};
use yew::prelude::*;

use super::{Props, use_overview};
use crate::Site;

#[component]
pub(super) fn Members<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (overview, task) = (use_overview(teamwork), use_task());
    let is_supervisor = overview.roster.is_supervisor(overview.me);
    let remove = teamwork.action(&task, async |teamwork, member: Member| {
        teamwork
            .change_roster(&|roster| {
                roster.remove(member.id);
                Ok(())
            })
            .await?;
        Ok(format!("{}'s computer is removed, and the team has a new key.", member.name))
    });
    let set_role = teamwork.action(&task, async |teamwork, (person, role)| {
        teamwork
            .change_roster(&|roster| {
                roster.set_role(person, role);
                Ok(())
            })
            .await?;
        Ok(String::new())
    });
    let row = |member: &Member| {
        let is_me = member.id == overview.me;
        let (role, change, other) = match member.role {
            Role::Supervisor => ("Supervisor", "Make a member", Role::Member),
            _ => ("Member", "Make a supervisor", Role::Supervisor),
        };
        let (person, removed) = (member.person, member.clone());
        html! {
            <tr key={member.id.to_string()}>
                <th scope="row"><bdi>{&member.name}</bdi></th>
                <td data-label="Computer"><code>{&member.id.to_string()[..6]}</code>if is_me { {" (this one)"} }</td>
                <td data-label="Role">{role}</td>
                <td data-label="Changes received">{overview.entries.get(&member.id).copied().unwrap_or(0)}</td>
                if is_supervisor {
                    <td class="no-print"><div class="row-actions">if !is_me {
                        <button onclick={set_role.reform(move |_| (person, other))}>{change}</button>
                        <ConfirmedButton label="Remove" title={format!("Remove {}'s computer?", member.name)} action="Remove from the team"
                            danger=true onconfirm={remove.reform(move |()| removed.clone())}>
                            <p>{"It can read nothing new from then on, and work that it has not sent yet reaches nobody."}</p>
                            <p>{S::WORDING.on_removal}</p>
                        </ConfirmedButton>
                    }</div></td>
                }
            </tr>
        }
    };
    html! {
        <section class="card">
            <h2 id="members">{"Members"}</h2>
            <table class="stack" aria-labelledby="members">
                <thead><tr>
                    for heading in ["Name", "Computer", "Role", "Changes received"] { <th scope="col">{heading}</th> }
                    if is_supervisor { <th scope="col" class="no-print">{"Actions"}</th> }
                </tr></thead>
                <tbody>{for overview.roster.members().iter().filter(|it| !it.is_removed).map(row)}</tbody>
            </table>
            {task.notice()}
            <p class="hint">{"Computers that are up to date show the same numbers. If two stay apart, the host is keeping changes from one of them."}</p>
        </section>
    }
}
