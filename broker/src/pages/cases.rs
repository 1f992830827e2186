//! The list of cases. Only a search, a filter or another order reads more of them than it shows.

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use attest::{
    request::CaseId,
    text::{Language::En, counted},
};
use casework::{
    StorageError,
    caseload::Office,
    journal::state_name,
    settings::Settings,
    store::Listing,
    summary::{
        Circumstances, Duplicates, Order, Search, StatusFilter, Summary, Task, View, Waiting,
    },
};
use futures_channel::mpsc;
use futures_util::{FutureExt, StreamExt, future::abortable};
use sync::Membership;
use ui::{Notice, Page, TextField, Tone, use_task};
use yew::prelude::*;

use super::sample::Samples;
use crate::{
    background_checks::{Extent, check_all},
    caseload::{self, use_duplicates, use_office},
    labels::{self, date, date_of, table},
    private::{Private, Reveal},
    route::Tab,
    setup::setup,
    state::{use_masked, use_settings, use_team, use_workbench},
    storage::CaseStore,
};

const PAGE: u32 = 25;
const ALL: u32 = u32::MAX;
/// How many of the follow-ups that are due are shown above the list.
const MOST_DUE: usize = 10;

thread_local! {
    /// The filters as they were left, for coming back from a case. No typed text is kept here, since
    /// this outlasts locking.
    static LAST_VIEW: RefCell<View> = RefCell::default();
}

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
/// stored list may have changed, and only once for all the changes that come during a read.
#[hook]
fn use_lists(
    limit: u32,
    office: Option<Office>,
) -> UseStateHandle<Option<Result<Lists, StorageError>>> {
    let (workbench, lists) = (use_workbench(), use_state(|| None));
    let setter = lists.setter();
    use_effect_with((limit, office), move |(_, office)| {
        let (store, office) = (workbench.store.clone(), office.clone());
        let (changed, mut changes) = mpsc::channel(0);
        let (reading, handle) = abortable(async move {
            loop {
                setter.set(Some(Lists::read(&store, limit, office.as_ref()).await));
                if changes.next().await.is_none() {
                    return;
                }
            }
        });
        web::spawn(reading.map(drop));
        let changed = RefCell::new(changed);
        let subscription =
            workbench.list_changed.subscribe(move || _ = changed.borrow_mut().try_send(()));
        move || {
            drop(subscription);
            handle.abort();
        }
    });
    lists
}

/// The cases that a supervisor has ticked, while they are choosing cases to reassign.
type Ticked = UseStateHandle<Option<BTreeSet<CaseId>>>;

/// What the user has asked the list to show.
struct Controls {
    typed: UseStateHandle<String>,
    shown: UseStateHandle<u32>,
    view: View,
    set_view: Callback<View>,
    has_filters_open: UseStateHandle<bool>,
    ticked: Ticked,
    masked: bool,
}

#[hook]
fn use_controls() -> Controls {
    let (masked, view) = (use_masked(), use_state(|| LAST_VIEW.with_borrow(View::clone)));
    let has_filters_open = use_state(|| *view != View::default());
    let set_view = Callback::from({
        let (view, has_filters_open) = (view.setter(), has_filters_open.setter());
        move |new: View| {
            LAST_VIEW.with_borrow_mut(|last| {
                last.clone_from(&new);
                last.noted.clear();
            });
            view.set(new);
            has_filters_open.set(true);
        }
    });
    Controls {
        typed: use_state(String::new),
        shown: use_state(|| PAGE),
        view: if masked { (*view).clone().masked() } else { (*view).clone() },
        set_view,
        has_filters_open,
        ticked: use_state(|| None),
        masked,
    }
}

impl Controls {
    fn is_searching(&self) -> bool {
        !self.typed.trim().is_empty()
    }

    fn is_narrowed(&self) -> bool {
        self.is_searching() || self.view != View::default()
    }

    /// One more than is shown tells whether there are more.
    fn cases_to_read(&self) -> u32 {
        if self.is_narrowed() || self.ticked.is_some() { ALL } else { *self.shown + 1 }
    }

