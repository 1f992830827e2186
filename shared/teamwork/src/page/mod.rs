//! The Team page, at `#/team`. An invitation is `#/team/join/<code>`, and its reply
//! `#/team/admit/<code>`.

mod admitting;
mod by_file;
mod entering;
mod hosting;
mod members;
mod settings;

use std::rc::Rc;

use sync::{Membership, Overview, Roster, SyncError};
use ui::{
    ActionResult, ConfirmedButton, Notice, Page, Progress, Task, Tone, files, use_task, use_watched,
};
use yew::prelude::*;

use crate::{Host, Site, Teamwork};

/// What [`TeamPage`] and its parts are given.
#[derive(Properties)]
pub struct Props<S: Site> {
    /// The site and its team.
    pub teamwork: Teamwork<S>,
    /// Shown below the heading.
    #[prop_or_default]
    pub children: Html,
}

impl<S: Site> PartialEq for Props<S> {
    fn eq(&self, other: &Self) -> bool {
        self.teamwork == other.teamwork && self.children == other.children
    }
}

/// Starting or joining a team, and then its members.
#[component]
pub fn TeamPage<S: Site>(Props { teamwork, children }: &Props<S>) -> Html {
    let overview = use_watched(&teamwork.overview);
    let teamwork = || teamwork.clone();
    let body = match overview.as_deref() {
        None => html!(<Progress label="Reading the team" />),
        Some(Overview { membership: Membership::Alone, .. }) => {
            html!(<entering::Alone<S> teamwork={teamwork()} />)
        }
        Some(Overview { membership: Membership::Joining(request), .. }) => html! {
            <>
                {entering::waiting(request)}
                <by_file::ByFile<S> teamwork={teamwork()} />
                <Leave<S> teamwork={teamwork()} />
            </>
        },
        Some(overview @ Overview { membership: Membership::Member(_), .. }) => html! {
            <>
                <hosting::Hosting<S> teamwork={teamwork()} />
                if overview.roster.is_supervisor(overview.me) { <admitting::Invite<S> teamwork={teamwork()} /> }
                <members::Members<S> teamwork={teamwork()} />
                if !S::SETTINGS.is_empty() { <settings::Settings<S> teamwork={teamwork()} /> }
                <by_file::ByFile<S> teamwork={teamwork()} />
                <Leave<S> teamwork={teamwork()} />
            </>
        },
        Some(_) => html! {
            <>
                <Notice tone={Tone::Warning} title="This computer is no longer in the team">
                    {"It gets nothing new, and what is done here reaches nobody. To come back, leave the team and answer a new invitation."}
                </Notice>
                <Leave<S> teamwork={teamwork()} />
            </>
        },
    };
    html! {
        <Page title="Team">
            <p class="lead no-print">{S::WORDING.shared}</p>
            {children.clone()}
            {body}
        </Page>
    }
}

#[component]
fn Leave<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let task = use_task();
    let leave = teamwork.action(&task, async |teamwork, ()| {
        teamwork.act(async |team, _| team.leave().await).await?;
        ui::route::replace("team");
        Ok(String::new())
    });
    html! {
        <details class="no-print">
            <summary>{"Leave the team"}</summary>
            <ConfirmedButton label="Leave" title="Leave the team?" action="Leave the team" danger=true onconfirm={leave}>
                <p>{"This computer forgets its keys to the team. The work that is here stays here, and what has not been sent reaches nobody. If it is the only supervisor, the team will need its recovery key."}</p>
            </ConfirmedButton>
            {task.notice()}
        </details>
    }
}

impl<S: Site> Teamwork<S> {
    /// A callback that runs `work` as `task`.
    fn action<Input: 'static>(
        &self,
        task: &Task,
        work: impl AsyncFn(&Self, Input) -> ActionResult + 'static,
    ) -> Callback<Input> {
        task.callback(self, work)
    }

    /// Signs a new roster, as a supervisor.
    pub async fn change_roster(
        &self,
        change: &dyn Fn(&mut Roster) -> Result<(), SyncError>,
    ) -> Result<(), SyncError> {
        self.act(async |team, _| team.change_roster(&Host, change).await).await
    }
}

/// The overview, in a part that is drawn only once there is one.
#[hook]
fn use_overview(state: &crate::TeamState) -> Rc<Overview> {
    use_watched(&state.overview).expect("the page waits for the overview")
}

/// What follows `team/<step>/` in the address.
#[hook]
fn use_code_in_route(step: &'static str) -> Option<String> {
    let route = ui::route::use_route();
    route
        .strip_prefix("team/")
        .and_then(|it| it.strip_prefix(step)?.strip_prefix('/'))
        .map(Into::into)
}

#[derive(Properties, PartialEq)]
struct CopyableProps {
    label: &'static str,
    /// A route without its `#/`.
    route: String,
}

/// A link to send to someone.
#[component]
fn Copyable(CopyableProps { label, route }: &CopyableProps) -> Html {
    let (link, task) = (format!("{}/#/{route}", web::origin()), use_task());
    let onclick = task.callback(&link, async |link: &String, _: MouseEvent| {
        let refused = "The browser would not copy it. Select the link, and copy it yourself.";
        if files::copy(link).await { Ok("Copied.".into()) } else { Err(refused.into()) }
    });
    html! {
        <div role="group" aria-label={*label}>
            <pre class="copyable">{link}</pre>
            <div class="actions"><button {onclick}>{format!("Copy the {}", label.to_lowercase())}</button></div>
            {task.notice()}
        </div>
    }
}
