//! The desk's first page: what to do next, a way to open a paper form, and the latest releases.

mod next_step;
mod opening;

use ui::Page;
use yew::prelude::*;

use crate::{
    alerts::inbox_key_notice,
    controls::{release_link, statuses, table},
    data_loss::storage_warning,
    desk::use_desk,
    host_check::use_host_check,
    wording::{entry, names},
};
use next_step::NextStep;
use opening::{Scanned, Typed};

const LATEST: usize = 8;

#[component]
pub(crate) fn Home() -> Html {
    let desk = use_desk();
    let register = desk.office.register();
    let mut latest = register.search("");
    latest.truncate(LATEST);
    use_host_check("", latest.iter().map(|(locator, _)| **locator).collect());
    let latest = latest.into_iter().map(|(_, release)| {
        vec![
            release_link(release),
            html!({ names(release.subjects()) }),
            statuses(&desk, release),
            html!({ entry(release.standing()) }),
        ]
    });
    let latest: Vec<_> = latest.collect();
    let next_step = NextStep::of(&desk);
    html! {
        <Page title="Requests">
            {next_step.card()}
            {for inbox_key_notice(&desk)}
            <section class="no-print" aria-labelledby="opening">
                <h2 id="opening">{"Open a request"}</h2>
                <p>{"Each paper form and each withdrawal notice carries a request, as a QR code and as a code to type."}</p>
                <div class="grid"><Typed is_next_step={!next_step.is_due()} /><Scanned /></div>
            </section>
            {for storage_warning(&desk)}
            if !latest.is_empty() {
                <section class="card">
                    <div class="spread"><h2>{"Latest releases"}</h2><a class="no-print" href="#/register">{"Search them all"}</a></div>
                    {table("", &["Case", "Name", "State", "Last decision"], latest)}
                </section>
            }
        </Page>
    }
}
