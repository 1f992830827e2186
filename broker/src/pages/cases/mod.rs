//! The list of cases. Only a search, a filter or another order reads more of them than it shows.

mod controls;
mod rows;

use std::{collections::BTreeSet, rc::Rc};

use attest::{request::CaseId, text::counted};
use casework::{
    StorageError,
    caseload::Office,
    settings::Settings,
    store::Listing,
    summary::{Circumstances, Order, StatusFilter, Summary, View},
};
use sync::Membership;
use ui::{Notice, Page, Tone, use_task};
use yew::prelude::*;

use self::{
    controls::{Controls, PAGE, Ticked, use_controls},
    rows::Rows,
};
use super::sample::Samples;
use crate::{
    background_checks::{Extent, check_all},
    caseload::{self, use_duplicates, use_office},
    private::Reveal,
    route::Tab,
    setup::setup,
    state::{repeat_on, use_settings, use_team, use_workbench},
    storage::CaseStore,
};

/// How many of the follow-ups that are due are shown above the list.
const MOST_DUE: usize = 10;

struct Lists {
    news: Vec<Summary>,
    due: Vec<Summary>,
    cases: Vec<Summary>,
    unreadable: Vec<CaseId>,
    is_whole: bool,
}

impl Lists {
    async fn read(
        store: &CaseStore,
        limit: u32,
        office: Option<&Office>,
    ) -> Result<Self, StorageError> {
        let Listing { cases, unreadable, .. } = store.list(limit).await?;
        let is_mine = |case: &Summary| office.is_none_or(|it| it.falls_to_me(case.follow_up()));
        let due = store.due(web::today(), MOST_DUE + 1, &is_mine).await?;
        let is_whole = cases.len() + unreadable.len() < limit as usize;
        Ok(Self { news: store.news(PAGE).await?.cases, due, cases, unreadable, is_whole })
    }
}

/// The newest `limit` cases, or `None` until they are first read. They are read again whenever the
/// stored list may have changed.
#[hook]
fn use_lists(
    limit: u32,
    office: Option<Office>,
) -> UseStateHandle<Option<Result<Lists, StorageError>>> {
    let (workbench, lists) = (use_workbench(), use_state(|| None));
    let setter = lists.setter();
    use_effect_with((limit, office), move |(_, office)| {
        let (store, office) = (workbench.store.clone(), office.clone());
        repeat_on(&workbench.list_changed, async move || {
            setter.set(Some(Lists::read(&store, limit, office.as_ref()).await));
        })
    });
    lists
}

#[component]
pub(crate) fn Cases() -> Html {
    let overview = use_team();
    let (settings, controls, duplicates) = (use_settings(), use_controls(), use_duplicates());
    let office = use_office().filter(Office::has_colleagues);
    let lists = use_lists(controls.cases_to_read(), office.clone());
    let list = match &*lists {
        None => Html::default(),
        Some(Err(error)) => html!(<Notice tone={Tone::Bad}>{error.to_string()}</Notice>),
        Some(Ok(lists)) if lists.cases.is_empty() && lists.unreadable.is_empty() => html! {
            <p>{"No cases yet. Start one, or "}<a href="#/settings">{"import cases or restore a backup"}</a>{"."}</p>
        },
        Some(Ok(lists)) => {
            let rows = Rows { office: office.as_ref(), duplicates: &duplicates, ticked: None };
            html! {
                <>
                    if !lists.unreadable.is_empty() { {unreadable(&lists.unreadable)} }
                    if !lists.due.is_empty() { {due(&lists.due, &controls.set_view)} }
                    if !lists.news.is_empty() {
                        <section class="card caseload" aria-labelledby="news">
                            <h2 id="news">{"News from agencies"}</h2>
                            {rows.table("Cases with news", &lists.news.iter().collect::<Vec<_>>())}
                        </section>
                    }
                    {every_case(lists, &controls, rows)}
                </>
            }
        }
    };
    let demo = setup().site.demo.is_some();
    // A team's host has a copy, and the line above the page says whether that is up to date.
    let is_hosted =
        overview.is_some_and(|it| it.has_host && matches!(it.membership, Membership::Member(_)));
    html! {
        <Page title={if demo { "Screen without sharing records" } else { "Cases" }}>
            if demo { <Samples /><h2>{"Your cases"}</h2> }
            if !is_hosted { {backup_reminder(&settings)} }
            <div class="actions"><a class={classes!("button", (!demo).then_some("primary"))} href="#/new">{"Start a new case"}</a><Reveal /></div>
            {list}
        </Page>
    }
}

