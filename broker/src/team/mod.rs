//! The office: sharing cases with colleagues.

pub(crate) mod demo;
mod site;

use std::rc::Rc;

use teamwork::{Delivery, TeamPage, Teamwork};
use ui::later::{Job, NotLoaded, keep_trying};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    lazy::lazy_view,
    private::{Confidential, Reveal},
    state::{Workbench, use_masked, use_team, use_workbench},
};
use site::Office;

/// The page that the caseworker is waiting for is downloaded first.
const HEAD_START_MS: u32 = 1000;

/// Exchanges with the host until the workbench is locked. A lone user sends nothing.
pub(crate) async fn keep_sharing(workbench: Rc<Workbench>) {
    web::Sleep::new(HEAD_START_MS).await;
    workbench.wait_for_lull().await;
    keep_trying(|| workbench.is_locked.get(), async || sharing(workbench.clone()).await).await;
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(records, fallible)]
fn sharing(workbench: Rc<Workbench>) -> Result<Job<()>, NotLoaded> {
    Ok(Box::pin(async move {
        let team = workbench.team.clone();
        // A lone user's roster has the name from the settings.
        let _renaming = workbench.settings.current.subscribe(move || team.hurry());
        teamwork(&workbench).keep_exchanging().await;
        Ok(())
    }))
}

fn teamwork(workbench: &Rc<Workbench>) -> Teamwork<Office> {
    Teamwork::new(workbench.team.clone(), Office(workbench.clone()))
}

/// Says whether work has reached the host.
#[component]
pub(crate) fn Sharing() -> Html {
    let workbench = use_workbench();
    // The overview is there only once this part has been downloaded.
    use_team().map_or_else(Html::default, |_| delivery(workbench))
}

lazy_view!(fn delivery(workbench: Rc<Workbench>) in records { html!(<><Delivery state={workbench.team.clone()} /><demo::Switcher /></>) });

lazy_view!(pub(crate) fn page() in records { html!(<Team />) });

/// An assistant must not see a recovery key, or admit anyone.
#[component]
fn Team() -> Html {
    let workbench = use_workbench();
    if use_masked() {
        return html!(<ui::Page title="Team"><Confidential>{""}</Confidential><Reveal /></ui::Page>);
    }
    html!(<TeamPage<Office> teamwork={teamwork(&workbench)}><demo::Offer /></TeamPage<Office>>)
}
