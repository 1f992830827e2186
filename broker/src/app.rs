//! The gate, the shell and the router.

use std::rc::Rc;

use casework::settings::IDLE_MINUTES;
use ui::{Gate, NavLink, Page, Shell, route::use_route, use_unlocked};
use yew::prelude::*;

use crate::{
    agencies, assistant, background_checks, caseload, documents, packets, pages, paperless,
    route::{Route, Tab},
    selftest,
    setup::setup,
    state::{Workbench, use_open_case},
    storage::database,
    team,
};

const SITE: &str = "Workbench";

#[component]
pub(crate) fn App() -> Html {
    let route = Route::parse(&use_route());
    if let Route::Household(secret) = route {
        return paperless::household(secret);
    }
    if selftest::is_wanted() && setup().site.demo.is_none() && !selftest::is_about_a_case(&route) {
        return selftest::standalone();
    }
    let public = (route == Route::Verify).then(pages::verify);
    let aside =
        html!(<p><a href="#/verify">{"Verify a receipt"}</a>{", which needs no passphrase."}</p>);
    html! {
        <Gate database={database::name()} site={SITE} protects="your cases" demo={setup().site.demo.is_some()} idle_minutes={IDLE_MINUTES} {public} {aside}>
            <Unlocked />
        </Gate>
    }
}

/// Everything that exists only while unlocked. The frames stay mounted whatever the route.
#[component]
fn Unlocked() -> Html {
    let (unlocked, route) = (use_unlocked(), Route::parse(&use_route()));
    let (workbench, frames) = (use_state(|| None::<Rc<Workbench>>), use_node_ref());
    use_effect_with((unlocked.store.clone(), frames.clone()), {
        let slot = workbench.setter();
        move |(store, frames)| {
            let frames = frames.cast().expect("effects run after rendering");
            let workbench = Workbench::start(store.clone(), &frames);
            web::spawn(team::keep_sharing(workbench.clone()));
            let starting = workbench.clone();
            web::spawn(async move {
                starting.choose_rules().await;
                // By now the frames have loaded, so the checks' code does not compete with them.
                web::spawn(background_checks::keep_checking(Rc::downgrade(&starting)));
                web::spawn(caseload::keep_finding_duplicates(Rc::downgrade(&starting)));
                web::spawn(caseload::keep_retention(Rc::downgrade(&starting)));
                web::spawn(paperless::keep_sending(Rc::downgrade(&starting)));
            });
            slot.set(Some(workbench.clone()));
            move || {
                workbench.is_locked.set(true);
                workbench.current.close();
            }
        }
    });
    let with_workbench = |children: Html| match &*workbench {
        Some(workbench) => {
            html!(<ContextProvider<Rc<Workbench>> context={workbench.clone()}>{children}</ContextProvider<Rc<Workbench>>>)
        }
        None => Html::default(),
    };

    let nav = html! {
        <>
            <NavLink to="">{"Cases"}</NavLink>
            {with_workbench(html!(<OpenCaseLink />))}
            <NavLink to="report">{"Report"}</NavLink>
            <NavLink to="team">{"Team"}</NavLink>
            <NavLink to="verify">{"Verify"}</NavLink>
            <NavLink to="settings">{"Settings"}</NavLink>
            <button onclick={unlocked.lock.reform(drop)}>{"Lock"}</button>
        </>
    };
    let setup = setup();
    let pack = &setup.current().pack;
    let footer = html!({
        format!("{}, rules {}. A screening is not a decision.", pack.title.en, pack.version)
    });
    let is_demo = setup.site.demo.is_some();
    let has_agencies = matches!(route, Route::Case(_, Tab::Results | Tab::Releases | Tab::Ledger));
    let connections = html! {
        <>
            <div class="frames" ref={frames} />
            <div>{with_workbench(html!(<agencies::Panel />))}</div>
        </>
    };
    // In a demonstration this comes after the agencies, which a phone then shows by the outcomes.
    let reasoning = match &route {
        Route::Case(id, Tab::Results) => html!(<pages::Reasoning id={id.clone()} />),
        _ => Html::default(),
    };
    html! {
        <Shell site={SITE} demo={is_demo} {nav} {footer}>
            {with_workbench(html!(<team::Sharing />))}
            <div class="bench">
                <div>{with_workbench(main(route))}</div>
                if is_demo {
                    <aside aria-labelledby="agencies" class="card no-print" hidden={!has_agencies}>
                        <h2 id="agencies">{"Agencies"}</h2>
                        {connections.clone()}
                    </aside>
                }
                <div>{with_workbench(reasoning)}</div>
                if !is_demo {
                    <details class="connections no-print" hidden={!has_agencies}>
                        <summary>{"Connections to the agencies"}</summary>
                        <div class="card"><h2>{"Agencies"}</h2>{connections}</div>
                    </details>
                }
            </div>
        </Shell>
    }
}

#[component]
fn OpenCaseLink() -> Html {
    let case = use_open_case();
    html!(if let Some(case) = case { <a href={Tab::Results.href(&case.id)}>{"Open case"}</a> })
}

/// What an assistant asks of the caseworker.
#[component]
fn AssistantDialogs() -> Html {
    let Some(case) = use_open_case() else { return Html::default() };
    html! {
        <>
            <assistant::Approval case={case.clone()} />
            <documents::PageApproval case={case.clone()} />
            <packets::Questions {case} />
        </>
    }
}

/// The routed page, under whatever must show whichever page that is.
fn main(route: Route) -> Html {
    let testing = selftest::is_wanted();
    html! {
        <>
            <AssistantDialogs />
            if testing { {selftest::in_workbench()} }
            if !testing || selftest::is_about_a_case(&route) { {page(route)} }
        </>
    }
}

fn page(route: Route) -> Html {
    match route {
        Route::Cases => html!(<pages::Cases />),
        Route::NewCase => pages::new_case(),
        Route::Case(id, tab) => pages::case(id, tab),
        Route::Sample(id) if setup().site.demo.is_some() => pages::sample(id),
        Route::Verify => pages::verify(),
        Route::Settings => pages::settings(),
        Route::Team => team::page(),
        Route::Report => caseload::report(),
        Route::Sample(_) | Route::Household(_) | Route::Unknown => html! {
            <Page title="Page not found"><p><a href="#/">{"Go to your cases"}</a></p></Page>
        },
    }
}