fn due(cases: &[Summary], set_view: &Callback<View>) -> Html {
    let show_all = set_view.reform(|_| {
        let mut view = View::default();
        view.status = StatusFilter::Due;
        view.order = Order::Due;
        ui::focus("#filter-and-sort");
        view
    });
    html! {
        <section class="card" aria-labelledby="due">
            <h2 id="due">{"Follow-ups due"}</h2>
            {caseload::due_table(&cases[..cases.len().min(MOST_DUE)])}
            if cases.len() > MOST_DUE { <button class="small" onclick={show_all}>{"List all that are due"}</button> }
        </section>
    }
}

fn every_case(lists: &Lists, controls: &Controls, rows: Rows) -> Html {
    let now = Circumstances::new(web::today(), rows.office, rows.duplicates);
    let found = controls.find(&lists.cases, now);
    let (page, rest) = found.split_at(found.len().min(*controls.shown as usize));
    let supervised = rows.office.filter(|office| office.is_supervisor());
    let ticking = supervised.filter(|_| controls.ticked.is_some() && lists.is_whole);
    let rows = Rows { ticked: ticking.map(|_| &controls.ticked), ..rows };
    let more = controls.shown.clone();
    html! {
        <div class="card caseload">
            {controls.draw(supervised.is_some())}
            if let Some(office) = ticking { {selection(office, &found, &controls.ticked)} }
            <p role="status" class="hint">
                if controls.is_narrowed() && lists.is_whole { {counted(found.len(), "case")}{" found"} }
            </p>
            if !page.is_empty() { {rows.table("Cases", page)} }
            <div class="actions">
                if !rest.is_empty() || (!lists.is_whole && !controls.is_narrowed()) {
                    <button onclick={move |_| more.set(*more + PAGE)}>{"Show more"}</button>
                }
            </div>
            <CheckNow />
        </div>
    }
}

/// A ticked case that the filters have since hidden is not reassigned.
fn selection(office: &Office, found: &[&Summary], ticked: &Ticked) -> Html {
    let all: BTreeSet<_> = found.iter().map(|case| case.id.clone()).collect();
    let chosen: Rc<[CaseId]> =
        ticked.iter().flat_map(|it| it.intersection(&all)).cloned().collect();
    let (label, next) = if chosen.len() < all.len() {
        (format!("Tick all {}", counted(all.len(), "case")), all)
    } else {
        ("Tick none".to_owned(), BTreeSet::new())
    };
    let (tick, retick) = (ticked.setter(), ticked.setter());
    let ondone =
        Callback::from(move |left: Vec<CaseId>| retick.set(Some(left.into_iter().collect())));
    html! {
        <div class="selection no-print" role="group" aria-label="Reassigning">
            <div class="actions">
                <b role="status">{counted(chosen.len(), "case")}{" ticked"}</b>
                <button class="small" onclick={move |_| tick.set(Some(next.clone()))}>{label}</button>
            </div>
            {caseload::reassigning(office.clone(), chosen, ondone)}
        </div>
    }
}

fn backup_reminder(settings: &Settings) -> Html {
    html! {
        if settings.is_backup_overdue(web::now()) {
            <Notice tone={Tone::Warning} title="A backup is overdue">
                {"This browser holds the only copy of your recent work. "}<a href="#/settings">{"Back up now"}</a>
            </Notice>
        }
    }
}

fn unreadable(ids: &[CaseId]) -> Html {
    html! {
        <Notice tone={Tone::Warning} title={format!("{} cannot be listed", counted(ids.len(), "case"))}>
            <p>{"Opening a case mends its line in the list, or says what is wrong with it."}</p>
            <ul>for id in ids { <li><a href={Tab::Results.href(id)}>{format!("Case {id}")}</a></li> }</ul>
        </Notice>
    }
}

#[component]
fn CheckNow() -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let onclick = task.callback(&workbench, async |workbench, _: MouseEvent| {
        let report = check_all(workbench.clone(), Extent::Everything).await?.await?;
        if report.is_complete() { Ok(report.to_string()) } else { Err(report.to_string().into()) }
    });
    html! {
        <>
            <div class="actions">
                <button class="small" {onclick}>{"Check for releases"}</button>
                <span class="hint">{if task.running() { "Checking…" } else { "Awaited releases are also checked every five minutes, and the others once a day." }}</span>
            </div>
            {task.notice()}
        </>
    }
}
