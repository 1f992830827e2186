//! `?selftest=1`: checks the boundary in the live page, for someone who does not read code.
//!
//! With a case in the address it runs on that case. Otherwise the demonstration makes one for the
//! purpose, and a real site runs the checks that need none.

mod answers;
mod rehearsal;
mod report;
mod tools;

use std::{error::Error, rc::Rc};

use transport::Agencies;
use ui::{Page, Shell};
use yew::prelude::*;

use self::report::{Check, Finding, Report};
use crate::{
    bench::{Bench, OpenCase, use_bench},
    route::Route,
};

pub(crate) fn is_wanted() -> bool {
    let query = web::window().location().search().unwrap_or_default();
    query.trim_start_matches('?').split('&').any(|pair| pair == "selftest=1")
}

pub(crate) fn is_about_a_case(route: &Route) -> bool {
    matches!(route, Route::Case(..) | Route::Sample(_))
}

/// The checks that need no case, and so no passphrase.
#[component]
pub(crate) fn Standalone() -> Html {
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
                <p>{"To run the other checks, open a case whose releases are granted, and follow \"Run the self-test\" beside it."}</p>
                <div ref={frames} hidden=true />
            </Page>
        </Shell>
    }
}

/// The checks inside an unlocked workbench.
#[component]
pub(crate) fn SelfTest() -> Html {
    let (bench, checks) = (use_bench(), use_state(|| None));
    let on_a_case = *use_memo((), |()| is_about_a_case(&Route::parse(&ui::route::current())));
    let case = bench.open_case().filter(|_| on_a_case);
    use_effect_with(case, {
        let checks = checks.setter();
        move |case| {
            let case = case.clone();
            checks.set(None);
            web::spawn(async move {
                if let Some(case) = case {
                    checks.set(Some(run(&bench.agencies, Some(&case), false).await));
                } else if !on_a_case {
                    let failed = |error: Box<dyn Error>| {
                        vec![Check {
                            claim: "A case can be made for the test",
                            finding: Finding::Failed(error.to_string()),
                        }]
                    };
                    checks.set(Some(rehearse(&bench).await.unwrap_or_else(failed)));
                }
            });
        }
    });
    let report = html!(<Report checks={(*checks).clone()} />);
    if on_a_case { report } else { html!(<Page title="Self-test">{report}</Page>) }
}

async fn rehearse(bench: &Rc<Bench>) -> Result<Vec<Check>, Box<dyn Error>> {
    let case = rehearsal::open(bench).await?;
    let checks = run(&bench.agencies, Some(&case), true).await;
    bench.delete(&case.id).await?;
    Ok(checks)
}

async fn run(agencies: &Agencies, case: Option<&Rc<OpenCase>>, may_withdraw: bool) -> Vec<Check> {
    let case = case.map(Rc::as_ref);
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
        ("No agency's tool is among the broker's own", tools::own(agencies).await),
        (
            "A withdrawal removes the tools and gives indeterminate",
            rehearsal::withdrawal(case.filter(|_| may_withdraw)).await,
        ),
    ];
    checks.map(|(claim, finding)| Check { claim, finding }).into()
}