    fn find<'a>(&self, cases: &'a [Summary], now: Circumstances) -> Vec<&'a Summary> {
        let search = self.is_searching().then(|| Search::new(&self.typed));
        let finds = if self.masked { Search::finds_by_number } else { Search::finds };
        let is_found = |case: &&Summary| search.as_ref().is_none_or(|search| finds(search, case));
        self.view.apply(cases.iter().filter(is_found), now)
    }

    fn draw(&self, can_reassign: bool) -> Html {
        let hint = if self.masked {
            "A case number. Reveal names to search by anything else."
        } else {
            "A name, a birth date, an address, a phone number, an email or a case number."
        };
        let (typing, is_open) = (self.typed.setter(), *self.has_filters_open);
        let toggle_filters = {
            let has_filters_open = self.has_filters_open.setter();
            move |_| has_filters_open.set(!is_open)
        };
        let clear = self.set_view.reform(|_| {
            ui::focus("#filter-and-sort");
            View::default()
        });
        let toggle_ticking = {
            let ticked = self.ticked.clone();
            move |_| ticked.set(ticked.is_none().then(BTreeSet::new))
        };
        html! {
            <>
                <TextField label="Search" kind="search" {hint}
                    value={(*self.typed).clone()} oninput={move |text| typing.set(text)} />
                <div class="actions">
                    <button id="filter-and-sort" class="small" aria-expanded={is_open.to_string()} onclick={toggle_filters}>{"Filter and sort"}</button>
                    if self.view != View::default() { <button class="small" onclick={clear}>{"Clear the filters"}</button> }
                    if can_reassign {
                        <button class="small" aria-expanded={self.ticked.is_some().to_string()} onclick={toggle_ticking}>{"Reassign cases"}</button>
                    }
                </div>
                if is_open { {caseload::filters(self.view.clone(), self.set_view.clone())} }
            </>
        }
    }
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
        <Page title={if demo { "Screen a household" } else { "Cases" }}>
            if demo { <Samples /><h2>{"Your cases"}</h2> }
            if !is_hosted { {backup_reminder(&settings)} }
            <div class="actions"><a class="button primary" href="#/new">{"Start a new case"}</a><Reveal /></div>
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

/// A heading, and what draws a case's cell under it.
type Column<'a> = (&'static str, &'a dyn Fn(&Summary) -> Html);

/// Draws the tables of cases.
#[derive(Clone, Copy)]
struct Rows<'a> {
    /// `None` for a lone user, who sees no owners.
    office: Option<&'a Office>,
    duplicates: &'a Duplicates,
    ticked: Option<&'a Ticked>,
}

impl Rows<'_> {
    /// A column in which no case has anything is left out.
    fn table(self, label: &'static str, cases: &[&Summary]) -> Html {
        let columns: [Column; 5] = [
            ("Applicant", &|case| self.applicant(case)),
            ("Owner", &|case| self.owner(case)),
            ("Waiting for", &|case| html!(for line in waiting_for(case) { <div>{line}</div> })),
            ("Follow-up", &caseload::follow_up_cell),
            ("Releases", &releases),
        ];
        let mut headings = Vec::new();
        let mut rows = vec![Vec::new(); cases.len()];
        for (heading, draw) in columns {
            let cells: Vec<_> = cases.iter().map(|case| draw(case)).collect();
            if cells.iter().any(|cell| *cell != Html::default()) {
                headings.push(heading);
                rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
            }
        }
        table(label, &headings, rows)
    }

    fn applicant(self, case: &Summary) -> Html {
        html! {
            <div class="listed">
                if let Some(ticked) = self.ticked { {tick_box(&case.id, ticked)} }
                <div>
                    <a href={Tab::Results.href(&case.id)}><Private>{&case.name}</Private>{" "}<span class="hint">{case.id.as_str()}</span></a>
                    <div class="hint">{"Born "}<Private>{date(case.birth_date)}</Private></div>
                    {caseload::duplicate_warning(&case.id, self.duplicates)}
                </div>
            </div>
        }
    }

    fn owner(self, case: &Summary) -> Html {
        let owner = self.office.map(|office| office.owner(case.follow_up()).label());
        owner.map(|name| html!(<bdi>{name}</bdi>)).unwrap_or_default()
    }
}

