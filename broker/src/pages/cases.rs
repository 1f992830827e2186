//! The list of cases. Only a search reads more of them than it shows.

use attest::{
    request::CaseId,
    text::{Language::En, counted},
};
use casework::{
    StorageError,
    journal::state_name,
    settings::Settings,
    store::Listing,
    summary::{Search, Summary, Task, Waiting},
};
use ui::{Notice, Page, TextField, Tone, use_task};
use yew::prelude::*;

use super::sample::Samples;
use crate::{
    background_checks::{Extent, check_all},
    labels::{self, date, date_of, table},
    private::{Private, Reveal},
    route::Tab,
    setup::setup,
    state::{use_masked, use_settings, use_workbench},
    storage::CaseStore,
};

const PAGE: u32 = 25;

struct Lists {
    news: Vec<Summary>,
    cases: Vec<Summary>,
    unreadable: Vec<CaseId>,
}

impl Lists {
    async fn read(store: &CaseStore, limit: u32) -> Result<Self, StorageError> {
        let Listing { cases, unreadable, .. } = store.list(limit).await?;
        Ok(Self { news: store.news(PAGE).await?.cases, cases, unreadable })
    }
}

/// The newest `limit` cases, or `None` until they are first read. They are read again whenever the
/// stored list may have changed.
#[hook]
fn use_lists(limit: u32) -> UseStateHandle<Option<Result<Lists, StorageError>>> {
    let (workbench, lists, reads) = (use_workbench(), use_state(|| None), use_mut_ref(|| 0_u32));
    let setter = lists.setter();
    use_effect_with(limit, move |_| {
        let store = workbench.store.clone();
        let read = move || {
            let this_read = reads.replace_with(|reads| *reads + 1) + 1;
            let (store, reads, setter) = (store.clone(), reads.clone(), setter.clone());
            web::spawn(async move {
                let lists = Lists::read(&store, limit).await;
                if *reads.borrow() == this_read {
                    setter.set(Some(lists));
                }
            });
        };
        read();
        let subscription = workbench.list_changed.subscribe(read);
        move || drop(subscription)
    });
    lists
}

#[component]
pub(crate) fn Cases() -> Html {
    let (masked, settings) = (use_masked(), use_settings());
    let (typed, shown) = (use_state(String::new), use_state(|| PAGE));
    let searching = !typed.trim().is_empty();
    let lists = use_lists(if searching { u32::MAX } else { *shown + 1 });
    let list = match &*lists {
        None => Html::default(),
        Some(Err(error)) => html!(<Notice tone={Tone::Bad}>{error.to_string()}</Notice>),
        Some(Ok(lists)) if lists.cases.is_empty() && lists.unreadable.is_empty() => html! {
            <p>{"No cases yet. Start one, or "}<a href="#/settings">{"import cases or restore a backup"}</a>{"."}</p>
        },
        Some(Ok(lists)) => {
            let search = Search::new(&typed);
            let (finds, hint): (fn(&Search, &Summary) -> bool, _) = if masked {
                (Search::finds_by_number, "A case number. Reveal names to search by anything else.")
            } else {
                (Search::finds, "A name, a birth date, an address or a case number.")
            };
            let found: Vec<_> = lists.cases.iter().filter(|case| finds(&search, case)).collect();
            let (page, rest) = found.split_at(found.len().min(*shown as usize));
            let (typing, more) = (typed.setter(), shown.clone());
            html! {
                <>
                    if !lists.unreadable.is_empty() { {unreadable(&lists.unreadable)} }
                    if !lists.news.is_empty() {
                        <section class="card" aria-labelledby="news">
                            <h2 id="news">{"News from agencies"}</h2>
                            {rows("Cases with news", &lists.news.iter().collect::<Vec<_>>())}
                        </section>
                    }
                    <div class="card">
                        <TextField label="Search" kind="search" {hint}
                            value={(*typed).clone()} oninput={move |text| typing.set(text)} />
                        <p role="status" class="hint">if searching { {counted(found.len(), "case")}{" found"} }</p>
                        if !page.is_empty() { {rows("Cases", page)} }
                        <div class="actions">
                            if !rest.is_empty() || (!searching && found.len() + lists.unreadable.len() > *shown as usize) {
                                <button onclick={move |_| more.set(*more + PAGE)}>{"Show more"}</button>
                            }
                        </div>
                        <CheckNow />
                    </div>
                </>
            }
        }
    };
    let demo = setup().site.demo.is_some();
    html! {
        <Page title={if demo { "Screen a household" } else { "Cases" }}>
            if demo { <Samples /><h2>{"Your cases"}</h2> }
            {backup_reminder(&settings)}
            <div class="actions"><a class="button primary" href="#/new">{"Start a new case"}</a><Reveal /></div>
            {list}
        </Page>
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

fn rows(label: &'static str, cases: &[&Summary]) -> Html {
    table(
        label,
        &["Applicant", "Waiting for", "Releases"],
        cases.iter().map(|case| row(case)).collect(),
    )
}

fn row(case: &Summary) -> Vec<Html> {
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
    vec![
        html! {
            <>
                <a href={Tab::Results.href(&case.id)}><Private>{&case.name}</Private>{" "}<span class="hint">{case.id.as_str()}</span></a>
                <div class="hint">{"Born "}<Private>{date(case.birth_date)}</Private></div>
            </>
        },
        html!(for line in waiting_for(case) { <div>{line}</div> }),
        html!(<div class="badges">{for releases.into_iter().map(release)}</div>),
    ]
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
