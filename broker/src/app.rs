//! The gate, the shell and the router.

use std::rc::Rc;

use casework::settings::IDLE_MINUTES;
use ui::{Gate, NavLink, Page, Shell, route::use_route, use_unlocked};
use yew::prelude::*;

use crate::{
    agencies, assistant,
    bench::{Bench, BenchContext},
    later::Part,
    pages,
    route::{Route, Tab},
    selftest,
    setup::setup,
};

const SITE: &str = "Workbench";
const DATABASE: &str = "attestry-workbench";
const DEFAULT_SCENARIO: &str = "massachusetts";

/// Every demonstration is served at one address, so each scenario needs a database of its own.
/// The default scenario keeps the usual one, which already holds its cases.
fn database() -> String {
    let setup = setup();
    match &setup.current().pack.name {
        scenario if setup.site.demo.is_some() && scenario != DEFAULT_SCENARIO => {
            format!("{DATABASE}-demo-{scenario}")
        }
        _ => DATABASE.to_owned(),
    }
}

#[component]
pub(crate) fn App() -> Html {
    let route = Route::parse(&use_route());
    if selftest::is_wanted() && setup().site.demo.is_none() && !selftest::is_about_a_case(&route) {
        return Part::StandaloneSelfTest.html();
    }
    let public = (route == Route::Verify).then(|| Part::Verify.html());
    let aside =
        html!(<p><a href="#/verify">{"Verify a receipt"}</a>{", which needs no passphrase."}</p>);
    html! {
        <Gate database={database()} site={SITE} protects="your cases" demo={setup().site.demo.is_some()} idle_minutes={IDLE_MINUTES} {public} {aside}>
            <Workbench />
        </Gate>
    }
}

/// Everything that exists only while unlocked. The frames stay mounted whatever the route.
#[component]
fn Workbench() -> Html {
    let (unlocked, route, redraw) =
        (use_unlocked(), Route::parse(&use_route()), use_force_update());
    let (bench, frames) = (use_state(|| None::<Rc<Bench>>), use_node_ref());
    use_effect_with((unlocked.store.clone(), frames.clone()), {
        let slot = bench.setter();
        move |(store, frames)| {
            let frames = frames.cast().expect("effects run after rendering");
            let bench = Bench::new(store.clone(), &frames, move || redraw.force_update());
            bench.start();
            slot.set(Some(bench.clone()));
            move || bench.stop()
        }
    });
    let with_bench = |children: Html| match &*bench {
        Some(bench) => {
            html!(<ContextProvider<BenchContext> context={bench.context()}>{children}</ContextProvider<BenchContext>>)
        }
        None => Html::default(),
    };

    let nav = html! {
        <>
            <NavLink to="">{"Cases"}</NavLink>
            if let Some(case) = bench.as_deref().and_then(Bench::open_case) {
                <a href={Tab::Results.href(&case.id)}>{"Open case"}</a>
            }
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
    let beside = matches!(route, Route::Case(_, Tab::Results | Tab::Releases | Tab::Ledger));
    // This comes after the agencies, so that on a phone they are just below the outcomes.
    let reasoning = match &route {
        Route::Case(id, Tab::Results) => html!(<pages::Reasoning id={id.clone()} />),
        _ => Html::default(),
    };
    html! {
        <Shell site={SITE} demo={setup.site.demo.is_some()} {nav} {footer}>
            <div class="bench">
                <div>{with_bench(main(route))}</div>
                <aside aria-labelledby="agencies" class="card no-print" hidden={!beside}>
                    <h2 id="agencies">{"Agencies"}</h2>
                    <div class="frames" ref={frames} />
                    <div>{with_bench(html!(<agencies::Panel />))}</div>
                </aside>
                <div>{with_bench(reasoning)}</div>
            </div>
        </Shell>
    }
}

/// The routed page, under whatever must show whichever page that is.
fn main(route: Route) -> Html {
    let testing = selftest::is_wanted();
    html! {
        <>
            <assistant::Approval />
            if testing { {Part::SelfTest.html()} }
            if !testing || selftest::is_about_a_case(&route) { {page(route)} }
        </>
    }
}

fn page(route: Route) -> Html {
    match route {
        Route::Cases => html!(<pages::Cases />),
        Route::NewCase => html!(<pages::NewCase />),
        Route::Case(id, tab) => html!(<pages::Case {id} {tab} />),
        Route::Sample(id) if setup().site.demo.is_some() => Part::Sample(id).html(),
        Route::Verify => Part::Verify.html(),
        Route::Settings => Part::Settings.html(),
        Route::Sample(_) | Route::Unknown => html! {
            <Page title="Page not found"><p><a href="#/">{"Go to your cases"}</a></p></Page>
        },
    }
}