fn tick_box(id: &CaseId, ticked: &Ticked) -> Html {
    let checked = ticked.iter().any(|ticked| ticked.contains(id));
    let onchange = {
        let (id, ticked) = (id.clone(), ticked.clone());
        move |_| {
            let mut ids = (*ticked).clone().unwrap_or_default();
            if !ids.remove(&id) {
                ids.insert(id.clone());
            }
            ticked.set(Some(ids));
        }
    };
    html!(<span class="choice"><input type="checkbox" aria-label={format!("Tick case {id}")} {checked} {onchange} /></span>)
}

fn releases(case: &Summary) -> Html {
    let (setup, now) = (setup(), web::now());
    let title = |agency| setup.current().agency_title(agency, En);
    let release = |(agency, state)| {
        labels::status(
            labels::release_tone(state),
            format!("{}: {}", title(agency), state_name(state)),
        )
    };
    let mut releases: Vec<_> = case.releases(now).collect();
    let place = |name| setup.site.agencies.iter().position(|it| it.schema.agency == name);
    releases.sort_by_key(|&(agency, _)| place(agency));
    html!(<div class="badges">{for releases.into_iter().map(release)}</div>)
}

/// One line for each thing that the case is waiting for.
fn waiting_for(case: &Summary) -> Vec<String> {
    let (setup, now) = (setup(), web::now());
    let titles = |agencies: &[&str]| {
        let titles = agencies.iter().map(|agency| setup.current().agency_title(agency, En));
        titles.collect::<Vec<_>>().join(", ")
    };
    let tasks = case.tasks(now);
    let is_unsent = |agency: &str| {
        tasks.iter().any(|task| matches!(task, Task::SendForms(unsent) if unsent.contains(&agency)))
    };
    let waiting = match case.waiting(now) {
        Waiting::Agencies(mut agencies) => {
            agencies.retain(|agency| !is_unsent(agency));
            (!agencies.is_empty()).then(|| titles(&agencies))
        }
        Waiting::Renewal(by) => Some(format!("A renewal, by {}", date_of(by))),
        Waiting::Forms => Some("New release forms".to_owned()),
        Waiting::Review => Some("Your review".to_owned()),
        Waiting::Closed(when) => Some(format!("Nothing: closed on {}", date_of(when))),
        Waiting::Nothing => tasks.is_empty().then(|| "Nothing".to_owned()),
    };
    let task = |task: &Task| match task {
        Task::Choose(count) => {
            format!("Your choice on {} that two people changed", counted(*count, "detail"))
        }
        Task::ReadFlags(count) => {
            format!("A look at {} from the assistant", counted(*count, "flag"))
        }
        Task::SendForms(agencies) => format!("Forms to be signed and sent: {}", titles(agencies)),
        Task::Screen => "A screening".to_owned(),
        Task::CorrectDetails => "Corrected details: a record differs".to_owned(),
        Task::Renew(agencies) => format!("A new form for {}", titles(agencies)),
        Task::ReportFault(agencies) => format!("A sound release from {}", titles(agencies)),
        Task::CheckName(agencies) => format!("Another name to try at {}", titles(agencies)),
        Task::UseOwnDocuments => "The household's own documents: no release was granted".to_owned(),
        _ => "Your attention".to_owned(),
    };
    waiting.into_iter().chain(tasks.iter().map(task)).collect()
}

#[component]
fn CheckNow() -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let onclick = {
        let task = task.clone();
        move |_| {
            let workbench = workbench.clone();
            task.run(async move {
                let report = check_all(workbench, Extent::Everything).await?.await?;
                if report.is_complete() {
                    Ok(report.to_string())
                } else {
                    Err(report.to_string().into())
                }
            });
        }
    };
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
