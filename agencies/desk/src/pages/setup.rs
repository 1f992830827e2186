//! The first run: who the clerk is, and where the agency's key comes from.

use ui::{Notice, Page, later::Later, route, use_task};
use yew::prelude::*;

use super::{backup::LazyRestore, settings::ClerkName};
use crate::{controls::button, desk::use_desk};

#[component]
pub(crate) fn Setup() -> Html {
    let (desk, task) = (use_desk(), use_task());
    if desk.settings().clerk.is_empty() {
        return html!(<Page title="Who works at this desk?"><ClerkName action="Continue" /></Page>);
    }
    let make = desk.action(&task, async |desk, ()| {
        // The new key must outrank any that the site has, so the site has to answer.
        desk.office.read_served_keys().await?;
        desk.office.rotate_key().await?;
        if route::current().is_empty() {
            route::go("keys");
        }
        Ok(String::new())
    });
    let has_key = desk.office.served().is_some_and(|served| !served.keys.is_empty());
    html! {
        <Page title="Set up this desk">
            <p class="lead">{"The desk signs every answer with the agency's key. Make it once, and share it with colleagues through a team or a backup file."}</p>
            if has_key {
                <Notice title="This agency has a key already">
                    <p>{"Join your colleagues' team, or restore a backup. Make a new key only if no desk and no backup has the old one."}</p>
                </Notice>
            }
            <div class="grid">
                <section class="card">
                    <h2>{"The agency's first desk"}</h2>
                    <p>{"The key is made in this browser and kept encrypted under your passphrase."}</p>
                    {button(if has_key { "" } else { "primary" }, "Make the agency's key", &make)}
                    {task.notice()}
                </section>
                <section class="card">
                    <h2>{"Joining your colleagues"}</h2>
                    <p>{"Their team gives this desk the key and the register. Ask its supervisor for an invitation."}</p>
                    <a class={classes!("button", has_key.then_some("primary"))} href="#/team">{"Join or recover a team"}</a>
                </section>
            </div>
            <section class="card">
                <h2>{"Or start from a backup"}</h2>
                <p>{"Use your own on a new computer, or that of a colleague who has no team."}</p>
                <Later<LazyRestore> part={LazyRestore} />
            </section>
        </Page>
    }
}
