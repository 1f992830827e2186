//! `?selftest=1`: checks the boundary in the live page, for someone who does not read code.
//!
//! With a case in the address it runs on that case. Otherwise the demonstration makes one for the
//! purpose, and a real site runs the checks that need none. The checks on documents, packets, teams
//! and inboxes run everywhere, on an invented household in a [`Sandbox`].
//!
//! Each group of checks is compiled into the lazy part that has the code that it tests, so that no
//! part grows by another's code.

mod address;
mod answers;
mod documents;
mod inbox;
mod packets;
mod planted;
mod rehearsal;
mod report;
mod sandbox;
mod team;
mod tools;

use std::rc::Rc;

use futures_util::future::{AbortHandle, abortable};
use transport::Agencies;
use ui::{Page, Shell};
use yew::prelude::*;

pub(crate) use self::address::{is_about_a_case, is_wanted};
use self::{
    address::use_subject,
    rehearsal::Rehearsal,
    report::{Check, Finding, Report},
    sandbox::Sandbox,
};
use crate::{
    lazy::lazy_view,
    state::{OpenCase, Workbench, use_open_case, use_workbench},
};

lazy_view!(pub(crate) fn standalone() in assistant { html!(<Standalone />) });
lazy_view!(pub(crate) fn in_workbench() in assistant { html!(<SelfTest />) });

/// The checks that need no case, and so no passphrase.
#[component]
fn Standalone() -> Html {
    use_subject();
    let (frames, checks) = (use_node_ref(), use_state(|| None));
    use_effect_with(frames.clone(), {
        let checks = checks.setter();
        move |frames| {
            let agencies =
                crate::frames::mount(&frames.cast().expect("effects run after rendering"));
            web::spawn(async move { checks.set(Some(run(&agencies, None, false).await)) });
        }
    });
    html! {
        <Shell site="Workbench">
            <Page title="Self-test">
                <Report checks={(*checks).clone()} />
                <p>{"To check the agencies' answers too, open a case whose releases are granted, and follow \"Run the self-test\" beside it."}</p>
                {way_out()}
                <div ref={frames} hidden=true />
            </Page>
        </Shell>
    }
}

/// The checks inside an unlocked workbench.
#[component]
fn SelfTest() -> Html {
    let (workbench, checks) = (use_workbench(), use_state(|| None));
    let subject = use_subject();
    let on_a_case = subject.is_some();
    let case = use_open_case().filter(|case| Some(&case.id) == subject.as_ref());
    use_effect_with(case, {
        let checks = checks.setter();
        move |case| {
            checks.set(None);
            let mut rehearsal = None;
            if let Some(case) = case.clone() {
                // This runs to its end, so that the case's ledger has the reply to every question.
                web::spawn(async move {
                    checks.set(Some(run(&workbench.agencies, Some(&case), false).await));
                });
            } else if !on_a_case {
                let (work, handle) =
                    abortable(async move { checks.set(Some(rehearse(&workbench).await)) });
                web::spawn(async { work.await.unwrap_or_default() });
                rehearsal = Some(handle);
            }
            move || rehearsal.iter().for_each(AbortHandle::abort)
        }
    });
    let report = html!(<Report checks={(*checks).clone()} />);
    if on_a_case { report } else { html!(<Page title="Self-test">{report}{way_out()}</Page>) }
}

fn way_out() -> Html {
    html!(<p><a href="#/">{"Go to your cases"}</a></p>)
}

async fn rehearse(workbench: &Rc<Workbench>) -> Vec<Check> {
    match Rehearsal::open(workbench).await {
        Ok(rehearsal) => run(&workbench.agencies, Some(&rehearsal.case), true).await,
        Err(error) => {
            vec![Check::new("A case can be made for the test", Finding::Failed(error.to_string()))]
        }
    }
}

async fn run(agencies: &Agencies, case: Option<&Rc<OpenCase>>, may_withdraw: bool) -> Vec<Check> {
    let mut checks = check_boundary(agencies, case.map(Rc::as_ref), may_withdraw).await;
    match Sandbox::open().await {
        Ok(sandbox) => {
            checks.extend(documents::check(&sandbox.case).await);
            checks.extend(packets::check(&sandbox.case).await);
            checks.extend(team::check(&sandbox).await);
            checks.extend(inbox::check(&sandbox.case).await);
        }
        Err(error) => {
            checks.push(Check::new("A household can be invented", Finding::stopped(error)));
        }
    }
    checks
}

async fn check_boundary(
    agencies: &Agencies,
    case: Option<&OpenCase>,
    may_withdraw: bool,
) -> Vec<Check> {
    let origins = tools::origins(agencies).await;
    let answers = answers::check(case).await;
    let checks = [
        ("Each site has an origin of its own", origins),
        ("Tools come only from the configured agencies", tools::sources(agencies).await),
        ("The control tool can be neither listed nor called", tools::control(agencies, case).await),
        ("An amount outside the release is refused", answers.outside),
        ("Every answer has exactly five keys", answers.keys),
        ("Every signature is valid", answers.signatures),
        ("The ledger has an entry for every crossing", answers.ledger),
        ("No agency's tool is among the broker's own", tools::own(agencies, case).await),
        (
            "A withdrawal removes the tools and gives indeterminate",
            rehearsal::withdrawal(case.filter(|_| may_withdraw)).await,
        ),
    ];
    checks.map(|(claim, finding)| Check::new(claim, finding)).into()
}
